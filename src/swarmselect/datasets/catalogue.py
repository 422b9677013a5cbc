# ruff: noqa: RUF012 (pydantic copies a mutable default)
"""The catalogue of public data sets. The Snakefile imports it, so it stays light."""

from functools import cache
from typing import Literal

from pydantic import Field, PositiveInt

from swarmselect.files import PROJECT
from swarmselect.schema import Strict, check_choice, read_yaml

CATALOGUE = PROJECT / "config/datasets.yaml"


class Format(Strict):
    """How raw files become a table. Lines and columns count from 1."""

    files: list[str] = Field(min_length=1)  # stacked in this order
    label_files: list[str] = []  # stacked, and joined as the last column
    aliases: dict[str, str] = {}  # another name that a file goes by: its name in `files`
    layout: Literal["comma", "semicolon", "space", "sparse", "excel", "arff", "mat"] = "comma"
    sheets: list[str] = []  # joined side by side; the first sheet if there are none
    header: int = 0  # the line with the column names, or 0; an ARFF or MATLAB file has 1
    label: PositiveInt
    group: PositiveInt | None = None  # the column that names the subject
    group_pattern: str = ".+"  # the part of that column which is the subject
    group_equal_rows: bool = False  # rows that are equal in every feature form a group
    drop: list[PositiveInt] = []  # ids and columns that leak the label
    codes: dict[str, int] = {}  # the number that stands for a word
    names: list[str] = []  # of the features; otherwise the header's, or x1, x2, ...


class Bundled(Strict):
    """A copy that comes with scikit-learn."""

    loader: str
    labels: list[str]  # UCI's label for scikit-learn's class 0, 1, ...


class Entry(Strict):
    """One data set: where it is from, and what the parsed table must be."""

    title: str
    url: str
    older_url: str | None = None  # tried when `url` fails
    # Tried next: for each file, its copies on GitHub as OWNER/REPOSITORY/COMMIT/PATH.
    copies: dict[str, list[str]] = {}
    origin: str = "UCI"  # the collection or the author that publishes it
    credit: str
    licence: str  # `unknown` if we have no leave to pass the table on
    doi: str | None = None
    unconfirmed: list[Literal["url", "credit", "licence"]] = []  # no public source is known
    rows: PositiveInt
    features: PositiveInt
    classes: PositiveInt | None = None  # none where the target is a quantity
    checksum: str
    format: Format
    bundled: Bundled | None = None

    @property
    def task(self) -> Literal["classification", "regression"]:
        return "classification" if self.classes else "regression"

    @property
    def may_be_shared(self) -> bool:
        """Whether a licence lets an archive hold the table, and not just its address."""
        return self.licence != "unknown"


@cache
def catalogue() -> dict[str, Entry]:
    """Every data set by name."""
    entries = read_yaml(CATALOGUE).items()
    return {name: Entry.checked(fields, f"{CATALOGUE}: {name}") for name, fields in entries}


def lookup(name: str) -> Entry:
    """One data set's entry."""
    check_choice("data set", name, catalogue())
    return catalogue()[name]

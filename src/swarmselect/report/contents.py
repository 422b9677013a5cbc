"""Which tables and figures a study gets: the files in config/reports/. Quick to import."""

from functools import cache
from pathlib import Path
from typing import Annotated, Literal

from pydantic import Field, PositiveInt

from swarmselect.errors import InputError
from swarmselect.files import PROJECT
from swarmselect.runs.study import Name, Study
from swarmselect.schema import Strict, check_choice, read_yaml

REPORTS = PROJECT / "config" / "reports"

Measure = Literal[
    "fitness",
    "accuracy",
    "held_out_accuracy",
    "n_selected",
    "share_selected",
    "stability",
    "convergence_iteration",
    "cpu_seconds",
]
# `best` is the best run's value, `rank` that of the mean, and `size` the mean subset size.
Statistic = Literal["mean", "std", "best", "rank", "size"]


class Item(Strict):
    """A table or figure. Its kind adds to the caption how to read it."""

    caption: str
    labels: list[Name] | None = None  # by default, those that suit the kind
    needs: list[Literal["held-out", "proposed", "rivals"]] = Field(default_factory=list)

    def named_labels(self) -> list[str]:
        return self.labels or []

    def applies_to(self, study: Study) -> bool:
        rivals = set(study.labels("compared", "control")) - {study.proposed}
        has = {
            "held-out": study.protocol.held_out,
            "proposed": study.proposed and rivals,
            "rivals": len(study.labels("compared")) > 1,
        }
        return all(has[need] for need in self.needs)


class Datasets(Item):
    kind: Literal["datasets"]
    names_in_paper: dict[Name, str] = Field(default_factory=dict)


class Setup(Item):
    kind: Literal["protocol", "settings"]


class Summary(Item):
    kind: Literal["summary"]
    measure: Measure
    statistics: dict[str, Statistic] = Field({"Mean": "mean"}, min_length=1)  # by title


class Overview(Item):
    kind: Literal["overview"]
    measures: list[Measure] | None = None


class Tests(Item):
    kind: Literal["wilcoxon", "corrected-t"]
    measure: Measure
    adjusted: bool = True  # whether the winner follows Holm's p-value or the plain one


class Ranks(Item):
    kind: Literal["ranks"]
    measure: Measure


class Ablation(Item):
    kind: Literal["ablation"]
    changes: dict[str, tuple[Name, Name]]  # by title: the labels with and without the change

    def named_labels(self) -> list[str]:
        return [label for pair in self.changes.values() for label in pair]


class Gains(Item):
    kind: Literal["gains"]
    over: Name
    printed: dict[Name, dict[Name, float]]  # percentage points, by data set and label

    def named_labels(self) -> list[str]:
        return [self.over, *(label for gains in self.printed.values() for label in gains)]


class Diagnosis(Item):
    kind: Literal["diagnosis"]
    positive: str  # a class


class Frequencies(Item):
    kind: Literal["frequencies"]
    top: PositiveInt = 40  # features shown per data set


class Merit(Item):
    kind: Literal["merit", "merit-by-dataset"]
    over_features: int  # narrower data sets are passed over
    reserved: list[Name]  # data sets that are reported apart
    published: list[Name]  # labels whose final fitness is to be reached early
    reference: Name

    def named_labels(self) -> list[str]:
        return [*self.published, self.reference]


class Curves(Item):
    kind: Literal["curves", "progress"]


class Bars(Item):
    kind: Literal["bars"]
    measure: Measure


class Scatter(Item):
    kind: Literal["scatter"]
    x: Measure
    y: Measure


class Transfer(Item):
    kind: Literal["transfer"]
    functions: dict[Name, str]  # by label

    def named_labels(self) -> list[str]:
        return list(self.functions)


TableItem = Annotated[
    Datasets | Setup | Summary | Overview | Tests | Ranks | Ablation | Gains | Diagnosis
    | Frequencies | Merit,
    Field(discriminator="kind"),
]  # fmt: skip
FigureItem = Annotated[
    Curves | Bars | Ranks | Scatter | Transfer | Frequencies, Field(discriminator="kind")
]


class Contents(Strict):
    """Tables and figures by the name of their files."""

    tables: dict[Name, TableItem] = Field(default_factory=dict)
    figures: dict[Name, FigureItem] = Field(default_factory=dict)


def contents(study: Study, file: Path | None = None) -> Contents:
    """The standard outputs that apply to a study, and those that `file` adds."""
    standard = _read(REPORTS / "_standard.yaml")
    own = _read(file) if file else Contents()
    sections = {}
    for section in Contents.model_fields:
        for name, item in getattr(own, section).items():
            place = f"{file}, at {section}.{name}"
            if name in getattr(standard, section):
                raise InputError(f"{place}: a standard output has this name.")
            for label in item.named_labels():
                check_choice("label", label, study.optimizers, place)
        items = getattr(standard, section) | getattr(own, section)
        sections[section] = {name: item for name, item in items.items() if item.applies_to(study)}
    return Contents(**sections)


@cache
def _read(path: Path) -> Contents:
    return Contents.checked(read_yaml(path), path)

"""What a reader sees in place of a label, a data set's name or a character that no font has."""

import unicodedata
import warnings
from collections.abc import Callable
from typing import TYPE_CHECKING

from swarmselect.errors import Notice
from swarmselect.optimizers import NAMES
from swarmselect.study import Study

if TYPE_CHECKING:
    from swarmselect.runs.records import Results

STAND_IN_MARK = "†"
STAND_IN_NOTE = f"{STAND_IN_MARK} Our stand-in for a data set that the paper does not name."


def label_title(study: Study, label: str) -> str:
    """The study's own title for an entrant, else the optimizer's, else the label."""
    return study.optimizers[label].title or (NAMES[label].title if label in NAMES else label)


def dataset_title(results: "Results", name: str, marked: bool = True) -> str:
    """A data set's title, with a dagger if it is a stand-in."""
    mark = STAND_IN_MARK if marked and name in results.study.stand_ins else ""
    return f"{results.datasets.title[name]}{mark}"


def listed(words: list[str], nothing: str = "none") -> str:
    """The words as prose: "A, B and C"."""
    if len(words) < 2:
        return words[0] if words else nothing
    return f"{', '.join(words[:-1])} and {words[-1]}"


def printable(text: str, in_font: Callable[[str], bool], medium: str) -> str:
    """The text on one line, with a stand-in such as [U+4E2D] for each character not in the font."""
    line = " ".join(unicodedata.normalize("NFC", text).splitlines()).replace("\t", " ")
    if missing := {char: f"[U+{ord(char):04X}]" for char in line if not in_font(char)}:
        warnings.warn(
            f"The fonts of the {medium} lack {' '.join(missing)}. A code such as "
            f"{next(iter(missing.values()))} stands in; the CSV files keep the text as typed.",
            Notice,
            stacklevel=3,
        )
    return "".join(missing.get(char, char) for char in line)

"""What a reader sees in place of a label or a data set's name, and small parts of prose."""

from collections.abc import Iterable
from typing import TYPE_CHECKING

from swarmselect.datasets.catalogue import catalogue
from swarmselect.optimizers import NAMES
from swarmselect.runs.study import Study
from swarmselect.strategies import STRATEGIES

if TYPE_CHECKING:
    from swarmselect.runs.records import Results

DUMMY = "(dummy)"  # stands where a label would; no label has brackets
MANY = 9  # more entrants than this do not fit a figure side by side
STAND_IN_MARK = "†"
STAND_IN_NOTE = f"{STAND_IN_MARK} Our stand-in for a data set that the paper does not name."


def label_title(study: Study, label: str) -> str:
    """The study's own title for an entrant, else the optimizer's, else the label."""
    if label == DUMMY:
        return "Dummy"
    known = NAMES.get(label) or STRATEGIES.get(label)
    return study.optimizers[label].title or (known.title if known else label)


def dataset_title(results: Results, name: str, marked: bool = True) -> str:
    """A data set's title, with a dagger if it is a stand-in."""
    study = results.study
    if name not in study.datasets:  # left out, so not in the records
        return catalogue()[name].title if name in catalogue().keys() - study.files else name
    title = results.datasets.title[name]
    return title + STAND_IN_MARK if marked and name in study.stand_ins else title


def listed(words: list[str], nothing: str = "none") -> str:
    """The words as prose: "A, B and C"."""
    if len(words) < 2:
        return words[0] if words else nothing
    return f"{', '.join(words[:-1])} and {words[-1]}"


def label_titles(study: Study, labels: Iterable[str]) -> list[str]:
    return [label_title(study, label) for label in labels]


def by_role(study: Study) -> list[str]:
    """The labels that a table shows."""
    roles = ("compared", "variant", "control", "optimum")
    return [label for role in roles for label in study.labels(role)]


def main_labels(study: Study) -> list[str]:
    """The labels that a figure shows: all but the optimum, or of many no variants either."""
    labels = study.labels("compared", "variant", "control")
    few = labels if len(labels) <= MANY else study.labels("compared", "control")
    return few or list(study.optimizers)


def capitalised(words: str) -> str:
    return words[:1].upper() + words[1:]


def setting_title(key: str) -> str:
    return capitalised(key.replace("_", " "))


def setting_value(value: object) -> str:
    return {"True": "yes", "False": "no", "None": "none"}.get(str(value), str(value))


def counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'' if count == 1 else 's'}"


def sentences(*parts: str) -> str:
    """Those parts that are not empty, as one paragraph."""
    return " ".join(filter(None, parts))


def runs_note(study: Study, labels: list[str]) -> str:
    """Such as "30 runs (Random: 10)"."""
    fewer = [
        f"{label_title(study, label)}: {runs}"
        for label in labels
        if (runs := study.optimizers[label].runs) and runs < study.runs
    ]
    return counted(study.runs, "run") + (f" ({', '.join(fewer)})" if fewer else "")


def unrecorded_note(results: Results, labels: list[str], column: str) -> str:
    """A sentence on the labels whose runs, being of format 1, have nothing in this column."""
    having = set(results.runs.optimizer[results.runs[column].map(bool)])
    lacking = label_titles(results.study, (label for label in labels if label not in having))
    return f"The records of {listed(lacking)} have no {column}." if lacking else ""


def stand_in_note(study: Study) -> str:
    return STAND_IN_NOTE if set(study.stand_ins) & set(study.datasets) else ""

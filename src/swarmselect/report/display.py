"""How each measure is named and printed."""

from typing import NamedTuple

import pandas as pd

from swarmselect.analysis.aggregates import HIGHER_IS_BETTER, Values, as_loss, per_dataset
from swarmselect.report.latex import number
from swarmselect.runs.records import Results
from swarmselect.runs.study import Study


class Display(NamedTuple):
    name: str
    fact: str  # its part of a fact's key
    decimals: int
    unit: str = ""
    scale: float = 1
    note: str = ""

    @property
    def title(self) -> str:
        return self.name.capitalize() + (f" ({self.unit})" if self.unit else "")

    def text(self, value: float, signed: bool = False) -> str:
        """The number alone, for a cell under the title."""
        return number(value * self.scale, self.decimals, signed)

    def interval(self, low: float, high: float) -> str:
        return self.text(low) if pd.isna(low) else f"[{self.text(low)}, {self.text(high)}]"

    def prose(self, value: float) -> str:
        unit = self.unit if self.unit in ("", "%") else f" {self.unit}"
        return self.text(value) + ("" if pd.isna(value) else unit)


DISPLAYS = {
    "fitness": Display("fitness", "fitness", 4),
    "accuracy": Display(
        "accuracy", "accuracy", 2, "%", 100,
        "Accuracy is that on the rows that guided the search, so it is optimistic.",
    ),
    "held_out_accuracy": Display("held-out accuracy", "held-out", 2, "%", 100),
    "n_selected": Display("subset size", "size", 1),
    "share_selected": Display("features kept", "share", 1, "%", 100),
    "stability": Display(
        "stability", "stability", 2,
        note="Nogueira's stability is 1 if all runs choose one subset and about 0 for random ones.",
    ),
    "convergence_iteration": Display(
        "iteration", "iteration", 1,
        note="We take the iteration of the last improvement, so stalling early also scores well.",
    ),
    "cpu_seconds": Display(
        "time", "time", 1, "ms", 1000, "Time is CPU time, which depends on the machine."
    ),
}  # fmt: skip
PERCENT = Display("share", "", 2, "%", 100)


def is_flipped(study: Study, measure: str) -> bool:
    """Whether the report shows 1 - value, as the paper that maximises its fitness does."""
    return measure == "fitness" and study.maximised


def shown(results: Results, measure: str, statistic: str = "mean") -> pd.DataFrame:
    """`per_dataset`, with fitness in the study's own direction. The statistic may be `best`."""
    if statistic == "best":
        statistic = "max" if measure in HIGHER_IS_BETTER else "min"
    values = per_dataset(results, measure, statistic)
    return 1 - values if is_flipped(results.study, measure) and statistic != "std" else values


def average(results: Results, measure: str) -> pd.Series:
    """Each label's mean over the data sets; missing if it passed one of them over."""
    complete = per_dataset(results, "fitness").notna().all()
    return shown(results, measure).mean().where(complete)


def shown_as_loss(study: Study, values: Values, measure: str) -> Values:
    """Shown values with the sign that makes lower better."""
    return -values if is_flipped(study, measure) else as_loss(values, measure)


def note(study: Study, measure: str) -> str:
    """What a caption must say of the measure."""
    if measure == "fitness":
        return f"{'Higher' if study.maximised else 'Lower'} fitness is better."
    return DISPLAYS[measure].note

"""Means with intervals that compare each entrant with one of them, the reference."""

import pandas as pd

from swarmselect.analysis.aggregates import is_held_out
from swarmselect.analysis.intervals import intervals_about
from swarmselect.report import names, style
from swarmselect.report.display import Display
from swarmselect.runs.records import Results
from swarmselect.runs.study import Study

REFERENCE_LINE = style.Look(style.GREY, "", "--")._asdict() | {"linewidth": 0.6, "zorder": 1}


def reference_of(study: Study, labels: list[str], asked: str | None) -> str:
    """The one asked for, else the entrant with all features, the proposed one or the first."""
    preferred = [*labels_running(study, "all-features"), study.proposed]
    return asked or next((label for label in preferred if label and label in labels), labels[0])


def labels_running(study: Study, optimizer: str) -> list[str]:
    return [label for label, entrant in study.optimizers.items() if entrant.optimizer == optimizer]


def intervals(
    results: Results,
    measure: str,
    form: Display,
    datasets: list[str],
    labels: list[str],
    reference: str,
) -> pd.DataFrame:
    """By label, the two ends of its interval, `low` and `high`, as the form shows values."""
    ends = form.scale * form.turned(intervals_about(results, measure, datasets, labels, reference))
    return ends.clip(0, 100) if form.unit == "%" else ends


def interval_note(study: Study, measure: str, reference: str, pooled: list[int]) -> str:
    """How to read the intervals of panels that each pool so many data sets."""
    runs = "the runs (widened for their shared rows)" if is_held_out(measure) else "the runs"
    samples = ["the data sets" if count > 1 else runs for count in sorted(pooled, reverse=True)]
    return (
        f"The dashed line marks the reference, {names.label_title(study, reference)}. A solid line "
        "is the unadjusted 95% interval of the paired difference from it, over "
        f"{' or, for a single one, '.join(dict.fromkeys(samples))}. "
        "Where the two lines cross, the difference may be chance."
    )

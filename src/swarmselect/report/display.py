# ruff: noqa: RUF001
"""How a measure is named and printed, and which way up. That of a score follows its metric."""

from dataclasses import dataclass, field, replace
from typing import Literal

import pandas as pd

from swarmselect.analysis.aggregates import (
    HIGHER_IS_BETTER,
    dummy_scores,
    is_held_out,
    mean_over,
    per_dataset,
)
from swarmselect.analysis.units import SCORES, Pool, is_all_accuracy, pools, searched_metrics
from swarmselect.errors import InputError
from swarmselect.report import names
from swarmselect.report.latex import number
from swarmselect.runs.records import Results
from swarmselect.runs.study import Study

DUMMY = names.DUMMY
DUMMY_NOTE = "The dummy is a model that ignores the features."
SPREADS = ("std", "sem")
_DIGITS = 4  # significant ones, of an error in the target's unit
_PLAIN_EXPONENTS = range(-3, 8)  # errors of other sizes are printed as 1.234e8


@dataclass(frozen=True)
class Display:
    """A measure on the data sets over which it may be averaged."""

    name: str
    decimals: int | None  # none for scientific notation
    unit: str = ""
    scale: float = 1
    note: str = ""
    datasets: list[str] = field(default_factory=list)
    scope: str = ""  # tells it from the measure's other displays, if there are any
    origin: float | None = None  # if given, the reader sees this minus the stored value

    @property
    def plain_title(self) -> str:
        return names.capitalised(self.name) + (f" ({self.unit})" if self.unit else "")

    @property
    def title(self) -> str:
        """With its scope, unless the name tells that."""
        return self.plain_title if self.scope in self.name else f"{self.plain_title}, {self.scope}"

    def turned[Values: (pd.DataFrame, pd.Series)](self, values: Values) -> Values:
        """Stored values the way up in which they are shown."""
        return values if self.origin is None else self.origin - values

    def text(self, value: float, signed: bool = False) -> str:
        """The number alone, for a cell under the title."""
        if pd.isna(value):
            return number(value)
        if self.decimals is not None:
            return number(value * self.scale, self.decimals, signed)
        digits, _, exponent = f"{value:{'+' if signed else ''}z.{_DIGITS - 1}e}".partition("e")
        return f"{digits}e{int(exponent)}".replace("-", "−")

    def interval(self, low: float, high: float) -> str:
        return self.text(low) if pd.isna(low) else f"[{self.text(low)}, {self.text(high)}]"

    def spread(self, mean: float, std: float) -> str:
        return self.text(mean) if pd.isna(std) else f"{self.text(mean)} ± {self.text(std)}"

    def prose(self, value: float) -> str:
        unit = self.unit if self.unit in ("", "%") else f" {self.unit}"
        return self.text(value) + ("" if pd.isna(value) else unit)


_HYPERVOLUME = (
    "The hypervolume is the share of the unit square, of features kept and loss, that a run's "
    "front dominates; higher is better."
)
DISPLAYS = {
    "fitness": Display("fitness", 4),
    "n_selected": Display("subset size", 1),
    "share_selected": Display("features kept", 1, "%", 100),
    "stability": Display(
        "stability", 2,
        note="Nogueira's stability is 1 if all runs choose one subset and about 0 for random ones.",
    ),
    "convergence_iteration": Display(
        "iteration", 1,
        note="We take the iteration of the last improvement, so stalling early also scores well.",
    ),
    "cpu_seconds": Display(
        "time", 1, "ms", 1000, "Time is CPU time, which depends on the machine."
    ),
    "hypervolume": Display("hypervolume", 4, note=_HYPERVOLUME),
    "held_out_hypervolume": Display("held-out hypervolume", 4, note=_HYPERVOLUME),
}  # fmt: skip
PERCENT = Display("share", 2, "%", 100)


def displays(results: Results, measure: str) -> list[Display]:
    """One display, or several where the data sets' values are unlike."""
    found = pools(results, measure)
    return [_display(results, measure, pool, is_alone=len(found) == 1) for pool in found]


def by_dataset(results: Results, measure: str) -> dict[str, Display]:
    forms = {name: form for form in displays(results, measure) for name in form.datasets}
    return {name: forms[name] for name in results.study.datasets}


def sole(results: Results, measure: str, kind: str) -> Display:
    """The display for an output that can only average over all data sets."""
    first, *others = displays(results, measure)
    if others:
        raise InputError(
            f"{results.study.name}: an output of the kind {kind} averages over the data sets, and "
            f"their {name_of(results, measure)} is in unlike units. Leave it out of the report."
        )
    return first


def main_score(study: Study) -> Literal["score", "held_out_score"]:
    return "held_out_score" if study.protocol.held_out else "score"


def name_of(results: Results, measure: str) -> str:
    """What prose calls the measure on all of the data sets."""
    first, *others = {form.name for form in displays(results, measure)}
    if not others:
        return first
    return "held-out score" if is_held_out(measure) else "score"


def is_higher_better(measure: str, form: Display) -> bool:
    """Of the values as they are shown."""
    return (measure in HIGHER_IS_BETTER) == (form.origin is None)


def column_of(results: Results, measure: str) -> str:
    """The measure's name in a CSV file, where a study of accuracy says so."""
    return measure.replace("score", "accuracy") if is_all_accuracy(results) else measure


def metric_column(results: Results, measure: str, datasets: list[str]) -> dict[str, list[str]]:
    """For a CSV file with these rows: the metric behind each, unless all are accuracy."""
    found = pools(results, measure)
    metrics = {name: pool.metric.name for pool in found if pool.metric for name in pool.datasets}
    if set(metrics.values()) <= {"accuracy"}:
        return {}
    return {"metric": [metrics[name].removeprefix("neg_") for name in datasets]}


def shown(results: Results, measure: str, statistic: str = "mean") -> pd.DataFrame:
    """`per_dataset` the way up in which it is shown, with the `DUMMY` where it is known."""
    values = per_dataset(results, measure, statistic)
    if dummy_scores(results, measure).notna().any():
        values[DUMMY] = dummy_scores(results, measure, statistic)
    if statistic not in SPREADS:
        for form in displays(results, measure):
            values.loc[form.datasets] = form.turned(values.loc[form.datasets])
    return values


def averages(results: Results, measure: str) -> list[tuple[Display, pd.Series]]:
    """For each display, the labels' means over its data sets, and the `DUMMY`'s."""
    values, means = shown(results, measure), []
    for form in displays(results, measure):
        mean = mean_over(values, results, form.datasets)
        if DUMMY in values:
            mean[DUMMY] = values.loc[form.datasets, DUMMY].mean(skipna=False)
        means.append((form, mean))
    return means


def average_prose(means: list[tuple[Display, pd.Series]], label: str) -> str:
    """Such as "91.20%", or "91.20% (accuracy) and 0.7310 (R²)"."""
    return names.listed(
        [
            form.prose(mean[label]) + (f" ({form.scope})" if form.scope else "")
            for form, mean in means
        ]
    )


def dummy_sentence(results: Results, measure: str) -> str:
    """A sentence on the dummy's mean; nothing if the records lack it."""
    means = averages(results, measure)
    if DUMMY not in means[0][1]:
        return ""
    return (
        f"The mean {name_of(results, measure)} of the dummy, a model that ignores the features, "
        f"is {average_prose(means, DUMMY)}."
    )


def model_of(results: Results) -> str:
    tasks = (metric.task for metric in searched_metrics(results).values())
    return names.listed(list(dict.fromkeys(map(results.study.protocol.model_title, tasks))))


def metric_of(results: Results) -> str:
    """The searched metric, and in a study of two what each is for."""
    tasks = {metric.title: metric.task for metric in searched_metrics(results).values()}
    if len(tasks) == 1:
        return next(iter(tasks))
    kinds = {"regression": "quantities"}
    return names.listed(
        [f"{x} for {kinds.get(task or '', 'classes')}" for x, task in tasks.items()]
    )


def note(results: Results, measure: str) -> str:
    """What a caption must say of the measure."""
    if measure == "fitness":
        return f"{'Higher' if results.study.maximised else 'Lower'} fitness is better."
    if measure == "cpu_seconds" and (joined := results.study.joins):
        return (
            f"Time is CPU time. That of the runs taken over from {joined} was measured on another "
            "machine, and cannot be compared with that of the new ones."
        )
    if measure not in SCORES:
        return DISPLAYS[measure].note
    name, forms = name_of(results, measure), displays(results, measure)
    parts = [f"Model: {model_of(results)}."]
    if len({form.name for form in forms}) > 1:
        parts.append(f"The score is {metric_of(results)}.")
    direction = "Higher" if is_higher_better(measure, forms[0]) else "Lower"
    parts.append(f"{direction} {name} is better.")
    if not is_held_out(measure):
        parts.append("It is measured on the rows that guided the search, so it is optimistic.")
    return " ".join(parts)


def _display(results: Results, measure: str, pool: Pool, is_alone: bool) -> Display:
    scope = "" if is_alone or not pool.metric else pool.metric.title
    if not (pool.metric and measure in SCORES):
        origin = 1 if measure == "fitness" and results.study.maximised else None
        return replace(DISPLAYS[measure], datasets=pool.datasets, scope=scope, origin=origin)
    name = f"held-out {pool.metric.title}" if is_held_out(measure) else pool.metric.title
    form = replace(PERCENT, name=name) if pool.metric.is_share else Display(name, _DIGITS)
    if pool.exponent is not None:
        is_plain = pool.exponent in _PLAIN_EXPONENTS
        form = replace(form, decimals=max(_DIGITS - pool.exponent, 0) if is_plain else None)
        scope = "" if is_alone else names.dataset_title(results, pool.datasets[0], marked=False)
    origin = 0 if pool.metric.is_loss else None
    return replace(form, datasets=pool.datasets, scope=scope, origin=origin)

"""What a measure's values are in on each data set, and so which of them may be averaged."""

import math
from typing import NamedTuple

import pandas as pd

from swarmselect.metrics import Metric, find_metric
from swarmselect.runs.records import Results

# A quantity has no accuracy, and its score stands in, as it does for the protocol's `metric`.
ACCURACIES = {"accuracy": "score", "held_out_accuracy": "held_out_score"}
SCORES = {*ACCURACIES, *ACCURACIES.values()}
MADE_FROM_SCORES = {"fitness", "hypervolume", "held_out_hypervolume"}  # they have no unit


class Pool(NamedTuple):
    """Data sets over which a measure may be averaged."""

    datasets: list[str]
    metric: Metric | None = None  # none if the measure does not depend on it
    exponent: int | None = None  # an error in the target's unit is typically below 10 ** this


def searched_metrics(results: Results) -> dict[str, Metric]:
    """The metric that guided the search, by data set."""
    names = dict(zip(results.runs.dataset.tolist(), results.runs.metric.tolist(), strict=True))
    unsearched = results.study.protocol.metric
    return {name: find_metric(names.get(name, unsearched)) for name in results.study.datasets}


def is_all_accuracy(results: Results) -> bool:
    return all(metric.name == "accuracy" for metric in searched_metrics(results).values())


def pools(results: Results, measure: str) -> list[Pool]:
    """A pool for each metric, and one for each data set whose error is in its target's unit."""
    if measure not in SCORES | MADE_FROM_SCORES:
        return [Pool(results.study.datasets)]
    by_metric: dict[str, Pool] = {}
    alone = []
    for name, metric in searched_metrics(results).items():
        is_quantity = metric.task == "regression"
        if measure in ACCURACIES and not is_quantity:
            metric = find_metric("accuracy")
        if measure in SCORES and is_quantity and metric.is_loss:
            alone.append(Pool([name], metric, _exponent(results, name)))
        else:
            by_metric.setdefault(metric.name, Pool([], metric)).datasets.append(name)
    return [*by_metric.values(), *alone]


def magnitudes(results: Results, measure: str) -> pd.Series:
    """By data set, what to divide by so that round-off and ties mean the same in any unit."""
    powers = {
        name: 10.0 ** (pool.exponent or 0)
        for pool in pools(results, measure)
        for name in pool.datasets
    }
    return pd.Series(powers)[results.study.datasets]


def _exponent(results: Results, dataset: str) -> int:
    errors = results.runs.score[results.runs.dataset == dataset].abs()
    return math.floor(math.log10(errors.median())) + 1 if errors.median() > 0 else 0

"""Measures of runs, and their summaries per data set and label."""

from typing import TypeVar

import numpy as np
import pandas as pd

from swarmselect.arrays import Bits, Floats, Ints
from swarmselect.runs.entrants import full_settings
from swarmselect.runs.records import KEY, Results

HIGHER_IS_BETTER = {"accuracy", "held_out_accuracy", "stability"}
Values = TypeVar("Values", pd.DataFrame, pd.Series)


def per_run(results: Results, measure: str) -> pd.DataFrame:
    """A measure with a row per data set and seed, and a column per label. Fitness is minimised.

    The measure is a column of the runs or timings, `share_selected` or `convergence_iteration`.
    """
    runs = results.timings if measure in results.timings else results.runs
    if measure == "share_selected":
        values = runs.n_selected / runs.n_features
    elif measure == "convergence_iteration":
        values = _convergence_iterations(results)
    else:
        values = runs[measure].astype(float)
    table = runs[KEY].assign(value=values).pivot(index=["dataset", "seed"], columns="optimizer")
    return table["value"].reindex(columns=list(results.study.optimizers))


def per_dataset(results: Results, measure: str, statistic: str = "mean") -> pd.DataFrame:
    """The mean, std (of the sample), min or max over runs: data sets by labels, in study order."""
    study = results.study
    if measure == "stability":
        masks = results.runs.groupby(["dataset", "optimizer"])["mask"]
        table = masks.agg(lambda texts: stability(mask_matrix(texts))).astype(float).unstack()
    else:
        table = per_run(results, measure).groupby(level="dataset").agg(statistic)
    return table.reindex(index=study.datasets, columns=list(study.optimizers))


def as_loss(values: Values, measure: str) -> Values:
    """The values with the sign that makes lower better."""
    return -values if measure in HIGHER_IS_BETTER else values


def runs_of(results: Results, dataset: str, label: str) -> pd.DataFrame:
    runs = results.runs
    return runs[(runs.dataset == dataset) & (runs.optimizer == label)]


def best_so_far(histories: pd.Series, evaluations: Ints) -> Floats:
    """Each run's best fitness after so many evaluations; NaN before its first subset."""
    curves = np.empty((len(histories), len(evaluations)))
    for curve, history in zip(curves, histories, strict=True):
        steps, fitness = np.array([(0, np.nan), *history]).T
        curve[:] = fitness[np.searchsorted(steps, evaluations, side="right") - 1]
    return curves


def mask_matrix(masks: pd.Series) -> Bits:
    """The records' masks with a row per run."""
    return np.array([np.frombuffer(mask.encode(), "S1") == b"x" for mask in masks])


def frequencies_of(results: Results, dataset: str, labels: list[str], lead: str) -> pd.DataFrame:
    """In how many runs each label chose each feature, from `lead`'s favourite down."""
    runs = results.runs[results.runs.dataset == dataset]
    counts = pd.DataFrame(mask_matrix(runs["mask"])).groupby(runs.optimizer.to_numpy()).sum()
    table = counts.reindex(labels, fill_value=0).T
    table = table.set_axis(results.datasets.feature_names[dataset][: len(table)])
    return table.iloc[np.lexsort((-table.sum(axis=1), -table[lead]))]


def stability(masks: Bits) -> float:
    """Nogueira, Sechidis and Brown's (2018) index: 1 for equal subsets, about 0 for random ones.

    It is undefined for one run, and if every run keeps all features.
    """
    share = masks.mean()
    if len(masks) < 2 or share in (0, 1):
        return np.nan
    return float(1 - masks.var(axis=0, ddof=1).mean() / (share * (1 - share)))


def sensitivity_specificity(confusion: list[list[int]], positive: int) -> tuple[float, float]:
    """The shares of the positive class's rows, and of all others, put on the right side."""
    counts = np.array(confusion)
    negatives = np.delete(counts, positive, axis=0)
    return (
        float(counts[positive, positive] / counts[positive].sum()),
        float(1 - negatives[:, positive].sum() / negatives.sum()),
    )


def _convergence_iterations(results: Results) -> pd.Series:
    """The iteration of the last improvement, where each costs one evaluation per individual."""
    populations = {
        label: full_settings(entrant).get("population", np.nan)
        for label, entrant in results.study.optimizers.items()
    }
    last = results.runs.history.map(lambda history: history[-1][0])
    return (last - 1) // results.runs.optimizer.map(populations)

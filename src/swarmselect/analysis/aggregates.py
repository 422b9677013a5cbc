"""Measures of runs, and their summaries per data set and label."""

import numpy as np
import pandas as pd

from swarmselect.analysis.fronts import hypervolumes
from swarmselect.analysis.units import ACCURACIES, SCORES, magnitudes, pools, searched_metrics
from swarmselect.arrays import Bits, Floats, Ints
from swarmselect.runs.entrants import iteration_at
from swarmselect.runs.records import KEY, Results

HYPERVOLUMES = {"hypervolume", "held_out_hypervolume"}
HIGHER_IS_BETTER = {*SCORES, *HYPERVOLUMES, "stability"}  # a stored loss is negated


def per_run(results: Results, measure: str) -> pd.DataFrame:
    """A measure with a row per data set and seed, and a column per label. Fitness is minimised.

    It is a column of the runs or timings, `share_selected`, `convergence_iteration` or one of the
    `HYPERVOLUMES`.
    """
    runs = results.timings if measure in results.timings else results.runs
    if measure == "share_selected":
        values = runs.n_selected / runs.n_features
    elif measure == "convergence_iteration":
        values = _convergence_iterations(results)
    elif measure in HYPERVOLUMES:
        values = hypervolumes(results, is_held_out(measure))
    elif measure in ACCURACIES and runs.accuracy.isna().any():
        values = runs[measure].astype(float).fillna(runs[ACCURACIES[measure]].astype(float))
    else:
        values = runs[measure].astype(float)
    table = runs[KEY].assign(value=values).pivot(index=["dataset", "seed"], columns="optimizer")
    return table["value"].reindex(columns=list(results.study.optimizers))


def per_dataset(results: Results, measure: str, statistic: str = "mean") -> pd.DataFrame:
    """The mean, std (sample), sem or best over runs: data sets by labels, in study order."""
    study = results.study
    if statistic == "best":
        statistic = "max" if measure in HIGHER_IS_BETTER else "min"
    if measure == "stability":
        masks = results.runs.groupby(["dataset", "optimizer"])["mask"]
        table = masks.agg(lambda texts: stability(mask_matrix(texts))).astype(float).unstack()
    else:
        table = per_run(results, measure).groupby(level="dataset").agg(statistic)
    return table.reindex(index=study.datasets, columns=list(study.optimizers))


def mean_over(values: pd.DataFrame, results: Results, datasets: list[str]) -> pd.Series:
    """Each label's mean over these rows of `per_dataset`; missing if it passed one of them over."""
    runs = results.runs[results.runs.dataset.isin(datasets)]
    covered = runs.groupby("optimizer").dataset.nunique().reindex(values.columns)
    return values.loc[datasets].mean().where(covered == len(datasets))


def dummy_scores(results: Results, measure: str, statistic: str = "mean") -> pd.Series:
    """By data set, the dummy's value of a measure over the seeds; missing where none is known."""
    values = pd.Series(np.nan, results.study.datasets)
    if measure not in SCORES:
        return values
    column = "held_out_dummy_score" if is_held_out(measure) else "dummy_score"
    by_seed = results.runs.groupby(["dataset", "seed"])[column].first().astype(float)
    found = by_seed.groupby("dataset").agg("max" if statistic == "best" else statistic)
    searched = searched_metrics(results)
    for pool in pools(results, measure):
        known = [name for name in pool.datasets if searched[name] == pool.metric]
        values[known] = found.reindex(known)
    return values


def is_held_out(measure: str) -> bool:
    return measure.startswith("held_out")


def comparable_losses(results: Results, values: pd.DataFrame, measure: str) -> pd.DataFrame:
    """`per_run` or `per_dataset` with lower better, on a scale that suits the rules for ties."""
    return as_loss(values, measure).div(magnitudes(results, measure), axis=0, level=0)


def as_loss[Values: (pd.DataFrame, pd.Series)](values: Values, measure: str) -> Values:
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


def diversity_at(diversities: pd.Series, evaluations: Ints) -> Floats:
    """The diversity after so many evaluations, of each run that recorded it."""
    recorded = [np.transpose(points) for points in diversities if points]
    return np.array([np.interp(evaluations, run[0], run[1], left=np.nan) for run in recorded])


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


def _convergence_iterations(results: Results) -> pd.Series:
    """The iteration of the last improvement; missing for an optimizer without iterations."""
    last = results.runs.history.map(lambda history: history[-1][0]).astype(float)
    by_label = last.groupby(results.runs.optimizer)
    return by_label.transform(lambda own: iteration_at(results.study.optimizers[own.name], own))

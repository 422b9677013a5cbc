"""A run's front: the subsets that no other one beats on both size and score."""

import numpy as np
import pandas as pd

from swarmselect.analysis.units import searched_metrics
from swarmselect.arrays import Floats
from swarmselect.runs.records import Results


def points(front: object, held_out: bool) -> Floats:
    """A row of size and score per subset, smallest first. Older records have none."""
    rows = np.array(front if isinstance(front, list) else [], dtype=float).reshape(-1, 3)
    return rows[:, [0, 2 if held_out else 1]]


def mean_front(fronts: pd.Series, held_out: bool) -> pd.Series:
    """By size, the runs' mean score of their best subset within it, once every run has one."""
    runs = [pd.Series(dict(points(front, held_out)), dtype=float) for front in fronts]
    if not runs:
        return pd.Series(dtype=float)
    return pd.concat(runs, axis=1).sort_index().ffill().dropna().mean(axis=1)


def hypervolumes(results: Results, held_out: bool) -> pd.Series:
    """Each run's share of the unit square, of features kept and loss, that its front dominates.

    The loss is 1 - score, or an error divided by the dummy's. Held-out scores choose no subset:
    each size keeps the one that the search found best.
    """
    metrics, runs = searched_metrics(results), results.runs
    dummies = runs.held_out_dummy_score if held_out else runs.dummy_score
    volumes = []
    for run, dummy in zip(runs.itertuples(), dummies, strict=True):
        sizes, scores = points(run.front, held_out).T
        with np.errstate(divide="ignore", invalid="ignore"):  # the dummy may make no error
            heights = 1 - scores / dummy if metrics[run.dataset].is_loss else scores
        widths = np.diff(sizes, append=run.n_features) / run.n_features
        volumes.append((widths * heights.clip(0)).sum() if len(sizes) else np.nan)
    return pd.Series(volumes, runs.index)

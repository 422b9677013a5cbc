"""What each chosen column contributes, and which others could take its place."""

import warnings
from dataclasses import replace
from itertools import combinations

import numpy as np

from swarmselect.arrays import Bits, Floats, Ints
from swarmselect.core.archive import Candidate
from swarmselect.core.fitted import Fitted
from swarmselect.core.preparation import Prepared
from swarmselect.selection.paths import Path

ALIKE = 0.8  # the correlation from which one column can stand in for another
MOST_STAND_INS = 3
_QUICK_FITS = 500  # of a compiled model, to spend on the losses
_SLOW_REFITS = 8  # the most features for each of which a slow model is fitted again


def losses_without(path: Path, chosen: Candidate, dummy: Floats) -> Floats:
    """For each chosen feature, how much lower the score on the outer folds is without it."""
    n_folds = len(dummy)
    if chosen.size == 1:
        return (path.scores([[chosen]] * n_folds)[:, 0] - dummy).mean(keepdims=True)
    if not path.is_compiled and chosen.size > _SLOW_REFITS:
        return np.mean(
            [_losses_when_shuffled(path, chosen, fold) for fold in range(n_folds)], axis=0
        )
    positions = np.arange(len(chosen.mask))
    others = [
        replace(chosen, mask=chosen.mask & (positions != at)) for at in positions[chosen.mask]
    ]
    n_folds = min(max(_QUICK_FITS // chosen.size, 1), n_folds)
    means = path.scores([[chosen, *others]] * n_folds).mean(axis=0)
    return means[0] - means[1:]


def _losses_when_shuffled(path: Path, chosen: Candidate, fold: int) -> Floats:
    """One fit serves all features: each in turn is shuffled among the fold's test rows."""
    problem = path.test(fold, chosen.mask)
    known, new = map(problem.rows.take, problem.splits[0])
    model = Fitted(known, path.setup, problem.space().values(chosen.levels))
    X, owner = model.preparation.apply(new.features), model.preparation.training.owner
    shuffled = path.procedure.stream("shuffle").permutation(X)
    weights = {} if new.weights is None else {"sample_weight": new.weights}
    scorer = problem.metric.scorer()
    tables = (np.where(owner == feature, shuffled, X) for feature in range(-1, chosen.size))
    with warnings.catch_warnings(action="ignore"):  # the fold's own score has given them
        whole, *others = (scorer(model.estimator, table, new.y, **weights) for table in tables)
    return whole - np.array(others)


def stand_ins(prepared: Prepared, mask: Bits) -> list[Ints]:
    """For each chosen feature, the unchosen ones that correlate most with it, if closely.

    A category is as alike as its levels are on average to their closest column of the other.
    """
    unit = prepared.matrix - prepared.matrix.mean(axis=0)
    lengths = np.sqrt(np.einsum("ij,ij->j", unit, unit))
    unit /= np.where(lengths > 0, lengths, np.inf)
    columns = prepared.columns(mask)
    starts = np.searchsorted(prepared.owner, np.arange(prepared.n_features))
    closest = np.maximum.reduceat(np.abs(unit[:, columns].T @ unit), starts, axis=1)
    found = []
    for feature in np.flatnonzero(mask):
        likeness = np.where(mask, 0, closest[prepared.owner[columns] == feature].mean(axis=0))
        best = np.argsort(-likeness.round(9), kind="stable")[:MOST_STAND_INS]
        found.append(best[likeness[best] >= ALIKE])
    return found


def overlap(masks: Bits) -> float:
    """The mean Jaccard index of two subsets: 1 if all are equal, and 0 if none share a feature."""
    return float(np.mean([(a & b).sum() / (a | b).sum() for a, b in combinations(masks, 2)]))

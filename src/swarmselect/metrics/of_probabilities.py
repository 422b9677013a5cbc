"""Metrics of probabilities and decision values, for many candidates at once.

Responses are (candidate, row, class), but decision values for two classes are (candidate, row). A
fold that lacks a class is left to scikit-learn, which has rules of its own for that.
"""

from typing import Literal

import numpy as np
from numpy.typing import NDArray

from swarmselect.arrays import Floats, Ints
from swarmselect.jit import kernel
from swarmselect.metrics.of_quantities import mean_gap
from swarmselect.metrics.truth import BatchScore, Truth
from swarmselect.models.elementary import log

Curve = Literal["roc", "precision"]

_EPSILON = np.finfo(np.float64).eps  # the least probability that log loss tells from 0 or 1
_GRAINS = 2.0**52  # of a fold's weight. Whole numbers up to this add up alike in any order.


def log_loss(truth: Truth) -> BatchScore | None:
    def losses(probabilities: Floats) -> Floats:
        if len(truth.classes) == 2:  # scikit-learn looks at the second class alone
            given = np.where(truth.y, probabilities[..., 1], 1 - probabilities[..., 1])
        else:
            given = probabilities[:, np.arange(len(truth.y)), truth.y]
        logs = log(given.clip(_EPSILON, 1 - _EPSILON))
        return -mean_gap(truth, logs, np.zeros(len(truth.y)), squared=False)

    return losses if _has_all_classes(truth) else None


def brier(truth: Truth) -> BatchScore | None:
    counted = range(1, 2) if len(truth.classes) == 2 else range(len(truth.classes))

    def losses(probabilities: Floats) -> Floats:
        scores = np.zeros(len(probabilities))
        for k in counted:
            targets = (truth.y == k).astype(np.float64)
            scores -= mean_gap(truth, probabilities[..., k], targets, squared=True)
        return scores

    return losses if _has_all_classes(truth) else None


def roc_auc(truth: Truth) -> BatchScore | None:
    return one_vs_rest(truth) if len(truth.classes) == 2 else None


def one_vs_rest(truth: Truth, by_size: bool = False) -> BatchScore | None:
    """The mean of each class's ROC AUC, where larger classes may count more."""
    return _mean_area("roc", truth, by_size) if _has_all_classes(truth) else None


def one_vs_one(truth: Truth, by_size: bool = False) -> BatchScore | None:
    """The mean of each pair's ROC AUC, where larger pairs may count more."""
    if len(truth.classes) == 2:
        return one_vs_rest(truth)
    if truth.weights is not None or not _has_all_classes(truth):
        return None
    return _mean_area("roc", truth, by_size, in_pairs=True)


def average_precision(truth: Truth) -> BatchScore | None:
    labels = truth.classes.tolist()
    if not _has_all_classes(truth) or (len(labels) == 2 and truth.positive not in labels):
        return None
    return _mean_area("precision", truth, first_is_positive=labels[0] == truth.positive)


def _has_all_classes(truth: Truth) -> bool:
    weights, n_classes = truth.row_weights, len(truth.classes)
    totals = [np.bincount(truth.y[fold], weights[fold], n_classes) for fold in truth.folds]
    return bool(n_classes > 1 and weights.min() >= 0 and np.all(totals))


def _mean_area(
    curve: Curve,
    truth: Truth,
    by_size: bool = False,
    in_pairs: bool = False,
    first_is_positive: bool = False,
) -> BatchScore:
    """Each class is ranked against the rest by its own response. Of two classes, only one is.

    A class's mean AUC over its pairs is its AUC against the rest, if each rival class is given the
    weight of its pair.
    """
    n_classes, contests = len(truth.classes), []
    for fold in truth.folds:
        y, weights = truth.y[fold], truth.row_weights[fold]
        sizes = np.bincount(y, weights)
        own = []
        for k in [0 if first_is_positive else 1] if n_classes == 2 else range(n_classes):
            rivals, share = weights * (y != k), sizes[k] if by_size else 1.0
            if in_pairs:
                rivals = rivals * (sizes[k] + sizes[y] if by_size else 1) / sizes[y]
                share = rivals.sum()
            sides = np.array([weights * (y == k), rivals])
            grain = 2.0 ** np.frexp(sides.sum())[1] / _GRAINS
            own.append((fold, k, np.ceil(sides / grain), share))
        contests.append(own)

    def mean(responses: Floats) -> Floats:
        total = np.zeros(len(responses))
        for own in contests:
            areas = [
                share * _areas(*_ranked(responses[:, fold], k), sides, curve == "roc")
                for fold, k, sides, share in own
            ]
            total += sum(areas) / sum(share for *_, share in own)
        return total / len(contests)

    return mean


def _ranked(responses: Floats, k: int) -> tuple[Floats, Ints]:
    """The responses that speak for class k, and their order from the lowest."""
    if responses.ndim == 3:
        values = np.ascontiguousarray(responses[..., k])
    else:
        values = responses * (1.0 if k else -1.0)
    return values, values.argsort(axis=1)


@kernel
def _areas(values: Floats, order: NDArray, sides: Floats, is_roc: bool) -> Floats:
    """Under each candidate's curve. `sides` has the rows' weights as positives and as negatives."""
    areas = np.empty(len(values))
    for candidate in range(len(values)):
        area = hits = misses = earlier_hits = earlier_misses = 0.0
        for rank in range(values.shape[1] - 1, -1, -1):
            row = order[candidate, rank]
            hits, misses = hits + sides[0, row], misses + sides[1, row]
            if rank and values[candidate, order[candidate, rank - 1]] == values[candidate, row]:
                continue  # equal responses pass a threshold together
            if is_roc:
                area += (misses - earlier_misses) * (hits + earlier_hits) / 2
            elif hits:
                area += (hits - earlier_hits) * (hits / (hits + misses))
            earlier_hits, earlier_misses = hits, misses
        areas[candidate] = area / (hits * misses if is_roc else hits)
    return areas

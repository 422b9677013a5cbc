"""Metrics of predicted classes, for many candidates at once."""

from collections.abc import Callable
from typing import Literal

import numpy as np
from numpy.typing import NDArray

from swarmselect.arrays import Floats, Ints
from swarmselect.jit import kernel
from swarmselect.metrics.truth import BatchScore, Truth

# From the counts of each class: rows rightly given it, rows given it, and rows that have it.
Rate = Callable[[Floats, Floats, Floats], Floats]
Average = Literal["binary", "macro", "weighted"]

_UNITS = 2.0**62  # of a perfect score


def precision(hits: Floats, given: Floats, actual: Floats) -> Floats:
    return _share(hits, given)


def recall(hits: Floats, given: Floats, actual: Floats) -> Floats:
    return _share(hits, actual)


def f1(hits: Floats, given: Floats, actual: Floats) -> Floats:
    return _share(2 * hits, given + actual)


def accuracy(truth: Truth) -> BatchScore:
    if truth.weights is not None:
        return truth.by_fold(lambda true, found, w: np.average(found == true, 1, w))
    return lambda predictions: _accuracy(predictions, truth.y, truth.bounds)


def mean_rate(rate: Rate, average: Average, truth: Truth) -> BatchScore | None:
    """A rate's mean over the classes."""
    is_positive = np.array([label == truth.positive for label in truth.classes.tolist()])
    if average == "binary" and not (len(is_positive) == 2 and is_positive.any()):
        return None
    weigh = {
        "binary": lambda given, actual: is_positive,
        "macro": lambda given, actual: given + actual > 0,
        "weighted": lambda given, actual: actual,
    }[average]
    count = _counter(truth)

    def score(predictions: NDArray) -> Floats:
        hits, given, actual = count(predictions)
        weights = weigh(given, actual)
        by_fold = (rate(hits, given, actual) * weights).sum(axis=-1) / weights.sum(axis=-1)
        return by_fold.mean(axis=1)

    return score


def balanced_accuracy(truth: Truth) -> BatchScore | None:
    """The default metric, so it is as quick as accuracy: a sum of what each right row is worth."""
    weights = truth.row_weights
    worth = np.empty(len(truth.y))
    for fold in truth.folds:
        totals = np.bincount(truth.y[fold], weights[fold])
        worth[fold] = _share(weights[fold], totals[truth.y[fold]] * np.count_nonzero(totals))
    # Whole numbers add up alike in any order, so equal confusions get equal scores.
    units = np.rint(worth / len(truth.folds) * _UNITS).astype(np.int64)
    return lambda predictions: _worth_of_hits(predictions, truth.y, units)


def matthews(truth: Truth) -> BatchScore | None:
    count = _counter(truth)

    def score(predictions: NDArray) -> Floats:
        hits, given, actual = count(predictions)
        rows = actual.sum(axis=-1)
        covariance = hits.sum(axis=-1) * rows - (given * actual).sum(axis=-1)
        variances = (rows**2 - (given**2).sum(axis=-1)) * (rows**2 - (actual**2).sum(axis=-1))
        return _share(covariance, np.sqrt(np.maximum(variances, 0))).mean(axis=1)

    return score


def _share(part: NDArray, whole: NDArray) -> Floats:
    """0 where the whole is, as in scikit-learn."""
    return part / np.where(whole > 0, whole, np.inf)


def _counter(truth: Truth) -> Callable[[NDArray], Floats]:
    weights = truth.row_weights
    return lambda found: _counts(found, truth.y, weights, truth.bounds, len(truth.classes))


@kernel
def _accuracy(predictions: NDArray, labels: NDArray, bounds: Ints) -> Floats:
    scores = np.empty(len(predictions))
    for candidate in range(len(predictions)):
        total = 0.0
        for fold in range(len(bounds) - 1):
            start, stop = np.uint64(bounds[fold]), np.uint64(bounds[fold + 1])
            correct = 0
            for row in range(start, stop):  # unsigned, or the loop would not vectorise
                correct += predictions[candidate, row] == labels[row]
            total += correct / (stop - start)
        scores[candidate] = total / (len(bounds) - 1)
    return scores


@kernel
def _worth_of_hits(predictions: NDArray, labels: NDArray, units: Ints) -> Floats:
    scores, total = np.empty(len(predictions)), units.sum()
    for candidate in range(len(predictions)):
        earned = 0
        for row in range(len(labels)):
            earned += units[row] * (predictions[candidate, row] == labels[row])
        scores[candidate] = np.rint(earned / total * 1e15) / 1e15  # so that a half is 0.5
    return scores


@kernel
def _counts(
    predictions: NDArray, labels: NDArray, weights: Floats, bounds: Ints, n_classes: int
) -> Floats:
    """(hits, given or actual; candidate; fold; class)."""
    counts = np.zeros((3, len(predictions), len(bounds) - 1, n_classes))
    for candidate in range(len(predictions)):
        for fold in range(len(bounds) - 1):
            for row in range(bounds[fold], bounds[fold + 1]):
                given, weight = predictions[candidate, row], weights[row]
                counts[0, candidate, fold, given] += weight * (given == labels[row])
                counts[1, candidate, fold, given] += weight
                counts[2, candidate, fold, labels[row]] += weight
    return counts

"""scikit-learn's scorers for many rows of predictions at once, as means over the folds."""

from collections.abc import Callable, Sequence
from functools import partial
from itertools import pairwise
from typing import Any

import numpy as np
from numpy.typing import NDArray
from scipy.stats import rankdata
from sklearn.base import BaseEstimator, ClassifierMixin
from sklearn.metrics import get_scorer

from swarmselect.arrays import Floats, Ints, Split
from swarmselect.jit import kernel
from swarmselect.metrics.truth import Truth

# A row of predictions for each candidate, the test rows fold after fold -> a score for each.
Measure = Callable[[NDArray], Floats]

# From the counts of each class: rows rightly given it, rows given it, and rows that have it.
_RATES = {
    "precision": lambda hits, given, actual: hits / np.maximum(given, 1),
    "recall": lambda hits, given, actual: hits / np.maximum(actual, 1),
    "f1": lambda hits, given, actual: 2 * hits / np.maximum(given + actual, 1),
}
_LOSSES = {
    "neg_mean_squared_error": lambda errors: (errors**2).mean(axis=1),
    "neg_root_mean_squared_error": lambda errors: np.sqrt((errors**2).mean(axis=1)),
    "neg_mean_absolute_error": lambda errors: np.abs(errors).mean(axis=1),
}


def of_classes(scoring: Any, y: Ints, classes: NDArray, splits: Sequence[Split]) -> Measure | None:
    """The measure of predicted places in `classes`, if the scorer needs no more than those."""
    truth = Truth(y, splits, len(classes))
    if scoring is None or scoring in ("accuracy", "f1_micro"):
        return truth.accuracy
    if scoring == "balanced_accuracy":
        return partial(_mean_rate, truth, "recall", lambda given, actual: actual > 0)
    if scoring == "matthews_corrcoef":
        return partial(_matthews, truth)
    rate, _, average = scoring.partition("_") if isinstance(scoring, str) else ("", "", "")
    if rate in _RATES:
        if average == "macro":
            return partial(_mean_rate, truth, rate, lambda given, actual: given + actual > 0)
        if average == "weighted":
            return partial(_mean_rate, truth, rate, lambda given, actual: actual)
        if scoring == rate and len(classes) == 2 and 1 in classes.tolist():
            return partial(_mean_rate, truth, rate, lambda given, actual: classes == 1)
    return _replayed(scoring, classes[y], splits, classes)


def of_values(scoring: Any, y: Floats, splits: Sequence[Split]) -> Measure | None:
    """The measure of predicted numbers, if the scorer needs no more than those."""
    scoring = "r2" if scoring is None else scoring
    if scoring == "r2" and all(np.ptp(y[test]) > 0 for _, test in splits):
        return _by_fold(
            y, splits, lambda true, found: 1 - ((found - true) ** 2).mean(1) / true.var()
        )
    if isinstance(scoring, str) and scoring in _LOSSES:
        return _by_fold(y, splits, lambda true, found: -_LOSSES[scoring](found - true))
    return _replayed(scoring, y, splits, None)


def area_under_curve(y: Ints, splits: Sequence[Split]) -> Measure | None:
    """`roc_auc` of the predicted probabilities of class 1, if every fold has just 0 and 1."""
    if y.max() != 1 or not all(np.ptp(y[rows]) for split in splits for rows in split):
        return None

    def area(true: NDArray, shares: NDArray) -> Floats:
        ones = true.sum()
        ranks = rankdata(shares, axis=1)[:, true == 1].sum(axis=1)
        return (ranks - ones * (ones + 1) / 2) / (ones * (len(true) - ones))

    return _by_fold(y, splits, area)


def _by_fold(y: NDArray, splits: Sequence[Split], score: Callable[..., Any]) -> Measure:
    bounds = np.cumsum([0, *(len(test) for _, test in splits)]).tolist()
    folds = [
        (y[test], slice(*ends)) for (_, test), ends in zip(splits, pairwise(bounds), strict=True)
    ]

    def mean(found: NDArray) -> Any:
        return sum(score(true, found[:, part]) for true, part in folds) / len(folds)

    return mean


def _mean_rate(truth: Truth, rate: str, weigh: Callable[..., Any], predictions: NDArray) -> Floats:
    hits, given, actual = _counts(predictions, truth.labels, truth.bounds, truth.n_classes)
    weights = weigh(given, actual)
    by_fold = (_RATES[rate](hits, given, actual) * weights).sum(axis=-1) / weights.sum(axis=-1)
    return by_fold.mean(axis=1)


def _matthews(truth: Truth, predictions: NDArray) -> Floats:
    hits, given, actual = _counts(predictions, truth.labels, truth.bounds, truth.n_classes)
    rows = actual.sum(axis=-1).astype(np.float64)
    covariance = hits.sum(axis=-1) * rows - (given * actual).sum(axis=-1)
    variances = (rows**2 - (given**2).sum(axis=-1)) * (rows**2 - (actual**2).sum(axis=-1))
    return (covariance / np.sqrt(np.maximum(variances, 1))).mean(axis=1)


@kernel
def _counts(predictions: NDArray, labels: NDArray, bounds: Ints, n_classes: int) -> Ints:
    """(hits, given or actual; candidate; fold; class)."""
    counts = np.zeros((3, len(predictions), len(bounds) - 1, n_classes), np.int64)
    for candidate in range(len(predictions)):
        for fold in range(len(bounds) - 1):
            for row in range(bounds[fold], bounds[fold + 1]):
                given = predictions[candidate, row]
                counts[0, candidate, fold, given] += given == labels[row]
                counts[1, candidate, fold, given] += 1
                counts[2, candidate, fold, labels[row]] += 1
    return counts


class _Echo(BaseEstimator):
    """A model that predicts its input, so that a scorer can judge predictions made elsewhere."""

    def predict(self, X: NDArray) -> NDArray:
        return X


class _EchoClassifier(ClassifierMixin, _Echo):
    def __init__(self, classes: NDArray) -> None:
        self.classes = self.classes_ = classes

    def predict(self, X: NDArray) -> NDArray:
        return self.classes_[X]


def _replayed(
    scoring: Any, y: NDArray, splits: Sequence[Split], classes: NDArray | None
) -> Measure | None:
    """Any other scorer of `predict` alone, called on each fold of each candidate."""
    scorer = get_scorer(scoring)
    if getattr(scorer, "_response_method", None) != "predict":
        return None
    echo = _Echo() if classes is None else _EchoClassifier(classes)
    return _by_fold(y, splits, lambda true, found: np.array([scorer(echo, f, true) for f in found]))

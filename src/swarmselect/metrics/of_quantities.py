"""Metrics of predicted quantities, for many candidates at once. Errors are negated."""

import numpy as np
from numpy.typing import NDArray

from swarmselect.arrays import Floats
from swarmselect.metrics.truth import BatchScore, Truth


def r2(truth: Truth) -> BatchScore | None:
    if not all(np.ptp(truth.y[fold]) > 0 for fold in truth.folds):
        return None  # scikit-learn has rules of its own for a constant target

    def score(true: NDArray, found: NDArray, weights: Floats | None) -> Floats:
        variance = _mean((true - _mean(true, weights)) ** 2, weights)
        return 1 - _mean((found - true) ** 2, weights) / variance

    return truth.by_fold(score)


def squared_error(truth: Truth) -> BatchScore | None:
    return truth.by_fold(lambda true, found, weights: -_mean((found - true) ** 2, weights))


def root_squared_error(truth: Truth) -> BatchScore | None:
    return truth.by_fold(lambda true, found, weights: -np.sqrt(_mean((found - true) ** 2, weights)))


def absolute_error(truth: Truth) -> BatchScore | None:
    return truth.by_fold(lambda true, found, weights: -_mean(np.abs(found - true), weights))


def _mean(values: NDArray, weights: Floats | None) -> Floats:
    if weights is None:
        return values.mean(axis=-1)
    return (values * weights).sum(axis=-1) / weights.sum()

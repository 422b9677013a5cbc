"""Metrics of predicted quantities, for many candidates at once. Errors are negated."""

import numpy as np

from swarmselect.arrays import Floats, Ints
from swarmselect.jit import kernel_across
from swarmselect.metrics.truth import BatchScore, Truth
from swarmselect.models import simd
from swarmselect.models.simd import LANES, fma, load, splat


def r2(truth: Truth) -> BatchScore | None:
    y, weights, variances = truth.y, truth.row_weights, []
    for fold in truth.folds:
        if len(np.unique(y[fold][weights[fold] != 0])) < 2:
            return None  # scikit-learn has rules of its own for a constant target
        gaps = y[fold] - np.average(y[fold], weights=weights[fold])
        variances.append(np.average(gaps**2, weights=weights[fold]))
    return lambda found: 1 - (mean_gaps(truth, found, y, squared=True) / variances).mean(axis=1)


def squared_error(truth: Truth) -> BatchScore:
    return lambda found: -mean_gaps(truth, found, truth.y, squared=True).mean(axis=1)


def root_squared_error(truth: Truth) -> BatchScore:
    return lambda found: -np.sqrt(mean_gaps(truth, found, truth.y, squared=True)).mean(axis=1)


def absolute_error(truth: Truth) -> BatchScore:
    return lambda found: -mean_gaps(truth, found, truth.y, squared=False).mean(axis=1)


def mean_gaps(truth: Truth, found: Floats, targets: Floats, squared: bool) -> Floats:
    """(candidate, fold): the weighted mean of the rows' absolute or squared errors."""
    found = np.ascontiguousarray(found, np.float64)
    return _mean_gaps(found, targets, truth.row_weights, truth.bounds, squared)


@kernel_across(simd)
def _mean_gaps(
    found: Floats, targets: Floats, weights: Floats, bounds: Ints, squared: bool
) -> Floats:
    means = np.empty((len(found), len(bounds) - 1))
    for fold in range(len(bounds) - 1):
        start, stop = bounds[fold], bounds[fold + 1]
        rest, weight = stop - (stop - start) % LANES, 0.0
        for row in range(start, stop):
            weight += weights[row]
        for candidate in range(len(found)):
            sums = splat(0.0)
            for row in range(start, rest, LANES):
                gaps = load(found, candidate * found.shape[1] + row) - load(targets, row)
                gaps = gaps * gaps if squared else simd.maximum(gaps, 0 - gaps)
                sums = fma(gaps, load(weights, row), sums)
            total = simd.total(sums)
            for row in range(rest, stop):
                gap = found[candidate, row] - targets[row]
                total += weights[row] * (gap * gap if squared else abs(gap))
            means[candidate, fold] = total / weight
    return means

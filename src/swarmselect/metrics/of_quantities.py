"""Metrics of predicted quantities, for many candidates at once. Errors are negated."""

from collections.abc import Callable

import numpy as np

from swarmselect.arrays import Floats, Ints
from swarmselect.jit import kernel_across
from swarmselect.metrics.truth import BatchScore, Truth
from swarmselect.models import simd
from swarmselect.models.simd import LANES, fma, load, splat


def r2(truth: Truth) -> BatchScore | None:
    """This and the next two score each split's weighted sum of squared errors."""
    y, weights, spreads = truth.y, truth.row_weights, []
    for fold in truth.folds:
        counted = y[fold][weights[fold] != 0]
        if not len(counted) or counted.min() == counted.max():
            return None  # scikit-learn has rules of its own for a constant target
        gaps = y[fold] - (y[fold] * weights[fold]).sum() / weights[fold].sum()
        spreads.append((gaps**2 * weights[fold]).sum())
    return lambda squares: 1 - (_by_fold(truth, squares) / spreads).mean(axis=1)


def squared_error(truth: Truth) -> BatchScore:
    return lambda squares: -(_by_fold(truth, squares) / truth.fold_weights).mean(axis=1)


def root_squared_error(truth: Truth) -> BatchScore:
    return lambda squares: -np.sqrt(_by_fold(truth, squares) / truth.fold_weights).mean(axis=1)


def of_predictions(metric: Callable[[Truth], BatchScore | None], truth: Truth) -> BatchScore | None:
    """A metric of squared errors, for a model that gives only its predictions."""
    if score := metric(truth):
        return lambda found: score(_gaps(truth, found, truth.y, squared=True))
    return None


def _by_fold(truth: Truth, squares: Floats) -> Floats:
    """Pooled splits are one fold."""
    return squares if len(truth.folds) > 1 else squares.sum(axis=1, keepdims=True)


def absolute_error(truth: Truth) -> BatchScore:
    return lambda found: -mean_gap(truth, found, truth.y, squared=False)


def mean_gap(truth: Truth, found: Floats, targets: Floats, squared: bool) -> Floats:
    """Each candidate's absolute or squared error, as a mean over the folds of their means."""
    return (_gaps(truth, found, targets, squared) / truth.fold_weights).mean(axis=1)


def _gaps(truth: Truth, found: Floats, targets: Floats, squared: bool) -> Floats:
    """(candidate, fold): weighted sums."""
    found = np.ascontiguousarray(found, np.float64)
    return _sum_gaps(found, targets, truth.row_weights, truth.bounds, squared)


@kernel_across(simd)
def _sum_gaps(
    found: Floats, targets: Floats, weights: Floats, bounds: Ints, squared: bool
) -> Floats:
    totals = np.empty((len(found), len(bounds) - 1))
    for fold in range(len(bounds) - 1):
        start, stop = bounds[fold], bounds[fold + 1]
        rest = stop - (stop - start) % LANES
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
            totals[candidate, fold] = total
    return totals

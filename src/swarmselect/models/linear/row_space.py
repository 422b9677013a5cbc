"""More columns than rows, rotated so that all but as many columns as rows are zero.

A rotation changes neither the length of the coefficients nor any decision. So a model that
penalises that length, or takes the shortest of its solutions, can be fitted on the few columns.
"""

import numpy as np

from swarmselect.arrays import Floats, Ints
from swarmselect.jit import kernel_across
from swarmselect.models import simd
from swarmselect.models.linear import algebra
from swarmselect.models.linear.algebra import LOWER, WHOLE, aligned, combine, padded, products
from swarmselect.models.linear.fold_table import FoldTable

_ROUNDING = 1e-14  # of the products of rows, as a share of the largest


class RowSpace:
    """`table` stacks the rotated training rows of some folds, and has a split for each."""

    def __init__(self, table: FoldTable, folds: range, columns: Ints) -> None:
        self._original, self._folds, self._columns = table, folds, columns
        sizes = table.training.sizes[folds]
        self._width = width = padded(int(sizes.max()))
        self._factors = [aligned(width + 1, 2 * width) for _ in folds]
        for fold, size, factor in zip(folds, sizes, self._factors, strict=True):
            rows = aligned(size, padded(len(columns)))
            rows[:, : len(columns)] = table.block(fold, columns)[:, :size].T
            _factorise(rows, np.zeros((size, size)), np.arange(size), np.empty((2, size)), factor)
        parts = zip(self._factors, sizes, strict=True)
        stacked = np.vstack([factor[: sizes.max(), :size].T for factor, size in parts])
        trains = np.split(np.arange(len(stacked)), np.cumsum(sizes[:-1]))
        self.table = FoldTable(
            stacked,
            np.concatenate([table.targets[fold] for fold in folds]),
            [(train, train[:0]) for train in trains],
            [table.weights[fold] for fold in folds],
        )

    @staticmethod
    def noise(table: FoldTable, columns: Ints) -> float:
        """About how much of the weighted products of rows is lost to rounding."""
        totals = table.training.weights.sum(axis=1) * table.variances[:, columns].sum(axis=1)
        return _ROUNDING * float(totals.max())

    def restore(self, rotated: Floats) -> Floats:
        """Coefficients (fold, output, column) of the rotated columns as those of the given ones."""
        restored = np.empty((*rotated.shape[:2], len(self._columns)))
        for n, fold in enumerate(self._folds):
            block = self._original.block(fold, self._columns)
            shares = aligned(rotated.shape[1], self._width)
            picks = np.arange(rotated.shape[2])
            _restore(rotated[n], self._factors[n], picks, block, shares, restored[n])
        return restored


@kernel_across(simd, algebra)
def _factorise(rows: Floats, gram: Floats, picks: Ints, spare: Floats, factor: Floats) -> None:
    """Cholesky's method on the products of the rows, always with the largest pivot left.

    Each row of `factor` is a new axis: on the left each training row's coordinate along it, and on
    the right the share of each training row in it.
    """
    size, width = len(rows), factor.shape[1] // 2
    products(rows, size, rows, size, rows.shape[1], LOWER, gram)
    unexplained, explained = spare[1], factor[width:]
    floor = 0.0
    for i in range(size):
        unexplained[i] = gram[i, i]
        floor = max(floor, _ROUNDING * gram[i, i])
    for axis in range(size):
        pivot = 0
        for i in range(size):
            if unexplained[i] > unexplained[pivot]:
                pivot = i
        if unexplained[pivot] <= floor:
            break
        for earlier in range(axis):
            spare[0, earlier] = factor[earlier, pivot]
        combine(spare, factor, picks[:axis], np.int64(0), 2 * width, explained, len(explained))
        scale = 1 / np.sqrt(unexplained[pivot])
        for i in range(size):
            factor[axis, i] = (gram[max(i, pivot), min(i, pivot)] - explained[0, i]) * scale
            factor[axis, width + i] = ((i == pivot) - explained[0, width + i]) * scale
            unexplained[i] -= factor[axis, i] * factor[axis, i]
        unexplained[pivot] = 0


@kernel_across(simd, algebra)
def _restore(
    rotated: Floats, factor: Floats, picks: Ints, block: Floats, shares: Floats, out: Floats
) -> None:
    n_outputs, width = shares.shape
    combine(rotated, factor, picks, width, width, shares, n_outputs)
    products(shares, n_outputs, block, len(block), width, WHOLE, out)

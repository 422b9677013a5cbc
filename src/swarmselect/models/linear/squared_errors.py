"""A regression's squared error on each fold, without a pass over the test rows.

It follows from the coefficients and the test rows' Gram matrix, so its cost does not grow with the
rows.
"""

from typing import NamedTuple

import numpy as np

from swarmselect.arrays import Bits, Floats, Ints
from swarmselect.jit import kernel_across
from swarmselect.models import simd
from swarmselect.models.linear import lockstep
from swarmselect.models.linear.fold_table import Subsets
from swarmselect.models.linear.grams import Grams, GramSource
from swarmselect.models.linear.least_squares import Ridge
from swarmselect.models.linear.lockstep import entry
from swarmselect.models.model import Training
from swarmselect.models.simd import item

_ROWS_PER_COLUMN = 4  # with fewer test rows than this, predicting them is quicker
_FEW_COLUMNS = 32  # up to which that gains too little to matter
_LEAST_SHARE = 1e-6  # of the terms that cancel: a smaller error has too few digits left
_PREDICTED_AT_ONCE = 16  # masks


class Targets(NamedTuple):
    """Weighted sums over each fold's test rows, with the intercept taken from the targets."""

    squares: Floats
    products: Floats  # (fold, column)


class SquaredErrors:
    """Gives (mask, fold): the weighted sum of the test rows' squared errors."""

    def __init__(self, model: Ridge, training: Training) -> None:
        tests = [test for _, test in training.splits]
        weights = np.ones(len(training.y)) if training.weights is None else training.weights
        self._model, self._table = model, model.table.of_test_rows([weights[t] for t in tests])
        self._y, self._weights = training.y[np.concatenate(tests)], weights[np.concatenate(tests)]
        self._starts = np.cumsum([0, *map(len, tests[:-1])])
        self._most_columns = max(min(map(len, tests)) // _ROWS_PER_COLUMN, _FEW_COLUMNS)
        self._grams = GramSource(self._table)
        self._targets = Targets(np.empty(len(tests)), np.empty((len(tests), self._table.width)))
        for fold, weights in enumerate(self._table.weights):
            gaps = self._table.targets[fold] - model.intercepts[fold, 0]
            self._targets.squares[fold] = (gaps**2 * weights).sum()
            self._targets.products[fold] = self._table.sums(fold, (gaps * weights)[None])[0]

    def __call__(self, masks: Bits) -> Floats:
        errors = np.full((len(masks), self._table.n_folds), np.nan)
        narrow = np.flatnonzero(np.count_nonzero(masks, axis=1) <= self._most_columns)

        def work(subsets: Subsets, part: slice) -> None:
            coefficients, rows = self._model.fit(subsets).coefficients, narrow[part]
            for tasks in self._grams.tasks(subsets, np.arange(len(rows))):
                grams = self._grams.of(subsets, tasks)
                _expand(grams, self._targets, subsets, tasks, coefficients, rows, errors)

        self._model.in_parts(masks[narrow], work)
        left = np.flatnonzero(np.isnan(errors).any(axis=1))
        for first in range(0, len(left), _PREDICTED_AT_ONCE):
            rows = left[first : first + _PREDICTED_AT_ONCE]
            squares = (self._model.predict(masks[rows]) - self._y) ** 2 * self._weights
            errors[rows] = np.add.reduceat(squares, self._starts, axis=1)
        return errors


@kernel_across(simd, lockstep)
def _expand(
    grams: Grams,
    targets: Targets,
    subsets: Subsets,
    tasks: Ints,
    coefficients: Floats,
    rows: Ints,
    errors: Floats,
) -> None:
    """(y - Xb)^2 = y^2 - 2 b'X'y + b'X'Xb. An error that has too few digits is not written."""
    stride = grams.products.shape[1]
    for n in range(len(tasks)):
        mask, fold = divmod(tasks[n], len(targets.squares))
        first, last = subsets.starts[mask], subsets.starts[mask + 1]
        columns, b = subsets.columns[first:last], coefficients[fold, 0, first:last]
        error = terms = targets.squares[fold]
        for i in range(len(columns)):
            own = item(columns, i) if grams.of_all_columns else i
            row = entry(own, 0) * stride + (fold if grams.of_all_columns else n)
            beside = -item(targets.products[fold], item(columns, i))
            for j in range(i):
                other = item(columns, j) if grams.of_all_columns else j
                beside += item(grams.products, row + other * stride) * item(b, j)
            square = item(grams.products, row + own * stride) * item(b, i) * item(b, i)
            error, terms = error + (square + 2 * beside * item(b, i)), terms + square
        if error > _LEAST_SHARE * terms:
            errors[rows[mask], fold] = error

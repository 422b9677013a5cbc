"""One copy of a table, from which kernels take any fold's centred and scaled columns."""

from collections.abc import Sequence
from copy import copy
from functools import cached_property
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from swarmselect.arrays import Bits, Floats, Ints, Split
from swarmselect.errors import InputError
from swarmselect.jit import kernel_across, routine
from swarmselect.models import simd
from swarmselect.models.linear import algebra
from swarmselect.models.linear.algebra import aligned, padded, whole_vectors, zero
from swarmselect.models.simd import LANES, fma, load, store, total

PIECE = 27 * LANES  # test rows that all masks score in turn, while the cache holds them
_FEW_TESTS = 4  # rows, up to which a fold's test rows are not worth a vector of their own
_EPSILON = np.finfo(np.float64).eps


class Subsets(NamedTuple):
    """The columns of several masks, end to end."""

    columns: Ints
    starts: Ints  # of each mask's columns, and then their number

    @classmethod
    def of(cls, masks: Bits, width: int) -> Subsets:
        if np.shape(masks)[1] != width:
            raise InputError("A mask needs one entry for each feature.")
        places = np.flatnonzero(masks)
        return cls(places % width, places.searchsorted(np.arange(len(masks) + 1) * width))

    def sizes(self) -> Ints:
        return self.starts[1:] - self.starts[:-1]

    def largest(self) -> int:
        return int(self.sizes().max())


class TrainingRows(NamedTuple):
    """Each fold's training rows. In a fold, a value counts as `(value - centre) * unit`."""

    values: Floats  # (column, row), with the rows that a fold tests together
    runs: Ints  # (run, first row and length): the training rows, as stretches of adjacent ones
    first_runs: Ints  # of each fold, and then the number of runs
    sizes: Ints  # training rows of each fold
    centres: Floats  # (fold, column): weighted means
    units: Floats  # (fold, column): zero for a column that is constant in the fold
    weights: Floats  # (fold, training row), padded with zeros


class TestRows(NamedTuple):
    """Each fold's test rows, centred and scaled like its training rows."""

    values: Floats  # (column, place)
    pieces: Ints  # for each PIECE of a fold's rows: fold, place, and start and stop in a result


class FoldTable:
    """`X` is finite. `weights` has an array for each split, with an entry for each training row.

    `standardise` does what a `StandardScaler` would, fitted on each fold without the weights.
    A fold's training rows are reordered: `targets`, `weights` and `block` share that order.
    """

    def __init__(
        self,
        X: Floats,
        y: NDArray,
        splits: Sequence[Split],
        weights: Sequence[Floats] | None = None,
        standardise: bool = False,
    ) -> None:
        self.width, self.n_folds = X.shape[1], len(splits)
        self._X, self._y, self._tests = X, y, [test for _, test in splits]
        self.n_tested = sum(map(len, self._tests))
        tested_in = np.full(len(y), -1)
        for fold, test in enumerate(self._tests):
            tested_in[test] = fold
        rows = np.argsort(tested_in, kind="stable")
        self._position = np.argsort(rows)
        values = np.zeros((self.width, len(y) + LANES))
        values[:, : len(y)] = X[rows].T
        centres, units = np.zeros((len(splits), self.width)), np.ones((len(splits), self.width))
        self._arrange([train for train, _ in splits], weights, values, centres, units)

        self.variances = np.empty_like(units)  # weighted, of the scaled columns
        for fold, size in enumerate(self.training.sizes):
            own = self.weights[fold]
            means, variances = self.moments(fold, [own] if weights is None else [own, own >= 0])
            scales = np.ones(self.width)
            if standardise:
                varies = variances[-1] > (size * _EPSILON * means[-1]) ** 2
                scales = np.sqrt(variances[-1], out=scales, where=varies)
            centres[fold], units[fold] = means[0], (variances[0] > 0) / scales
            self.variances[fold] = variances[0] / scales**2

    def _arrange(
        self,
        parts: list[Ints],
        weights: Sequence[Floats] | None,
        values: Floats,
        centres: Floats,
        units: Floats,
    ) -> None:
        """Take these rows of each fold as its training rows."""
        sizes = np.array([len(rows) for rows in parts])
        self.stride = (padded(int(sizes.max())) + LANES) | LANES  # odd, to spread over the cache
        all_weights = aligned(self.n_folds, self.stride)
        self.targets, self.weights, runs = [], [], []
        for fold, rows in enumerate(parts):
            order = np.argsort(self._position[rows], kind="stable")
            all_weights[fold, : len(rows)] = 1 if weights is None else weights[fold][order]
            self.weights.append(all_weights[fold, : len(rows)])
            self.targets.append(self._y[rows[order]])
            runs.append(_runs(self._position[rows[order]]))
        first_runs = np.cumsum([0, *map(len, runs)])
        self.training = TrainingRows(
            values, np.concatenate(runs), first_runs, sizes, centres, units, all_weights
        )

    def of_test_rows(self, weights: Sequence[Floats]) -> FoldTable:
        """With the test rows in place of the training rows, but centred and scaled as before."""
        table, own = copy(self), self.training
        table._arrange(self._tests, weights, own.values, own.centres, own.units)
        return table

    @cached_property
    def testing(self) -> TestRows:
        sizes = np.array([len(test) for test in self._tests])
        places = np.cumsum([0, *np.where(sizes > _FEW_TESTS, padded(sizes), sizes)])
        values = aligned(self.width, (padded(int(places[-1])) + LANES) | LANES)
        pieces, start = [], 0
        for fold, test in enumerate(self._tests):
            scaled = (self._X[test] - self.training.centres[fold]) * self.training.units[fold]
            values[:, places[fold] : places[fold] + len(test)] = scaled.T
            for first in range(0, len(test), PIECE):
                stop = start + min(len(test) - first, PIECE)
                pieces.append((fold, places[fold] + first, start, stop))
                start = stop
        return TestRows(values, np.array(pieces, np.int64).reshape(-1, 4))

    def moments(self, fold: int, weightings: Any) -> tuple[Floats, Floats]:
        """Each column's mean and variance under each row of weights for the training rows."""
        shares = self._padded(fold, weightings)
        shares /= np.sum(weightings, axis=1, keepdims=True)
        means, variances = np.empty((2, len(shares), self.width))
        anchors = shares.argmax(axis=1)
        _moments(self.training, fold, shares, anchors, aligned(1, self.stride), means, variances)
        return means, variances

    def sums(self, fold: int, factors: Floats) -> Floats:
        """`factors @ block(fold, all columns).T`."""
        sums = np.empty((self.width, len(factors)))
        _sums(self.training, fold, self._padded(fold, factors), aligned(1, self.stride), sums)
        return sums.T

    def block(self, fold: int, columns: Ints) -> Floats:
        """(column, training row), centred, scaled and padded with zeros."""
        block = aligned(len(columns), self.stride)
        _block(self.training, fold, columns, block)
        return block

    def _padded(self, fold: int, rows: Any) -> Floats:
        matrix = aligned(len(rows), self.stride)
        matrix[:, : self.training.sizes[fold]] = rows
        return matrix


def _runs(positions: Ints) -> Ints:
    """The first of each stretch of consecutive numbers, and its length."""
    ends = np.append(np.flatnonzero(positions[1:] != positions[:-1] + 1) + 1, len(positions))
    starts = np.append(0, ends[:-1])
    return np.column_stack([positions[starts], ends - starts])


@routine
def fetch(
    training: TrainingRows, fold: int, column: int, factor: float, out: Any, row: int
) -> None:
    """Write a column's training values times `factor` into a row of `out`, and pad it."""
    centre, unit = training.centres[fold, column], training.units[fold, column] * factor
    target = row * out.shape[1]
    for run in range(training.first_runs[fold], training.first_runs[fold + 1]):
        source = column * training.values.shape[1] + training.runs[run, 0]
        for start in range(0, training.runs[run, 1], LANES):
            scaled = (load(training.values, source + start) - centre) * unit
            store(out, target + start, simd.convert(scaled, out.dtype))
        target += training.runs[run, 1]
    store(out, target, zero(out))


@kernel_across(simd, algebra)
def _moments(
    training: TrainingRows,
    fold: int,
    shares: Floats,
    anchors: Ints,
    column: Floats,
    means: Floats,
    variances: Floats,
) -> None:
    """Values are measured from one that has weight, so that equal ones have no variance at all."""
    width = whole_vectors(training.sizes[fold])
    for j in range(means.shape[1]):
        fetch(training, fold, j, 1.0, column, 0)
        for k in range(len(shares)):
            anchor, at = column[0, anchors[k]], k * shares.shape[1]
            sums = squares = zero(column)
            for start in range(0, width, LANES):
                sums = fma(load(column, start) - anchor, load(shares, at + start), sums)
            mean = anchor + total(sums)
            for start in range(0, width, LANES):
                gap = load(column, start) - mean
                squares = fma(gap * load(shares, at + start), gap, squares)
            means[k, j], variances[k, j] = mean, total(squares)


@kernel_across(simd, algebra)
def _sums(training: TrainingRows, fold: int, factors: Floats, column: Floats, sums: Floats) -> None:
    for j in range(len(sums)):
        fetch(training, fold, j, 1.0, column, 0)
        for k in range(len(factors)):
            partial = zero(column)
            for start in range(0, training.sizes[fold], LANES):
                factor = load(factors, k * factors.shape[1] + start)
                partial = fma(load(column, start), factor, partial)
            sums[j, k] = total(partial)


@kernel_across(simd, algebra)
def _block(training: TrainingRows, fold: int, columns: Ints, block: Floats) -> None:
    for j in range(len(columns)):
        fetch(training, fold, columns[j], 1.0, block, j)

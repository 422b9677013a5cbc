"""Predictions of libsvm's RBF C-SVC for many masks, on fixed splits. See docs/scorers.md."""

import math
from collections.abc import Sequence

import numpy as np
from numpy.typing import DTypeLike, NDArray

from swarmselect.arrays import Bits, Floats, Ints, Split
from swarmselect.errors import InputError
from swarmselect.jit import kernel_across, spread
from swarmselect.models import simd
from swarmselect.models.model import MAX_STEPS
from swarmselect.models.simd import LANES
from swarmselect.models.svm import decisions, solver, votes
from swarmselect.models.svm import matrix as svm_matrix
from swarmselect.models.svm.decisions import decide
from swarmselect.models.svm.matrix import SHAPE, Matrix, Points, Table, merge, place
from swarmselect.models.svm.solver import PROBLEM, Duals, Precision
from swarmselect.models.svm.votes import Ballot, Folds, vote

MAX_ROWS = 16_000  # a kernel matrix of 1 GB
_C_RANGE = (1e-30, 1e20)  # as good as zero and infinity, and still safe in float32


class SupportVectors:
    """An RBF SVM for each split. `capped` counts the solves that `MAX_STEPS` has ended.

    `weights` holds for each split a factor on C for each of its training rows. None is negative,
    and each class of a split has a positive one.
    """

    def __init__(
        self,
        X: Floats,
        y: Ints,
        splits: Sequence[Split],
        threads: int = 1,
        weights: Sequence[Floats] | None = None,
    ) -> None:
        trains, tests = ([np.asarray(split[side], np.int64) for split in splits] for side in (0, 1))
        if not all(map(len, trains)):
            raise InputError("An SVM needs training rows in every split.")
        copies = np.zeros(len(y), np.int64)  # the most that any split trains on, of each row
        tested_in = np.full(len(y), -1)
        for split, (train, test) in enumerate(zip(trains, tests, strict=True)):
            np.maximum(copies, np.bincount(train, minlength=len(y)), out=copies)
            tested_in[test] = split
        rows = np.flatnonzero((copies > 0) | (tested_in >= 0))
        if len(rows) > MAX_ROWS:
            raise InputError(f"This SVM takes at most {MAX_ROWS:,} rows, not {len(rows):,}.")
        rows = rows[np.lexsort((tested_in[rows], y[rows]))]
        position = np.empty(len(y), np.int64)
        position[rows] = np.arange(len(rows))
        weights = weights or [np.ones(len(train)) for train in trains]
        union, heaviest = np.repeat(rows, copies[rows]), np.zeros(len(y))
        np.maximum.at(heaviest, np.concatenate(trains), np.concatenate(weights))
        self._heaviest = heaviest.max()  # goes into C, from which the solver takes its precision
        self._folds = Folds(
            *_end_to_end([*trains, union], position),
            np.concatenate([*weights, heaviest[union]]) / self._heaviest,
            *_end_to_end(tests, position),
        )

        self._classes, labels = np.unique(y[rows], return_inverse=True)
        values = np.asarray(X[rows], np.float64)
        low, high = values.min(axis=0) / 2, values.max(axis=0) / 2
        columns = np.zeros((X.shape[1], -(-len(rows) // LANES) * LANES))
        columns[:, : len(rows)] = values.T
        self._table = Table(columns, high + low, high - low, labels)
        self._threads = min(threads, (MAX_ROWS // len(rows)) ** 2)  # each has a matrix
        self.capped = 0

    def predict(self, masks: Bits, C: Floats, gamma: Floats) -> NDArray[np.int32]:
        """The class of every split's test rows in turn, for each mask with its C and gamma."""
        winners = np.empty((len(masks), len(self._folds.test)), np.int32)
        self._fill(winners, masks, C, gamma)
        return self._classes.astype(np.int32)[winners]

    def decision_values(self, masks: Bits, C: Floats, gamma: Floats) -> Floats:
        """Likewise, what scikit-learn's `decision_function` gives. Each split needs every class."""
        tallies = np.zeros((len(masks), 2, len(self._folds.test), len(self._classes)))
        self._fill(tallies, masks, C, gamma)
        wins, sums = tallies[:, 0], tallies[:, 1]
        if len(self._classes) == 2:
            return sums[..., 1].copy()
        return wins + sums / (3 * (np.abs(sums) + 1))  # the sums only break ties between wins

    def _fill(self, out: NDArray, masks: Bits, C: Floats, gamma: Floats) -> None:
        masks = np.array(masks, bool, order="C")
        C, gamma = np.array(C, float), np.array(gamma, float)
        if masks.shape != (len(C), len(self._table.columns)) or gamma.shape != C.shape:
            raise InputError("Each mask needs one entry per feature, one C and one gamma.")
        if not ((C > 0) & (gamma >= 0) & (gamma < np.inf)).all():
            raise InputError("C must be positive, and gamma finite and not negative.")
        C = (C * self._heaviest).clip(*_C_RANGE)
        n_features = int(masks.sum(axis=1).max(initial=0))
        threads = max(1, min(self._threads, len(masks)))

        def work(thread: int) -> int:
            chosen = np.arange(thread, len(masks), threads)
            memory = self._memory(n_features)
            return _predict(
                self._table, self._folds, *memory, chosen, masks, C, gamma, MAX_STEPS, out
            )

        self.capped += sum(spread(work, range(threads), threads))

    def _memory(self, n_features: int) -> tuple[Points, Matrix, Duals, Ballot]:
        """Room for the worst case. The system provides only the pages that are touched."""
        n, n_classes = self._table.columns.shape[1], len(self._classes)
        blocks = 2 * (n_classes - 1) * (n // LANES + 2 * n_classes)  # what `reserve` can ask for
        points = Points(
            features=np.empty(n_features + 1, np.int64),
            hashes=np.zeros(n, np.int64),
            buckets=np.empty(4 << n.bit_length(), np.int32),
            of_row=np.empty(n, np.int64),
            rows=np.empty(n, np.int64),
            starts=np.zeros(n_classes + 1, np.int64),
        )
        matrix = Matrix(
            values=_aligned(n * (n + LANES), np.float32),
            ready=np.empty(n // LANES, bool),
            single=_aligned(n * n_features, np.float32),
            double=np.empty(n * n_features),
            shape=np.empty(1, SHAPE),
        )
        beta, lower, upper = _aligned(3 * blocks * LANES, np.float64).reshape(3, -1)
        rises, falls = _aligned(2 * blocks * LANES, np.int32).reshape(2, -1)
        residual = _aligned(blocks * LANES, np.float32)
        duals = Duals(residual, beta, lower, upper, rises, falls, np.empty(blocks, np.int64))
        ballot = Ballot(
            np.empty((n_classes, n_classes), PROBLEM),
            *np.zeros((2, n)),
            *np.empty((3, n_classes), np.int64),
        )
        return points, matrix, duals, ballot


def _end_to_end(parts: list[Ints], position: Ints) -> tuple[Ints, Ints]:
    return position[np.concatenate(parts)], np.cumsum([0, *map(len, parts)])


def _aligned(size: int, dtype: DTypeLike) -> NDArray:
    """An empty array that starts on a cache line."""
    room = np.empty(size + LANES, dtype)
    start = -room.ctypes.data % 64 // room.itemsize
    return room[start : start + size]


@kernel_across(simd, svm_matrix, solver, votes, decisions)
def _predict(
    table: Table,
    folds: Folds,
    points: Points,
    matrix: Matrix,
    duals: Duals,
    ballot: Ballot,
    chosen: Ints,
    masks: Bits,
    C: Floats,
    gamma: Floats,
    max_steps: int,
    out: NDArray,
) -> int:
    """Fill `out` with winners or tallies, as its shape asks. Only that branch is compiled."""
    capped, labels = 0, table.labels
    for n in chosen:
        place(table, points, merge(table, masks[n], points), gamma[n], matrix)
        precision = Precision(math.ldexp(1.0, min(math.frexp(C[n])[1], 0) - 28), max_steps)
        if out.ndim == 2:
            capped += vote(matrix, duals, points, labels, folds, ballot, precision, C[n], out[n])
        else:
            capped += decide(matrix, duals, points, labels, folds, ballot, precision, C[n], out[n])
    return capped

"""Data and splits, arranged as the k-NN kernel reads them."""

import math
from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from swarmselect.arrays import Bits, Floats, Ints, Split
from swarmselect.errors import InputError
from swarmselect.jit import helper, kernel
from swarmselect.models.simd import LANES

TILE = 8  # training rows whose distances to a pair of blocks grow side by side in registers
PAIR = 2 * LANES  # test rows in a pair of blocks
LEAF = 16  # tiles in a bounding box
MANY_ROWS = 4000  # below it, masks share a layout and half of all distances are stored: 32 MB
TIE_64 = 1e-10  # the widest relative gap that float64 may call a tie
_GROUP = 31  # splits that share one word of membership bits
_FEW_FEATURES = 15  # up to here bounding boxes rule out enough rows

Floats32 = NDArray[np.float32]
Ints32 = NDArray[np.int32]


class Layout(NamedTuple):
    exact: Floats  # (row, feature)
    tiles: Floats32  # (tile, feature, TILE): the rows that some split trains on
    rows: Ints32  # the number of each of those rows
    members: Ints32  # (group, tile, TILE + 1): a bit for each split that trains on a row; their OR
    boxes: Floats32  # (leaf, feature, lowest or highest), or empty
    queries: Floats32  # (pair, feature, PAIR): the test rows
    lanes: Ints32  # (pair, 3, PAIR): each test row's number, output column and split's bit
    pairs: Ints32  # (pair, 3): the group of its splits, the OR of their bits, the leaf to try first
    scale: float  # of `tiles` and `queries`
    exact_scale: float  # still to be applied to differences in `exact`
    symmetric: bool  # `tiles` and `queries` hold the same rows, and each distance serves twice


@helper
def exact_distance(data: Layout, a: int, b: int, features: Any) -> float:
    """Between two rows: squared, in float64, and finite."""
    total, first, second = 0.0, data.exact[a], data.exact[b]
    for feature in features:
        gap = (first[feature] - second[feature]) * data.exact_scale
        total += gap * gap
    return min(total, 1e300)


class Arranger:
    """Makes layouts. The order of rows in a layout changes the speed, but no result."""

    def __init__(self, X: Floats, splits: Sequence[Split]) -> None:
        self._exact = np.ascontiguousarray(X, dtype=np.float64)
        self._points, scale, exact_scale = _rescale(self._exact)
        self._scales = scale, exact_scale
        self.tests = np.concatenate([test for _, test in splits])
        self.rows, self._members = _memberships(splits, len(X))
        self._split = np.arange(len(splits)).repeat([len(test) for _, test in splits])
        self._fold = np.full(len(X), -1)
        self._fold[self.tests] = self._split
        self._symmetric = bool(
            len(self.tests) == len(X) < MANY_ROWS
            and np.array_equal(self.rows, np.arange(len(X)))
            and len(splits) <= _GROUP
            and self._fold.min() >= 0
            and (self._members == (1 << len(splits)) - 1 - (1 << self._fold)).all()
        )

    def shared(self) -> Layout:
        """For any mask. With the rows of a fold together, its test rows skip whole tiles."""
        return self._arrange(self._points, self._exact, self._fold, self._symmetric, boxed=False)

    def own(self, mask: Bits) -> Layout:
        """Of one mask's features alone, in bounding boxes if they are few."""
        points, exact = self._points.compress(mask, axis=1), self._exact.compress(mask, axis=1)
        boxed = points.shape[1] <= _FEW_FEATURES
        rank = _spatial_rank(points) if boxed else self._fold
        return self._arrange(points, exact, rank, symmetric=False, boxed=boxed)

    def _arrange(
        self, points: Floats32, exact: Floats, rank: Ints, symmetric: bool, boxed: bool
    ) -> Layout:
        order = _pad(rank[self.rows].argsort(kind="stable"), PAIR if symmetric else TILE)
        rows, used = self.rows[order], self._members.take(order, axis=1)
        members = np.empty((len(used), len(rows) // TILE, TILE + 1), np.int32)
        members[..., TILE] = np.bitwise_or.reduce(used.reshape(len(used), -1, TILE), axis=2)
        used[:, len(self.rows) :] = 0  # after the OR: a symmetric search needs the padding's tiles
        members[..., :TILE] = used.reshape(len(used), -1, TILE)

        group, bit = np.divmod(self._split, _GROUP)
        keys = (self.tests,) * symmetric + (rank[self.tests], group)
        columns, ends = np.lexsort(keys), np.bincount(group, minlength=1).cumsum().tolist()
        parts = [_pad(columns[a:b], PAIR) for a, b in zip([0, *ends], ends, strict=False)]
        columns = np.concatenate(parts).reshape(-1, PAIR)
        tests = self.tests[columns]
        lanes = np.empty((len(columns), 3, PAIR), np.int32)
        lanes[:, 0], lanes[:, 1], lanes[:, 2] = tests, columns, 1 << bit[columns]
        pairs = np.zeros((len(columns), 3), np.int32)
        pairs[:, 0], pairs[:, 1] = group[columns[:, 0]], np.bitwise_or.reduce(lanes[:, 2], axis=1)

        boxes = np.empty((0, points.shape[1], 2), np.float32)
        if boxed:
            starts, ordered = np.arange(0, len(rows), LEAF * TILE), points.take(rows, axis=0)
            boxes = np.stack([f.reduceat(ordered, starts) for f in (np.minimum, np.maximum)], 2)
            pairs[:, 2] = np.searchsorted(rank[rows[starts[1:]]], rank[tests[:, LANES]])
        tiles, queries = _interleave(points, rows.reshape(-1, TILE)), _interleave(points, tests)
        exact = exact.view()
        exact.flags.writeable = False  # as the caller's may be, and Numba compiles for each kind
        return Layout(
            exact, tiles, rows, members, boxes, queries, lanes, pairs, *self._scales, symmetric
        )


def _rescale(X: Floats) -> tuple[Floats32, float, float]:
    """The data centred in float32, its scale, and a scale for differences in float64.

    The centre is a typical value of each column and the scales are powers of two, so neither an
    offset nor an outlier costs precision. Float64 needs a scale only if all values are extreme.
    """
    largest = max(X.max(), -X.min())
    if not math.isfinite(largest):
        raise InputError("k-NN needs finite features.")
    sample = np.sort(X[:: len(X) // 16 + 1], axis=0)
    smallest = np.abs(sample).min(where=sample != 0, initial=largest)
    scale = 2.0 ** min(48 - math.frexp(largest)[1], 1000)
    centre, points = sample[len(sample) // 2] * scale, np.empty(X.shape, np.float32)
    step = 2**14 // X.shape[1] + 1  # rows whose float64 copy stays in the cache
    for at in range(0, len(X), step):
        np.subtract(X[at : at + step] * scale, centre, out=points[at : at + step])
    return points, scale, scale if largest < 1e-100 or smallest > 1e100 else 1.0


def _memberships(splits: Sequence[Split], size: int) -> tuple[Ints32, Ints32]:
    """The training rows, each as often as any split repeats it, and the splits that use each."""
    copies = np.zeros(size, np.int64)
    for train, _ in splits:
        np.maximum(copies, np.bincount(train, minlength=size), out=copies)
    rows = np.arange(size).repeat(copies)
    copy = np.arange(len(rows)) - (copies.cumsum() - copies)[rows]
    members = np.zeros((-(-len(splits) // _GROUP), len(rows)), np.int32)
    for i, (train, _) in enumerate(splits):
        members[i // _GROUP] |= (np.bincount(train, minlength=size)[rows] > copy) << i % _GROUP
    return rows.astype(np.int32), members


def _spatial_rank(points: Floats32) -> Ints:
    """Each row's place in an order that keeps near rows together."""
    from scipy.spatial import KDTree  # slow to import, and only large data needs it

    rank = np.empty(len(points), np.int64)
    rank[KDTree(points, leafsize=PAIR, compact_nodes=False).indices] = np.arange(len(points))
    return rank


def _pad(indices: Ints, multiple: int) -> Ints:
    """Repeat the last index until the length is a multiple."""
    return indices.take(np.arange(len(indices) + -len(indices) % multiple), mode="clip")


def _interleave(points: Floats32, rows: Any) -> Floats32:
    """`points[rows]` with the last two axes swapped, starting on a cache line."""
    size = rows.size * points.shape[1]
    spare = np.empty(size + LANES, np.float32)
    result = spare[-spare.ctypes.data // 4 % LANES :][:size].reshape(len(rows), -1, rows.shape[1])
    _gather(points, rows.astype(np.uint32), result)
    return result


@kernel
def _gather(points: Floats32, rows: Any, out: Floats32) -> None:
    for block in range(len(rows)):
        for feature in range(points.shape[1]):
            for lane in range(rows.shape[1]):
                out[block, feature, lane] = points[rows[block, lane], feature]

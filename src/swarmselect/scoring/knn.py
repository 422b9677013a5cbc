"""k nearest neighbours for many feature subsets at once. docs/knn.md explains the method."""

import math
from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from swarmselect.arrays import Bits, Floats, Ints, Split
from swarmselect.jit import spread
from swarmselect.scoring.knn_kernel import LEAF, TILE, search
from swarmselect.scoring.simd import LANES

_GROUP = 31  # splits that share one word of membership bits
_MANY_ROWS = 4000  # from here on it pays to lay the rows out anew for each mask
_FEW_FEATURES = 15  # up to here bounding boxes rule out enough rows
_THREAD_WORK = 5e7  # row pairs times features, about a millisecond


class Layout(NamedTuple):
    """The data as the kernel reads it."""

    exact: Floats  # (row, feature)
    units: Floats  # the largest gap that may count as a tie, in `tiles` and in `exact`
    tiles: NDArray[np.float32]  # (tile, feature, TILE): rows that some split trains on
    rows: NDArray[np.int32]  # the number of each of those rows
    members: NDArray[np.int32]  # (group, row in tiles): a bit for each split that trains on it
    boxes: NDArray[np.float32]  # (leaf, feature, lowest or highest), or empty
    queries: NDArray[np.float32]  # (block, feature, LANES): test rows
    lanes: NDArray[np.int32]  # (block, 4, LANES): row, output column, split's bit, (group, leaf)


class Neighbors:
    """Euclidean, unweighted k-NN on fixed data and splits.

    Distance ties go to the lower row index and vote ties to the lowest label. `y` holds 0..K-1,
    `X` is finite, and no training set has fewer than k rows. Results have one row for each mask
    and one column for each test row: those of the first split in their order, then the second's.
    """

    def __init__(
        self, X: Floats, y: Ints, splits: Sequence[Split], k: int, threads: int = 1
    ) -> None:
        self._k, self._threads = int(k), threads
        self._labels = np.array(y, dtype=np.int32)
        self._points, self._exact, self._units = _rescale(np.asarray(X, dtype=np.float64))
        self._tests = np.concatenate([test for _, test in splits])
        self._split = np.repeat(np.arange(len(splits)), [len(test) for _, test in splits])
        self._rows, self._members = _memberships(splits, len(X))
        self._pairs = len(self._rows) * len(self._tests)

        # With the rows of a fold together, its test rows skip whole tiles.
        self._fold = np.zeros(len(X), np.int64)
        self._fold[self._tests] = self._split
        self._layout = self._lay_out(None) if len(self._rows) < _MANY_ROWS else None

    def predict(self, masks: Bits) -> NDArray[np.int32]:
        """The neighbours' most frequent label."""
        return self._search(masks, None, np.empty((len(masks), len(self._tests)), np.int32))

    def average(self, masks: Bits, targets: Floats) -> Floats:
        """The mean of the neighbours' targets."""
        targets = np.ascontiguousarray(targets, dtype=np.float64)
        return self._search(masks, targets, np.empty((len(masks), len(self._tests))))

    def _search(self, masks: Bits, targets: Floats | None, out: Any) -> Any:
        masks = np.ascontiguousarray(masks, dtype=np.bool_)
        if masks.shape[1] != self._points.shape[1]:
            raise ValueError("A mask needs one entry for each feature.")
        if self._layout is not None:
            self._run(self._layout, masks, targets, out)
        else:
            for i, mask in enumerate(masks):
                self._run(self._lay_out(mask), mask[None, mask], targets, out[i : i + 1])
        return out

    def _run(self, layout: Layout, masks: Bits, targets: Floats | None, out: Any) -> None:
        blocks, threads = len(layout.lanes), self._threads
        if threads == 1 or self._pairs * (np.count_nonzero(masks) + 8) < threads * _THREAD_WORK:
            search(masks, 0, blocks, self._k, self._labels, targets, out, *layout)
            return
        parts = min(blocks, 8 * threads)

        def work(part: int) -> None:
            start, stop = blocks * part // parts, blocks * (part + 1) // parts
            search(masks, start, stop, self._k, self._labels, targets, out, *layout)

        spread(work, range(parts), threads)

    def _lay_out(self, mask: Bits | None) -> Layout:
        """Tiles and blocks of all features, or of one mask's. Their order changes no result."""
        points, exact = self._points, self._exact
        if mask is not None:
            points, exact = points.compress(mask, axis=1), exact.compress(mask, axis=1)
        boxed = mask is not None and points.shape[1] <= _FEW_FEATURES
        rank = _spatial_rank(points) if boxed else self._fold

        order = np.argsort(rank[self._rows], kind="stable")
        padded = _pad(order, TILE)
        rows, members = self._rows[padded], self._members.take(padded, axis=1)
        members[:, len(order) :] = 0
        boxes = np.empty((0, points.shape[1], 2), np.float32)

        group, bit = np.divmod(self._split, _GROUP)
        columns = np.lexsort((rank[self._tests], group)) if boxed else np.arange(len(group))
        if len(members) == 1:
            columns = _pad(columns, LANES)
        else:
            parts = np.split(columns, np.flatnonzero(np.diff(group)) + 1)
            columns = np.concatenate([_pad(part, LANES) for part in parts])
        columns = columns.reshape(-1, LANES)
        tests = self._tests[columns]
        lanes = np.zeros((len(columns), 4, LANES), np.int32)
        lanes[:, 0], lanes[:, 1], lanes[:, 2] = tests, columns, 1 << bit[columns]
        lanes[:, 3, 0] = group[columns[:, 0]]
        if boxed:
            starts = np.arange(0, len(rows), LEAF * TILE)
            ends = [end.reduceat(points[rows], starts) for end in (np.minimum, np.maximum)]
            boxes = np.stack(ends, axis=2)
            lanes[:, 3, 1] = np.searchsorted(rank[rows[starts[1:]]], rank[tests[:, LANES // 2]])
        tiles, queries = _interleave(points, rows.reshape(-1, TILE)), _interleave(points, tests)
        return Layout(exact, self._units, tiles, rows, members, boxes, queries, lanes)


def _rescale(X: Floats) -> tuple[NDArray[np.float32], Floats, Floats]:
    """Centred float32 data, float64 data, and in each a squared distance of 1/4 in X's units.

    The centre is a typical value of each column and the scales are powers of two, so neither an
    offset nor an outlier costs precision, and no square overflows.
    """
    sample = np.sort(X[:: len(X) // 16 + 1], axis=0)
    centred = X - sample[len(sample) // 2]
    spans = np.sort(np.abs(centred).max(axis=0))
    typical = spans[(len(spans) + np.count_nonzero(spans == 0) - 1) // 2]
    powers = np.array([48 - math.frexp(spans[-1])[1], -math.frexp(typical)[1]])
    points = np.ldexp(centred, powers[0], out=centred).astype(np.float32)
    units = np.ldexp(0.25, np.minimum(2 * powers, [120, 1000]))
    return points, np.ldexp(X, powers[1], order="C"), units


def _memberships(splits: Sequence[Split], size: int) -> tuple[NDArray[np.int32], NDArray[np.int32]]:
    """The training rows, each as often as any split repeats it, and the splits that use each."""
    copies = np.zeros(size, np.int64)
    for train, _ in splits:
        np.maximum(copies, np.bincount(train, minlength=size), out=copies)
    rows = np.repeat(np.arange(size, dtype=np.int32), copies)
    copy = np.arange(len(rows)) - (copies.cumsum() - copies)[rows]
    members = np.zeros((-(-len(splits) // _GROUP), len(rows)), np.int32)
    for i, (train, _) in enumerate(splits):
        members[i // _GROUP] |= (np.bincount(train, minlength=size)[rows] > copy) << i % _GROUP
    return rows, members


def _spatial_rank(points: NDArray[np.float32]) -> Ints:
    """Each row's place in an order that keeps near rows together."""
    from scipy.spatial import KDTree  # slow to import, and only large data needs it

    rank = np.empty(len(points), np.int64)
    rank[KDTree(points, leafsize=LANES, compact_nodes=False).indices] = np.arange(len(points))
    return rank


def _pad(indices: Ints, multiple: int) -> Ints:
    """Repeat the last index until the length is a multiple."""
    return indices.take(np.arange(len(indices) + -len(indices) % multiple), mode="clip")


def _interleave(points: NDArray[np.float32], rows: Any) -> NDArray[np.float32]:
    """`points[rows]` with the last two axes swapped, starting on a cache line."""
    values = points.take(rows, axis=0).swapaxes(1, 2)
    spare = np.empty(values.size + LANES, np.float32)
    result = spare[-spare.ctypes.data // 4 % LANES :][: values.size].reshape(values.shape)
    result[:] = values
    return result

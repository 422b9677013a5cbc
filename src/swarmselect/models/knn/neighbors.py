"""k nearest neighbours for many feature subsets at once. docs/scorers.md explains the method."""

from collections.abc import Sequence
from itertools import pairwise
from typing import Any

import numpy as np
from numpy.typing import DTypeLike

from swarmselect.arrays import Bits, Floats, Ints, Split
from swarmselect.errors import InputError
from swarmselect.jit import spread
from swarmselect.models.knn.kernel import search
from swarmselect.models.knn.tiles import MANY_ROWS, Arranger, Ints32, Layout

_THREAD_WORK = 1e8  # test rows x training rows x features that are worth a thread: about 1 ms


class Neighbors:
    """Euclidean k-NN on fixed data and splits. Neighbours count equally, or `by_distance`.

    Distance ties go to the lower row index and vote ties to the lowest label. `y` holds 0..K-1,
    `X` is finite, and no training set has fewer than k rows. Results have one row for each mask
    and one column for each test row: those of the first split in their order, then the second's.
    `X` is not copied, so it must not change.
    """

    def __init__(
        self,
        X: Floats,
        y: Ints,
        splits: Sequence[Split],
        k: int,
        threads: int = 1,
        by_distance: bool = False,
    ) -> None:
        if not 0 < k <= min(len(train) for train, _ in splits):
            raise InputError("k must be between 1 and the size of the smallest training set.")
        self._k, self._threads, self._width = int(k), threads, X.shape[1]
        self._labels, self._by_distance = np.array(y, dtype=np.int32), by_distance
        self._data = data = Arranger(X, splits)
        self._layout = data.shared() if len(data.rows) < MANY_ROWS else None
        # The threads that one feature keeps busy, and the batch below which a second never pays.
        self._load = (len(data.rows) * len(data.tests) + 1) / _THREAD_WORK
        self._few_masks = 2 / (self._load * (X.shape[1] + 8)) if threads > 1 else np.inf

    def predict(self, masks: Bits) -> Ints32:
        """The label that wins the neighbours' vote."""
        return self._search(masks, None, np.int32)

    def probabilities(self, masks: Bits) -> Floats:
        """Each label's share of the neighbours' vote, along a third axis."""
        return self._search(masks, None, np.float64, int(self._labels.max()) + 1)

    def average(self, masks: Bits, targets: Floats) -> Floats:
        """The mean of the neighbours' targets."""
        return self._search(masks, np.array(targets, dtype=np.float64), np.float64)

    def _search(self, masks: Bits, targets: Floats | None, dtype: DTypeLike, *depth: int) -> Any:
        masks = np.ascontiguousarray(masks, dtype=np.bool_)
        if masks.shape[1] != self._width:
            raise InputError("A mask needs one entry for each feature.")
        out = np.empty((len(masks), len(self._data.tests), *depth), dtype)
        if self._layout and len(masks) < self._few_masks:
            self._run(self._layout, out, masks, targets, 1)
            return out
        threads = min(self._threads, int(self._load * (masks.sum() + 8 * len(masks))) or 1)
        # Threads that share a mask cannot share its mirrored distances.
        enough = threads if self._layout and self._layout.symmetric else 4 * threads
        if threads > 1 and len(masks) >= enough:
            parts = _slices(len(masks), 8 * threads)
            spread(lambda part: self._fill(out[part], masks[part], targets, 1), parts, threads)
        else:
            self._fill(out, masks, targets, threads)
        return out

    def _fill(self, out: Any, masks: Bits, targets: Floats | None, threads: int) -> None:
        if self._layout:
            self._run(self._layout, out, masks, targets, threads)
        else:
            for i, mask in enumerate(masks):
                self._run(self._data.own(mask), out[i : i + 1], mask[None, mask], targets, threads)

    def _run(
        self, layout: Layout, out: Any, masks: Bits, targets: Floats | None, threads: int
    ) -> None:
        arguments = (masks, self._k, self._by_distance, self._labels, targets, out, *layout)
        if threads == 1:
            search(0, len(layout.pairs), *arguments)
        else:
            parts = _slices(len(layout.pairs), threads * (1 if layout.symmetric else 8))
            spread(lambda part: search(part.start, part.stop, *arguments), parts, threads)


def _slices(size: int, most: int) -> list[slice]:
    count = min(size, most)
    return [slice(*ends) for ends in pairwise(size * i // count for i in range(count + 1))]

"""Pairs of features that say more about the target together than apart."""

import numpy as np
from numpy.typing import NDArray

from swarmselect.arrays import Floats, Ints
from swarmselect.jit import kernel
from swarmselect.strategies.evidence import Evidence, best_first

MAX_FEATURES = 500  # among which every pair is tried
_BINS = 4
_FEWEST_ROWS, _MOST_ROWS = 150, 2_000
_MOST_TARGETS = 3
_MOST_PAIRS = 8
_FALSE_ALARMS = 0.05  # a bound on the chance that noise alone gives a pair


def interacting_pairs(evidence: Evidence, ranking: Ints) -> Ints:
    """A row for each of the clearest pairs among the first features of `ranking`.

    A pair's table of bins must explain more of a target than its two margins do, by more than
    chance would give to any of the pairs.
    """
    features = ranking[:MAX_FEATURES]
    if len(evidence.weights) < _FEWEST_ROWS or len(features) < 2:
        return np.empty((0, 2), np.int64)
    targets = evidence.targets[:_MOST_ROWS]
    if evidence.classes is not None:  # the commonest, but one class follows from the others
        targets = targets[:, best_first(np.bincount(evidence.classes))[:-1]]
    bins = _binned(evidence, features)
    excess = np.zeros((len(features), len(features)))
    for target in targets.T[:_MOST_TARGETS]:
        if spread := target.std():
            excess = np.maximum(excess, _excess(bins, (target - target.mean()) / spread))

    # Laurent and Massart's (2000) bound on the tail of chi-squared.
    freedom, surprise = (_BINS - 1) ** 2, np.log(excess.size / 2 / _FALSE_ALARMS)
    clear = np.argwhere(excess > freedom + 2 * np.sqrt(freedom * surprise) + 2 * surprise)
    return features[clear[best_first(excess[tuple(clear.T)])[:_MOST_PAIRS]]]


def _binned(evidence: Evidence, features: Ints) -> NDArray[np.uint8]:
    """A row for each feature: a number's quartile, or its own bin if it has few values."""
    matrix, bins = evidence.matrix[:_MOST_ROWS], []
    for feature in features:
        block = matrix[:, evidence.columns(feature)]
        if block.shape[1] > 1:  # a category: its commonest levels, and all others
            commonest = block[:, best_first(block.sum(axis=0))[: _BINS - 1]]
            bins.append(np.column_stack([commonest, np.full(len(block), 0.5)]).argmax(axis=1))
            continue
        ordered = np.sort(block[:, 0])
        edges = ordered[:-1][ordered[:-1] < ordered[1:]]
        if len(edges) >= _BINS:
            edges = ordered[np.arange(1, _BINS) * len(ordered) // _BINS]
        bins.append(np.searchsorted(edges, block[:, 0]))
    return np.array(bins, np.uint8)


@kernel
def _excess(bins: NDArray[np.uint8], target: Floats) -> Floats:
    """The sum of squares that each pair's cells explain, less those of its two features' bins."""
    excess = np.zeros((len(bins), len(bins)))
    cells = np.empty((_BINS * _BINS, 2))  # the target's sum and the count
    for first in range(len(bins)):
        for second in range(first + 1):
            cells[:] = 0
            for row in range(len(target)):
                cell = bins[first, row] * np.uint8(_BINS) + bins[second, row]
                cells[cell, 0] += target[row]
                cells[cell, 1] += 1
            for cell in range(len(cells)):
                excess[first, second] += cells[cell, 0] ** 2 / max(cells[cell, 1], 1)
    alone = np.diag(excess).copy()
    return np.tril(excess - alone - alone.reshape(-1, 1), -1)

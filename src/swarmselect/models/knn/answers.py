"""What the neighbours of a test row answer: a vote, a mean or each class's share."""

import math
from typing import Any, NamedTuple

import numpy as np

from swarmselect.jit import helper
from swarmselect.models.knn.tiles import TIE_64, Layout, exact_distance
from swarmselect.models.simd import LANES, item, load, maximum, minimum, splat, store, where


class Poll(NamedTuple):
    by_distance: bool
    labels: Any  # of each row
    neighbors: Any  # of the current row
    weights: Any  # of those neighbours: all 1, unless by distance
    tally: Any  # working memory, for each label


@helper
def write(
    data: Layout, p: int, features: Any, found: Any, poll: Poll, targets: Any, out: Any
) -> None:
    """For the test rows of pair `p`, write the mean of any `targets`, or else the vote.

    If `out` has a column for each label, write the labels' shares. Numba compiles only the branch
    that the types of `targets` and `out` leave open.
    """
    k, labels, weights = len(poll.weights), poll.labels, poll.weights
    for side in range(2):
        rows, places = data.lanes[p, 0, side * LANES :], data.lanes[p, 1, side * LANES :]
        if out.ndim == 1 and not poll.by_distance:  # the usual case has quicker code of its own
            if targets is None:
                _vote(found[side], k, labels)
                for lane in range(LANES):
                    out[np.uint32(places[lane])] = found[side, lane]
            else:
                for lane in range(LANES):
                    out[np.uint32(places[lane])] = _mean(found[side], lane, k, targets)
            continue
        for lane in range(LANES):
            neighbors, place = poll.neighbors, np.uint32(places[lane])
            for slot in range(k):
                neighbors[slot] = item(found[side], slot * LANES + lane)
            if poll.by_distance:
                _weigh(data, rows[lane], features, neighbors, weights)
            if out.ndim == 2:
                _share(neighbors, weights, labels, out[place])
            elif targets is None:
                out[place] = _weighted_vote(neighbors, weights, labels, poll.tally)
            else:
                out[place] = _weighted_mean(neighbors, weights, targets)


@helper
def _vote(neighbors: Any, k: int, labels: Any) -> None:
    """Put each lane's most frequent label, the lowest among equals, in the front of `neighbors`."""
    for at in range(k * LANES):
        neighbors[at] = labels[neighbors[at]]
    winner = most = splat(np.int32(0))
    for slot in range(k):
        label, votes = load(neighbors, slot * LANES), splat(np.int32(0))
        for other in range(slot, k):
            votes = where(load(neighbors, other * LANES) == label, votes + 1, votes)
        winner = where(votes > most, label, where(votes == most, minimum(label, winner), winner))
        most = maximum(votes, most)
    store(neighbors, 0, winner)


@helper
def _mean(neighbors: Any, lane: int, k: int, targets: Any) -> float:
    total = 0.0
    for slot in range(k):
        total += item(targets, np.int64(item(neighbors, slot * LANES + lane)))
    return total / k


@helper
def _weigh(data: Layout, row: int, features: Any, neighbors: Any, weights: Any) -> None:
    """Weigh by 1 / distance. If any neighbours are at distance 0, they alone count, equally."""
    has_copy = False
    for i in range(len(weights)):
        weights[i] = 1 / math.sqrt(exact_distance(data, row, neighbors[i], features))
        has_copy |= weights[i] == np.inf
    if has_copy:
        for i in range(len(weights)):
            weights[i] = weights[i] == np.inf


@helper
def _weighted_vote(neighbors: Any, weights: Any, labels: Any, tally: Any) -> int:
    """The label with the most weight, the lowest among equals."""
    for row in neighbors:
        tally[labels[row]] = 0
    most, winner = 0.0, len(tally)
    for i, row in enumerate(neighbors):
        tally[labels[row]] += weights[i]
        most = max(most, tally[labels[row]])
    for row in neighbors:
        if tally[labels[row]] >= most * (1 - TIE_64):
            winner = min(winner, labels[row])
    return winner


@helper
def _weighted_mean(neighbors: Any, weights: Any, targets: Any) -> float:
    total = weight = 0.0
    for i, row in enumerate(neighbors):
        total += weights[i] * targets[row]
        weight += weights[i]
    return total / weight


@helper
def _share(neighbors: Any, weights: Any, labels: Any, shares: Any) -> None:
    """Write each label's share of the weight."""
    for label in range(len(shares)):
        shares[label] = 0
    weight = 0.0
    for i, row in enumerate(neighbors):
        shares[np.uint32(labels[row])] += weights[i]
        weight += weights[i]
    for label in range(len(shares)):
        shares[label] /= weight

"""A smooth loss: how well each row is predicted by the others, the nearer ones counting more."""

import numpy as np
from numpy.typing import NDArray

from swarmselect.arrays import Floats, Ints
from swarmselect.jit import helper, kernel
from swarmselect.strategies.auto.guide import Guide
from swarmselect.strategies.evidence import Evidence

Singles = NDArray[np.float32]

BLOCK_ROWS = 600  # a row's neighbours come from its block, so the work is linear in the rows
_REACH = 4  # a vote fades to nothing at so many times the usual squared distance of a near row
_PRIOR_VOTE = 0.02  # for the average target, which decides where no row is near
_LEAST_CHANCE = 0.1  # added to the true class's share of the votes, so that no row dominates
_WILD_TARGET = 4  # standard deviations, at which a quantity is clipped
_NEVER = np.float32(1e30)  # the distance between rows that must not predict each other
_TOUCHING = 1e-30  # less than any distance but 0, also in a column of tiny units
_FAR = np.float32(1e6)  # more than any other distance


class SoftNeighbors:
    """One block of rows, with their squared distances over the features added so far."""

    def __init__(self, evidence: Evidence, guide: Guide, rows: Ints) -> None:
        self._columns = np.ascontiguousarray(guide.scaled[rows].T, np.float32)
        self._evidence, self._weights = evidence, evidence.weights[rows]
        self._distances = np.diag(np.full(len(rows), _NEVER))
        for family in evidence.families:
            self._distances[family[rows, None] == family[rows]] = _NEVER
        self._near = max(round(guide.breadth * np.sqrt(len(rows))), 1)
        self._votes = (guide.votes[rows] / guide.votes.mean()).astype(np.float32)
        # A row adds to one tally: its vote to its class's, or its quantity to the only one.
        if evidence.classes is None:
            self._quantity = evidence.targets[rows, 0].clip(-_WILD_TARGET, _WILD_TARGET)
            self._tallies, self._average = np.zeros(len(rows), np.int64), 0.0
            self._values = (self._votes * self._quantity).astype(np.float32)
        else:
            self._quantity, self._values = None, self._votes
            self._tallies, self._average = evidence.classes[rows], 1 / evidence.targets.shape[1]

    def add(self, feature: int) -> None:
        _widen(self._distances, self._columns[self._evidence.columns(feature)])

    def losses(self, moves: Ints) -> Floats:
        """The rows' weighted loss after each move, which adds two features; -1 stands for none."""
        own, total = _tally(
            self._distances,
            self._columns,
            self._evidence.starts,
            moves,
            self._tallies,
            self._values,
            self._votes,
            self._near,
        )
        predicted = (own + _PRIOR_VOTE * self._average) / (total + _PRIOR_VOTE)
        if self._quantity is None:
            return (-np.log(predicted + _LEAST_CHANCE) * self._weights).sum(axis=1)
        return ((predicted - self._quantity) ** 2 * self._weights).sum(axis=1)


def blocks_of(evidence: Evidence) -> list[Ints]:
    """The rows, dealt into blocks that each get their share of every class."""
    n_rows = len(evidence.weights)
    labels = evidence.targets[:, 0] if evidence.classes is None else evidence.classes
    order, count = np.argsort(labels, kind="stable"), -(-n_rows // BLOCK_ROWS)
    return [np.sort(order[block::count]) for block in range(count)]


@helper
def _add_distances(distances: Singles, columns: Singles, lengths: Singles, row: int) -> None:
    """Add one feature to a row's distances. `lengths` is each row's sum of squares over it."""
    if len(columns) == 0:
        return
    if len(columns) == 1:
        values = columns[0]
        own = values[row]
        for other in range(len(distances)):
            distances[other] += (values[other] - own) * (values[other] - own)
        return
    own = lengths[row]
    for other in range(len(distances)):
        distances[other] += lengths[other] + own
    for level in range(len(columns)):  # a category's row is 0 in all columns but one
        values = columns[level]
        twice = values[row] + values[row]
        if twice != 0:
            for other in range(len(distances)):
                distances[other] -= twice * values[other]


@helper
def _square_sums(columns: Singles, lengths: Singles) -> None:
    for row in range(len(lengths)):
        lengths[row] = 0
    for level in range(len(columns)):
        for row in range(len(lengths)):
            lengths[row] += columns[level, row] * columns[level, row]


@kernel
def _widen(distances: Singles, columns: Singles) -> None:
    lengths = np.empty(len(distances), np.float32)
    _square_sums(columns, lengths)
    for row in range(len(distances)):
        _add_distances(distances[row], columns, lengths, row)


@kernel
def _tally(
    before: Singles,
    columns: Singles,
    starts: Ints,
    moves: Ints,
    tallies: Ints,
    values: Singles,
    votes: Singles,
    near: int,
) -> tuple[Floats, Floats]:
    """For each move and row: what the others put into its tally, and all their votes.

    The inner loops run over the predicted rows, so they vectorise with no sum reordered.
    """
    n_rows, zero, one = len(before), np.float32(0), np.float32(1)
    own, total = np.empty((len(moves), n_rows)), np.empty((len(moves), n_rows))
    distances, lengths = np.empty_like(before), np.empty((2, n_rows), np.float32)
    for move in range(len(moves)):
        # Feature -1 runs from the last start to the first, so it has no columns.
        first = columns[starts[moves[move, 0]] : starts[moves[move, 0] + 1]]
        second = columns[starts[moves[move, 1]] : starts[moves[move, 1] + 1]]
        _square_sums(first, lengths[0])
        _square_sums(second, lengths[1])
        # The voters fall into `near` lots. The mean distance to each lot's nearest is the scale.
        nearest = np.full((near, n_rows), _FAR)
        for voter in range(n_rows):
            apart, known, lot = distances[voter], before[voter], nearest[voter % near]
            for row in range(n_rows):
                apart[row] = known[row]
            _add_distances(apart, first, lengths[0], voter)
            _add_distances(apart, second, lengths[1], voter)
            for row in range(n_rows):
                lot[row] = apart[row] if apart[row] < lot[row] else lot[row]
        fading = np.zeros(n_rows, np.float32)
        for at in range(near):
            for row in range(n_rows):
                fading[row] += nearest[at, row]
        for row in range(n_rows):
            fading[row] = near / (_REACH * max(fading[row], 0) + _TOUCHING)

        sums, cast = np.zeros((tallies.max() + 1, n_rows), np.float32), np.zeros(n_rows, np.float32)
        for voter in range(n_rows):
            apart, tally = distances[voter], sums[tallies[voter]]
            value, vote = values[voter], votes[voter]
            for row in range(n_rows):
                share = min(max(one - apart[row] * fading[row], zero), one)
                share *= share
                share *= share
                share *= share  # (1 - x)^8 is close to exp(-8x), and the same on any CPU
                tally[row] += share * value
                cast[row] += share * vote
        for row in range(n_rows):
            own[move, row], total[move, row] = sums[tallies[row], row], cast[row]
    return own, total

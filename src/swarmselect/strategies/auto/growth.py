"""The order in which `auto` takes the features: at each step, the one that gains most."""

import numpy as np

from swarmselect.arrays import Floats, Ints
from swarmselect.strategies.auto.guide import Guide
from swarmselect.strategies.auto.interactions import interacting_pairs
from swarmselect.strategies.auto.ridge_path import RidgePath
from swarmselect.strategies.auto.soft_neighbors import SoftNeighbors, blocks_of
from swarmselect.strategies.evidence import Evidence, best_first

_PENALTY = 100  # of the ridge, for standardised columns
_CAUTIOUS_PENALTY = 3  # of the ridge that ranks the moves, for columns of unit length
_ALONE = 0.4  # the weight, in a move's rank, of the rank that its feature has on its own
_DOUBT = 0.8  # the gain that a move forfeits for each unit of the logarithm of its rank
_DOUBT_FOR_QUANTITY = 3  # whose squared errors are noisier than a class's bounded loss
_SHORTLIST = 100
_NEIGHBOR_STEPS = 24  # later features are ordered by the ridge alone
_STEPS = 120  # and still later ones by their gains at this step
_RACE = 3  # each round of a race has so many times the blocks, and that part of the moves
_NONE = -1


def grow(evidence: Evidence, guide: Guide | None, most: int, prices: Floats | None = None) -> Ints:
    """All features in order, up to `most` step by step. With `prices`, by gain for the price."""
    growth = _Growth(evidence, guide, prices)
    for feature in evidence.keep:
        growth.add(feature)
    steps = min(most, len(evidence.keep) + _STEPS, evidence.n_features)
    while (room := steps - len(growth.order)) > 0:
        for feature in growth.best_move(room):
            growth.add(feature)
    return np.array([*growth.order, *growth.by_ridge()], np.int64)


class _Growth:
    """A gain is in nats: the fall of the negative log-likelihood of all rows."""

    def __init__(self, evidence: Evidence, guide: Guide | None, prices: Floats | None) -> None:
        self.order: list[int] = []
        self._evidence = evidence
        self._prices = np.ones(evidence.n_features) if prices is None else prices
        self._n_rows = len(evidence.weights)
        self._is_free = np.ones(evidence.n_features, bool)
        self._ridge = RidgePath(evidence, _PENALTY / self._n_rows)
        self._blocks: list[SoftNeighbors] = []
        if guide:
            self._blocks = [SoftNeighbors(evidence, guide, b) for b in blocks_of(evidence)]
            self._linear = guide.linear * self._n_rows * (evidence.targets.shape[1] - 1)
            self._cautious = RidgePath(evidence, _CAUTIOUS_PENALTY)
            self._alone = self._log_ranks(self._cautious.gains())
            self._pairs = interacting_pairs(evidence, best_first(-self._alone))

    def add(self, feature: int) -> None:
        self.order.append(feature)
        self._is_free[feature] = False
        self._ridge.add(feature)
        if len(self.order) >= len(self._evidence.keep) + _NEIGHBOR_STEPS:
            self._blocks = []
        if self._blocks:
            self._cautious.add(feature)
        for block in self._blocks:
            block.add(feature)

    def by_ridge(self) -> Ints:
        """The features that are not yet taken, as the ridge alone ranks them."""
        return self._free(self._ridge.gains() / self._prices)

    def _free(self, merits: Floats) -> Ints:
        order = best_first(merits)
        return order[self._is_free[order]]

    def best_move(self, room: int) -> Ints:
        """The next feature, or if there is room two that help only together."""
        if not self._blocks:
            return self.by_ridge()[:1]
        moves, doubts = self._moves(room)
        move = self._race(moves, self._linear * self._ridge.gains()[moves[:, 0]] - doubts)
        return move[move != _NONE]

    def _moves(self, room: int) -> tuple[Ints, Floats]:
        """The moves worth trying, and the gain that each must show to be believed.

        The further down the ridge ranks a feature, the likelier it is that its gain is luck.
        """
        ranks = (1 - _ALONE) * self._log_ranks(self._cautious.gains()) + _ALONE * self._alone
        pairs = self._pairs[self._is_free[self._pairs].all(axis=1) & (room > 1)]
        partners = self._pairs[self._is_free[self._pairs]]
        singles = np.union1d(self._free(-ranks)[:_SHORTLIST], partners)
        moves = np.vstack([np.column_stack([singles, np.full(len(singles), _NONE)]), pairs])
        doubt = _DOUBT_FOR_QUANTITY if self._evidence.classes is None else _DOUBT
        return moves, doubt * np.append(ranks[singles], ranks[pairs].sum(axis=1))

    def _race(self, moves: Ints, head_starts: Floats) -> Ints:
        """The best move. All are tried on one block of rows, and the better ones on ever more."""
        moves = np.vstack([[_NONE, _NONE], moves])  # the first shows the loss as it is
        losses, done = np.zeros(len(moves)), 0
        while True:
            for block in self._blocks[done : max(1, _RACE * done)]:
                losses += block.losses(moves)
                done += 1
            if self._evidence.classes is None:
                gains = np.log((losses[0] + 1e-9) / (losses[1:] + 1e-9)) / 2
            else:
                gains = (losses[0] - losses[1:]) * len(self._blocks) / done
            order = best_first(self._merits(moves[1:], gains * self._n_rows + head_starts).round(6))
            if done == len(self._blocks):
                return moves[1 + order[0]]
            order = order[: max(len(order) // _RACE, _RACE)]
            ahead = np.append(0, 1 + order)
            moves, losses, head_starts = moves[ahead], losses[ahead], head_starts[order]

    def _merits(self, moves: Ints, gains: Floats) -> Floats:
        """The gain for each feature or price. Of moves that gain nothing, the dearer are worse."""
        paid = np.where(moves == _NONE, 0, self._prices[moves]).sum(axis=1)
        return np.where(gains > 0, gains / paid, gains * paid)

    def _log_ranks(self, gains: Floats) -> Floats:
        ranks = np.ones(len(gains))
        order = self._free(gains)
        ranks[order] = np.arange(len(order)) + 1
        return np.log(ranks)

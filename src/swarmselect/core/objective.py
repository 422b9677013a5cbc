"""The fitness formulas. All are minimised; a paper's maximised f is searched as 1 - f."""

from dataclasses import dataclass

import numpy as np

from swarmselect.arrays import Bits, Floats
from swarmselect.jit import kernel


@dataclass(frozen=True)
class Objective:
    """error_weight * loss + a cost of the subset's size + the mean cost of its features."""

    error_weight: float
    size_cost: Floats  # for 1, 2, ... features
    feature_cost: Floats
    is_summed: bool = False  # whether the features' costs are added up, not averaged
    unit: float | None = None  # if the score is a negated loss: the loss that counts as 1

    def loss(self, scores: Floats) -> Floats:
        return 1 - scores if self.unit is None else -scores / self.unit

    def __call__(self, scores: Floats, masks: Bits) -> Floats:
        if self.unit is not None:
            scores = 1 - self.loss(scores)
        masks, costs = np.ascontiguousarray(masks), self.feature_cost
        return _fitness(scores, masks, self.error_weight, self.size_cost, costs, self.is_summed)


def weighted(n_features: int, weight: float) -> Objective:
    """(1 - w) error + w |m|/D."""
    return Objective(1.0 - weight, weight * _shares(n_features), np.zeros(n_features))


def priced(costs: Floats, weight: float) -> Objective:
    """(1 - w) error + w cost(m)/cost(all)."""
    return Objective(1.0 - weight, np.zeros(len(costs)), weight * costs / costs.sum(), True)


def informed(information: Floats, weight: float) -> Objective:
    """(1 - 2w) error + w |m|/D + w mean(1 - I(feature; class)): sand cat eq. 22."""
    size_cost = weight * _shares(len(information))
    return Objective(1.0 - 2 * weight, size_cost, weight * (1 - information))


def additive(n_features: int, weight: float) -> Objective:
    """1 - f for f = accuracy + w (1 - |m|/D)."""
    return Objective(1.0, -weight * (1 - _shares(n_features)), np.zeros(n_features))


def inverse_size(n_features: int, weight: float) -> Objective:
    """1 - f for f = (1 - w) accuracy + w D/|m|."""
    return Objective(1.0 - weight, weight * (1 - 1 / _shares(n_features)), np.zeros(n_features))


def _shares(n_features: int) -> Floats:
    return np.arange(1, n_features + 1) / n_features


@kernel
def _fitness(
    scores: Floats,
    masks: Bits,
    error_weight: float,
    size_cost: Floats,
    feature_cost: Floats,
    is_summed: bool,
) -> Floats:
    fitness = np.empty(len(masks))
    for row in range(len(masks)):
        size, cost = 0, 0.0
        for feature in range(masks.shape[1]):
            size += masks[row, feature]
            cost += masks[row, feature] * feature_cost[feature]
        cost /= 1 if is_summed else size
        value = error_weight * (1 - scores[row]) + size_cost[size - 1] + cost
        fitness[row] = np.rint(value * 1e12) / 1e12  # round-off is no improvement
    return fitness

"""The fitness formulas. All are minimised; a paper's maximised f is searched as 1 - f."""

from dataclasses import dataclass

import numpy as np

from swarmselect.arrays import Bits, Floats
from swarmselect.jit import kernel


@dataclass(frozen=True)
class Objective:
    """error_weight * (1 - score) + a cost of the subset's size + the mean cost of its features."""

    error_weight: float
    size_cost: Floats  # for 1, 2, ... features
    feature_cost: Floats

    def __call__(self, scores: Floats, masks: Bits) -> Floats:
        masks = np.ascontiguousarray(masks)
        return _fitness(scores, masks, self.error_weight, self.size_cost, self.feature_cost)


def weighted(n_features: int, weight: float) -> Objective:
    """(1 - w) error + w |m|/D."""
    return Objective(1.0 - weight, weight * _shares(n_features), np.zeros(n_features))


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
    scores: Floats, masks: Bits, error_weight: float, size_cost: Floats, feature_cost: Floats
) -> Floats:
    fitness = np.empty(len(masks))
    for row in range(len(masks)):
        size, cost = 0, 0.0
        for feature in range(masks.shape[1]):
            size += masks[row, feature]
            cost += masks[row, feature] * feature_cost[feature]
        value = error_weight * (1 - scores[row]) + size_cost[size - 1] + cost / size
        fitness[row] = np.rint(value * 1e12) / 1e12  # round-off is no improvement
    return fitness

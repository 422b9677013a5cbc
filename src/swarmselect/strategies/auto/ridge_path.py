"""A ridge regression of the targets that takes in one feature at a time."""

import numpy as np

from swarmselect.arrays import Floats
from swarmselect.strategies.evidence import Evidence, product


class RidgePath:
    """Knows what every other feature would add, by updating a Cholesky factor.

    `penalty` is for columns of unit length. A large one lets a correlated column still help.
    """

    def __init__(self, evidence: Evidence, penalty: float) -> None:
        self._evidence = evidence
        self._columns, targets = evidence.weighted
        width = self._columns.shape[1]
        # What the features so far leave of each column's products with the targets and itself.
        self._with_targets = product(targets.T, self._columns) / np.sqrt(targets.shape[1])
        self._with_itself = np.full(width, 1 + penalty)
        self._factor, self._rank = np.empty((width, width)), 0

    def gains(self) -> Floats:
        """The share of the targets' variance that each feature would explain if it came next.

        A category gains what its best level does.
        """
        return self._evidence.highest((self._with_targets**2).sum(axis=0) / self._with_itself)

    def add(self, feature: int) -> None:
        for column in range(*self._evidence.starts[feature : feature + 2]):
            factor, length = self._factor[: self._rank], np.sqrt(self._with_itself[column])
            shared = product(self._columns[None, :, column], self._columns)[0]
            shared = (shared - product(factor[None, :, column], factor)[0]) / length
            shared[column] = 0
            fitted = self._with_targets[:, column] / length
            self._with_targets -= fitted[:, None] * shared
            self._with_itself = np.maximum(self._with_itself - shared**2, 1e-12)
            self._factor[self._rank] = shared
            self._rank += 1

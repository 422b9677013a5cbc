"""A category feature as numbers, learnt from training rows."""

import numpy as np
import pandas as pd

from swarmselect.arrays import Floats, Ints
from swarmselect.core.rows import Rows

MAX_LEVELS = 32  # of a feature that gets a column for each
_PRIOR_ROWS = 5  # the weight of the overall mean in a level's
_PARTS = 10  # into which the training rows fall, each coded from the others


class Coder:
    """Looks each value's columns up. A missing value is a level of its own."""

    def __init__(self, training: pd.Categorical) -> None:
        self.levels = training.categories
        self.codes = training.codes.astype(np.int64)
        # A row for each level, then one for a new level and one for a missing value.
        self.table = np.empty((len(self.levels) + 2, 0))

    def apply(self, values: pd.Categorical) -> Floats:
        if values.categories is self.levels:
            return self.table[values.codes]
        places = self.levels.get_indexer(values.categories)
        return self.table[np.append(np.where(places < 0, -2, places), -1)[values.codes]]

    def of_training_rows(self) -> Floats:
        return self.table[self.codes]


class OneHot(Coder):
    """A column for each of the commonest levels, in order of appearance."""

    def __init__(self, training: pd.Categorical) -> None:
        super().__init__(training)
        levels, first, counts = np.unique(self.codes, return_index=True, return_counts=True)
        commonest = np.lexsort([first, -counts])[:MAX_LEVELS]
        kept = levels[commonest[np.argsort(first[commonest])]]
        self.table = np.zeros((len(self.table), len(kept)))
        self.table[kept, np.arange(len(kept))] = 1


class TargetMeans(Coder):
    """The target's mean in each level, or each class's share, drawn towards that of all rows.

    A training row is coded without its own part of the rows, or its code would give it away.
    """

    def __init__(self, training: pd.Categorical, rows: Rows) -> None:
        super().__init__(training)
        if rows.task == "regression":
            self.targets = rows.y.astype(np.float64)[:, None]
        else:
            commonest = np.argsort(-np.bincount(rows.strata), kind="stable")[:MAX_LEVELS]
            self.targets = rows.strata[:, None] == (
                commonest[1:] if len(commonest) == 2 else commonest
            )
        units = np.arange(len(rows)) if rows.groups is None else pd.factorize(rows.groups)[0]
        self.parts = np.random.default_rng(0).permutation(units.max() + 1)[units] % _PARTS
        self.table = self._means(np.arange(len(rows)))

    def of_training_rows(self) -> Floats:
        coded = np.empty(self.targets.shape)
        for part in range(_PARTS):
            own = self.parts == part
            coded[own] = self._means(np.flatnonzero(~own))[self.codes[own]]
        return coded

    def _means(self, rows: Ints) -> Floats:
        size = len(self.table)
        places = self.codes[rows] % size
        sums = np.transpose([np.bincount(places, column, size) for column in self.targets[rows].T])
        counts = np.bincount(places, minlength=size)[:, None]
        return (sums + _PRIOR_ROWS * self.targets.mean(axis=0)) / (counts + _PRIOR_ROWS)


def coder(training: pd.Categorical, rows: Rows, by_target: bool) -> Coder:
    """One-hot coding, or if it is allowed the target's means for a feature of many levels."""
    if by_target and rows.task and len(np.unique(training.codes)) > MAX_LEVELS:
        return TargetMeans(training, rows)
    return OneHot(training)

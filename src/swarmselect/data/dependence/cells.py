"""A typed table as one matrix, and the target in a form that serves classes and quantities."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
import pandas as pd

from swarmselect.arrays import Bits, Floats, Ints

MOST_CLASSES = 20  # the rarer ones count as one


@dataclass(frozen=True)
class Cells:
    """The features and the target of some rows."""

    columns: Floats  # [feature, row]: a number, a category's code, or NaN
    is_text: Bits
    names: pd.Index
    y: Floats
    is_regression: bool

    @classmethod
    def of(cls, features: pd.DataFrame, y: Floats | Ints, is_regression: bool) -> Cells:
        is_text = np.array([kind.kind == "O" for kind in features.dtypes], bool)
        columns = np.empty(features.shape[::-1])
        columns[~is_text] = features.loc[:, ~is_text].to_numpy(np.float64).T
        texts = features.loc[:, is_text].items()
        for position, (_, text) in zip(np.flatnonzero(is_text), texts, strict=True):
            codes = text.array.codes
            columns[position] = np.where(codes < 0, np.nan, codes)
        return cls(columns, is_text, features.columns, np.asarray(y, np.float64), is_regression)

    def __len__(self) -> int:
        return len(self.y)

    def take(self, rows: Ints) -> Cells:
        columns = self.columns.take(rows, axis=1)
        return Cells(columns, self.is_text, self.names, self.y[rows], self.is_regression)

    def sample(self, size: int) -> Cells:
        """At most `size` rows, shuffled."""
        return self.take(shuffled(len(self))[:size])

    def name(self, position: int) -> str:
        return repr(str(self.names[position]))

    def classes_are_blocks(self, order: Ints) -> bool:
        """Whether the rows of each class come in one run."""
        y = self.y[order]
        return not self.is_regression and bool(np.count_nonzero(np.diff(y)) < len(np.unique(y)))

    @cached_property
    def n_known(self) -> Ints:
        return len(self) - np.isnan(self.columns).sum(axis=1)

    @cached_property
    def n_levels(self) -> Ints:
        """How many different values each feature has."""
        ordered = np.sort(self.columns, axis=1)
        return (ordered[:, 1:] > ordered[:, :-1]).sum(axis=1) + (self.n_known > 0)

    @cached_property
    def is_whole(self) -> Bits:
        """Which features hold whole numbers or categories."""
        return np.count_nonzero(self.columns > np.floor(self.columns), axis=1) == 0

    @cached_property
    def target(self) -> Floats:
        """[part, row]: a quantity's ranks, or a flag for each class, standardised as a whole.

        The mean product of two rows' entries is then a correlation, for both kinds of target.
        """
        if self.is_regression:
            return standardised(ranks(self.y[None]))
        classes = pd.Series(self.y).value_counts().index[:MOST_CLASSES].to_numpy()
        return standardised((self.y == classes[:, None]).astype(np.float64))


def shuffled(n_rows: int) -> Ints:
    """A fixed random order, so that one table always gets one verdict."""
    return np.random.default_rng(0).permutation(n_rows)


def ranks(columns: Floats) -> Floats:
    """The ranks within each feature, from 0 to 1. A gap gets the middle rank."""
    return pd.DataFrame(columns.T).rank(pct=True).fillna(0.5).to_numpy().T


def rank_correlation(values: Floats, complete: Floats) -> float:
    """Spearman's, over the rows that have a value."""
    known = ~np.isnan(values)
    first, second = (standardised(ranks(one[None, known])) for one in (values, complete))
    return float((first * second).mean())


def standardised(parts: Floats) -> Floats:
    """[part, row], centred and scaled so that the variances of the parts add up to 1."""
    centred = parts - parts.mean(axis=1, keepdims=True)
    return centred / (np.sqrt(np.square(centred).sum(axis=0).mean()) or 1)


def equal_neighbours(columns: Floats) -> tuple[Bits, Ints]:
    """With each feature sorted: which neighbours are equal, and the order of the rows."""
    order = np.argsort(columns, axis=1)
    return np.diff(np.take_along_axis(columns, order, axis=1)) == 0, order


def level_means(parts: Floats, levels: Ints) -> Floats:
    """[part, level]: the mean over the rows of each level, for levels numbered from 0."""
    return np.array([np.bincount(levels, part) for part in parts]) / np.bincount(levels)

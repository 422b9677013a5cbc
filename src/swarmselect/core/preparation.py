"""From a table to the matrix that a model sees, learning from the given rows alone."""

from dataclasses import dataclass

import numpy as np
import pandas as pd

from swarmselect.arrays import Bits, Floats, Ints

MAX_LEVELS = 32  # of a category column; its rarer levels are coded alike


@dataclass(frozen=True)
class Prepared:
    """A finite matrix. A category feature has several columns, kept or dropped together."""

    matrix: Floats
    owner: Ints  # the feature that each column codes, ascending
    n_features: int

    def columns(self, masks: Bits) -> Bits:
        """Masks over features as masks over the matrix's columns."""
        return masks if len(self.owner) == self.n_features else masks.take(self.owner, axis=-1)

    def take(self, rows: Ints) -> "Prepared":
        """These rows alone."""
        return Prepared(self.matrix[rows], self.owner, self.n_features)


def label_codes(labels: pd.Series) -> tuple[Ints, list[str]]:
    """Each text label's place among the sorted labels, and those. Numerals sort as numbers."""
    codes, names = labels.factorize(sort=True)
    numbers = pd.to_numeric(names, errors="coerce").to_numpy()
    order = np.argsort(numbers, kind="stable")
    return np.argsort(order)[codes], list(names[order])


def prepare(features: pd.DataFrame, rows: Ints, scale: bool = True) -> Prepared:
    """Code, fill and min-max scale every row with the levels, medians and ranges of `rows`."""
    is_category = np.array([isinstance(kind, pd.CategoricalDtype) for kind in features.dtypes])
    numbers = features.loc[:, ~is_category] if is_category.any() else features
    matrix = _fill(numbers.to_numpy(np.float64), rows)
    owner = np.flatnonzero(~is_category)
    for feature in np.flatnonzero(is_category):
        block = _one_hot(features.iloc[:, feature].cat.codes.to_numpy(), rows)
        matrix = np.hstack([matrix, block])
        owner = np.append(owner, [feature] * block.shape[1])
    if is_category.any():
        order = np.argsort(owner, kind="stable")
        matrix, owner = matrix[:, order], owner[order]
    if scale:
        matrix = _min_max(matrix, rows)
    return Prepared(np.ascontiguousarray(matrix), owner, features.shape[1])


def _fill(matrix: Floats, rows: Ints) -> Floats:
    gappy = np.flatnonzero(np.isnan(matrix).any(axis=0))
    if not len(gappy):
        return matrix
    medians = pd.DataFrame(matrix[np.ix_(rows, gappy)]).median().to_numpy()
    filled = matrix.copy()
    filled[:, gappy] = np.where(np.isnan(matrix[:, gappy]), medians, matrix[:, gappy])
    filled[:, gappy[np.isnan(medians)]] = 0  # a column of which `rows` show nothing
    return filled


def _one_hot(codes: Ints, rows: Ints) -> Bits:
    """A column per level, in order of appearance. A missing value is a level of its own."""
    levels, first, counts = np.unique(codes[rows], return_index=True, return_counts=True)
    commonest = np.lexsort([first, -counts])[:MAX_LEVELS]
    return codes[:, None] == levels[commonest[np.argsort(first[commonest])]]


def _min_max(matrix: Floats, rows: Ints) -> Floats:
    seen = matrix[rows]
    low, span = seen.min(axis=0), np.ptp(seen, axis=0)
    return (matrix - low) / np.where(span > 0, span, np.inf)  # a constant column becomes 0

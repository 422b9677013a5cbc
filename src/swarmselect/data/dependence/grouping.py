"""Joining several reasons for keeping rows together into one set of groups."""

import numpy as np
import pandas as pd
from numpy.typing import NDArray
from scipy.sparse import coo_array
from scipy.sparse.csgraph import connected_components

from swarmselect.arrays import Ints

FEWEST_GROUPS = 5


def numbered(labels: NDArray) -> Ints:
    """Labels as numbers from 0, in sorted order. A row without a label is a group of its own."""
    codes = pd.factorize(labels, sort=True)[0].astype(np.int64)
    unlabelled = codes < 0
    codes[unlabelled] = codes.max(initial=-1) + 1 + np.arange(unlabelled.sum())
    return codes


def joined(first: Ints | None, second: Ints) -> Ints:
    """The smallest groups that keep the groups of both kinds whole."""
    if first is None:
        return numbered(second)
    n_rows = len(first)
    links = coo_array((np.ones(n_rows), (first, n_rows + second)), shape=(2 * n_rows, 2 * n_rows))
    return numbered(connected_components(links, directed=False)[1][first])


def can_be_split(groups: Ints, before: Ints | None) -> bool:
    """Whether joining has left enough groups, none of which has swallowed most rows."""
    sizes = np.bincount(groups)
    old_sizes = np.ones(len(groups)) if before is None else np.bincount(before)
    enough = len(sizes) >= min(FEWEST_GROUPS, len(old_sizes))
    return bool(enough and sizes.max() <= max(len(groups) / 2, 1.5 * old_sizes.max()))

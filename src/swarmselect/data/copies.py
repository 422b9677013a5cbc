"""Rows that are copies of one another, as after oversampling or a repeated export."""

import numpy as np
import pandas as pd

from swarmselect.arrays import Bits, Floats, Ints
from swarmselect.errors import notify

HARMLESS_SHARE = 0.01  # of the rows: fewer copies can lift an accuracy by no more than this
FINE = 0.1  # two rows agree less often in a column of measurements than in one of a few levels
FEWEST_DISTINCT = 10  # rows; fewer of coarse values are the conditions of an experiment
SAMPLE = 30  # repeated rows, whose surroundings are looked at
BLOCK = 50_000  # cells that are hashed at once, few enough to stay in the cache
BEYOND_CHANCE = 5  # a copied row repeats this many times as often as its surroundings explain


def originals(columns: Floats, usable: Bits, is_whole: Bits) -> Ints | None:
    """For each row the first row equal to it, if equal rows are too unlikely by chance.

    `columns` is indexed [feature, row]. Where most features are measurements, those alone are
    compared, since a copy may have been filed under another number or site.
    """
    measured = usable & ~is_whole
    is_measured = measured.sum() >= max(3, 2 * usable.sum() / 3)
    columns = columns[measured if is_measured else usable]
    first = _first_equal_rows(columns)
    n_rows, n_distinct = len(first), len(np.unique(first))
    if n_rows - n_distinct <= HARMLESS_SHARE * n_rows:
        return None
    if n_distinct >= FEWEST_DISTINCT:
        # A row of zeros, or one that fills much of the table, says that nothing happened.
        is_default = ~(np.abs(columns) > 0).any(axis=0) | (np.bincount(first)[first] > n_rows / 3)
        first[is_default] = np.flatnonzero(is_default)
    elif not is_measured:
        return None
    rows, counts = np.unique(first, return_counts=True)
    if n_rows - len(rows) <= HARMLESS_SHARE * n_rows:
        return None
    return first if _are_copies(columns[:, rows], counts) else None


def _first_equal_rows(columns: Floats) -> Ints:
    """For each row the first row with the same 64-bit hash."""
    weights = pd.util.hash_array(np.arange(len(columns))) | np.uint64(1)
    hashes = np.zeros(columns.shape[1], np.uint64)
    n_blocks = min(len(columns), 1 + columns.size // BLOCK)
    for block in np.array_split(np.arange(len(columns)), n_blocks):
        cells = columns[block] + 0.0  # makes -0 the same as 0
        cells[np.isnan(cells)] = np.nan  # and all gaps the same
        hashes += weights[block] @ pd.util.hash_array(cells.ravel()).reshape(cells.shape)
    _, first, kinds = np.unique(hashes, return_index=True, return_inverse=True)
    return first[kinds]


def _are_copies(distinct: Floats, counts: Ints) -> bool:
    """Whether most repeated rows stand alone, and unrelated columns would repeat far fewer.

    A row that repeats by nature is surrounded by rows that miss it in only a cell or two. Each
    of those would have been equal to it, had these cells agreed.
    """
    repeated = np.flatnonzero(counts > 1)
    chosen = repeated[np.linspace(0, len(repeated) - 1, min(SAMPLE, len(repeated))).astype(int)]
    distinct = np.nan_to_num(distinct, nan=np.inf)
    n_alone, chance_to_match = 0, 0.0
    for row in chosen:
        differs = distinct != distinct[:, [row]]
        agreement = 1 - np.count_nonzero(differs, axis=1, keepdims=True) / len(counts)
        misses = differs.sum(axis=0, dtype=np.int32)
        near = (misses > 0) & (misses <= 2)
        by_nature = counts[near] @ np.where(differs[:, near], agreement, 1).prod(axis=0)
        n_alone += counts[row] - 1 > BEYOND_CHANCE * by_nature
        chance_to_match += agreement.prod() / len(chosen)
    chance_pairs = chance_to_match * len(counts) ** 2 / 2
    return n_alone > len(chosen) / 2 and int((counts - 1).sum()) > 2 + BEYOND_CHANCE * chance_pairs


def groups_of_copies(features: pd.DataFrame) -> pd.Series | None:
    """A group for each distinct row, if rows repeat far more often than chance explains.

    This is the file reader's rule, on which the splits of stored study files rest. It counts
    only columns of measurements as evidence, so it finds less than `originals` does.
    """
    n_rows = len(features)
    rows = np.zeros(n_rows, np.int64)
    chance_pairs = n_rows**2 / 2
    for _, column in features.items():
        values = pd.factorize(column, use_na_sentinel=False)[0]
        rows = pd.factorize(rows * n_rows + values)[0]
        n_copies = n_rows - 1 - rows.max()
        if n_copies <= HARMLESS_SHARE * n_rows:
            return None
        agreement = np.square(np.bincount(values) / n_rows).sum()
        chance_pairs *= agreement if agreement < FINE else 1
    if chance_pairs > 0.01 * n_copies:
        return None
    notify(
        f"{n_copies:,} of {n_rows:,} rows repeat an earlier row in every feature. A row and its "
        "copies stay on the same side of every split."
    )
    return pd.Series(rows).astype("str")

"""Rows that are copies of one another, as after oversampling or a repeated export."""

import numpy as np
import pandas as pd

from swarmselect.arrays import Bits, Floats, Ints
from swarmselect.data.spelling import notify

HARMLESS_SHARE = 0.01  # of the rows: fewer copies can lift an accuracy by no more than this
FINE = 0.1  # two rows agree less often in a column of measurements than in one of a few levels
FEWEST_DISTINCT = 10  # rows; fewer are the conditions of an experiment
SAMPLE = 30  # repeated rows, whose surroundings are looked at
BEYOND_CHANCE = 5  # a copied row repeats this many times as often as its surroundings explain


def originals(columns: Floats, usable: Bits, is_whole: Bits) -> Ints | None:
    """For each row the first row equal to it, if equal rows are too unlikely by chance.

    `columns` is indexed [feature, row]. Where most features are measurements, those alone are
    compared, since a copy may have been filed under another number or site.
    """
    measured = usable & ~is_whole
    if measured.sum() >= max(3, 2 * usable.sum() / 3):
        usable = measured
    first = _first_equal_rows(columns, usable)
    if first is None:
        return None
    columns = columns[usable]
    is_blank = ~(np.abs(columns) > 0).any(axis=0)  # nothing happened, or nothing was recorded
    first[is_blank] = np.flatnonzero(is_blank)
    rows, counts = np.unique(first, return_counts=True)
    if len(rows) < FEWEST_DISTINCT or len(first) - len(rows) <= HARMLESS_SHARE * len(first):
        return None
    return first if _are_copies(columns[:, rows], counts) else None


def _first_equal_rows(columns: Floats, usable: Bits) -> Ints | None:
    """For each row the first row equal to it, or None as soon as too few can be equal."""
    n_rows = columns.shape[1]
    rows = np.zeros(n_rows, np.int64)
    for position in np.flatnonzero(usable):
        rows = _refined(rows, pd.factorize(columns[position], use_na_sentinel=False)[0])
        if n_rows - 1 - rows.max() <= HARMLESS_SHARE * n_rows:
            return None
    return np.unique(rows, return_index=True)[1][rows]


def _refined(rows: Ints, values: Ints) -> Ints:
    """One number for each pair of a row's number so far and its next value."""
    return pd.factorize(rows * len(rows) + values)[0]


def _are_copies(distinct: Floats, counts: Ints) -> bool:
    """Whether most repeated rows stand alone.

    A row that repeats by nature is surrounded by rows that miss it in only a cell or two. Each
    of those would have been equal to it, had these cells agreed.
    """
    repeated = np.flatnonzero(counts > 1)
    chosen = repeated[np.linspace(0, len(repeated) - 1, min(SAMPLE, len(repeated))).astype(int)]
    distinct = np.nan_to_num(distinct, nan=np.inf)
    n_alone = 0
    for row in chosen:
        differs = distinct != distinct[:, [row]]
        misses = differs.sum(axis=0, dtype=np.int32)
        near = (misses > 0) & (misses <= 2)
        by_chance = 0.0
        if near.any():
            agreement = 1 - differs.mean(axis=1, keepdims=True)
            by_chance = counts[near] @ np.where(differs[:, near], agreement, 1).prod(axis=0)
        n_alone += counts[row] - 1 > BEYOND_CHANCE * by_chance
    return n_alone > len(chosen) / 2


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
        rows = _refined(rows, values)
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

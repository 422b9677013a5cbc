"""Every split of rows. Each is stratified, copes with rare classes and obeys groups and time."""

import hashlib
import warnings

import numpy as np
import pandas as pd
from sklearn.model_selection import GroupKFold, KFold, StratifiedGroupKFold, StratifiedKFold
from sklearn.model_selection import train_test_split as split_in_two

from swarmselect.arrays import Ints, Split
from swarmselect.core.rows import Rows
from swarmselect.errors import InputError

MAX_LEFT_OUT = 5_000  # the splits of leave-one-out, whose memory grows with their square
_SURE_ROWS = 200  # of each class, that a sample keeps however rare the class is
_FIRST_TRAINING = 0.5  # the share of rows before the first fold that tests on later ones
_SHARED_TESTED = 0.3  # of the groups that have both earlier and later rows


def random_stream(*identity: object) -> np.random.Generator:
    """Random numbers that depend on `identity` alone."""
    digest = hashlib.sha256("/".join(map(str, identity)).encode()).digest()
    return np.random.default_rng(int.from_bytes(digest))


def holdout(rows: Rows, test_share: float, seed: int) -> Split:
    """Set aside a share of each class's rows, or of its groups. A class of one is trained on."""
    if rows.time is not None:
        return _later_rows(rows, [1 - test_share], seed)[0]
    if rows.groups is None:
        groups, labels = np.arange(len(rows)), rows.strata
    else:
        groups = np.unique(rows.groups, return_inverse=True)[1]
        labels = pd.crosstab(groups, rows.strata).to_numpy().argmax(axis=1)  # each one's commonest
    units = np.flatnonzero(np.bincount(labels)[labels] > 1)
    if len(units) < 2:
        raise InputError("There are too few rows or subjects to set some aside for testing.")
    fits = min(test_share, 1 - test_share) * len(units) >= len(np.unique(labels[units]))
    _, tested = split_in_two(
        units, test_size=test_share, random_state=seed, stratify=labels[units] if fits else None
    )
    in_test = np.isin(groups, tested)
    return np.flatnonzero(~in_test), np.flatnonzero(in_test)


def k_fold(rows: Rows, folds: int, seed: int) -> list[Split]:
    """Shuffled folds. A class with fewer members than folds is missing from some test sets."""
    if rows.time is not None:
        return _later_rows(rows, np.linspace(_FIRST_TRAINING, 1, folds + 1)[:-1].tolist(), seed)
    y, groups = rows.strata, rows.groups
    if units(rows) < folds:
        kind = "rows" if groups is None else "subjects"
        raise InputError(
            f"{folds} folds need at least {folds} {kind}, and there are {units(rows)}."
        )
    if np.bincount(y).max() >= folds:
        splitter = StratifiedKFold if groups is None else StratifiedGroupKFold
    else:
        splitter = KFold if groups is None else GroupKFold
    with warnings.catch_warnings():
        warnings.filterwarnings("ignore", "The least populated class")
        warnings.filterwarnings("ignore", "The number of unique classes")
        splits = splitter(folds, shuffle=True, random_state=seed).split(y, y, groups)
        return [(train, test) for train, test in splits if len(test)]


def leave_one_out(rows: Rows) -> list[Split]:
    """Each row, or each group, is tested on its own."""
    if rows.time is not None:
        raise InputError(
            "Leave-one-out would train on later rows. Use k-fold, or set time to none."
        )
    if not 1 < units(rows) <= MAX_LEFT_OUT:
        raise InputError(
            f"Leave-one-out takes from 2 to {MAX_LEFT_OUT:,} rows or subjects, not {units(rows):,}."
        )
    groups = np.arange(len(rows)) if rows.groups is None else rows.groups
    return [(np.flatnonzero(groups != g), np.flatnonzero(groups == g)) for g in np.unique(groups)]


def sample(rows: Rows, most: int, seed: int) -> Ints:
    """At most so many rows, in their order. A rare class keeps its rows."""
    if len(rows) <= most:
        return np.arange(len(rows))
    order = np.random.default_rng(seed).permutation(len(rows))
    strata = rows.strata[order]
    sizes = np.bincount(strata)
    rank = pd.Series(strata).groupby(strata).cumcount().to_numpy()
    is_sure = rank < min(_SURE_ROWS, most / 2 / len(sizes))
    priority = np.where(is_sure, -1, (rank + 0.5) / sizes[strata])
    return np.sort(order[np.argsort(priority, kind="stable")[:most]])


def units(rows: Rows) -> int:
    """How many groups there are, or without groups how many rows."""
    return len(rows) if rows.groups is None else len(np.unique(rows.groups))


def _later_rows(rows: Rows, starts: list[float], seed: int) -> list[Split]:
    """For each share, train on the rows up to it in time and test on those up to the next."""
    assert rows.time is not None
    times = np.sort(rows.time)
    cuts = np.unique(times[[min(round(share * len(times)), len(times) - 1) for share in starts]])
    cuts = cuts[cuts > times[0]] if cuts[-1] > times[0] else np.unique(times)[1:2]
    splits = []
    for start, end in zip(cuts, [*cuts[1:], np.inf], strict=False):
        train, test = rows.time < start, (rows.time >= start) & (rows.time < end)
        if rows.groups is not None:
            shared = np.intersect1d(rows.groups[train], rows.groups[test])
            shared = random_stream(seed, start).permutation(shared)
            tested = int(np.ceil(_SHARED_TESTED * len(shared)))
            train &= ~np.isin(rows.groups, shared[:tested])
            test &= ~np.isin(rows.groups, shared[tested:])
        if train.any() and test.any():
            splits.append((np.flatnonzero(train), np.flatnonzero(test)))
    if not splits:
        raise InputError("There are too few different times or subjects to test on later rows.")
    return splits

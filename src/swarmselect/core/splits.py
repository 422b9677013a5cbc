"""Stratified splits that cope with rare classes and keep each subject's rows together."""

import warnings

import numpy as np
import pandas as pd
from sklearn.model_selection import GroupKFold, KFold, StratifiedGroupKFold, StratifiedKFold
from sklearn.model_selection import train_test_split as split_in_two

from swarmselect.arrays import Ints, Split
from swarmselect.errors import InputError


def holdout(y: Ints, test_share: float, seed: int, groups: Ints | None = None) -> Split:
    """Set aside a share of each class's rows, or of its subjects. A class of one is trained on."""
    if groups is None:
        groups, labels = np.arange(len(y)), y
    else:
        groups = np.unique(groups, return_inverse=True)[1]
        labels = pd.crosstab(groups, y).to_numpy().argmax(axis=1)  # each subject's commonest
    units = np.flatnonzero(np.bincount(labels)[labels] > 1)
    if len(units) < 2:
        raise InputError("There are too few rows or subjects to set some aside for testing.")
    fits = min(test_share, 1 - test_share) * len(units) >= len(np.unique(labels[units]))
    _, tested = split_in_two(
        units, test_size=test_share, random_state=seed, stratify=labels[units] if fits else None
    )
    in_test = np.isin(groups, tested)
    return np.flatnonzero(~in_test), np.flatnonzero(in_test)


def k_fold(
    y: Ints, folds: int, seed: int, groups: Ints | None = None, stratify: bool = True
) -> list[Split]:
    """Shuffled folds. A class with fewer members than folds is missing from some test sets."""
    units, kind = (len(y), "rows") if groups is None else (len(np.unique(groups)), "subjects")
    if units < folds:
        raise InputError(f"{folds} folds need at least {folds} {kind}, and there are {units}.")
    if stratify and np.bincount(y).max() >= folds:
        splitter = StratifiedKFold if groups is None else StratifiedGroupKFold
    else:
        splitter = KFold if groups is None else GroupKFold
    with warnings.catch_warnings():
        warnings.filterwarnings("ignore", "The least populated class")
        warnings.filterwarnings("ignore", "The number of unique classes")
        splits = splitter(folds, shuffle=True, random_state=seed).split(y, y, groups)
        return [(train, test) for train, test in splits if len(test)]

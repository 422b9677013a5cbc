"""From scikit-learn's `cv` argument to the rows of each fold."""

import copy
import warnings
from numbers import Integral
from typing import Any

import numpy as np
import pandas as pd
from sklearn.model_selection import GroupKFold, KFold, StratifiedGroupKFold, StratifiedKFold

from swarmselect.arrays import Ints, Split
from swarmselect.core.rows import Rows
from swarmselect.core.splits import k_fold, units
from swarmselect.errors import InputError, Notice, notify


def folds(cv: Any, has_classes: bool, X: Any, y: Any, groups: Any = None) -> list[Split]:
    """The splits that `cross_val_score` would use, except that groups always stay whole."""
    if groups is not None:
        if np.shape(groups) != (X.shape[0],) or pd.isna(np.asarray(groups)).any():
            raise InputError(f"groups must name the group of each of the {X.shape[0]} rows.")
        groups = np.asarray(groups)
    if is_a_number(cv):
        classes = y if has_classes and np.ndim(y) == 1 else None
        cv = _splitter(5 if cv is None else int(cv), classes, groups)
    if isinstance(cv, str) or not (hasattr(cv, "split") or np.iterable(cv)):
        raise InputError(f"cv is a number of folds, a splitter or a list of splits, not {cv!r}.")
    if hasattr(cv, "split"):
        with warnings.catch_warnings(record=True) as caught:
            warnings.simplefilter("always")
            cv = list(cv.split(X, y, groups))
        for message in {str(warning.message) for warning in caught}:
            if message.startswith("The least populated class"):
                notify_rare_classes(pd.Series(np.ravel(y)))
            elif not message.startswith("The groups parameter is ignored"):
                warnings.warn(message, stacklevel=3)

    rows = np.arange(X.shape[0])
    splits = [(rows[train], rows[test]) for train, test in cv]
    if not splits or not all(len(train) and len(test) for train, test in splits):
        raise InputError("cv must give at least one split, each with training and test rows.")
    if groups is not None and parts_groups(splits, pd.factorize(groups)[0]):
        raise InputError(
            "cv puts rows of one group on both sides of a split. Give a number of folds or "
            "a splitter for groups, such as GroupKFold."
        )
    return splits


def own_folds(cv: int | None, rows: Rows, seed: int) -> list[Split]:
    """So many folds: those of `cross_val_score`, unless the rows' groups or order forbid them."""
    n_folds, y = 5 if cv is None else int(cv), rows.y
    if n_folds < 2:
        raise InputError(f"cv needs at least 2 folds, not {n_folds}.")
    if rows.time is not None:
        return k_fold(rows, n_folds, seed)
    if rows.task == "regression" and ((y[1:] >= y[:-1]).all() or (y[1:] <= y[:-1]).all()):
        # Unshuffled folds would each test a range that the model never saw.
        notify("The rows are sorted by y, so the folds are shuffled.")
        return k_fold(rows, n_folds, seed)
    if rows.groups is not None:
        n_folds = max(min(n_folds, units(rows)), 2)
    return folds(n_folds, rows.task == "classification", rows.features, y, rows.groups)


def is_a_number(cv: Any) -> bool:
    return cv is None or isinstance(cv, Integral)


def parts_groups(splits: list[Split], groups: Ints) -> bool:
    """Whether some split has rows of one group on both sides."""
    return any(np.isin(groups[test], groups[train]).any() for train, test in splits)


def seeded_splitter(cv: Any, seed: int) -> Any:
    """A copy with this seed, if the splitter shuffles and has none."""
    if getattr(cv, "random_state", seed) is None and getattr(cv, "shuffle", True):
        cv = copy.copy(cv)
        cv.random_state = seed
    return cv


def notify_rare_classes(labels: pd.Series) -> None:
    """Name the rarest class, which is known to have fewer rows than there are folds."""
    counts = labels.value_counts()
    warnings.warn(
        f"The rarest class, {str(counts.idxmin())!r}, has {counts.min()} of the {len(labels)} "
        "rows. That is fewer than there are folds, so some folds do not test it.",
        Notice,
        stacklevel=4,
    )


def _splitter(n_folds: int, classes: Any, groups: Any) -> Any:
    if classes is not None:
        codes = pd.factorize(np.asarray(classes), use_na_sentinel=False)[0]
        if np.bincount(codes).max() >= n_folds:
            return (StratifiedKFold if groups is None else StratifiedGroupKFold)(n_folds)
        notify_rare_classes(pd.Series(np.asarray(classes)))
    return (KFold if groups is None else GroupKFold)(n_folds)

"""From scikit-learn's `cv` argument to the rows of each fold."""

import warnings
from numbers import Integral
from typing import Any

import numpy as np
import pandas as pd
from sklearn.base import is_classifier
from sklearn.model_selection import GroupKFold, KFold, StratifiedGroupKFold, StratifiedKFold

from swarmselect.arrays import Split
from swarmselect.errors import InputError, Notice


def folds(cv: Any, estimator: Any, X: Any, y: Any, groups: Any = None) -> list[Split]:
    """The splits that `cross_val_score` would use, except that groups always stay whole."""
    if groups is not None:
        if np.shape(groups) != (X.shape[0],) or pd.isna(np.asarray(groups)).any():
            raise InputError(f"groups must name the group of each of the {X.shape[0]} rows.")
        groups = np.asarray(groups)
    if cv is None or isinstance(cv, Integral):
        classes = y if is_classifier(estimator) and np.ndim(y) == 1 else None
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
    if groups is not None:
        codes = pd.factorize(groups)[0]
        if any(np.isin(codes[test], codes[train]).any() for train, test in splits):
            raise InputError(
                "cv puts rows of one group on both sides of a split. Give a number of folds or "
                "a splitter for groups, such as GroupKFold."
            )
    return splits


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

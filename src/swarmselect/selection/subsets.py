"""`score_subsets`: cross-validation of many feature subsets in one call."""

from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from swarmselect.arrays import Bits, Floats
from swarmselect.core.scorer import Scorer
from swarmselect.errors import InputError
from swarmselect.private import take
from swarmselect.selection.folds import folds


def score_subsets(
    estimator: Any,
    X: Any,
    y: Any,
    masks: ArrayLike,
    *,
    cv: Any = 5,
    scoring: Any = None,
    groups: Any = None,
    n_jobs: int | None = None,
) -> Floats:
    """`cross_val_score(estimator, X[:, mask], y, ...).mean()` for each row of `masks`.

    All masks share the same splits, and these keep `groups` whole. A mask that is empty, or on
    which the estimator fails, scores NaN. If it fails on all of them, its error is raised.
    """
    X = X.tocsr() if hasattr(X, "tocsr") else X if hasattr(X, "columns") else np.asarray(X)
    y = y if hasattr(y, "shape") else np.asarray(y)
    if len(X.shape) != 2 or y.shape[:1] != X.shape[:1]:
        raise InputError(f"X must be a table with a row for each y, not {X.shape} for {y.shape}.")
    masks = _as_masks(masks, X.shape[1])
    splits = folds(cv, estimator, X, y, groups)

    scores = np.full(len(masks), np.nan)
    filled, used = masks.any(axis=1), masks.any(axis=0)
    if not filled.any():
        return scores
    if not used.all():
        X, masks = take(X, np.flatnonzero(used), axis=1), masks.compress(used, axis=1)
    if not filled.all():
        masks = masks[filled]
    scorer = Scorer(estimator, X, y, splits, scoring, n_jobs=n_jobs)
    scores[filled] = scorer(masks, np.empty((len(masks), 0), np.int64))
    if scorer.error and np.isnan(scores).all():
        raise scorer.error
    scorer.notify()
    return scores


def _as_masks(masks: ArrayLike, n_features: int) -> Bits:
    rows = np.atleast_2d(masks)
    if rows.ndim != 2 or rows.shape[1] != n_features:
        raise InputError(f"masks needs a column for each of {n_features} features: {rows.shape}.")
    if rows.dtype != bool and not np.isin(rows, (0, 1)).all():
        raise InputError("masks must hold True and False, or 1 and 0.")
    return rows.astype(bool, copy=False)

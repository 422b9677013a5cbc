"""`score_subsets`: cross-validation of many feature subsets in one call."""

from typing import Any

import numpy as np
from joblib import effective_n_jobs
from numpy.typing import ArrayLike
from sklearn.base import clone, is_classifier

from swarmselect.arrays import Bits, Floats
from swarmselect.core.scorer import Scorer
from swarmselect.errors import InputError
from swarmselect.metrics import OWN_SCORE, Metric, find_metric
from swarmselect.models import checked_name, model_of
from swarmselect.models.model import Model
from swarmselect.models.named import named_model
from swarmselect.models.narrowing import narrow
from swarmselect.private import take
from swarmselect.selection.folds import folds
from swarmselect.selection.inputs import task_for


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
    if isinstance(estimator, str):
        name, wanted = checked_name(estimator), None if scoring is None else find_metric(scoring)
        task = task_for(name, np.asarray(y), wanted)
        assert task
        estimator = named_model(name, task, wanted or OWN_SCORE, seed=0).estimator
    splits = folds(cv, is_classifier(estimator), X, y, groups)

    scores = np.full(len(masks), np.nan)
    filled, used = masks.any(axis=1), np.asarray(masks.any(axis=0))
    if not filled.any():
        return scores
    if not used.all():
        estimator = clone(estimator)
        narrow(estimator, getattr(X, "columns", range(len(used))), used)
        X, masks = take(X, np.flatnonzero(used), axis=1), masks.compress(used, axis=1)
    if not filled.all():
        masks = masks[filled]
    model, threads = model_of(estimator), 1 if n_jobs is None else effective_n_jobs(n_jobs)
    scorer = Scorer(model, _metric(scoring, model), X, y, splits, threads=threads)
    scores[filled] = scorer(masks, np.empty((len(masks), 0), np.int64))
    if scorer.mishaps.error and np.isnan(scores).all():
        raise scorer.mishaps.error
    scorer.mishaps.notify()
    return scores


def _metric(scoring: Any, model: Model) -> Metric:
    """Without `scoring`, the estimator's own score, which for a compiled one is known."""
    if scoring is not None:
        return find_metric(scoring)
    if not model.is_compiled:
        return OWN_SCORE
    return find_metric("accuracy" if is_classifier(model.estimator) else "r2")


def _as_masks(masks: ArrayLike, n_features: int) -> Bits:
    rows = np.atleast_2d(masks)
    if rows.ndim != 2 or rows.shape[1] != n_features:
        raise InputError(f"masks needs a column for each of {n_features} features: {rows.shape}.")
    if rows.dtype != bool and not np.isin(rows, (0, 1)).all():
        raise InputError("masks must hold True and False, or 1 and 0.")
    return rows.astype(bool, copy=False)

"""Estimators that name their columns, set up for a subset of them."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from sklearn.base import BaseEstimator
from sklearn.compose import ColumnTransformer
from sklearn.pipeline import FeatureUnion, Pipeline

from swarmselect.arrays import Bits
from swarmselect.models.model import PER_COLUMN

# Parameters that list columns, as scikit-learn, CatBoost, LightGBM and imbalanced-learn call them.
_COLUMN_LISTS = ("categorical_features", "categorical_feature", "cat_features", "text_features")
# Parameters with a value for each column.
_VALUE_LISTS = ("monotonic_cst", "feature_types")
# Parameters that hold an estimator which gets the same columns.
_WRAPPED = ("estimator", "regressor")


def narrow(estimator: BaseEstimator, names: Sequence[Any], mask: Bits) -> None:
    """Make an unfitted estimator, set up for the columns `names`, expect those in `mask` alone."""
    for part in _first_parts(estimator):
        if isinstance(part, ColumnTransformer):
            part.transformers = [
                (name, transformer, _remaining(columns, names, mask))
                for name, transformer, columns in part.transformers
            ]
        settings = part.get_params(deep=False)
        for key in _COLUMN_LISTS:
            if np.ndim(settings.get(key)) == 1:
                part.set_params(**{key: _remaining(settings[key], names, mask) or None})
        for key in _VALUE_LISTS:
            if isinstance(values := settings.get(key), dict):
                kept = _remaining(list(values), names, mask)
                part.set_params(**{key: {name: values[name] for name in kept} or None})
            elif np.ndim(values) == 1:
                part.set_params(**{key: [settings[key][at] for at in np.flatnonzero(mask)]})


def names_columns(estimator: Any) -> bool:
    """Whether an estimator is told which column is which, and so needs them as they are."""
    return any(
        isinstance(part, ColumnTransformer)
        or any(np.ndim(part.get_params(deep=False).get(key)) == 1 for key in _COLUMN_LISTS)
        for part in _first_parts(estimator)
    )


def _first_parts(estimator: Any) -> list[BaseEstimator]:
    """The estimator and those of its parts that see the columns as they are given."""
    if not hasattr(estimator, "get_params"):
        return []
    if isinstance(estimator, Pipeline):
        parts = []
        for _, step in estimator.steps:
            parts += _first_parts(step)
            if not (step in (None, "passthrough") or _keeps_columns(step)):
                break
        return parts
    settings = estimator.get_params(deep=False)
    inner = [settings.get(key) for key in _WRAPPED]
    if isinstance(estimator, FeatureUnion):
        inner = [transformer for _, transformer in estimator.transformer_list]
    elif isinstance(settings.get("estimators"), list):  # voting and stacking
        inner = [member for _, member in settings["estimators"]]
    return [estimator, *(part for wrapped in inner for part in _first_parts(wrapped))]


def _keeps_columns(step: BaseEstimator) -> bool:
    return isinstance(step, PER_COLUMN) or hasattr(step, "fit_resample")


def _remaining(columns: Any, names: Sequence[Any], mask: Bits) -> Any:
    """Columns, given in any way that a ColumnTransformer takes, as they are found in a subset."""
    if callable(columns):
        return columns
    names = list(names)
    if isinstance(columns, slice):
        start, stop = (
            names.index(end) + past if isinstance(end, str) else end
            for end, past in ((columns.start, 0), (columns.stop, 1))
        )
        columns = range(len(names))[start : stop : columns.step]
    if np.ndim(columns) == 0:
        return next(iter(_remaining([columns], names, mask)), [])
    if np.asarray(columns).dtype == bool:
        columns = np.flatnonzero(columns)
    dropped = {name for name, kept in zip(names, mask, strict=True) if not kept}
    places = np.cumsum(mask) - 1
    return [
        column if isinstance(column, str) else int(places[column])
        for column in columns
        if (column not in dropped if isinstance(column, str) else mask[column])
    ]

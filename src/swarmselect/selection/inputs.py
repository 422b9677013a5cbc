"""From what `fit` is given to rows that a problem can take."""

import warnings
from collections.abc import Mapping, Sequence
from dataclasses import replace
from numbers import Integral
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import NDArray
from scipy import sparse
from sklearn.base import BaseEstimator, clone, is_classifier, is_regressor
from sklearn.utils.validation import column_or_1d

from swarmselect.arrays import Floats, Ints, Split
from swarmselect.core.problem import Problem, Setup
from swarmselect.core.rows import Rows
from swarmselect.core.scorer import holds_numbers
from swarmselect.data.table import is_continuous
from swarmselect.errors import InputError, Notice, notify
from swarmselect.metrics import Metric, Task
from swarmselect.models.named import task_of
from swarmselect.models.narrowing import names_columns
from swarmselect.private import take


def as_target(y: Any, n_rows: int) -> NDArray:
    """A known, finite value for each row. It may be several values, or a record."""
    if y is None:
        raise InputError("SwarmSelector requires y to be passed, but the target y is None.")
    values = y.toarray() if sparse.issparse(y) else np.asarray(y)
    if values.shape[1:] == (1,) or not values.ndim:
        values = column_or_1d(values, warn=True)
    if len(values) != n_rows:
        raise InputError(f"X has {n_rows} rows, but y has {len(values)}.")
    if values.dtype.names:
        return values
    if values.dtype == object and values.ndim == 1:
        values = pd.Series(values).infer_objects().to_numpy()
    if pd.isna(values).any() or (values.dtype.kind == "f" and np.isinf(values).any()):
        raise InputError("y contains NaN or infinity. Leave out the rows that have no target.")
    if (values == values[0]).all():
        raise InputError("y has only one class or value, so there is nothing to predict.")
    return values


def as_groups(groups: Any, n_rows: int) -> Ints | None:
    if groups is None:
        return None
    values = np.asarray(groups)
    if values.shape != (n_rows,) or pd.isna(values).any():
        raise InputError(f"groups must name the group of each of the {n_rows} rows.")
    if values.dtype.kind == "f" and (values % 1).any():
        raise InputError(
            "groups holds fractions, as weights do. Pass weights as sample_weight=..., and name "
            "groups by text or whole numbers."
        )
    return pd.factorize(values, sort=values.dtype != object)[0]


def as_weights(weights: Any, n_rows: int) -> Floats | None:
    if weights is None:
        return None
    values = np.array(weights, np.float64)
    if values.shape != (n_rows,) or not (np.isfinite(values) & (values >= 0)).all():
        raise InputError(f"sample_weight needs a number from 0 up for each of the {n_rows} rows.")
    if not values.any():
        raise InputError("sample_weight must contain at least one non-zero number.")
    return values


def task_for(estimator: BaseEstimator | str, y: NDArray, metric: Metric | None) -> Task | None:
    """The estimator settles the task, or else the metric, or else the target's values."""
    is_plain = y.ndim == 1 and not y.dtype.names
    if not isinstance(estimator, str):
        if is_plain and is_classifier(estimator):
            return "classification"
        return "regression" if is_plain and is_regressor(estimator) else None
    if not is_plain:
        raise InputError("y has several values in each row. Pass an estimator that takes those.")
    if y.dtype.kind not in "iuf":
        return "classification"
    if task := task_of(estimator) or (metric and metric.task):
        return task
    with warnings.catch_warnings(action="ignore", category=Notice):
        is_quantity = (y % 1).any() or is_continuous(pd.Series(y))
    if is_quantity and not (y % 1).any():
        notify("The whole numbers in y are read as a quantity. For classes, pass a classifier.")
    return "regression" if is_quantity else "classification"


def positions(columns: Any, names: Sequence[Any], parameter: str) -> list[int]:
    """Where the columns are that are given by name, by position or as a mask."""
    listed = [] if columns is None else [columns] if np.ndim(columns) == 0 else list(columns)
    if listed and np.asarray(listed).dtype == bool and len(listed) == len(names):
        return np.flatnonzero(listed).tolist()
    places = {name: place for place, name in enumerate(names)}
    for column in listed:
        is_position = isinstance(column, Integral) and 0 <= int(column) < len(names)
        if not (column in places or is_position):
            raise InputError(f"{parameter} names {column!r}, which is no column of X.")
    return [places.get(column, column) for column in listed]


def as_costs(costs: Any, names: Sequence[Any]) -> Floats | None:
    """A price for each column, given in their order or by name."""
    if costs is None:
        return None
    if isinstance(costs, Mapping | pd.Series):
        prices = np.full(len(names), np.nan)
        prices[positions(list(costs.keys()), names, "costs")] = [*dict(costs).values()]
        if np.isnan(prices).any():
            raise InputError(f"costs has no price for {names[int(np.isnan(prices).argmax())]!r}.")
    else:
        prices = np.asarray(costs, np.float64)
    if prices.shape != (len(names),) or not (np.isfinite(prices) & (prices >= 0)).all():
        raise InputError(f"costs needs a price from 0 up for each of the {len(names)} columns.")
    if not prices.any():
        raise InputError("costs needs at least one price above 0.")
    return prices


def least_altered(rows: Rows, setup: Setup, split: Split) -> tuple[Rows, Setup]:
    """The least altered data that a user's own estimator takes. They are never scaled.

    That is `rows.given`, or else that with its categories coded, or also with its gaps filled.
    """
    X, estimator, setup = rows.given, setup.model.estimator, replace(setup, scaling="raw")
    if sparse.issparse(X) or names_columns(estimator):
        return rows, setup
    is_numeric, has_gaps = (
        holds_numbers(X),
        _has_gaps(rows.features),
    )
    if is_numeric and not has_gaps:
        return rows, setup
    if (is_numeric or not setup.model.is_compiled) and _takes(estimator, X, rows.y, split):
        return rows, setup
    coded, gappy = replace(rows, given=None), replace(setup, fills_gaps=False)
    if is_numeric or not has_gaps:
        return coded, setup
    takes_gaps = _takes(estimator, Problem(coded, [split], gappy).model_input, rows.y, split)
    return coded, gappy if takes_gaps else setup


def _has_gaps(features: pd.DataFrame) -> bool:
    numbers = features if holds_numbers(features) else features.select_dtypes("number")
    return bool(np.isnan(numbers.to_numpy()).any())


def _takes(estimator: BaseEstimator, X: Any, y: NDArray, split: Split) -> bool:
    """Whether the estimator can learn from X and predict it, rows with gaps included."""
    train, test = split
    gappy = np.flatnonzero(np.asarray(pd.isna(X)).any(axis=1))[:1]
    test = np.append(test[:100], gappy)
    try:
        with warnings.catch_warnings(action="ignore"):
            clone(estimator).fit(take(X, train), y[train]).predict(take(X, test))
    except TypeError, ValueError:
        return False
    return True

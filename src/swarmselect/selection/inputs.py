"""From what `fit` is given to the data that the estimator sees."""

import warnings
from collections.abc import Callable
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import NDArray
from sklearn.base import clone
from sklearn.utils.validation import column_or_1d

from swarmselect.arrays import Bits, Split
from swarmselect.core.preparation import Prepared
from swarmselect.core.scorer import holds_numbers
from swarmselect.data.spelling import MISSING
from swarmselect.data.table import is_continuous
from swarmselect.errors import InputError, Notice
from swarmselect.models.recipes import recognise
from swarmselect.private import take


def as_features(X: NDArray | pd.DataFrame) -> pd.DataFrame:
    """The table with float64 and category columns only."""
    frame = X if isinstance(X, pd.DataFrame) else pd.DataFrame(X, copy=False)
    if holds_numbers(frame):
        numbers = frame.to_numpy(np.float64, na_value=np.nan)
        features = pd.DataFrame(numbers, copy=False)
    else:
        features = pd.DataFrame(dict(enumerate(_feature(column) for _, column in frame.items())))
        numbers = features.select_dtypes("number").reindex(columns=features.columns).to_numpy()
    if (infinite := np.isinf(numbers).any(axis=0)).any():
        name = frame.columns.tolist()[infinite.argmax()]
        raise InputError(f"Column {name!r} holds infinity. Replace it by a number or by NaN.")
    return features


def _feature(column: pd.Series) -> Any:
    if isinstance(column.dtype, pd.CategoricalDtype):
        return column.array
    if column.dtype.kind == "c":
        raise InputError(f"Complex data not supported, as in column {column.name!r}.")
    if column.dtype.kind in "mM":
        column = (column - column.min()).dt.total_seconds()
    if column.dtype.kind in "biuf":
        return column.to_numpy(np.float64, na_value=np.nan)
    text = column.astype("str")
    known = text.notna() & ~text.isin(MISSING)
    numbers = pd.to_numeric(text.where(known), errors="coerce")
    words = text[known & numbers.isna()]
    if words.empty:
        return numbers.to_numpy(np.float64, na_value=np.nan)
    if len(words) < numbers.nunique():
        message = f"Column {column.name!r} is read as categories, since it holds {words.iloc[0]!r}."
        warnings.warn(message, Notice, stacklevel=2)
    return pd.Categorical(text)


def as_target(y: Any, n_rows: int) -> NDArray:
    """One known, finite value for each row."""
    if y is None:
        raise InputError("SwarmSelector requires y to be passed, but the target y is None.")
    values = np.asarray(y)
    if values.ndim != 1:
        values = column_or_1d(values, warn=True)
    if len(values) != n_rows:
        raise InputError(f"X has {n_rows} rows, but y has {len(values)}.")
    if values.dtype == object:
        values = pd.Series(values).infer_objects().to_numpy()
    if pd.isna(values).any() or (values.dtype.kind == "f" and np.isinf(values).any()):
        raise InputError("y contains NaN or infinity. Leave out the rows that have no target.")
    if (values == values[0]).all():
        raise InputError("y has only one class or value, so there is nothing to predict.")
    return values


def measures_quantities(metric: str) -> bool:
    """Whether the scikit-learn scorer of this name is one for regression."""
    return metric in ("r2", "explained_variance") or "_error" in metric or "_deviance" in metric


def is_quantity(y: NDArray, scoring: Any) -> bool:
    """Whether the default model should be a regressor. A metric's name settles it."""
    if y.dtype.kind not in "iuf":
        return False
    if isinstance(scoring, str):
        return measures_quantities(scoring)
    if (y % 1).any():
        return True
    with warnings.catch_warnings(action="ignore", category=Notice):
        continuous = is_continuous(pd.Series(y))
    if continuous:
        message = "The whole numbers in y are read as a quantity. For classes, pass a classifier."
        warnings.warn(message, Notice, stacklevel=3)
    return continuous


def model_input(
    estimator: Any,
    X: Any,
    y: NDArray,
    split: Split,
    features: pd.DataFrame,
    prepared: Callable[[], Prepared],
) -> tuple[Any, Callable[[Bits], Bits]]:
    """The least altered data that the estimator takes, and how masks map to its columns.

    That is X itself, or else X with its categories coded, or else also with its gaps filled.
    """
    is_number = (features.dtypes == np.float64).to_numpy()
    gaps = features.isna().to_numpy() & is_number
    is_numeric = holds_numbers(X)
    if is_numeric and not gaps.any():
        return X, lambda masks: masks
    if (is_numeric or not recognise(estimator)) and _takes(estimator, X, y, split):
        return X, lambda masks: masks
    coded = prepared()
    if gaps.any() and not is_numeric:
        gappy = np.where(coded.columns(gaps), np.nan, coded.matrix)
        if _takes(estimator, gappy, y, split):
            return gappy, coded.columns
    return coded.matrix, coded.columns


def _takes(estimator: Any, X: Any, y: NDArray, split: Split) -> bool:
    """Whether the estimator can learn from X and predict it, rows with gaps included."""
    train, test = split
    gappy = np.flatnonzero(np.asarray(pd.isna(X)).any(axis=1))[:1]
    test = np.append(test[:100], gappy)
    try:
        with warnings.catch_warnings(action="ignore"):
            clone(estimator).fit(take(X, train), y[train]).predict(take(X, test))
    except (TypeError, ValueError):
        return False
    return True

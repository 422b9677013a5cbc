"""Recognising the estimators whose predictions the compiled scorers reproduce."""

import math
from collections.abc import Callable
from functools import cache
from numbers import Integral, Real
from typing import Any, NamedTuple

from sklearn.impute import SimpleImputer
from sklearn.neighbors import KNeighborsClassifier, KNeighborsRegressor
from sklearn.pipeline import Pipeline
from sklearn.preprocessing import MaxAbsScaler, MinMaxScaler, RobustScaler, StandardScaler
from sklearn.svm import SVC

# Each treats every column on its own, so it may run before the columns are chosen.
_PER_COLUMN = (StandardScaler, MinMaxScaler, MaxAbsScaler, RobustScaler, SimpleImputer)


def _is_count(value: Any) -> bool:
    return isinstance(value, Integral) and int(value) > 0


def _is_positive(value: Any) -> bool:
    return isinstance(value, Real) and 0 < float(value) < math.inf


def _among(*choices: Any) -> Callable[[Any], bool]:
    return lambda value: isinstance(value, str | Real | None) and value in choices


_NEIGHBORS = {
    "n_neighbors": _is_count,
    "metric": _among("euclidean", "l2"),
    "weights": _among(None),
    "p": _among(2),
    "algorithm": _among("brute", "kd_tree", "ball_tree"),
    "leaf_size": _is_count,
    "n_jobs": lambda value: isinstance(value, Integral),
}
# The values, besides its default, that a setting may have. Any other setting needs its default.
ALLOWED: dict[type, dict[str, Callable[[Any], bool]]] = {
    KNeighborsClassifier: _NEIGHBORS,
    KNeighborsRegressor: _NEIGHBORS,
    SVC: {
        "C": _is_positive,
        "gamma": lambda value: _is_positive(value) or _among("scale", "auto")(value),
        "shrinking": _among(False),
        "cache_size": _is_positive,
        "probability": _among(False),
        "decision_function_shape": _among("ovo"),
        "random_state": lambda value: isinstance(value, Integral),
    },
}


class Recipe(NamedTuple):
    """Per-column steps, then a Euclidean k-NN or an RBF SVM."""

    steps: list[Any]
    model: Any
    prefix: str  # of the model's parameters in the estimator's `set_params`


def recognise(estimator: Any) -> Recipe | None:
    """The recipe of an estimator, if every part and every setting of it is implemented."""
    steps, model, prefix = [], estimator, ""
    if type(estimator) is Pipeline and estimator.steps:
        *named, (name, model) = estimator.steps
        steps = [step for _, step in named if step not in (None, "passthrough")]
        prefix = f"{name}__"
    if any(type(step) not in _PER_COLUMN or vars(step).get("add_indicator") for step in steps):
        return None
    if type(model) not in ALLOWED:  # a subclass may behave differently
        return None
    kind: Any = type(model)
    allowed = ALLOWED[kind]
    for name, default in _defaults(kind).items():
        value = getattr(model, name)
        is_default = type(value) is type(default) and value == default
        if not (is_default or (name in allowed and allowed[name](value))):
            return None
    return Recipe(steps, model, prefix)


@cache
def _defaults(kind: Any) -> dict[str, Any]:
    return kind().get_params()

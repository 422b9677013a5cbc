"""What the engine knows of an estimator. A subclass of `Model` gives it a compiled kernel."""

import math
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cache
from numbers import Integral, Real
from typing import Any, ClassVar

import numpy as np
from numpy.typing import NDArray
from sklearn.base import BaseEstimator, clone
from sklearn.impute import SimpleImputer
from sklearn.pipeline import Pipeline
from sklearn.preprocessing import MaxAbsScaler, MinMaxScaler, RobustScaler, StandardScaler
from sklearn.utils.validation import has_fit_parameter

from swarmselect.arrays import Bits, Floats, Split
from swarmselect.errors import notify
from swarmselect.metrics import Response

MAX_STEPS = 10_000_000  # of one solve of an SVM, compiled or not, as in libsvm

# Each treats every column on its own, so it may run before the columns are chosen.
PER_COLUMN = (StandardScaler, MinMaxScaler, MaxAbsScaler, RobustScaler, SimpleImputer)

Grid = Mapping[str, Sequence[Any]]  # the values that a search may give each parameter
Check = Callable[[Any], bool]
# Called with masks, and with an array for each tuned setting in `Model.per_candidate`. It gives for
# each mask what the estimator's method gives for the test rows of all splits, end to end, except
# that a predicted class is its place among the classes, in int32.
Predictor = Callable[..., NDArray]


class Unsupported(Exception):
    """The compiled kernel would not agree with scikit-learn here, so scikit-learn takes over."""


@dataclass
class Mishaps:
    """What has gone wrong in a search, though it went on."""

    capped: int = 0  # solves that `MAX_STEPS` has ended
    scored: int = 0  # candidates that went through scikit-learn
    failed: int = 0  # those of them on which the estimator or the metric raised an error
    error: Exception | None = None  # the first such error

    def notify(self) -> None:
        if self.capped:
            notify(f"The iteration cap ended {self.capped:,} SVM fits early. A smaller C helps.")
        if self.error:
            notify(f"The model failed on some subsets, which have no score: {self.error}")


@dataclass(frozen=True)
class Training:
    """What a predictor is built from."""

    X: Floats  # finite
    y: NDArray  # each row's place among the classes, or its quantity
    n_classes: int  # 0 for a quantity
    splits: Sequence[Split]
    weights: Floats | None = None
    threads: int = 1
    mishaps: Mishaps = field(default_factory=Mishaps)


class Model:
    """An estimator, and the grid over which a search tunes it. This class suits any estimator.

    `final` is the estimator at the end of a pipeline, and `steps` are those before it.
    """

    # For each estimator that a subclass compiles: the values, besides its default, that a setting
    # may have. Any other setting needs its default.
    accepted: ClassVar[Mapping[type, Mapping[str, Check]]] = {}
    per_candidate: ClassVar[tuple[str, ...]] = ()  # settings that may differ within a batch
    max_rows: ClassVar[float] = math.inf  # of the kernel

    def __init__(self, estimator: BaseEstimator, grid: Grid | None = None) -> None:
        self.estimator, self.grid = estimator, dict(grid or {})
        self.steps, self.final, self.prefix = unpacked(estimator)

    @property
    def is_compiled(self) -> bool:
        return bool(self.accepted)

    @property
    def takes_weights(self) -> bool:
        return has_fit_parameter(self.final, "sample_weight")

    @classmethod
    def recognises(cls, estimator: BaseEstimator) -> bool:
        """Whether every step and every setting of the estimator is compiled."""
        steps, final, _ = unpacked(estimator)
        if any(type(step) not in PER_COLUMN or vars(step).get("add_indicator") for step in steps):
            return False
        kind: Any = type(final)
        if kind not in cls.accepted:  # a subclass may behave differently
            return False
        checks = cls.accepted[kind]
        for name, default in _defaults(kind).items():
            value = getattr(final, name)
            is_default = type(value) is type(default) and value == default
            if not (is_default or (name in checks and checks[name](value))):
                return False
        return True

    def predictor(self, training: Training, response: Response) -> Predictor:
        """The compiled counterpart of fitting `final` on each split and calling that method."""
        raise Unsupported

    def shares_matrix(self) -> bool:
        """Whether one predictor can serve all splits. Steps learn from each split's own rows."""
        return not self.steps

    def twin(self, settings: Mapping[str, Any] | None = None) -> BaseEstimator:
        """The unfitted scikit-learn estimator with these settings, which may be estimators."""
        return clone(self.estimator).set_params(**clone(dict(settings or {}), safe=False))

    def exact(self, final: BaseEstimator) -> BaseEstimator:
        """An unfitted copy of `final`, set up as the kernel's yardstick."""
        return final

    def reference(self, fitted: BaseEstimator, X: Floats) -> tuple[NDArray, Bits]:
        """The fitted yardstick's predictions, and the rows in which the kernel must give the same.

        The other rows are close calls, which round-off or the order of ties may settle.
        """
        return fitted.predict(X), np.ones(len(X), bool)


def unpacked(estimator: BaseEstimator) -> tuple[list[BaseEstimator], BaseEstimator, str]:
    """A pipeline's steps, its final estimator, and the prefix of that one's parameters."""
    if type(estimator) is not Pipeline or not estimator.steps:
        return [], estimator, ""
    *named, (name, last) = estimator.steps
    steps, final, prefix = unpacked(last)
    first = [step for _, step in named if step not in (None, "passthrough")]
    return first + steps, final, f"{name}__{prefix}"


def is_count(value: Any) -> bool:
    return isinstance(value, Integral) and int(value) > 0


def is_whole(value: Any) -> bool:
    return isinstance(value, Integral)


def is_positive(value: Any) -> bool:
    return isinstance(value, Real) and 0 < float(value) < math.inf


def among(*choices: Any) -> Check:
    return lambda value: isinstance(value, str | Real | None) and value in choices


@cache
def _defaults(kind: Any) -> dict[str, Any]:
    return kind().get_params()

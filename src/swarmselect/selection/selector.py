"""`SwarmSelector`: the search as a scikit-learn feature selector."""

import copy
import warnings
from collections.abc import Mapping, Sequence
from functools import cache
from numbers import Integral, Real
from typing import Any, Self

import numpy as np
import pandas as pd
from sklearn.base import BaseEstimator, MetaEstimatorMixin, clone, is_classifier
from sklearn.feature_selection import SelectorMixin
from sklearn.model_selection import KFold
from sklearn.neighbors import KNeighborsClassifier, KNeighborsRegressor
from sklearn.utils import Tags, check_array, check_random_state
from sklearn.utils.validation import check_is_fitted, validate_data

from swarmselect.arrays import Bits
from swarmselect.core.preparation import Prepared, prepare
from swarmselect.core.scorer import Scorer
from swarmselect.core.search import Outcome
from swarmselect.core.space import Space
from swarmselect.errors import InputError, Notice
from swarmselect.models.fallback import configured
from swarmselect.optimizers import resolve
from swarmselect.selection.choice import choose, filter_scores, nearest_neighbors
from swarmselect.selection.folds import folds
from swarmselect.selection.inputs import as_features, as_target, is_quantity, model_input


class SwarmSelector(SelectorMixin, MetaEstimatorMixin, BaseEstimator):
    """Search for the features with which an estimator cross-validates best.

    The search minimises `(1 - size_weight) * (1 - score) + size_weight * share of features kept`.
    For a loss, such as squared error, `1 - score` is the loss divided by a dummy model's.

    Parameters
    ----------
    estimator : classifier or regressor, default=None
        None means 5-NN on min-max scaled data. Text is coded and gaps are filled for an
        estimator that cannot take them.
    optimizer : str or generator function, default="sift"
        A name from `swarmselect list`, "file.py:function", or the function itself.
    max_evaluations : int, default=1000
        How many candidates the optimizer may propose, repeats included.
    cv : int, splitter or list of splits, default=5
        As for `cross_val_score`. The `groups` given to `fit` always stay whole, and a number
        of folds shuffles rows that are sorted by a regression target.
    scoring : str or scorer, default=None
        None means the estimator's own `score`.
    size_weight : float in [0, 1), default=0.01
    max_features : int, default=None
    param_space : dict, default=None
        Parameters of the estimator to tune along, each with the list of its values, in order.
    random_state : int or RandomState, default=None
        Seeds the search, and an estimator or splitter that has no seed of its own.
    n_jobs : int, default=None
        Cores to use, or -1 for all. The result does not depend on it.
    verbose : int, default=0
        If positive, each improvement is printed.

    Attributes
    ----------
    support_ : bool array of shape (n_features_in_,)
    best_score_ : float
        The score that won the search, and so an optimistic one. To estimate the score on new
        data, cross-validate a pipeline that holds the selector.
    best_fitness_ : float
    best_params_ : dict
    n_evaluations_ : int
    history_ : list of (evaluation, fitness)
        The improvements.
    n_capped_ : int
        How many SVM fits the iteration cap ended.
    """

    def __init__(
        self,
        estimator: Any = None,
        *,
        optimizer: Any = "sift",
        max_evaluations: int = 1000,
        cv: Any = 5,
        scoring: Any = None,
        size_weight: float = 0.01,
        max_features: int | None = None,
        param_space: Mapping[str, Sequence[Any]] | None = None,
        random_state: Any = None,
        n_jobs: int | None = None,
        verbose: int = 0,
    ) -> None:
        self.estimator = estimator
        self.optimizer = optimizer
        self.max_evaluations = max_evaluations
        self.cv = cv
        self.scoring = scoring
        self.size_weight = size_weight
        self.max_features = max_features
        self.param_space = param_space
        self.random_state = random_state
        self.n_jobs = n_jobs
        self.verbose = verbose

    def fit(self, X: Any, y: Any, groups: Any = None) -> Self:
        """Choose the features. Rows with the same `groups` label are never split apart."""
        self._check_parameters()
        optimizer = resolve(self.optimizer)
        X = self._checked(X)
        features, y = as_features(X), as_target(y, len(X))
        seed = int(check_random_state(self.random_state).randint(2**31 - 1))
        is_default = self.estimator is None
        is_regression = (
            is_quantity(y, self.scoring) if is_default else not is_classifier(self.estimator)
        )
        kind = KNeighborsRegressor() if is_regression else KNeighborsClassifier()
        cv = _mixing_sorted_rows(self.cv, y) if is_regression and groups is None else self.cv
        splits = folds(_seeded_splitter(cv, seed), kind, X, y, groups)

        @cache
        def prepared() -> Prepared:
            return prepare(features, np.arange(len(y)), scale=is_default)

        columns: Any
        if is_default:
            estimator = nearest_neighbors(splits, is_regression)
            data, columns = prepared().matrix, prepared().columns
        else:
            estimator = _seeded(self.estimator, seed)
            data, columns = model_input(estimator, X, y, splits[0], features, prepared)
        grid = _grid(self.param_space, estimator, seed)
        scorer = Scorer(estimator, data, y, splits, self.scoring, grid, self.n_jobs)
        space = Space(
            X.shape[1], grid, self.max_features, lambda: filter_scores(prepared(), y, is_regression)
        )
        rng, progress = np.random.default_rng(seed), _Printer() if self.verbose else None
        choice = choose(
            scorer, space, columns, optimizer, self.max_evaluations, self.size_weight, rng, progress
        )
        scorer.notify()

        self.support_ = choice.outcome.mask
        self.best_score_ = choice.score
        self.best_fitness_ = choice.outcome.fitness
        self.best_params_ = choice.parameters
        self.n_evaluations_ = choice.outcome.evaluations
        self.history_ = choice.outcome.history
        self.n_capped_ = scorer.capped
        return self

    def _checked(self, X: Any) -> Any:
        """A DataFrame as it is, and anything else as an array."""
        if not isinstance(X, pd.DataFrame):
            return validate_data(self, X, dtype=None, ensure_all_finite=False, ensure_min_samples=2)
        check_array(np.broadcast_to(0, X.shape), ensure_min_samples=2, estimator=self)
        return validate_data(self, X, skip_check_array=True)

    def _check_parameters(self) -> None:
        counts = {"max_evaluations": self.max_evaluations, "max_features": self.max_features}
        for name, count in counts.items():
            is_count = isinstance(count, Integral) and int(count) > 0
            if not (is_count or (count is None and name == "max_features")):
                raise InputError(f"{name} is a whole number from 1 up, not {count!r}.")
        if not (isinstance(self.size_weight, Real) and 0 <= self.size_weight < 1):
            raise InputError(f"size_weight is at least 0 and below 1, not {self.size_weight!r}.")
        if not (self.estimator is None or hasattr(self.estimator, "fit")):
            raise InputError(f"estimator is a classifier or a regressor, not {self.estimator!r}.")

    def _get_support_mask(self) -> Bits:
        check_is_fitted(self, "support_")
        return self.support_

    def __sklearn_tags__(self) -> Tags:
        tags = super().__sklearn_tags__()
        tags.input_tags.allow_nan = tags.input_tags.string = True
        tags.target_tags.required = True
        tags.transformer_tags.preserves_dtype = ["float64", "float32"]
        return tags


class _Printer:
    """Prints the improvements that are new since the last call."""

    shown = 0

    def __call__(self, best: Outcome) -> None:
        for evaluation, fitness in best.history[self.shown :]:
            print(f"evaluation {evaluation}: fitness {fitness:.6f}")
        self.shown = len(best.history)


def _seeded(estimator: Any, seed: int) -> Any:
    """A copy in which each part that has no seed has this one."""
    unseeded = [
        name
        for name, value in estimator.get_params().items()
        if name.rpartition("__")[2] == "random_state" and value is None
    ]
    return clone(estimator).set_params(**dict.fromkeys(unseeded, seed))


def _mixing_sorted_rows(cv: Any, y: Any) -> Any:
    """Unshuffled folds of rows sorted by y would each test a range that the model never saw."""
    is_sorted = (y[1:] >= y[:-1]).all() or (y[1:] <= y[:-1]).all()
    if not (is_sorted and isinstance(cv, Integral | None)):
        return cv
    warnings.warn("The rows are sorted by y, so the folds are shuffled.", Notice, stacklevel=3)
    return KFold(5 if cv is None else int(cv), shuffle=True)


def _seeded_splitter(cv: Any, seed: int) -> Any:
    if getattr(cv, "random_state", seed) is None and getattr(cv, "shuffle", True):
        cv = copy.copy(cv)
        cv.random_state = seed
    return cv


def _grid(param_space: Any, estimator: Any, seed: int) -> dict[str, list[Any]]:
    if not isinstance(param_space, Mapping | None):
        raise InputError("param_space is a dict from a parameter's name to the list of its values.")
    grid = {}
    for name, values in (param_space or {}).items():
        if (
            isinstance(values, str)
            or not isinstance(values, Sequence | np.ndarray)
            or not len(values)
        ):
            raise InputError(f"param_space[{name!r}] must be a list of values, not {values!r}.")
        listed = values.tolist() if isinstance(values, np.ndarray) else values
        grid[name] = [_seeded(v, seed) if isinstance(v, BaseEstimator) else v for v in listed]
    if grid:
        configured(estimator, {name: values[0] for name, values in grid.items()})  # checks names
    return grid

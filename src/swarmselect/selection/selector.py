"""`SwarmSelector`: the search as a scikit-learn feature selector."""

import sys
from collections.abc import Mapping, Sequence
from numbers import Integral, Real
from typing import Any, ClassVar, Self

import numpy as np
import pandas as pd
from sklearn.base import BaseEstimator, MetaEstimatorMixin
from sklearn.feature_selection import SelectorMixin
from sklearn.utils import Tags, check_array, check_random_state
from sklearn.utils.validation import check_is_fitted, validate_data

from swarmselect.arrays import Bits
from swarmselect.core.archive import Archive, Candidate
from swarmselect.core.examined import Examined
from swarmselect.core.problem import Problem
from swarmselect.data.formats.columnar import as_pandas
from swarmselect.errors import InputError
from swarmselect.models.fallback import for_subset
from swarmselect.models.narrowing import names_columns
from swarmselect.private import take, wraps_output
from swarmselect.selection.posing import pose
from swarmselect.strategies import DEFAULT, Outcome, find_strategy


class SwarmSelector(SelectorMixin, MetaEstimatorMixin, BaseEstimator):
    """Search for the features with which an estimator cross-validates best.

    A subset's fitness, which is lower for a better one, is
    `(1 - size_weight) * (1 - score) + size_weight * share of features kept`.
    For a loss, such as squared error, `1 - score` is the loss divided by a dummy model's.

    Parameters
    ----------
    estimator : classifier, regressor or str, default=None
        An estimator gets the data unscaled, with text coded and gaps filled only if it cannot
        take them. A model's name from `swarmselect list`, or "package.module:Class", gets them
        coded, filled and scaled. None means "knn".
    optimizer : str or generator function
        A name from `swarmselect list`, "file.py:function", or the function itself.
    max_evaluations : int, default=1000
        How many candidates the optimizer may propose, repeats included.
    cv : int, splitter or list of splits, default=5
        As for `cross_val_score`. Given a number, the folds keep a subject's rows and copies of a
        row together, and test on later rows where the rows are a series in time.
    scoring : str or scorer, default=None
        None means balanced accuracy for classes and R² for a quantity.
    size_weight : float in [0, 1), default=0.01
    max_features : int, default=None
    keep : list of names or positions, default=None
        Columns that every subset has.
    costs : dict or list, default=None
        A price for each column. A subset's share of the total replaces its share of the features.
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
        The chosen subset's score on the rows that guided the search, and so an optimistic one.
        To estimate the score on new data, cross-validate a pipeline that holds the selector.
    dummy_score_ : float
        The score of always predicting the commonest class, or the mean.
    best_fitness_ : float
    best_params_ : dict
    subset_estimator_ : estimator or None
        An unfitted copy of the estimator with those parameters. If it names its columns, it
        names only the chosen ones. None if the selector prepared the data for the model.
    front_ : DataFrame
        The best subset of each size: `n_features`, `score`, `features`, `support` and `params`.
    n_evaluations_ : int
    history_ : list of (evaluation, fitness)
        The improvements.
    n_capped_ : int
        How many SVM fits the iteration cap ended.

    Examples
    --------
    >>> from sklearn.datasets import load_iris
    >>> X, y = load_iris(return_X_y=True, as_frame=True)
    >>> SwarmSelector(max_features=1, random_state=0).fit(X, y).get_feature_names_out()
    array(['petal width (cm)'], dtype=object)
    """

    __metadata_request__fit: ClassVar = {"groups": True, "sample_weight": True}

    def __init__(
        self,
        estimator: Any = None,
        *,
        optimizer: Any = DEFAULT,
        max_evaluations: int = 1000,
        cv: Any = 5,
        scoring: Any = None,
        size_weight: float = 0.01,
        max_features: int | None = None,
        keep: Any = None,
        costs: Any = None,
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
        self.keep = keep
        self.costs = costs
        self.param_space = param_space
        self.random_state = random_state
        self.n_jobs = n_jobs
        self.verbose = verbose

    def fit(self, X: Any, y: Any, groups: Any = None, sample_weight: Any = None) -> Self:
        """Choose the features. Rows with the same `groups` label are never split apart."""
        self._check_parameters()
        strategy = find_strategy(self.optimizer)
        seed = int(check_random_state(self.random_state).randint(2**31 - 1))
        problem, table = pose(self, self._checked(X, reset=True), y, groups, sample_weight, seed)
        watcher = _Watcher(bool(self.verbose))
        try:
            outcome = strategy(problem, self.max_evaluations, np.random.default_rng(seed), watcher)
        except KeyboardInterrupt:
            if watcher.archive and (interim := _so_far(watcher.archive, problem)):
                self._keep(interim, problem, table)
                best = f"{self.get_feature_names_out().tolist()}, scoring {self.best_score_:.4g}"
                print(f"Interrupted. The selector holds the best so far: {best}.", file=sys.stderr)
            raise
        problem.mishaps.notify()
        self._keep(outcome, problem, table)
        return self

    def transform(self, X: Any) -> Any:
        """The chosen columns as they came: neither coded, filled nor scaled.

        A DataFrame of numbers becomes an array, as in scikit-learn. Any other stays a DataFrame,
        so that its columns keep their types.
        """
        check_is_fitted(self, "support_")
        checked = self._checked(X, reset=False)
        if not isinstance(checked, pd.DataFrame):
            return take(checked, np.flatnonzero(self.support_), axis=1)
        chosen = take(X, np.flatnonzero(self.support_), axis=1)
        is_plain = all(
            isinstance(kind, np.dtype) and kind.kind in "iuf" for kind in set(checked.dtypes)
        )
        if is_plain and not (wraps_output(self) or names_columns(self.estimator)):
            return np.asarray(chosen)
        return chosen

    @property
    def front_(self) -> pd.DataFrame:
        check_is_fitted(self, "support_")
        numbered = [f"x{column}" for column in range(self.n_features_in_)]
        names = np.array(getattr(self, "feature_names_in_", numbered), object)
        rows = [(m.sum(), score, names[m].tolist(), m, params) for score, m, params in self._front]
        return pd.DataFrame(rows, columns=["n_features", "score", "features", "support", "params"])

    def _checked(self, X: Any, reset: bool) -> Any:
        """Any library's DataFrame as a pandas one, and anything else as an array or a matrix."""
        fewest = 2 if reset else 1
        if not hasattr(X, "columns"):
            options = {"accept_sparse": "csr", "dtype": None, "ensure_all_finite": False}
            return validate_data(self, X, reset=reset, ensure_min_samples=fewest, **options)
        check_array(np.broadcast_to(0, X.shape), ensure_min_samples=fewest, estimator=self)
        return as_pandas(validate_data(self, X, reset=reset, skip_check_array=True))

    def _keep(self, outcome: Outcome, problem: Problem, table: Examined) -> None:
        chosen, space = outcome.chosen, problem.space()
        self.support_ = table.widen(chosen.mask)
        self.best_score_, self.best_fitness_ = chosen.score, chosen.fitness
        self.best_params_ = space.values(chosen.levels)
        self.subset_estimator_ = None
        if (X := problem.rows.given) is not None:
            self.subset_estimator_ = for_subset(problem.model, self.best_params_, X, chosen.mask)
        self.dummy_score_ = problem.dummy_score
        self.n_evaluations_, self.history_ = outcome.archive.evaluations, outcome.archive.history
        self.n_capped_ = problem.mishaps.capped
        self._front = [
            (c.score, table.widen(c.mask), space.values(c.levels)) for c in outcome.front
        ]

    def _check_parameters(self) -> None:
        counts = {"max_evaluations": self.max_evaluations, "max_features": self.max_features}
        for name, count in counts.items():
            is_count = isinstance(count, Integral) and int(count) > 0
            if not (is_count or (count is None and name == "max_features")):
                raise InputError(f"{name} is a whole number from 1 up, not {count!r}.")
        if not (isinstance(self.size_weight, Real) and 0 <= self.size_weight < 1):
            raise InputError(f"size_weight is at least 0 and below 1, not {self.size_weight!r}.")
        if not (isinstance(self.estimator, str | None) or hasattr(self.estimator, "fit")):
            raise InputError(f"estimator is a classifier or a regressor, not {self.estimator!r}.")

    def _get_support_mask(self) -> Bits:
        check_is_fitted(self, "support_")
        return self.support_

    def __sklearn_tags__(self) -> Tags:
        tags = super().__sklearn_tags__()
        tags.input_tags.allow_nan = tags.input_tags.string = tags.input_tags.sparse = True
        tags.target_tags.required = True
        tags.transformer_tags.preserves_dtype = ["float64", "float32"]
        return tags


def _so_far(archive: Archive, problem: Problem) -> Outcome | None:
    """The best subset or, if none has a score yet, the one that was proposed last."""
    if archive.history:
        return Outcome(archive, archive.best)
    if not len(archive.latest):
        return None
    proposed = Candidate(archive.latest[-1], problem.space().n_levels // 2, np.nan, np.nan)
    return Outcome(archive, proposed, [proposed])


class _Watcher:
    """Holds on to the search's archive, and prints its new improvements if it is verbose."""

    def __init__(self, is_verbose: bool) -> None:
        self.archive: Archive | None = None
        self._is_verbose, self._shown = is_verbose, 0

    def __call__(self, archive: Archive) -> None:
        self.archive = archive
        if self._is_verbose:
            for evaluation, fitness in archive.history[self._shown :]:
                print(f"evaluation {evaluation}: fitness {fitness:.6f}")
            self._shown = len(archive.history)

"""Any estimator, fitted through scikit-learn."""

import warnings
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

import numpy as np
import sklearn
from sklearn.base import BaseEstimator, clone
from sklearn.svm import SVC, SVR, NuSVC, NuSVR
from sklearn.utils.parallel import Parallel, delayed

from swarmselect.arrays import Bits, Floats, Split
from swarmselect.models.model import MAX_STEPS, Mishaps, Model
from swarmselect.models.narrowing import narrow
from swarmselect.private import take

# What is asked of a fitted estimator, given the test rows' X and y and any `sample_weight`.
Question = Callable[..., Any]


@dataclass
class Fallback:
    """Fits each candidate on each split. X and y are anything that the estimator takes."""

    model: Model
    X: Any
    y: Any
    splits: Sequence[Split]
    weights: Floats | None
    n_jobs: int
    mishaps: Mishaps
    _warned: set[tuple[type, str]] = field(default_factory=set)

    def __call__(
        self, masks: Bits, settings: Sequence[Mapping[str, Any]], question: Question
    ) -> list[list[Any] | None]:
        """Each candidate's answers, split after split, or None if one of them raised an error."""
        candidates = (
            (for_subset(self.model, chosen, self.X, mask), take(self.X, np.flatnonzero(mask), 1))
            for mask, chosen in zip(masks, settings, strict=True)
        )
        results = Parallel(min(self.n_jobs, len(masks) * len(self.splits)))(
            delayed(_ask)(estimator, table, self.y, self.weights, split, question)
            for estimator, table in candidates
            for split in self.splits
        )
        answers: list[list[Any] | None] = []
        for start in range(0, len(results), len(self.splits)):
            found, errors, caught = zip(*results[start : start + len(self.splits)], strict=True)
            for category, message in (warning for part in caught for warning in part):
                self._pass_on(category, message)
            error = next((error for error in errors if error is not None), None)
            answers.append(list(found) if error is None else None)
            self.mishaps.scored += 1
            self.mishaps.failed += error is not None
            self.mishaps.error = self.mishaps.error or error
        return answers

    def _pass_on(self, category: type[Warning], message: str) -> None:
        """Give each warning once, not once for every fit."""
        if message.startswith(f"Solver terminated early (max_iter={MAX_STEPS})"):
            self.mishaps.capped += 1
        elif message.startswith("y_pred contains classes not in y_true"):
            pass  # a fold lacks a rare class, of which the user is told once
        elif (kind := (category, message[:30])) not in self._warned:
            self._warned.add(kind)
            warnings.warn(message, category, stacklevel=2)


def for_subset(model: Model, settings: Mapping[str, Any], X: Any, mask: Bits) -> BaseEstimator:
    """The unfitted estimator for some columns of X."""
    estimator = model.twin(settings)
    if not mask.all():
        narrow(estimator, getattr(X, "columns", range(len(mask))), mask)
    return capped(estimator)


def capped(estimator: BaseEstimator) -> BaseEstimator:
    """Give an SVM that may iterate for ever the cap of the compiled one."""
    for part in [estimator, *estimator.get_params().values()]:
        if isinstance(part, SVC | SVR | NuSVC | NuSVR) and part.max_iter == -1:
            part.max_iter = MAX_STEPS
    return estimator


def fitted(estimator: BaseEstimator, X: Any, y: Any, weights: Floats | None) -> BaseEstimator:
    """A fitted copy. Weights go to the end of a pipeline, if that takes them."""
    model = Model(clone(estimator))
    if weights is None or not model.takes_weights:
        return model.estimator.fit(X, y)
    with sklearn.config_context(enable_metadata_routing=False):
        return model.estimator.fit(X, y, **{f"{model.prefix}sample_weight": weights})


def _ask(
    estimator: BaseEstimator,
    X: Any,
    y: Any,
    weights: Floats | None,
    split: Split,
    question: Question,
) -> tuple[Any, Exception | None, list[tuple[type[Warning], str]]]:
    train, test = split
    answer, error = None, None
    with warnings.catch_warnings(record=True) as caught:
        warnings.simplefilter("always")
        try:
            trained = None if weights is None else weights[train]
            model = fitted(estimator, take(X, train), take(y, train), trained)
            options = {} if weights is None else {"sample_weight": weights[test]}
            with sklearn.config_context(enable_metadata_routing=False):
                answer = question(model, take(X, test), take(y, test), **options)
        except Exception as failure:
            error = failure
    return answer, error, [(warning.category, str(warning.message)) for warning in caught]

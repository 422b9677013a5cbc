"""Cross-validating any estimator through scikit-learn."""

import warnings
from collections.abc import Sequence
from typing import Any

import numpy as np
from sklearn.base import clone
from sklearn.metrics import check_scoring
from sklearn.svm import SVC, SVR, NuSVC, NuSVR
from sklearn.utils.parallel import Parallel, delayed

from swarmselect.arrays import Bits, Floats, Split
from swarmselect.models.svm import machine as svm
from swarmselect.private import take


class Fallback:
    """A candidate that raises an error scores NaN, and `error` is the first such error."""

    def __init__(
        self, estimator: Any, X: Any, y: Any, splits: Sequence[Split], scoring: Any, n_jobs: int
    ) -> None:
        self.estimator, self.X, self.y, self.splits = estimator, X, y, splits
        self.scorer, self.n_jobs = check_scoring(estimator, scoring), n_jobs
        self.capped = 0
        self.error: Exception | None = None
        self._warned: set[tuple[type, str]] = set()

    def __call__(self, masks: Bits, settings: Sequence[dict[str, Any]]) -> Floats:
        models = (_with_cap(configured(self.estimator, chosen)) for chosen in settings)
        tables = (take(self.X, np.flatnonzero(mask), axis=1) for mask in masks)
        results = Parallel(self.n_jobs)(
            delayed(_score)(model, table, self.y, split, self.scorer)
            for model, table in zip(models, tables, strict=True)
            for split in self.splits
        )
        for _, error, caught in results:
            self.error = self.error or error
            for category, message in caught:
                self._pass_on(category, message)
        return np.reshape([result[0] for result in results], (len(masks), -1)).mean(axis=1)

    def _pass_on(self, category: type[Warning], message: str) -> None:
        """Give each warning once, not once for every fit."""
        if message.startswith(f"Solver terminated early (max_iter={svm.MAX_STEPS})"):
            self.capped += 1
        elif (kind := (category, message[:30])) not in self._warned:
            self._warned.add(kind)
            warnings.warn(message, category, stacklevel=2)


def configured(estimator: Any, settings: dict[str, Any]) -> Any:
    """An unfitted copy with these settings, which may be estimators themselves."""
    return clone(estimator).set_params(**clone(settings, safe=False))


def _with_cap(model: Any) -> Any:
    """Give an SVM that may iterate for ever the cap of the compiled one."""
    for part in [model, *model.get_params().values()]:
        if isinstance(part, SVC | SVR | NuSVC | NuSVR) and part.max_iter == -1:
            part.max_iter = svm.MAX_STEPS
    return model


def _score(
    model: Any, X: Any, y: Any, split: Split, scorer: Any
) -> tuple[float, Exception | None, list[tuple[type[Warning], str]]]:
    train, test = split
    score, error = np.nan, None
    with warnings.catch_warnings(record=True) as caught:
        warnings.simplefilter("always")
        try:
            fitted = clone(model).fit(take(X, train), take(y, train))
            score = float(scorer(fitted, take(X, test), take(y, test)))
        except Exception as failure:
            error = failure
    return score, error, [(warning.category, str(warning.message)) for warning in caught]

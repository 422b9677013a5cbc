"""Any scikit-learn scorer, applied to responses that were computed elsewhere."""

from collections.abc import Callable

import numpy as np
from numpy.typing import NDArray
from sklearn.base import BaseEstimator, ClassifierMixin
from sklearn.utils.metaestimators import available_if

from swarmselect.arrays import Floats
from swarmselect.metrics.truth import BatchScore, Truth


def replayed(scorer: Callable[..., float], truth: Truth, response: str) -> BatchScore:
    """Calls the scorer on each fold of each candidate."""
    has_classes = len(truth.classes) > 0
    echo = _EchoClassifier(truth.classes, response) if has_classes else _Echo()

    def score(true: NDArray, found: NDArray, weights: Floats | None) -> Floats:
        labels = truth.classes[true] if has_classes else true
        options = {} if weights is None else {"sample_weight": weights}
        return np.array([scorer(echo, responses, labels, **options) for responses in found])

    return truth.by_fold(score)


class _Echo(BaseEstimator):
    """A model that responds with its input."""

    def predict(self, X: NDArray) -> NDArray:
        return X


class _EchoClassifier(ClassifierMixin, _Echo):
    def __init__(self, classes: NDArray, response: str) -> None:
        self.classes = self.classes_ = classes
        self.response = response

    def predict(self, X: NDArray) -> NDArray:
        return self.classes_[X]

    def predict_proba(self, X: NDArray) -> NDArray:
        return X

    @available_if(lambda self: self.response == "decision_function")
    def decision_function(self, X: NDArray) -> NDArray:
        return X

"""The compiled SVM: libsvm's C-SVC with the RBF kernel."""

from typing import Any, ClassVar

import numpy as np
from numpy.typing import NDArray
from sklearn.base import BaseEstimator
from sklearn.svm import SVC

from swarmselect.arrays import Bits, Floats
from swarmselect.metrics import Response
from swarmselect.models.model import (
    Model,
    Predictor,
    Training,
    Unsupported,
    among,
    is_positive,
    is_whole,
)
from swarmselect.models.svm.machine import MAX_ROWS, SupportVectors
from swarmselect.models.weights import is_class_weight, split_weights

DECISION_MARGIN = 1e-2  # ten times the solver's tolerance, which bounds gradients, not decisions
_LIGHTEST = 1e-6  # of the heaviest row's weight: the solver would round a lighter class away


class SupportVectorMachine(Model):
    accepted: ClassVar = {
        SVC: {
            "C": is_positive,
            "gamma": lambda value: is_positive(value) or among("scale", "auto")(value),
            "class_weight": is_class_weight,
            "shrinking": among(False),
            "cache_size": is_positive,
            "probability": among(False),
            "decision_function_shape": among("ovo"),
            "random_state": is_whole,
        }
    }
    per_candidate = ("C", "gamma")
    max_rows = MAX_ROWS

    def shares_matrix(self) -> bool:
        return super().shares_matrix() and not self._scales_gamma()

    def predictor(self, training: Training, response: Response) -> Predictor:
        X, y, splits = training.X, training.y, training.splits
        final = self.final
        if len(y) > MAX_ROWS or not all(np.ptp(y[train]) for train, _ in splits):
            raise Unsupported
        is_pairwise = final.decision_function_shape == "ovo" and training.n_classes > 2
        if response != "predict" and is_pairwise:
            raise Unsupported
        machine = SupportVectors(X, y, splits, training.threads, self._weights(training))
        respond = machine.predict if response == "predict" else machine.decision_values
        trained = X[splits[0][0]] if self._scales_gamma() else X[:1]
        moments = trained.mean(axis=0), trained.var(axis=0)

        def predict(masks: Bits, C: Any = final.C, gamma: Any = final.gamma) -> NDArray:
            machine.capped = 0
            costs = np.full(len(masks), C, np.float64)
            found = respond(masks, costs, _gammas(gamma, masks, *moments))
            training.mishaps.capped += machine.capped
            return found

        return predict

    def exact(self, final: BaseEstimator) -> BaseEstimator:
        return final.set_params(decision_function_shape="ovo")

    def reference(self, fitted: BaseEstimator, X: Floats) -> tuple[NDArray, Bits]:
        decisions = fitted.decision_function(X).reshape(len(X), -1)
        return fitted.predict(X), np.abs(decisions).min(axis=1) > DECISION_MARGIN

    def _weights(self, training: Training) -> list[Floats] | None:
        found = split_weights(training, self.final.class_weight)
        if found is None:
            return None
        least = _LIGHTEST * max(weights.max() for weights in found)
        for (train, _), weights in zip(training.splits, found, strict=True):
            y = training.y[train]
            if np.bincount(y, weights)[y].min() < least:
                raise Unsupported
        return found

    def _scales_gamma(self) -> bool:
        """Whether gamma may follow the variance of a split's training rows."""
        return "scale" in list(self.grid.get(f"{self.prefix}gamma", [self.final.gamma]))


def _gammas(gamma: Any, masks: Bits, means: Floats, variances: Floats) -> Floats:
    """Each mask's gamma as a number. "scale" is 1 / (features x the variance of their values)."""
    gammas = np.full(len(masks), gamma, object if isinstance(gamma, str) else None)
    if gammas.dtype != object:
        return gammas
    owners, columns = np.divmod(np.flatnonzero(masks), masks.shape[1])  # wide masks are sparse
    sizes = np.bincount(owners)
    centres = np.bincount(owners, means[columns]) / sizes
    totals = np.bincount(owners, variances[columns] + (means[columns] - centres[owners]) ** 2)
    scaled = 1 / np.where(totals > 0, totals, 1)
    return np.where(gammas == "scale", scaled, np.where(gammas == "auto", 1 / sizes, gammas))

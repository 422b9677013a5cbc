"""The estimators and settings that the linear kernels stand in for."""

from typing import Any, ClassVar

import numpy as np
from numpy.typing import NDArray
from sklearn import linear_model
from sklearn.base import BaseEstimator, is_classifier
from sklearn.discriminant_analysis import LinearDiscriminantAnalysis
from sklearn.preprocessing import StandardScaler

from swarmselect.arrays import Bits, Floats
from swarmselect.metrics import Response
from swarmselect.models.linear.discriminant import Discriminant
from swarmselect.models.linear.fold_table import FoldTable
from swarmselect.models.linear.least_squares import LeastSquares, Ridge
from swarmselect.models.linear.logistic import Logistic
from swarmselect.models.linear.responses import Scoring
from swarmselect.models.linear.squared_errors import SquaredErrors
from swarmselect.models.model import (
    Grid,
    Model,
    Predictor,
    Training,
    Unsupported,
    among,
    is_positive,
    is_whole,
)
from swarmselect.models.weights import is_class_weight, split_weights

_LARGEST = 1e100  # of a value: the products of much larger ones overflow
_NOISE_GAIN = 1e12  # a column's size over its spread, at which the spread is rounding


def _allows_convergence(max_iter: Any) -> bool:
    """Fewer iterations than the default are asked for in order to stop early."""
    return is_whole(max_iter) and max_iter >= 100


def _is_tight(tol: Any) -> bool:
    return is_positive(tol) and tol <= 1e-4


_RIDGE = {
    "alpha": is_positive,
    "solver": among("cholesky", "svd"),
    "tol": is_positive,
    "max_iter": is_whole,
    "random_state": is_whole,
}


class OnFoldTable(Model):
    """A model with a `Scoring` kernel, which also does the work of a final StandardScaler.

    So `steps` lacks that scaler, and one predictor can serve all splits.
    """

    close_call: ClassVar[float]  # the gap between the two best scores up to which either may win
    balances_weights: ClassVar[bool] = False  # "balanced" goes by the sample weights, not the rows

    def __init__(self, estimator: BaseEstimator, grid: Grid | None = None) -> None:
        super().__init__(estimator, grid)
        self.standardises = any(type(s) is StandardScaler and s.with_std for s in self.steps[-1:])
        if self.standardises:
            self.steps = self.steps[:-1]

    def kernel(self, table: FoldTable, training: Training) -> Scoring:
        raise NotImplementedError

    def predictor(self, training: Training, response: Response) -> Predictor:
        kernel = self.kernel(self._table(training), training)
        responses = {
            "predict": kernel.predict,
            "predict_proba": kernel.probabilities,
            "decision_function": kernel.decisions,
        }
        return responses[response]

    def _table(self, training: Training) -> FoldTable:
        X, y, splits = training.X, training.y, training.splits
        if max(X.max(), -X.min()) > _LARGEST:
            raise Unsupported
        for train, _ in splits:
            groups = np.count_nonzero(np.bincount(y[train])) if training.n_classes else 1
            if groups >= len(train) or (training.n_classes and groups < 2):
                raise Unsupported
        class_weight = getattr(self.final, "class_weight", None)
        weights = split_weights(training, class_weight, self.balances_weights)
        return FoldTable(X, y, splits, weights, self.standardises)

    def reference(self, fitted: BaseEstimator, X: Floats) -> tuple[NDArray, Bits]:
        if not is_classifier(fitted):
            return super().reference(fitted, X)
        scores = fitted.decision_function(X).reshape(len(X), -1)
        gaps = np.abs(scores) if scores.shape[1] == 1 else np.diff(np.sort(scores)[:, -2:])
        return fitted.predict(X), gaps[:, 0] > self.close_call


class LogisticModel(OnFoldTable):
    accepted: ClassVar = {
        linear_model.LogisticRegression: {
            "alpha": is_positive,
            "C": is_positive,
            "class_weight": is_class_weight,
            "solver": among("lbfgs", "newton-cg", "newton-cholesky"),
            "l1_ratio": among(0),
            "max_iter": _allows_convergence,
            "tol": _is_tight,
            "random_state": is_whole,
        }
    }
    close_call = 1e-2
    balances_weights = True

    def kernel(self, table: FoldTable, training: Training) -> Scoring:
        if self.final.C != "deprecated" and self.final.alpha != 1:
            raise Unsupported  # scikit-learn refuses the two together, and says why
        return Logistic(self.final, table, training.n_classes, training.threads)

    def exact(self, final: BaseEstimator) -> BaseEstimator:
        return final.set_params(solver="newton-cg", tol=1e-9, max_iter=1000)


class LeastSquaresModel(OnFoldTable):
    accepted: ClassVar = {
        linear_model.Ridge: _RIDGE,
        linear_model.RidgeClassifier: _RIDGE | {"class_weight": is_class_weight},
        linear_model.LinearRegression: {"n_jobs": is_whole},
    }
    close_call = 1e-6

    def kernel(self, table: FoldTable, training: Training) -> Ridge:
        kind = Ridge if hasattr(self.final, "alpha") else LeastSquares
        return kind(self.final, table, training.n_classes, training.threads)

    def squared_errors(self, training: Training) -> Predictor:
        if not all(len(test) for _, test in training.splits):
            raise Unsupported
        return SquaredErrors(self.kernel(self._table(training), training), training)


class DiscriminantModel(OnFoldTable):
    accepted: ClassVar = {LinearDiscriminantAnalysis: {"store_covariance": among(True)}}
    close_call = 1e-3

    def kernel(self, table: FoldTable, training: Training) -> Scoring:
        return Discriminant(self.final, table, training.n_classes, training.threads)

    def reference(self, fitted: BaseEstimator, X: Floats) -> tuple[NDArray, Bits]:
        """No row is decisive once scikit-learn has divided a column by its rounding errors."""
        predictions, decisive = super().reference(fitted, X)
        magnified = np.abs(fitted.scalings_) * np.abs(fitted.means_).max(axis=0)[:, None]
        return predictions, decisive & (magnified.max(initial=0) < _NOISE_GAIN)

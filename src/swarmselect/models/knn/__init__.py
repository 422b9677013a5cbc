"""The compiled k-NN: Euclidean, for classes and for quantities."""

from typing import ClassVar

import numpy as np
from numpy.typing import NDArray
from sklearn.base import BaseEstimator, is_classifier
from sklearn.neighbors import KNeighborsClassifier, KNeighborsRegressor

from swarmselect.arrays import Bits, Floats
from swarmselect.metrics import Response
from swarmselect.models.knn.neighbors import Neighbors
from swarmselect.models.model import (
    Check,
    Model,
    Predictor,
    Training,
    Unsupported,
    among,
    is_count,
    is_whole,
)

DISTANCE_GAP = 1e-4  # relative, between the k-th neighbour and the next, below which they tie
SHARE_GAP = 1e-6  # between two classes' shares of a weighted vote, below which they tie

_SETTINGS: dict[str, Check] = {
    "n_neighbors": is_count,
    "metric": among("euclidean", "l2"),
    "weights": among(None, "distance"),
    "p": among(2),
    "algorithm": among("brute", "kd_tree", "ball_tree"),
    "leaf_size": is_count,
    "n_jobs": is_whole,
}


class NearestNeighbors(Model):
    accepted: ClassVar = {KNeighborsClassifier: _SETTINGS, KNeighborsRegressor: _SETTINGS}

    def predictor(self, training: Training, response: Response) -> Predictor:
        k, y = self.final.n_neighbors, training.y
        if min(len(train) for train, _ in training.splits) < k:
            raise Unsupported
        labels = y if training.n_classes else np.zeros(len(y), np.int64)
        by_distance = self.final.weights == "distance"
        neighbors = Neighbors(training.X, labels, training.splits, k, training.threads, by_distance)
        if not training.n_classes:
            return lambda masks: neighbors.average(masks, y)
        return neighbors.predict if response == "predict" else neighbors.probabilities

    def reference(self, fitted: BaseEstimator, X: Floats) -> tuple[NDArray, Bits]:
        k, n_trained = fitted.n_neighbors, fitted.n_samples_fit_
        distances = fitted.kneighbors(X, min(k + 1, n_trained))[0]
        gap = distances[:, -1] - distances[:, k - 1]
        is_decisive = (gap > DISTANCE_GAP * distances[:, -1]) | (k == n_trained)
        if fitted.weights == "distance" and is_classifier(fitted):
            shares = fitted.predict_proba(X)
            is_decisive &= (shares > shares.max(axis=1, keepdims=True) - SHARE_GAP).sum(axis=1) == 1
        return fitted.predict(X), is_decisive

    def exact(self, final: BaseEstimator) -> BaseEstimator:
        # The tree subtracts coordinates; brute force expands the square and loses small distances.
        return final.set_params(algorithm="kd_tree")

"""The compiled k-NN: Euclidean, for classes and for quantities."""

from typing import ClassVar

import numpy as np
from numpy.typing import NDArray
from sklearn.base import BaseEstimator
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

_SETTINGS: dict[str, Check] = {
    "n_neighbors": is_count,
    "metric": among("euclidean", "l2"),
    "weights": among(None),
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
        neighbors = Neighbors(training.X, labels, training.splits, k, training.threads)
        if not training.n_classes:
            return lambda masks: neighbors.average(masks, y)
        if response == "predict":
            return neighbors.predict
        if training.n_classes != 2:
            raise Unsupported

        def probabilities(masks: Bits) -> Floats:
            share = neighbors.average(masks, y.astype(np.float64))
            return np.stack([1 - share, share], axis=-1)

        return probabilities

    def reference(self, fitted: BaseEstimator, X: Floats) -> tuple[NDArray, Bits]:
        k, n_trained = fitted.n_neighbors, fitted.n_samples_fit_
        distances = fitted.kneighbors(X, min(k + 1, n_trained))[0]
        gap = distances[:, -1] - distances[:, k - 1]
        return fitted.predict(X), (gap > DISTANCE_GAP * distances[:, -1]) | (k == n_trained)

    def exact(self, final: BaseEstimator) -> BaseEstimator:
        # The tree subtracts coordinates; brute force expands the square and loses small distances.
        return final.set_params(algorithm="kd_tree")

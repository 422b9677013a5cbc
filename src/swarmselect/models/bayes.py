"""Compiled Gaussian naive Bayes. Its log likelihood is a sum over the chosen columns."""

from typing import ClassVar

import numpy as np
from numpy.typing import NDArray
from scipy.special import softmax
from sklearn.base import BaseEstimator
from sklearn.naive_bayes import GaussianNB

from swarmselect.arrays import Bits, Floats
from swarmselect.jit import kernel
from swarmselect.metrics import Response
from swarmselect.models.model import Model, Predictor, Training, is_positive

LIKELIHOOD_GAP = 1e-9  # relative, between the two likeliest classes, below which they tie


class GaussianBayes(Model):
    accepted: ClassVar = {GaussianNB: {"var_smoothing": is_positive}}

    def predictor(self, training: Training, response: Response) -> Predictor:
        smoothing = float(self.final.var_smoothing)
        folds = [
            (np.ascontiguousarray(training.X[test].T), *_moments(training, train))
            for train, test in training.splits
        ]

        def respond(masks: Bits) -> NDArray:
            parts = [_log_likelihoods(masks, smoothing, *fold) for fold in folds]
            joint = np.concatenate(parts, axis=2).transpose(0, 2, 1)
            if response == "predict":
                return joint.argmax(axis=2).astype(np.int32)
            return softmax(joint, axis=2)

        return respond

    def reference(self, fitted: BaseEstimator, X: Floats) -> tuple[NDArray, Bits]:
        second, best = np.sort(fitted.predict_joint_log_proba(X), axis=1)[:, -2:].T
        return fitted.predict(X), best - second > LIKELIHOOD_GAP * np.abs(best)


def _moments(training: Training, train: NDArray) -> tuple[Floats, Floats, Floats, Floats]:
    """Each class's share, means and variances, and the variances over all classes."""
    X, y = training.X[train], training.y[train]
    weights = np.ones(len(y)) if training.weights is None else training.weights[train]
    totals = np.bincount(y, weights, training.n_classes)
    means, variances = np.ones((2, training.n_classes, X.shape[1]))
    for label in np.flatnonzero(totals):
        rows, shares = X[y == label], weights[y == label, None] / totals[label]
        means[label] = (rows * shares).sum(axis=0)
        variances[label] = ((rows - means[label]) ** 2 * shares).sum(axis=0)
    return totals / totals.sum(), means, variances, X.var(axis=0)


@kernel
def _log_likelihoods(
    masks: Bits,
    smoothing: float,
    columns: Floats,
    priors: Floats,
    means: Floats,
    variances: Floats,
    overall: Floats,
) -> Floats:
    """(mask, class, test row), but for a term that all classes share."""
    joint = np.zeros((len(masks), len(priors), columns.shape[1]))
    for m in range(len(masks)):
        chosen, floor = np.flatnonzero(masks[m]), 0.0
        for column in chosen:
            floor = max(floor, smoothing * overall[column])
        for label in range(len(priors)):
            constant, total = np.log(priors[label]), joint[m, label]
            for column in chosen:
                variance = variances[label, column] + floor
                constant -= 0.5 * np.log(variance)
                mean, factor = means[label, column], 0.5 / variance
                for row in range(len(total)):
                    total[row] -= (columns[column, row] - mean) ** 2 * factor
            for row in range(len(total)):
                total[row] += constant
    return joint

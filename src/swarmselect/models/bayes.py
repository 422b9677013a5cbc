"""Compiled Gaussian naive Bayes. Its log likelihood is a sum over the chosen columns."""

from typing import ClassVar, NamedTuple

import numpy as np
from numpy.typing import NDArray
from sklearn.base import BaseEstimator
from sklearn.naive_bayes import GaussianNB

from swarmselect.arrays import Bits, Floats, Ints
from swarmselect.jit import kernel_across, routine
from swarmselect.models import elementary, simd
from swarmselect.models.linear import algebra, responses
from swarmselect.models.linear.algebra import aligned, padded, whole_vectors
from swarmselect.models.linear.fold_table import PIECE, FoldTable, Subsets, TestRows
from swarmselect.models.linear.recognition import OnFoldTable
from swarmselect.models.linear.responses import Answers, Classes, Scoring, report
from swarmselect.models.model import Training, is_positive
from swarmselect.models.simd import LANES, fma, item, load, splat, store

LIKELIHOOD_GAP = 1e-9  # relative, between the two likeliest classes, below which they tie


class GaussianBayes(OnFoldTable):
    accepted: ClassVar = {GaussianNB: {"var_smoothing": is_positive}}

    def kernel(self, table: FoldTable, training: Training) -> Scoring:
        return _Likelihoods(self.final.var_smoothing, table, training.n_classes, training.threads)

    def reference(self, fitted: BaseEstimator, X: Floats) -> tuple[NDArray, Bits]:
        second, best = np.sort(fitted.predict_joint_log_proba(X), axis=1)[:, -2:].T
        return fitted.predict(X), best - second > LIKELIHOOD_GAP * np.abs(best)


class Gaussians(NamedTuple):
    """What each fold learns, for the classes that it trains on."""

    log_priors: Floats  # (fold, class)
    means: Floats  # (fold, class, column)
    variances: Floats  # (fold, class, column)
    smoothings: Floats  # (fold, column): the largest in a subset is added to all its variances


class _Likelihoods(Scoring):
    def __init__(self, smoothing: float, table: FoldTable, n_classes: int, threads: int) -> None:
        super().__init__(table, n_classes, threads)
        priors = np.zeros((table.n_folds, n_classes))
        means, variances = np.zeros((2, table.n_folds, n_classes, table.width))
        overall = np.empty((table.n_folds, table.width))
        for fold, count in enumerate(self.classes.counts):
            weights = self.members(fold) * table.weights[fold]
            priors[fold, :count] = weights.sum(axis=1) / weights.sum()
            means[fold, :count], variances[fold, :count] = table.moments(fold, weights)
            overall[fold] = table.moments(fold, np.ones_like(weights[:1]))[1][0]
        self._gaussians = Gaussians(elementary.log(priors), means, variances, overall * smoothing)

    def _answer(self, subsets: Subsets, answers: Answers) -> None:
        terms = aligned(2, padded(subsets.largest()))
        scores = aligned(self.n_classes, PIECE)
        _respond(self.table.testing, self.classes, self._gaussians, subsets, terms, scores, answers)


@kernel_across(simd, elementary, algebra, responses)
def _respond(
    testing: TestRows,
    classes: Classes,
    gaussians: Gaussians,
    subsets: Subsets,
    terms: Floats,
    scores: Floats,
    answers: Answers,
) -> None:
    """The scores are the log likelihoods, but for a term that all classes share."""
    means, factors = terms[0], terms[1]
    for piece in testing.pieces:
        fold, place, start, stop = piece[0], piece[1], piece[2], piece[3]
        codes = classes.codes[fold, : classes.counts[fold]]
        for mask in range(len(subsets.starts) - 1):
            columns = subsets.columns[subsets.starts[mask] : subsets.starts[mask + 1]]
            for k in range(len(codes)):
                constant = _gather(gaussians, fold, k, columns, means, factors)
                for first in range(0, stop - start, LANES):
                    sums = splat(constant)
                    for j in range(len(columns)):
                        at = item(columns, j) * testing.values.shape[1] + place + first
                        gap = load(testing.values, at) - item(means, j)
                        sums = fma(gap * item(factors, j), gap, sums)
                    store(scores, k * scores.shape[1] + first, sums)
            report(scores, codes, answers, mask, start, stop)


@routine
def _gather(
    gaussians: Gaussians, fold: int, k: int, columns: Ints, means: Floats, factors: Floats
) -> float:
    """A class's means and the factors of its squares, and its score for a row at those means."""
    smoothing = 0.0
    for column in columns:
        smoothing = max(smoothing, item(gaussians.smoothings[fold], column))
    if smoothing == 0:  # all columns are constant, so only the priors count
        smoothing = 1.0
    for j in range(len(columns)):
        means[j] = item(gaussians.means[fold, k], columns[j])
        factors[j] = item(gaussians.variances[fold, k], columns[j]) + smoothing
    for j in range(len(columns), whole_vectors(len(columns))):
        factors[j] = 1
    logs = splat(0.0)
    for first in range(0, len(columns), LANES):
        logs += elementary.log64(load(factors, first))
        store(factors, first, -0.5 / load(factors, first))
    return gaussians.log_priors[fold, k] - simd.total(logs) / 2

"""What a ranking learns from: a dense sample of a problem's training rows and columns."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np
import pandas as pd
from scipy import sparse

from swarmselect.arrays import Floats, Ints
from swarmselect.core.problem import Problem
from swarmselect.core.rows import Rows
from swarmselect.core.splits import sample
from swarmselect.jit import kernel
from swarmselect.metrics import Metric

MAX_ROWS = 16_000
MAX_COLUMNS = 2_000  # those that say most on their own
_MAX_CELLS = 8_000_000
_PERIODS = 10  # into which a series in time is cut


@dataclass(frozen=True)
class Evidence:
    """Features are numbered from 0 here. `features` gives their numbers in the problem."""

    matrix: Floats  # each column's lowest value is 0, and its unit is the problem's
    starts: Ints  # the first column of each feature, and then the number of columns
    features: Ints
    left_out: Ints  # the problem's other features, those that say most first
    keep: Ints
    classes: Ints | None
    targets: Floats  # a column for each class or quantity, standardised
    weights: Floats  # of the rows, as the metric weighs them; they add up to 1
    families: list[Ints]  # rows that share a number in any of these are not independent

    @classmethod
    def of(cls, problem: Problem, seed: int, most_columns: int = MAX_COLUMNS) -> Evidence:
        """From all rows of a problem or, if it is a test, from its training rows."""
        rows, prepared = problem.rows, problem.preparation.training
        if problem.is_test:
            rows = rows.take(problem.splits[0][0])
        weights = _weights(rows, problem.metric)
        used = np.flatnonzero(weights)
        if len(used) > (most := min(MAX_ROWS, _MAX_CELLS // min(len(prepared.owner), MAX_COLUMNS))):
            used = used[sample(rows.take(used), most, seed)]
        used = np.random.default_rng(seed).permutation(used)
        strata = pd.factorize(rows.strata[used], sort=True)[0]
        totals = np.bincount(rows.strata, weights)[rows.strata[used]]
        weights = weights[used] * totals / np.bincount(strata, weights[used])[strata]
        weights /= weights.sum()  # a class weighs in the sample what it weighs in all rows

        classes = strata if rows.task == "classification" else None
        targets = standardised(_columns_of(rows.y[used], classes), weights)
        keep, widths = np.array(problem.setup.keep, np.int64), np.bincount(prepared.owner)
        order = np.arange(len(widths))
        if widths.sum() > most_columns:
            shares = [_explained(part, targets, weights) for part in _parts(prepared.matrix, used)]
            merit = np.maximum.reduceat(np.concatenate(shares), widths.cumsum() - widths)
            merit[keep] = np.inf
            order = best_first(merit)
        count = max(np.searchsorted(widths[order].cumsum(), most_columns, "right"), len(keep) + 1)
        features = np.sort(order[:count])
        matrix = prepared.matrix[np.ix_(used, np.flatnonzero(np.isin(prepared.owner, features)))]
        if sparse.issparse(matrix):
            matrix = sparse.csr_array(matrix).toarray()
        matrix = np.ascontiguousarray(matrix, float)
        return cls(
            matrix - matrix.min(axis=0),
            np.cumsum([0, *widths[features]]),
            features,
            order[count:],
            np.searchsorted(features, keep),
            classes,
            targets,
            weights,
            [family[used] for family in _families(rows)],
        )

    @property
    def n_features(self) -> int:
        return len(self.features)

    @cached_property
    def owner(self) -> Ints:
        """The feature of each column."""
        return np.arange(self.n_features).repeat(np.diff(self.starts))

    @cached_property
    def weighted(self) -> tuple[Floats, Floats]:
        """The columns and targets at unit length, such that dot products are correlations."""
        roots = np.sqrt(self.weights)[:, None]
        return standardised(self.matrix, self.weights) * roots, self.targets * roots

    @property
    def class_shares(self) -> Floats:
        """Of the weights."""
        assert self.classes is not None
        return np.bincount(self.classes, self.weights).astype(float)

    def columns(self, feature: int) -> slice:
        return slice(*self.starts[feature : feature + 2])

    def total(self, by_column: Floats) -> Floats:
        """The sum over each feature's columns."""
        return np.bincount(self.owner, by_column).astype(float)

    def highest(self, by_column: Floats) -> Floats:
        """The highest value among each feature's columns."""
        return np.maximum.reduceat(by_column, self.starts[:-1])

    def in_problem(self, ranking: Ints) -> Ints:
        """All of the problem's features: those to keep, the ranked ones, and then the others."""
        own = pd.unique(np.concatenate([self.keep, ranking, np.arange(self.n_features)]))
        return np.concatenate([self.features[own], self.left_out])


def best_first(merits: Floats | Ints) -> Ints:
    """Positions by falling merit. Rounding keeps round-off from breaking ties."""
    return np.argsort(-merits.round(10), kind="stable")


def standardised(columns: Floats, weights: Floats) -> Floats:
    """With mean 0 and variance 1. A constant column becomes 0."""
    centred = columns - columns[0]
    centred -= product(weights[None], centred)
    spread = np.sqrt(product(weights[None], centred * centred))
    return centred / np.where(spread > 0, spread, np.inf)


def _parts(matrix: Any, rows: Ints) -> Iterator[Any]:
    """These rows, a few columns at a time, so that a large table is never copied whole."""
    width = matrix.shape[1] if sparse.issparse(matrix) else MAX_COLUMNS
    return (matrix[rows, start : start + width] for start in range(0, matrix.shape[1], width))


def _explained(matrix: Any, targets: Floats, weights: Floats) -> Floats:
    """Each column's squared correlation with the standardised targets, averaged over those."""
    if sparse.issparse(matrix):
        squares = matrix.multiply(matrix)
    else:
        matrix = matrix - matrix[0]  # or a large offset would cancel the variance's digits
        squares = matrix * matrix
    sums = product(np.vstack([weights, targets.T * weights]), matrix)
    variances = product(weights[None], squares)[0] - sums[0] ** 2
    return (sums[1:] ** 2).mean(axis=0) / np.where(variances > 0, variances, np.inf)


def product(left: Floats, right: Any) -> Floats:
    """`left @ right`, added up in one order on any CPU, which BLAS does not promise."""
    if sparse.issparse(right):
        return left @ right
    return _product(np.ascontiguousarray(left, float), np.ascontiguousarray(right, float))


@kernel
def _product(left: Floats, right: Floats) -> Floats:
    result = np.zeros((len(left), right.shape[1]))
    for inner in range(len(right)):
        terms = right[inner]
        for row in range(len(left)):
            factor, sums = left[row, inner], result[row]
            for column in range(len(terms)):
                sums[column] += factor * terms[column]
    return result


def _weights(rows: Rows, metric: Metric) -> Floats:
    weights = np.ones(len(rows)) if rows.weights is None else rows.weights
    minds_rare_classes = (
        metric.weighs_classes_equally
        or metric.is_binary
        or metric.name.endswith(("_macro", "_ovr", "_ovo", "_corrcoef"))
    )
    if rows.task == "classification" and minds_rare_classes:
        totals = np.bincount(rows.strata, weights)
        return weights / np.where(totals > 0, totals, 1)[rows.strata]
    return weights


def _columns_of(y: Any, classes: Ints | None) -> Floats:
    if classes is not None:
        return (classes[:, None] == np.arange(classes.max() + 1)).astype(float)
    table = pd.DataFrame(y.toarray() if sparse.issparse(y) else y).infer_objects()
    return np.nan_to_num(pd.get_dummies(table).to_numpy(float))


def _families(rows: Rows) -> list[Ints]:
    families = [] if rows.groups is None else [rows.groups]
    if rows.time is not None:
        edges = np.quantile(rows.time, np.arange(1, _PERIODS) / _PERIODS)
        families.append(np.searchsorted(edges, rows.time))
    return families

"""Scores of each feature on its own, which need no model."""

from typing import Any

import numpy as np
from scipy import sparse
from scipy.special import xlogy

from swarmselect.arrays import Floats, Ints
from swarmselect.core.preparation import Prepared

BINS = 10
_BLOCK_CELLS = 2_000_000  # worked on at a time, which bounds the memory


def mutual_information(prepared: Prepared, y: Ints) -> Floats:
    """Plug-in I(feature; class) in nats. A column of over ten values gets ten equal-width bins."""
    return _by_feature(_information(prepared.matrix, y), prepared)


def relevance(prepared: Prepared, y: Ints) -> Floats:
    """The filter scores that a search space offers: a row per filter, a column per feature."""
    matrix, width = prepared.matrix, _BLOCK_CELLS // len(y) + 2
    columns: Any = sparse.csc_array(matrix) if sparse.issparse(matrix) else matrix
    parts = []
    for start in range(0, matrix.shape[1], width):
        block = columns[:, start : start + width]
        block = block.toarray() if sparse.issparse(block) else block
        parts.append([_explained_variance(block, y), _information(block, y)])
    return np.array([_by_feature(scores, prepared) for scores in np.hstack(parts)])


def _information(X: Floats, y: Ints) -> Floats:
    n_rows, n_columns = X.shape
    n_classes = int(y.max()) + 1
    cells = (np.arange(n_columns) * BINS + _bins(X)) * n_classes + y[:, None]
    counts = np.bincount(cells.ravel(), minlength=n_columns * BINS * n_classes)
    joint = counts.reshape(n_columns, BINS, n_classes) / n_rows
    by_bin, by_class = joint.sum(axis=2), joint.sum(axis=1)
    return _entropy(by_bin) + _entropy(by_class) - _entropy(joint.reshape(n_columns, -1))


def _by_feature(scores: Floats, prepared: Prepared) -> Floats:
    """A feature scores as its best column does. Rounding keeps round-off from breaking ties."""
    starts = np.searchsorted(prepared.owner, np.arange(prepared.n_features))
    return np.maximum.reduceat(scores, starts).round(10)


def _explained_variance(X: Floats, y: Ints) -> Floats:
    """The share of each column's variance that lies between classes; it ranks like ANOVA's F."""
    centred = X - X.mean(axis=0)
    between = sum(centred[y == c].sum(axis=0) ** 2 / (y == c).sum() for c in np.unique(y))
    return between / np.where(np.ptp(X, axis=0) > 0, (centred**2).sum(axis=0), np.inf)


def _bins(X: Floats) -> Ints:
    ordered = np.sort(X, axis=0)
    span = ordered[-1] - ordered[0]
    position = (X - ordered[0]) / np.where(span > 0, span, 1) * BINS
    bins = np.minimum((position + 1e-9).astype(np.int64), BINS - 1)  # an edge opens its bin
    for column in np.flatnonzero((ordered[1:] != ordered[:-1]).sum(axis=0) < BINS):
        bins[:, column] = np.unique(X[:, column], return_inverse=True)[1]
    return bins


def _entropy(shares: Floats) -> Floats:
    return -xlogy(shares, shares).sum(axis=1)

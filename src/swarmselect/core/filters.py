"""Scores of each feature on its own, which need no model."""

import numpy as np
from scipy import sparse
from scipy.special import xlogy

from swarmselect.arrays import Floats, Ints
from swarmselect.core.preparation import Prepared

BINS = 10
_BLOCK_CELLS = 500_000  # of a sparse matrix, made dense at a time


def mutual_information(prepared: Prepared, y: Ints) -> Floats:
    """Plug-in I(feature; class) in nats. A column of over ten values gets ten equal-width bins."""
    X = prepared.matrix
    n_rows, n_columns = X.shape
    n_classes = int(y.max()) + 1
    cells = (np.arange(n_columns) * BINS + _bins(X)) * n_classes + y[:, None]
    counts = np.bincount(cells.ravel(), minlength=n_columns * BINS * n_classes)
    joint = counts.reshape(n_columns, BINS, n_classes) / n_rows
    by_bin, by_class = joint.sum(axis=2), joint.sum(axis=1)
    by_cell = joint.reshape(n_columns, -1)
    return _by_feature(_entropy(by_bin) + _entropy(by_class) - _entropy(by_cell), prepared)


def relevance(prepared: Prepared, y: Ints) -> Floats:
    """The filter scores that a search space offers: a row per filter, a column per feature."""
    if sparse.issparse(prepared.matrix):
        columns, width = sparse.csc_array(prepared.matrix), _BLOCK_CELLS // len(y) + 1
        blocks = (columns[:, at : at + width].toarray() for at in range(0, columns.shape[1], width))
        return np.hstack(
            [relevance(Prepared(b, np.arange(b.shape[1]), b.shape[1]), y) for b in blocks]
        )
    explained = _by_feature(_explained_variance(prepared.matrix, y), prepared)
    return np.array([explained, mutual_information(prepared, y)])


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

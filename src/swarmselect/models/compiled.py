"""A compiled model's responses on all splits, after the steps that stand before it."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Literal, Protocol, runtime_checkable

import numpy as np
from numpy.typing import NDArray
from scipy import sparse
from sklearn.base import BaseEstimator, clone

from swarmselect.arrays import Bits, Split
from swarmselect.metrics import Response
from swarmselect.models.model import Model, Predictor, Training, Unsupported, unpacked

_DENSE_CELLS = 5_000_000  # the most that a batch takes out of a sparse matrix

Answer = Response | Literal["squared_errors"]  # what a kernel is asked for


@runtime_checkable
class SumsSquares(Protocol):
    """A regression that knows each split's squared error sooner than it knows its predictions."""

    def squared_errors(self, training: Training) -> Predictor:
        """It gives for each mask and split the weighted sum of the test rows' squared errors."""


class Compiled:
    """A Predictor. `training.X` may be sparse, or have gaps that the model's steps fill.

    The splits' matrices are kept if they fit into `room` cells. Otherwise each batch of masks
    makes them anew, one at a time and from only the columns that it selects.
    """

    def __init__(self, model: Model, training: Training, response: Answer, room: int) -> None:
        self.model, self.training, self.response = model, training, response
        X, splits = training.X, training.splits
        if response in ("predict_proba", "decision_function") and any(
            len(np.unique(training.y[train])) < training.n_classes for train, _ in splits
        ):
            raise Unsupported  # scikit-learn gives no column for a class that it has not seen
        self.groups = [splits] if model.shares_matrix() else [[split] for split in splits]
        self.cells = len(self.groups) * X.shape[0] * X.shape[1]
        fits = self.cells <= room and not sparse.issparse(X)
        self.kept = [self._predictor(X, group) for group in self.groups] if fits else []

    def __call__(self, masks: Bits, **settings: NDArray) -> NDArray:
        if len(self.kept) == 1:
            return self.kept[0](masks, **settings)
        if self.kept:
            return np.hstack([predict(masks, **settings) for predict in self.kept])
        used = np.asarray(masks.any(axis=0))
        X, masks = self._columns(used), masks.compress(used, axis=1)
        return np.hstack([self._predictor(X, group)(masks, **settings) for group in self.groups])

    def _columns(self, used: Bits) -> NDArray:
        X = self.training.X
        if not sparse.issparse(X):
            return X.compress(used, axis=1)
        has_steps = bool(unpacked(self.model.estimator)[0])
        if has_steps or X.shape[0] * used.sum() > _DENSE_CELLS:
            raise Unsupported  # scalers treat a sparse matrix otherwise
        return sparse.csr_array(X)[:, np.flatnonzero(used)].toarray().astype(np.float64)

    def _predictor(self, X: NDArray, splits: Sequence[Split]) -> Predictor:
        """For a group of splits that share a matrix."""
        X = _transformed(self.model.steps, X, splits[0][0])
        training = replace(self.training, X=X, splits=splits)
        if self.response != "squared_errors":
            return self.model.predictor(training, self.response)
        assert isinstance(self.model, SumsSquares)
        return self.model.squared_errors(training)


def _transformed(steps: list[BaseEstimator], X: NDArray, train: NDArray) -> NDArray:
    """All rows after the steps, which learn from the training rows."""
    shape = X.shape
    try:
        for step in steps:
            X = clone(step).set_output(transform="default").fit(X[train]).transform(X.copy())
    except ValueError:  # perhaps because of a column that a mask does not select
        raise Unsupported from None
    if X.shape != shape or not np.isfinite(X).all():
        raise Unsupported
    return X

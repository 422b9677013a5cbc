"""Cross-validating a recipe with the compiled k-NN or SVM."""

from collections.abc import Callable, Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray
from sklearn.base import clone
from sklearn.neighbors import KNeighborsRegressor
from sklearn.svm import SVC

from swarmselect.arrays import Bits, Floats, Split
from swarmselect.metrics import batches as measures
from swarmselect.models.knn.neighbors import Neighbors
from swarmselect.models.recipes import Recipe
from swarmselect.models.svm.machine import MAX_ROWS, SupportVectors

_BATCH_CELLS = 1 << 20  # predictions held at a time
_SMALLEST_BATCH = 16


class Unsupported(Exception):
    """The compiled scorers would not agree with scikit-learn on this input."""


class Compiled:
    """Called with masks, and for an SVM optionally an array of each mask's `C` or `gamma`.

    The folds' matrices are kept if they fit into `room` cells. Otherwise each batch of masks
    makes them anew, one at a time and from only the columns that it selects.
    """

    def __init__(
        self,
        recipe: Recipe,
        X: NDArray,
        y: NDArray,
        splits: Sequence[Split],
        scoring: Any,
        threads: int,
        gammas: Sequence[Any],
        room: int,
    ) -> None:
        self.recipe, self.X, self.threads = recipe, X, threads
        self.is_svm = isinstance(recipe.model, SVC)
        self.capped = 0
        self.codes, self.averaged, self.measure = _task(recipe.model, y, splits, scoring)
        if self.is_svm:
            if len(y) > MAX_ROWS or not all(np.ptp(self.codes[train]) for train, _ in splits):
                raise Unsupported
        elif min(len(train) for train, _ in splits) < recipe.model.n_neighbors:
            raise Unsupported
        self.batch = max(_BATCH_CELLS // sum(len(test) for _, test in splits), _SMALLEST_BATCH)

        self.scales_gamma = self.is_svm and "scale" in (gammas or [recipe.model.gamma])
        apart = recipe.steps or self.scales_gamma
        self.groups = [[split] for split in splits] if apart else [splits]
        self.cells = len(self.groups) * X.size
        self.kept = [self._model(X, group) for group in self.groups] if self.cells <= room else []

    def __call__(self, masks: Bits, **settings: NDArray) -> Floats:
        scores = np.empty(len(masks))
        for start in range(0, len(masks), self.batch):
            part = slice(start, start + self.batch)
            chosen = {name: values[part] for name, values in settings.items()}
            found = self._predict(masks[part], chosen)
            try:
                scores[part] = self.measure(found[0] if len(found) == 1 else np.hstack(found))
            except ValueError:  # the metric refuses some predictions: the fallback tells whose
                raise Unsupported from None
        return scores

    def _predict(self, masks: Bits, settings: dict[str, NDArray]) -> list[NDArray]:
        if self.kept:
            return [predict(masks, **settings) for predict in self.kept]
        used = masks.any(axis=0)
        X, masks = self.X.compress(used, axis=1), masks.compress(used, axis=1)
        return [self._model(X, group)(masks, **settings) for group in self.groups]

    def _model(self, X: NDArray, splits: Sequence[Split]) -> Callable[..., NDArray]:
        """What predicts the test rows of a group of splits that share a matrix."""
        X = _transformed(self.recipe.steps, X, splits[0][0])
        if self.is_svm:
            return self._machine(X, splits)
        neighbors = Neighbors(X, self.codes, splits, self.recipe.model.n_neighbors, self.threads)
        if self.averaged is None:
            return neighbors.predict
        return lambda masks: neighbors.average(masks, self.averaged)

    def _machine(self, X: NDArray, splits: Sequence[Split]) -> Callable[..., NDArray]:
        machine, model = SupportVectors(X, self.codes, splits, self.threads), self.recipe.model
        training = X[splits[0][0]].astype(np.float64) if self.scales_gamma else X[:1]
        moments = training.mean(axis=0), training.var(axis=0)

        def predict(masks: Bits, C: Any = model.C, gamma: Any = model.gamma) -> NDArray:
            before = machine.capped
            costs = np.full(len(masks), C, np.float64)
            found = machine.predict(masks, costs, _gammas(gamma, masks, *moments))
            self.capped += machine.capped - before
            return found

        return predict


def _task(model: Any, y: NDArray, splits: Sequence[Split], scoring: Any) -> tuple[Any, Any, Any]:
    """The class codes, what neighbours average where they do not vote, and the measure."""
    averaged = None
    if y.dtype.kind == "f" and not np.isfinite(y).all():
        raise Unsupported
    if isinstance(model, KNeighborsRegressor):
        if y.dtype.kind not in "iuf":
            raise Unsupported
        codes, averaged = np.zeros(len(y), np.int64), y.astype(np.float64)
        measure = measures.of_values(scoring, averaged, splits)
    else:
        is_text = y.dtype.kind in "UO" and all(isinstance(label, str) for label in set(y.tolist()))
        if not (is_text or y.dtype.kind in "iub" or (y.dtype.kind == "f" and not (y % 1).any())):
            raise Unsupported
        classes, codes = np.unique(y, return_inverse=True)
        if scoring == "roc_auc" and not isinstance(model, SVC):
            averaged, measure = codes.astype(np.float64), measures.area_under_curve(codes, splits)
        else:
            measure = measures.of_classes(scoring, codes, classes, splits)
    if measure is None:
        raise Unsupported
    return codes, averaged, measure


def _transformed(steps: list[Any], X: NDArray, train: NDArray) -> NDArray:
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

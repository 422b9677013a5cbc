"""What all linear models share: from masks to coefficients by one of three routes, to scores."""

from abc import abstractmethod
from typing import Any, ClassVar, NamedTuple

import numpy as np
from sklearn.base import clone

from swarmselect.arrays import Bits, Floats, Ints
from swarmselect.jit import kernel_across
from swarmselect.models import simd
from swarmselect.models.linear import algebra, responses
from swarmselect.models.linear.algebra import aligned, combine, whole_vectors, zero
from swarmselect.models.linear.fold_table import PIECE, FoldTable, Subsets, TestRows
from swarmselect.models.linear.responses import Answers, Classes, Scoring, report
from swarmselect.models.linear.row_space import RowSpace
from swarmselect.models.simd import LANES, load, store

_NARROW = 48  # columns, up to which a subset is fitted as it is, however few the rows


class Fits(NamedTuple):
    """A fit for each mask and fold, on the fold's centred and scaled columns.

    It has an output for each class of the fold. A quantity has one, and so have two classes: the
    second's score, beside a zero for the first.
    """

    coefficients: Floats  # (fold, output, selected column), mask after mask
    intercepts: Floats  # (mask, fold, output)
    solved: Bits  # (mask, fold)


class LinearModel(Scoring):
    """The twin of a scikit-learn `estimator`, whose class weights are in the table's weights."""

    most_rows_spanned: ClassVar[int]  # beyond which `RowSpace` costs more than it saves

    def __init__(self, estimator: Any, table: FoldTable, n_classes: int, threads: int = 1) -> None:
        super().__init__(table, n_classes, threads)
        self.estimator = estimator
        self.outputs = np.where(self.classes.counts == 2, 1, self.classes.counts)  # of each fold
        self.n_outputs = int(self.outputs.max())
        rows = int(table.training.sizes.max())
        self._wide = max(rows, _NARROW) if rows <= self.most_rows_spanned else table.width
        self._prepare()

    @abstractmethod
    def _prepare(self) -> None:
        """Gather what all masks share."""

    @abstractmethod
    def _solve(self, subsets: Subsets, chosen: Ints, fits: Fits) -> None:
        """Fit the chosen subsets on each fold, and mark the fits that can be trusted."""

    def _on_row_space(self, table: FoldTable) -> LinearModel:
        """The model whose fits to rotated columns are this one's, rotated."""
        return type(self)(self.estimator, table, self.n_classes)

    def _tolerates(self, noise: float) -> bool:
        """Whether errors of this size in the products of rows leave the fit as it is."""
        return True

    def _answer(self, subsets: Subsets, answers: Answers) -> None:
        scores = aligned(self.n_classes or 1, PIECE)
        _respond(self.table.testing, self.classes, subsets, self.fit(subsets), scores, answers)

    def fit(self, subsets: Subsets) -> Fits:
        fits, is_wide = self._blank(subsets), subsets.sizes() > self._wide
        for mask in np.flatnonzero(is_wide).tolist():
            is_wide[mask] = self._solve_in_row_space(subsets, mask, fits)
        if not is_wide.all():
            self._solve(subsets, np.flatnonzero(~is_wide), fits)
        if not fits.solved.all():
            for mask, fold in np.argwhere(~fits.solved):
                self._hand_over(subsets, mask, fold, fits)
        return fits

    def _blank(self, subsets: Subsets) -> Fits:
        shape = len(subsets.starts) - 1, self.table.n_folds
        coefficients = np.zeros((shape[1], self.n_outputs, len(subsets.columns)))
        return Fits(coefficients, np.zeros((*shape, self.n_outputs)), np.zeros(shape, bool))

    def _solve_in_row_space(self, subsets: Subsets, mask: int, fits: Fits) -> bool:
        """Fit a subset that has more columns than rows, unless rounding would spoil that."""
        part = slice(*subsets.starts[mask : mask + 2])
        columns = subsets.columns[part]
        if not self._tolerates(RowSpace.noise(self.table, columns)):
            return False
        for first in range(0, self.table.n_folds, LANES):
            folds = range(first, min(first + LANES, self.table.n_folds))
            space = RowSpace(self.table, folds, columns)
            model = self._on_row_space(space.table)
            everything = Subsets.of(np.ones((1, space.table.width), bool), space.table.width)
            found = model._blank(everything)
            model._solve(everything, np.zeros(1, np.int64), found)
            fits.solved[mask, folds] = found.solved[0]
            fits.intercepts[mask, folds, : model.n_outputs] = found.intercepts[0]
            fits.coefficients[folds, : model.n_outputs, part] = space.restore(found.coefficients)
        return True

    def _hand_over(self, subsets: Subsets, mask: int, fold: int, fits: Fits) -> None:
        """Let scikit-learn make a fit that is too large or too delicate for the kernels."""
        part, targets = slice(*subsets.starts[mask : mask + 2]), self.table.targets[fold]
        X = self.table.block(fold, subsets.columns[part])[:, : len(targets)].T
        model, weights = clone(self.estimator), self.table.weights[fold]
        if hasattr(model, "class_weight"):
            model.class_weight = None
        model.fit(X, targets, **({} if (weights == 1).all() else {"sample_weight": weights}))
        fits.coefficients[fold, : self.outputs[fold], part] = model.coef_
        fits.intercepts[mask, fold, : self.outputs[fold]] = model.intercept_


@kernel_across(simd, algebra, responses)
def _respond(
    testing: TestRows,
    classes: Classes,
    subsets: Subsets,
    fits: Fits,
    scores: Floats,
    answers: Answers,
) -> None:
    for piece in testing.pieces:
        fold, place, start, stop = piece[0], piece[1], piece[2], piece[3]
        codes = classes.codes[fold, : classes.counts[fold]]
        width, outputs = whole_vectors(stop - start), scores[int(len(codes) == 2) : len(codes)]
        for mask in range(len(fits.solved)):
            first, last = subsets.starts[mask], subsets.starts[mask + 1]
            factors, columns = fits.coefficients[fold, :, first:last], subsets.columns[first:last]
            combine(factors, testing.values, columns, place, width, outputs, len(outputs))
            for row in range(0, width, LANES):
                if len(codes) == 2:
                    store(scores, row, zero(scores))
                for k in range(len(outputs)):
                    at = k * scores.shape[1] + row
                    store(outputs, at, load(outputs, at) + fits.intercepts[mask, fold, k])
            report(scores, codes, answers, mask, start, stop)

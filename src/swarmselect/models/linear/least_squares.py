"""Ridge regression, the ridge classifier and ordinary least squares."""

import numpy as np

from swarmselect.arrays import Floats, Ints
from swarmselect.models.linear.fitting import Fits, LinearModel
from swarmselect.models.linear.fold_table import Subsets
from swarmselect.models.linear.normal_equations import MOST_COLUMNS, Equations, NormalEquations


class Ridge(LinearModel):
    """Classes are fitted as targets of -1 and 1: one for each class, or just one for two."""

    most_rows_spanned = MOST_COLUMNS

    def _prepare(self) -> None:
        table = self.table
        self.intercepts = np.zeros((table.n_folds, self.n_outputs))
        sides = np.zeros((table.n_folds, self.n_outputs, table.width))
        for fold, (weights, count) in enumerate(zip(table.weights, self.outputs, strict=True)):
            targets = table.targets[fold][None]
            if self.n_classes:
                targets = np.where(self.members(fold)[-count:], 1.0, -1.0)
            means = (targets * weights).sum(axis=1) / weights.sum()
            self.intercepts[fold, :count] = means
            sides[fold, :count] = table.sums(fold, (targets - means[:, None]) * weights)
        self._system = NormalEquations(table, self._equations(sides))

    def _equations(self, sides: Floats) -> Equations:
        return Equations(sides, np.zeros(len(sides)), ridge=float(self.estimator.alpha))

    def _solve(self, subsets: Subsets, chosen: Ints, fits: Fits) -> None:
        self._system.solve(subsets, chosen, fits)
        fits.intercepts[chosen] = self.intercepts


class LeastSquares(Ridge):
    """The shortest solution, without the singular values below `tol` times the largest."""

    def _equations(self, sides: Floats) -> Equations:
        return Equations(sides, np.zeros(len(sides)), share=float(self.estimator.tol) ** 2)

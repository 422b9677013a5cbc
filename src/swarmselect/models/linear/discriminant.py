"""Linear discriminant analysis, as scikit-learn's `svd` solver does it."""

import numpy as np

from swarmselect.arrays import Bits, Floats, Ints
from swarmselect.jit import kernel
from swarmselect.models.elementary import log
from swarmselect.models.linear.fitting import Fits, LinearModel
from swarmselect.models.linear.fold_table import FoldTable, Subsets
from swarmselect.models.linear.grams import Groups
from swarmselect.models.linear.normal_equations import (
    MOST_COLUMNS,
    Equations,
    NormalEquations,
)

# scikit-learn drops the directions in which the classes differ `tol` times less than in the best
# one. That matters only if a class lies further than this from the centre, in standard deviations.
_FAR_APART = 1e3


class Discriminant(LinearModel):
    """The table has no weights. Its columns are rescaled to unit variance within the classes."""

    most_rows_spanned = MOST_COLUMNS

    def _prepare(self) -> None:
        table, shape = self.table, (self.table.n_folds, self.n_outputs)
        sides, self._midpoints = np.zeros((2, *shape, table.width))
        self._log_priors = np.zeros(shape)
        groups = Groups(
            np.zeros((table.n_folds, table.stride), np.int64),
            np.zeros((table.n_folds, table.width, self.n_classes)),
        )
        for fold, count in enumerate(self.outputs):
            members = self.members(fold)
            priors, size = members.mean(axis=1), members.shape[1]
            means = self._class_means(fold, members)
            groups.of_row[fold, :size] = members.argmax(axis=0)
            groups.means[fold, :, : len(means)] = means.T
            base = means[0] if count == 1 else 0  # from which the outputs are measured
            sides[fold, :count] = means[-count:] - base
            self._midpoints[fold, :count] = (means[-count:] + base) / 2
            self._log_priors[fold, :count] = log(priors[1] / priors[0] if count == 1 else priors)
        sizes = table.training.sizes  # a Gram matrix is the covariance times these
        floors = sizes.astype(np.float64) * float(self.estimator.tol) ** 2
        equations = Equations(sides * sizes[:, None, None], floors)
        self._system = NormalEquations(table, equations, groups)

    def _class_means(self, fold: int, members: Bits) -> Floats:
        """Rescale the fold's columns. One that varies within no class is ignored."""
        variances = self.table.moments(fold, members)[1]
        within = np.sqrt(sum(variances * members.mean(axis=1, keepdims=True)))  # class by class
        self.table.training.units[fold] /= np.where(within > 0, within, np.inf)
        return self.table.moments(fold, members)[0]

    def _on_row_space(self, table: FoldTable) -> LinearModel:
        return _Rescaled(self.estimator, table, self.n_classes)

    def _solve(self, subsets: Subsets, chosen: Ints, fits: Fits) -> None:
        self._system.solve(subsets, chosen, fits)
        _add_intercepts(self._midpoints, self._log_priors, subsets, chosen, fits)


class _Rescaled(Discriminant):
    """For a rotation of columns that are rescaled already."""

    def _class_means(self, fold: int, members: Bits) -> Floats:
        return self.table.moments(fold, members)[0]


@kernel
def _add_intercepts(
    midpoints: Floats, log_priors: Floats, subsets: Subsets, chosen: Ints, fits: Fits
) -> None:
    n_folds, n_outputs = log_priors.shape
    for mask in chosen:
        for fold in range(n_folds):
            for k in range(n_outputs):
                half_square = 0.0  # of the class's distance from the centre
                for at in range(subsets.starts[mask], subsets.starts[mask + 1]):
                    midpoint = midpoints[fold, k, subsets.columns[at]]
                    half_square += midpoint * fits.coefficients[fold, k, at]
                fits.intercepts[mask, fold, k] = log_priors[fold, k] - half_square
                if n_outputs > 1 and 2 * half_square > _FAR_APART**2:
                    fits.solved[mask, fold] = False

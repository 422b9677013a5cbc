"""Solving `(Gram matrix + ridge * I) @ coefficients = sides` for many masks and folds."""

from typing import Any, NamedTuple

from swarmselect.arrays import Floats, Ints
from swarmselect.jit import helper, kernel_across, routine
from swarmselect.models import simd
from swarmselect.models.linear import lockstep
from swarmselect.models.linear.algebra import aligned
from swarmselect.models.linear.fitting import Fits
from swarmselect.models.linear.fold_table import FoldTable, Subsets
from swarmselect.models.linear.grams import NO_GROUPS, Grams, GramSource, Groups, entries
from swarmselect.models.linear.lockstep import entry
from swarmselect.models.simd import LANES, item, splat, store

MOST_COLUMNS = 320  # beyond which scikit-learn's BLAS is as fast
_MOST_JACOBI_COLUMNS = 96  # likewise, where the eigenvectors are needed


class Equations(NamedTuple):
    """All but the Gram matrices."""

    sides: Floats  # (fold, output, column)
    floors: Floats  # of each fold: eigenvalues up to this count as zero
    share: float = 0.0  # and so do those up to this share of the largest
    ridge: float = 0.0


class NormalEquations:
    def __init__(self, table: FoldTable, equations: Equations, groups: Groups = NO_GROUPS) -> None:
        self._equations, self._grams = equations, GramSource(table, groups)

    def solve(self, subsets: Subsets, chosen: Ints, fits: Fits) -> None:
        """Subsets go by size, since all lanes wait for the largest."""
        for tasks in self._grams.tasks(subsets, chosen[subsets.sizes()[chosen] <= MOST_COLUMNS]):
            self._solve_tasks(subsets, tasks, fits)

    def _solve_tasks(self, subsets: Subsets, tasks: Ints, fits: Fits) -> None:
        """Each method takes the tasks for which the quicker ones before it were not safe."""
        equations, sizes = self._equations, subsets.sizes()
        n_folds, n_outputs, _ = equations.sides.shape
        for method in [_by_cholesky] if equations.ridge else [_by_cholesky, _by_mirror, _by_jacobi]:
            if method is _by_jacobi:
                tasks = tasks[sizes[tasks // n_folds] <= _MOST_JACOBI_COLUMNS]
            if not len(tasks):
                return
            size = int(sizes[tasks[-1] // n_folds])
            matrix, room = aligned(entries(size), LANES), aligned(2, entries(size) * LANES)
            sides, grams = aligned(n_outputs + 1, size * LANES), self._grams.of(subsets, tasks)
            method(grams, equations, subsets, tasks, matrix, room, sides, fits)
            tasks = tasks[~fits.solved.ravel()[tasks]]


@routine
def _deal(
    grams: Grams,
    equations: Equations,
    subsets: Subsets,
    tasks: Ints,
    first: int,
    matrix: Floats,
    sides: Floats,
) -> int:
    """Put the systems of the next tasks into the lanes, and return the size of the largest."""
    simd.never_inline()
    n_folds, n_outputs, _ = equations.sides.shape
    last = min(first + LANES, len(tasks)) - 1
    size = subsets.starts[tasks[last] // n_folds + 1] - subsets.starts[tasks[last] // n_folds]
    for start in range(0, entry(size, 0) * LANES, LANES):
        store(matrix, start, splat(0.0))
    for k in range(n_outputs):
        for start in range(0, size * LANES, LANES):
            store(sides[k], start, splat(0.0))
    stride = grams.products.shape[1]
    for lane in range(last + 1 - first):
        mask, fold = divmod(tasks[first + lane], n_folds)
        columns = subsets.columns[subsets.starts[mask] : subsets.starts[mask + 1]]
        for i in range(len(columns)):
            target = entry(i, 0) * LANES + lane
            if grams.of_all_columns:
                source = entry(item(columns, i), 0) * stride + fold
                for j in range(i + 1):
                    product = item(grams.products, source + item(columns, j) * stride)
                    matrix.flat[target + j * LANES] = product
            else:
                source = entry(i, 0) * stride + first + lane
                for j in range(i + 1):
                    matrix.flat[target + j * LANES] = item(grams.products, source + j * stride)
        for k in range(n_outputs):
            given = equations.sides[fold, k]
            for i in range(len(columns)):
                sides.flat[k * sides.shape[1] + i * LANES + lane] = item(given, item(columns, i))
    return size


@routine
def _floors(equations: Equations, tasks: Ints) -> Any:
    floors = splat(0.0)
    for lane in range(len(tasks)):
        floor = equations.floors[tasks[lane] % len(equations.floors)]
        floors = simd.where(simd.from_bits(1 << lane), floor, floors)
    return floors


@helper
def _factorise(equations: Equations, tasks: Ints, matrix: Floats, size: int, factor: Floats) -> int:
    """It returns a bit for each lane that may have an eigenvalue which counts as zero."""
    failed = 0
    if not equations.ridge:
        cut = simd.maximum(
            lockstep.trace(matrix, size) * equations.share, _floors(equations, tasks)
        )
        failed = lockstep.factorise(matrix, size, 0 - cut, factor)
    return failed | lockstep.factorise(matrix, size, splat(equations.ridge), factor)


@routine
def _collect(subsets: Subsets, tasks: Ints, solutions: Floats, failed: int, fits: Fits) -> None:
    """Take each task's solution from its lane."""
    simd.never_inline()
    n_folds, n_outputs, _ = fits.coefficients.shape
    for lane in range(len(tasks)):
        mask, fold = divmod(tasks[lane], n_folds)
        fits.solved[mask, fold] = not failed >> lane & 1
        for k in range(n_outputs):
            out = fits.coefficients[fold, k, subsets.starts[mask] : subsets.starts[mask + 1]]
            for i in range(len(out)):
                out[i] = item(solutions, k * solutions.shape[1] + i * LANES + lane)


@kernel_across(simd, lockstep)
def _by_cholesky(
    grams: Grams,
    equations: Equations,
    subsets: Subsets,
    tasks: Ints,
    matrix: Floats,
    factor: Floats,
    sides: Floats,
    fits: Fits,
) -> None:
    """For independent columns, or any with a ridge."""
    for first in range(0, len(tasks), LANES):
        size = _deal(grams, equations, subsets, tasks, first, matrix, sides)
        failed = _factorise(equations, tasks[first : first + LANES], matrix, size, factor[0])
        for k in range(len(sides) - 1):
            lockstep.substitute(factor[0], size, sides[k])
        _collect(subsets, tasks[first : first + LANES], sides, failed, fits)


@kernel_across(simd, lockstep)
def _by_mirror(
    grams: Grams,
    equations: Equations,
    subsets: Subsets,
    tasks: Ints,
    matrix: Floats,
    factors: Floats,
    sides: Floats,
    fits: Fits,
) -> None:
    """For columns that depend on others exactly, as copies or a category's levels do."""
    for first in range(0, len(tasks), LANES):
        size = _deal(grams, equations, subsets, tasks, first, matrix, sides)
        lockstep.factorise(matrix, size, splat(0.0), factors[0])
        lockstep.mirror(factors[0], size, matrix)
        failed = _factorise(equations, tasks[first : first + LANES], matrix, size, factors[1])
        for k in range(len(sides) - 1):
            lockstep.solve_mirrored(factors[0], factors[1], size, sides[k])
        _collect(subsets, tasks[first : first + LANES], sides, failed, fits)


@kernel_across(simd, lockstep)
def _by_jacobi(
    grams: Grams,
    equations: Equations,
    subsets: Subsets,
    tasks: Ints,
    matrix: Floats,
    axes: Floats,
    sides: Floats,
    fits: Fits,
) -> None:
    """For any columns, through the eigenvectors."""
    share, spare = equations.share, sides[len(sides) - 1]
    for first in range(0, len(tasks), LANES):
        size = _deal(grams, equations, subsets, tasks, first, matrix, sides)
        failed = lockstep.diagonalise(matrix, size, axes)
        floor = _floors(equations, tasks[first : first + LANES])
        for k in range(len(sides) - 1):
            lockstep.pseudo_solve(matrix, size, axes, floor, share, sides[k], spare)
        _collect(subsets, tasks[first : first + LANES], sides, failed, fits)

"""Solving `(Gram matrix + ridge * I) @ coefficients = sides` for many masks and folds.

A Gram matrix holds the weighted products of a fold's columns. A task is the number of a fit:
`mask * folds + fold`.
"""

from typing import Any, NamedTuple

import numpy as np

from swarmselect.arrays import Floats, Ints
from swarmselect.jit import helper, kernel_across, routine
from swarmselect.models import simd
from swarmselect.models.linear import algebra, fold_table, lockstep
from swarmselect.models.linear.algebra import aligned, products, whole_vectors
from swarmselect.models.linear.fitting import Fits
from swarmselect.models.linear.fold_table import FoldTable, Subsets, TrainingRows, fetch
from swarmselect.models.linear.lockstep import entry
from swarmselect.models.simd import LANES, item, load, splat, store

MOST_COLUMNS = 320  # beyond which scikit-learn's BLAS is as fast
_MOST_JACOBI_COLUMNS = 96  # likewise, where the eigenvectors are needed
_KEPT_PRODUCTS = 1 << 24  # of all columns with each other, in all folds
_HELD_PRODUCTS = 1 << 18  # of the subsets in hand


class Equations(NamedTuple):
    """All but the Gram matrices."""

    sides: Floats  # (fold, output, column)
    floors: Floats  # of each fold: eigenvalues up to this count as zero
    share: float = 0.0  # and so do those up to this share of the largest
    ridge: float = 0.0


class Groups(NamedTuple):
    """Products are taken after each row has lost its group's means, if there are groups."""

    of_row: Ints  # (fold, training row)
    means: Floats  # (fold, column, group)


NO_GROUPS = Groups(np.empty((0, 0), np.int64), np.empty((0, 0, 0)))


class Grams(NamedTuple):
    """Where the Gram matrix of each task is: all columns' triangle, or the subset's own."""

    products: Floats  # (entry of a triangle, fold or task)
    of_all_columns: bool


class NormalEquations:
    """Computes the products that masks ask for, until those of all columns would have paid."""

    def __init__(self, table: FoldTable, equations: Equations, groups: Groups = NO_GROUPS) -> None:
        self._table, self._equations, self._groups = table, equations, groups
        self._asked = 0
        self._kept: Grams | None = None

    def solve(self, subsets: Subsets, chosen: Ints, fits: Fits) -> None:
        n_folds, sizes = self._table.n_folds, subsets.sizes()
        chosen = chosen[sizes[chosen] <= MOST_COLUMNS]
        chosen = chosen[np.argsort(sizes[chosen], kind="stable")]  # lanes wait for the largest
        tasks = (chosen[:, None] * n_folds + np.arange(n_folds)).ravel()
        if self._kept is None:
            self._asked += int(np.square(sizes[chosen]).sum())
            self._keep_if_it_pays()
        step = len(tasks) + 1
        if self._kept is None and len(tasks):
            step = max(_HELD_PRODUCTS // _entries(sizes[chosen[-1]]) // LANES, 1) * LANES
        for first in range(0, len(tasks), step):
            self._solve_tasks(subsets, sizes, tasks[first : first + step], fits)

    def _keep_if_it_pays(self) -> None:
        width, n_folds = self._table.width, self._table.n_folds
        if self._asked >= _entries(width) and _entries(width) * n_folds <= _KEPT_PRODUCTS:
            everything = Subsets(np.arange(width), np.array([0, width]))
            self._kept = Grams(self._products(everything, np.arange(n_folds), width), True)

    def _solve_tasks(self, subsets: Subsets, sizes: Ints, tasks: Ints, fits: Fits) -> None:
        """Each method takes the tasks for which the quicker ones before it were not safe."""
        equations, n_folds = self._equations, self._table.n_folds
        for method in [_by_cholesky] if equations.ridge else [_by_cholesky, _by_mirror, _by_jacobi]:
            if method is _by_jacobi:
                tasks = tasks[sizes[tasks // n_folds] <= _MOST_JACOBI_COLUMNS]
            if not len(tasks):
                return
            size = int(sizes[tasks[-1] // n_folds])
            grams = self._kept or Grams(self._products(subsets, tasks, size), False)
            matrix, room = aligned(_entries(size), LANES), aligned(2, _entries(size) * LANES)
            sides = aligned(equations.sides.shape[1] + 1, size * LANES)
            method(grams, equations, subsets, tasks, matrix, room, sides, fits)
            tasks = tasks[~fits.solved.ravel()[tasks]]

    def _products(self, subsets: Subsets, tasks: Ints, size: int) -> Floats:
        out = np.empty((_entries(size), len(tasks)))
        block, square = aligned(size + 1, self._table.stride), np.empty((size, size))
        _multiply(self._table.training, self._groups, subsets, tasks, block, square, out)
        return out


def _entries(size: int) -> int:
    return max(size * (size + 1) // 2, 1)


@kernel_across(simd, algebra, fold_table, lockstep)
def _multiply(
    training: TrainingRows,
    groups: Groups,
    subsets: Subsets,
    tasks: Ints,
    block: Floats,
    square: Floats,
    out: Floats,
) -> None:
    roots = block[len(block) - 1]
    for n in range(len(tasks)):
        mask, fold = divmod(tasks[n], len(training.sizes))
        columns = subsets.columns[subsets.starts[mask] : subsets.starts[mask + 1]]
        width = whole_vectors(training.sizes[fold])
        for start in range(0, width, LANES):
            store(roots, start, simd.sqrt(load(training.weights[fold], start)))
        for j in range(len(columns)):
            fetch(training, fold, columns[j], 1.0, block, j)
            for start in range(0, width, LANES):
                values = load(block, j * block.shape[1] + start)
                if len(groups.means):
                    of_row = load(groups.of_row[fold], start)
                    values -= simd.gather(groups.means[fold, columns[j]], 0, of_row)
                store(block, j * block.shape[1] + start, values * load(roots, start))
        products(block, len(columns), block, len(columns), width, width > 0, square)
        for i in range(len(columns)):
            for j in range(i + 1):
                out[entry(i, j), n] = square[i, j]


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

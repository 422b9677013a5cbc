"""Gram matrices, which hold the weighted products of a fold's columns with each other.

A task is the number of a fit: `mask * folds + fold`.
"""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from swarmselect.arrays import Floats, Ints
from swarmselect.jit import kernel_across
from swarmselect.models import simd
from swarmselect.models.linear import algebra, fold_table, lockstep
from swarmselect.models.linear.algebra import LOWER, aligned, products, whole_vectors
from swarmselect.models.linear.fold_table import FoldTable, Subsets, TrainingRows, fetch
from swarmselect.models.linear.lockstep import entry
from swarmselect.models.simd import LANES, load, store

_KEPT_PRODUCTS = 1 << 24  # of all columns with each other, in all folds
_HELD_PRODUCTS = 1 << 18  # of the subsets in hand


class Groups(NamedTuple):
    """Products are taken after each row has lost its group's means, if there are groups."""

    of_row: Ints  # (fold, training row)
    means: Floats  # (fold, column, group)


NO_GROUPS = Groups(np.empty((0, 0), np.int64), np.empty((0, 0, 0)))


class Grams(NamedTuple):
    """Where the Gram matrix of each task is: all columns' triangle, or the subset's own."""

    products: Floats  # (entry of a triangle, fold or task)
    of_all_columns: bool


class GramSource:
    """Computes the products that masks ask for, until those of all columns would have paid.

    A product has the same bits either way.
    """

    def __init__(self, table: FoldTable, groups: Groups = NO_GROUPS) -> None:
        self._table, self._groups = table, groups
        self._asked = 0
        self._kept: Grams | None = None

    def tasks(self, subsets: Subsets, chosen: Ints) -> Iterator[Ints]:
        """Those of the chosen subsets, from the smallest, as many at a time as `of` can take."""
        width, n_folds, sizes = self._table.width, self._table.n_folds, subsets.sizes()[chosen]
        tasks = (chosen[np.argsort(sizes)][:, None] * n_folds + np.arange(n_folds)).ravel()
        if self._kept is None:
            self._asked += int(np.square(sizes).sum())
            if self._asked >= entries(width) and entries(width) * n_folds <= _KEPT_PRODUCTS:
                everything = Subsets(np.arange(width), np.array([0, width]))
                self._kept = self.of(everything, np.arange(n_folds))._replace(of_all_columns=True)
        step = max(_HELD_PRODUCTS // entries(int(sizes.max(initial=0))) // LANES, 1) * LANES
        step += len(tasks) if self._kept else 0
        return (tasks[first : first + step] for first in range(0, len(tasks), step))

    def of(self, subsets: Subsets, tasks: Ints) -> Grams:
        if self._kept:
            return self._kept
        size = int(subsets.sizes()[tasks[-1] // self._table.n_folds])
        out = np.empty((entries(size), len(tasks)))
        block, square = aligned(size + 1, self._table.stride), np.empty((size, size))
        _multiply(self._table.training, self._groups, subsets, tasks, block, square, out)
        return Grams(out, False)


def entries(size: int) -> int:
    """Of a triangle, but at least one."""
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
        products(block, len(columns), block, len(columns), width, LOWER, square)
        for i in range(len(columns)):
            for j in range(i + 1):
                out[entry(i, j), n] = square[i, j]

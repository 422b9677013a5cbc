"""Logistic regression with an L2 penalty. No fit starts from another, which saw its test rows."""

from typing import Any, NamedTuple

import numpy as np

from swarmselect.arrays import Floats, Ints
from swarmselect.jit import kernel_across, routine
from swarmselect.models import elementary, simd
from swarmselect.models.linear import algebra, descent, fold_table
from swarmselect.models.linear.algebra import aligned, keep_compact, padded, whole_vectors, zero
from swarmselect.models.linear.descent import Rows, Shape, Unknowns, descend
from swarmselect.models.linear.fitting import Fits, LinearModel
from swarmselect.models.linear.fold_table import Subsets, TrainingRows, fetch
from swarmselect.models.simd import LANES, load, store

# Each fit is tried in float32 first. A Hessian with a smaller pivot than given is beyond a type.
_PRECISIONS = ((np.float32, 1e-5), (np.float64, 1e-14))
_HESSIAN_CELLS = 1 << 22  # of all classes together, beyond which a fit does without
_STEEPEST = 0.25  # the most that a row's loss curves


class Start(NamedTuple):
    """What each fold's fits begin with. Weights are scaled so that their mean is 1."""

    outputs: Ints
    places: Any  # (fold, training row): the output that stands for the row's class
    weight_scales: Floats
    penalties: Floats  # of each fold
    scales: Floats  # (fold, column), which give all coefficients about the same curvature
    intercepts: Floats  # (fold, output): the fit without columns


class Logistic(LinearModel):
    most_rows_spanned = 256
    thread_work = 1 << 20

    def _prepare(self) -> None:
        table = self.table
        places = np.zeros((table.n_folds, table.stride))
        intercepts = np.zeros((table.n_folds, self.n_outputs))
        for fold, count in enumerate(self.outputs):
            members = self.members(fold)
            places[fold, : members.shape[1]] = members.argmax(axis=0) - (count == 1)
            totals = (members * table.weights[fold]).sum(axis=1)
            logs = elementary.log(totals)
            intercepts[fold, :count] = logs[1] - logs[0] if count == 1 else logs - logs.mean()
        sizes = table.training.sizes
        weight_scales = sizes / table.training.weights.sum(axis=1)
        penalties = weight_scales * self._alpha
        scales = 1 / np.sqrt(table.variances + (penalties / sizes / _STEEPEST)[:, None])
        self._start = Start(self.outputs, places, weight_scales, penalties, scales, intercepts)

    @property
    def _alpha(self) -> float:
        """The penalty's strength, which scikit-learn also takes as its inverse, `C`."""
        C = self.estimator.C
        return float(self.estimator.alpha) if C == "deprecated" else 1 / float(C)

    def _tolerates(self, noise: float) -> bool:
        return noise < 1e-4 * self._alpha

    def _solve(self, subsets: Subsets, chosen: Ints, fits: Fits) -> None:
        sizes = subsets.sizes() + 1
        are_small = sizes[chosen] ** 2 * self.n_outputs <= _HESSIAN_CELLS
        for masks, hessians in (chosen[are_small], self.n_outputs), (chosen[~are_small], 0):
            for dtype, least_pivot in _PRECISIONS:
                if len(masks):
                    memory = self._memory(int(sizes[masks].max()), hessians, dtype)
                    _fit(
                        self.table.training, self._start, subsets, masks, *memory, least_pivot, fits
                    )
                    masks = masks[~fits.solved[masks].all(axis=1)]

    def _memory(self, size: int, hessians: int, dtype: Any) -> tuple[Rows, Unknowns]:
        stride, width, outputs = self.table.stride, padded(size), self.n_outputs
        by_row = aligned(5 * outputs, stride, dtype).reshape(5, outputs, stride)
        by_unknown = aligned(4 * outputs, width, dtype).reshape(4, outputs, width)
        design, weighted = (
            aligned(size, stride, dtype),
            aligned(size if hessians else 0, stride, dtype),
        )
        inverses = aligned(hessians * size, width, dtype).reshape(hessians, size, width)
        return (
            Rows(design, weighted, aligned(1, stride, dtype), *by_row),
            Unknowns(np.arange(size), aligned(1, width, dtype), inverses, *by_unknown),
        )


@kernel_across(simd, elementary, algebra, fold_table, descent)
def _fit(
    training: TrainingRows,
    start: Start,
    subsets: Subsets,
    masks: Ints,
    rows: Rows,
    unknowns: Unknowns,
    least_pivot: float,
    fits: Fits,
) -> None:
    for fold in range(len(training.sizes)):
        for mask in masks:
            if fits.solved[mask, fold]:
                continue
            first, last = subsets.starts[mask], subsets.starts[mask + 1]
            columns = subsets.columns[first:last]
            shape = Shape(
                start.outputs[fold], len(columns) + 1, whole_vectors(training.sizes[fold])
            )
            _set_out(training, start, fold, columns, rows, unknowns, shape)
            fits.solved[mask, fold] = descend(rows, unknowns, shape, least_pivot)
            for k in range(shape.outputs):
                fits.intercepts[mask, fold, k] = unknowns.coefficients[k, len(columns)]
                for j in range(len(columns)):
                    scale = start.scales[fold, columns[j]]
                    fits.coefficients[fold, k, first + j] = unknowns.coefficients[k, j] * scale


@routine
def _set_out(
    training: TrainingRows,
    start: Start,
    fold: int,
    columns: Ints,
    rows: Rows,
    unknowns: Unknowns,
    shape: Shape,
) -> None:
    keep_compact()
    blank, dtype, stride = zero(rows.design), rows.design.dtype, rows.design.shape[1]
    for first in range(0, shape.size, LANES):
        store(unknowns.penalties, first, blank)
        for k in range(shape.outputs):
            at = k * unknowns.coefficients.shape[1] + first
            store(unknowns.coefficients, at, blank)
            store(unknowns.downhill, at, blank)
            store(unknowns.direction, at, blank)
    for j in range(len(columns)):
        scale = start.scales[fold, columns[j]]
        fetch(training, fold, columns[j], scale, rows.design, j)
        unknowns.penalties[0, j] = start.penalties[fold] * scale * scale
    for first in range(0, shape.rows, LANES):
        store(rows.design, len(columns) * stride + first, blank + 1)
        weights = load(training.weights[fold], first) * start.weight_scales[fold]
        store(rows.weights, first, simd.convert(weights, dtype))
    for k in range(shape.outputs):
        unknowns.coefficients[k, len(columns)] = start.intercepts[fold, k]
        for first in range(0, shape.rows, LANES):
            is_member = load(start.places[fold], first) == k
            store(rows.targets, k * stride + first, simd.where(is_member, 1, blank))
            store(rows.decisions, k * stride + first, blank + start.intercepts[fold, k])
            store(rows.changes, k * stride + first, blank)

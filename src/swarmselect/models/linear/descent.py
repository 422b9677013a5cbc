"""One logistic regression, by conjugate gradients with an inverse Hessian as preconditioner.

With two classes, a step on a fresh Hessian is Newton's. With more, each class has its own block of
the Hessian, and the conjugate directions make up for the blocks between classes. Every step goes
to about the lowest point on its line, which keeps separable classes from diverging.
"""

from typing import Any, NamedTuple

import numpy as np

from swarmselect.jit import helper, routine
from swarmselect.models import simd
from swarmselect.models.elementary import exp32
from swarmselect.models.linear.algebra import (
    LOWER,
    WHOLE,
    combine,
    invert,
    keep_compact,
    products,
    whole_vectors,
    zero,
)
from swarmselect.models.simd import LANES, fma, load, store, total, where

TOLERANCE = 1e-8  # of the loss that the next step promises to save, as a share of the misfit
_MOST_STEPS = 600
_MOST_TRIALS = 40  # along one line
_LEVEL = 0.1  # a slope along the line that ends its search, as a share of the first
_STALE = 0.2  # the loss saved since a Hessian, as a share of the misfit, that asks for the next
_HESSIAN_COLUMNS = 16  # a Hessian takes as long as one step for every so many columns
_PATIENCE = 30  # steps, after which a new Hessian is tried anyway


class Rows(NamedTuple):
    """What has an entry for each training row."""

    design: Any  # (coefficient, row): the columns, with about unit variance, then ones
    weighted: Any  # (coefficient, row): room for those times the roots of the curvatures
    weights: Any  # (1, row)
    targets: Any  # (output, row): 1 for the row's class, else 0
    decisions: Any  # (output, row)
    changes: Any  # (output, row): of the decisions, along the direction
    chances: Any  # (output, row): probabilities
    residuals: Any  # (output, row): weighted probabilities less targets


class Unknowns(NamedTuple):
    """What has an entry for each coefficient. The intercept comes last, and then zeros."""

    numbers: Any  # 0, 1, 2 and so on
    penalties: Any  # (1, coefficient)
    inverses: Any  # (output, coefficient, coefficient), or empty if they would be too large
    coefficients: Any  # (output, coefficient), like the next three
    gradient: Any
    downhill: Any  # the preconditioned gradient
    direction: Any


class Shape(NamedTuple):
    outputs: int
    size: int  # coefficients of each output
    rows: int  # padded


@helper
def descend(rows: Rows, unknowns: Unknowns, shape: Shape, least_pivot: float) -> bool:
    """Go from the given coefficients and decisions to the optimum, and say whether that worked."""
    (outputs, size, width), design = shape, rows.design
    numbers, origin = unknowns.numbers[:size], np.int64(0)
    misfit = _advance(rows, shape, 0.0)
    has_hessian, age, saved, previous = False, 0, np.inf, np.inf
    for _ in range(_MOST_STEPS):
        products(rows.residuals, outputs, design, size, width, WHOLE, unknowns.gradient)
        is_stale = saved > _STALE * misfit or age >= _PATIENCE
        if is_stale and age * _HESSIAN_COLUMNS >= size and len(unknowns.inverses):
            if not _invert_hessians(rows, unknowns, shape) > least_pivot:
                return False
            has_hessian, age, saved, previous = True, 0, 0.0, np.inf
        overlap, promise, bound = _precondition(unknowns, shape, has_hessian)
        if not promise > 0:  # nothing is left but rounding, or else the Hessian is wrong
            return -promise <= TOLERANCE**2 * misfit
        memory = max((promise - overlap) / previous, 0.0)  # as Polak and Ribiere have it
        slope, bend = _redirect(unknowns, shape, memory)
        combine(unknowns.direction, design, numbers, origin, width, rows.changes, outputs)
        is_last = (promise if has_hessian else bound * _LEVEL**2) <= TOLERANCE * misfit
        length, gain, misfit = _search_line(rows, shape, slope, bend, misfit, is_last)
        _move(unknowns, shape, length)
        if is_last:
            return gain < np.inf
        age, saved, previous = age + 1, saved + gain, promise
    return False


@helper
def _search_line(
    rows: Rows, shape: Shape, slope: float, bend: float, misfit: float, is_last: bool
) -> tuple[float, float, float]:
    """Newton's method along the direction, in a bracket. `slope` and `bend` are the penalty's.

    It returns the length of the step, about how much loss that saved, and the new misfit.
    """
    length, low, high, first = 0.0, -np.inf, np.inf, 0.0
    for trial in range(_MOST_TRIALS):
        own_slope, own_bend = _derivatives(rows, shape)
        own_slope += slope + length * bend
        if trial == 0:
            first = own_slope
        if abs(own_slope) <= _LEVEL * abs(first):
            break
        low, high = (length, high) if own_slope < 0 else (low, length)
        target = length - own_slope / (own_bend + bend)
        if is_last:
            return target, -first * target / 2, misfit
        if not low < target < high:
            target = (low + high) / 2
        misfit, length = _advance(rows, shape, target - length), target
    return length, -first * length / 2, misfit


@routine
def _advance(rows: Rows, shape: Shape, length: float) -> float:
    """Move the decisions, and update what follows from them.

    It returns the misfit: the weighted chances of the wrong classes, which is about the loss.
    """
    keep_compact()
    decisions, chances, stride = rows.decisions, rows.chances, rows.decisions.shape[1]
    misfit = zero(decisions)
    if shape.outputs == 1:
        for at in range(0, shape.rows, LANES):
            decision = fma(load(rows.changes, at), length, load(decisions, at))
            store(decisions, at, decision)
            is_second = load(rows.targets, at) > 0
            odds = _exp(simd.minimum(decision, 0 - decision), decisions)
            error = where(where(is_second, decision, 0 - decision) > 0, odds, 1) / (odds + 1)
            store(chances, at, error)  # either class's chance gives the same curvature
            error *= load(rows.weights, at)
            store(rows.residuals, at, where(is_second, 0 - error, error))
            misfit += error
        return total(misfit)
    for start in range(0, shape.rows, LANES):
        places = range(start, shape.outputs * stride, stride)
        best = zero(decisions) - np.inf
        for at in places:
            store(decisions, at, fma(load(rows.changes, at), length, load(decisions, at)))
            best = simd.maximum(best, load(decisions, at))
        sums = wrong = zero(decisions)
        for at in places:
            odds = _exp(load(decisions, at) - best, decisions)
            store(chances, at, odds)
            sums, wrong = sums + odds, wrong + where(load(rows.targets, at) > 0, 0, odds)
        scale, weight = 1 / sums, load(rows.weights, start)
        for at in places:
            chance = load(chances, at) * scale
            store(chances, at, chance)
            residual = where(load(rows.targets, at) > 0, 0 - wrong * scale, chance)
            store(rows.residuals, at, residual * weight)
        misfit = fma(wrong * scale, weight, misfit)
    return total(misfit)


@helper
def _exp(x: Any, like: Any) -> Any:
    """In float32 whatever the type: an error here is like one in a row's weight, and as mild."""
    return simd.convert(exp32(simd.convert(x, np.float32)), like.dtype)


@routine
def _derivatives(rows: Rows, shape: Shape) -> tuple[float, float]:
    """The loss's first and second derivative along the direction, without the penalty."""
    keep_compact()
    stride = rows.changes.shape[1]
    slope = bend = zero(rows.changes)
    for start in range(0, shape.rows, LANES):
        mean = squares = own_slope = zero(rows.changes)
        for at in range(start, shape.outputs * stride, stride):
            change = load(rows.changes, at)
            likely = change * load(rows.chances, at)
            mean, squares = mean + likely, fma(likely, change, squares)
            own_slope = fma(change, load(rows.residuals, at), own_slope)
        slope += own_slope
        bend = fma(simd.maximum(squares - mean * mean, 0), load(rows.weights, start), bend)
    return np.float64(total(slope)), np.float64(total(bend))


@routine
def _invert_hessians(rows: Rows, unknowns: Unknowns, shape: Shape) -> float:
    """It returns the least pivot, as a share of its matrix's largest entry."""
    keep_compact()
    stride, least = rows.design.shape[1], np.inf
    for k in range(shape.outputs):
        for start in range(0, shape.rows, LANES):
            chance = load(rows.chances, k * stride + start)
            curvature = simd.maximum(chance * (1 - chance), 0) * load(rows.weights, start)
            root = simd.sqrt(curvature)
            for at in range(start, shape.size * stride, stride):
                store(rows.weighted, at, load(rows.design, at) * root)
        hessian, largest = unknowns.inverses[k], 0.0
        products(rows.weighted, shape.size, rows.weighted, shape.size, shape.rows, LOWER, hessian)
        for j in range(shape.size):
            largest = max(largest, hessian[j, j])
            hessian[j, j] += unknowns.penalties[0, j]
        least = min(least, invert(hessian, shape.size) / largest)
    return least


@routine
def _precondition(unknowns: Unknowns, shape: Shape, has_hessian: bool) -> tuple[Any, Any, Any]:
    """Add the penalty to the gradient, and find the way downhill.

    It returns the gradient's products with the old way and with the new, and a bound on what can
    still be saved, since the loss curves at least as much as the penalty does.
    """
    keep_compact()
    gradient, downhill, width = unknowns.gradient, unknowns.downhill, whole_vectors(shape.size)
    stride, numbers = gradient.shape[1], unknowns.numbers[: shape.size]
    overlap = promise = bound = zero(gradient)
    for k in range(shape.outputs):
        for j in range(shape.size, width):
            gradient[k, j] = 0
    for start in range(0, width, LANES):
        penalty = load(unknowns.penalties, start)
        for at in range(start, shape.outputs * stride, stride):
            slope = fma(load(unknowns.coefficients, at), penalty, load(gradient, at))
            overlap = fma(slope, load(downhill, at), overlap)
            if not has_hessian:
                bound = fma(slope, slope / where(penalty > 0, penalty, 1), bound)
            store(gradient, at, slope)
            store(downhill, at, slope)
    for k in range(shape.outputs if has_hessian else 0):
        inverse = unknowns.inverses[k]
        combine(gradient[k:], inverse, numbers, np.int64(0), width, downhill[k:], np.int64(1))
    for start in range(0, width, LANES):
        # What all classes share changes no chance, so the penalty keeps it at zero.
        shared = zero(gradient)
        for at in range(start, shape.outputs * stride if shape.outputs > 1 else 0, stride):
            shared += load(downhill, at)
        shared /= shape.outputs
        for at in range(start, shape.outputs * stride, stride):
            store(downhill, at, load(downhill, at) - shared)
            promise = fma(load(downhill, at), load(gradient, at), promise)
    return np.float64(total(overlap)), np.float64(total(promise)), np.float64(total(bound))


@helper
def _redirect(unknowns: Unknowns, shape: Shape, memory: float) -> tuple[float, float]:
    """Choose the direction, and return the penalty's first and second derivative along it."""
    stride = unknowns.direction.shape[1]
    slope = bend = zero(unknowns.direction)
    for start in range(0, shape.size, LANES):
        penalty = load(unknowns.penalties, start)
        for at in range(start, shape.outputs * stride, stride):
            direction = load(unknowns.direction, at) * memory - load(unknowns.downhill, at)
            store(unknowns.direction, at, direction)
            slope = fma(direction * penalty, load(unknowns.coefficients, at), slope)
            bend = fma(direction * penalty, direction, bend)
    return np.float64(total(slope)), np.float64(total(bend))


@helper
def _move(unknowns: Unknowns, shape: Shape, length: float) -> None:
    coefficients, stride = unknowns.coefficients, unknowns.coefficients.shape[1]
    for start in range(0, shape.size, LANES):
        for at in range(start, shape.outputs * stride, stride):
            store(
                coefficients, at, fma(load(unknowns.direction, at), length, load(coefficients, at))
            )

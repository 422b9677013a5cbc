"""Sequential minimal optimization for one pair of classes, with libsvm's choice of points.

A point has a signed multiplier beta = y * alpha between `lower` and `upper`, and a residual: its y
less its decision value without the bias. At the optimum no point whose beta can rise has a larger
residual than one whose beta can fall; the *gap* is the largest such excess. A point that is not
trained on has the box [0, 0], so its decision value is kept up to date at no extra cost.

Fan, Chen and Lin (2005), "Working set selection using second order information for training
support vector machines", Journal of Machine Learning Research 6:1889-1918.
"""

from typing import Any, NamedTuple

import numpy as np

from swarmselect.jit import inlined, routine
from swarmselect.models import simd
from swarmselect.models.simd import LANES, bits, item, load, splat, store, view, where
from swarmselect.models.svm.matrix import Matrix, row_of
from swarmselect.private import trailing_zeros

_POSITIONS = 2**14  # a search for the largest value carries the position in the low bits
_FLATTEST = np.float32(1e-12)  # stands in for the curvature between equal points
_OVERSHOOT = 1.25  # steps a little past the best point zigzag less


class Duals(NamedTuple):
    """The variables of many problems, each in a run of blocks. A block's 16 slots are a strip."""

    residual: Any
    beta: Any
    lower: Any
    upper: Any
    rises: Any  # a slot's `_tag` if its beta can rise, and else zero
    falls: Any
    column: Any  # per block, its first point


PROBLEM = np.dtype(
    [
        ("first", np.int64),  # block
        ("end", np.int64),
        ("split", np.int64),  # whose training rows it is set up for
        ("steps", np.int64),
        ("gap", np.float64),
        ("bias", np.float64),
    ]
)


class Precision(NamedTuple):
    """Steps and limits are multiples of `grain`, a power of two, so sums of them are exact.

    Rounding could otherwise leave a beta just off its bound, to pass for free and set the bias.
    """

    grain: float
    max_steps: int


@inlined
def reserve(problems: Any, starts: Any) -> None:
    """Set blocks aside for the problems (a, b) and (b, a) of each pair of classes."""
    block = 0
    for b in range(len(problems)):
        for a in range(b):
            size = (starts[a + 1] - starts[a] + starts[b + 1] - starts[b]) // LANES + 4
            problems[a, b].first, problems[b, a].first = block, block + size
            problems[a, b].split = -1
            block += 2 * size


@inlined
def start_cold(duals: Duals, problem: Any, starts: Any, a: int, b: int) -> None:
    """Give a problem the strips that hold classes a < b, with beta = 0."""
    block, strip = problem.first, 0
    for label in (a, b):
        strip = max(strip, starts[label] // LANES)
        while strip * LANES < starts[label + 1]:
            duals.column[block] = strip * LANES
            is_a = simd.lane_numbers() + strip * LANES < starts[b]
            store(duals.residual, block * LANES, where(is_a, splat(np.float32(1)), -1))
            store(duals.beta, block * LANES, splat(0.0))
            block, strip = block + 1, strip + 1
    problem.end = block


@inlined
def start_from(duals: Duals, source: Any, problem: Any) -> None:
    """Give a problem the strips and the solution of `source`."""
    shift = problem.first - source.first
    problem.end = source.end + shift
    for block in range(source.first, source.end):
        duals.column[block + shift] = duals.column[block]
        store(duals.residual, (block + shift) * LANES, load(duals.residual, block * LANES))
        store(duals.beta, (block + shift) * LANES, load(duals.beta, block * LANES))


@routine
def confine(
    matrix: Matrix, duals: Duals, problem: Any, limits: Any, starts: Any, a: int, b: int
) -> None:
    """Bound each alpha by its point's limit, handing any excess to the nearest points with room."""
    simd.never_inline()
    for block in range(problem.first, problem.end):
        column = item(duals.column, block)
        point, limit = simd.lane_numbers() + column, load(limits, column)
        upper = where((point >= starts[a]) & (point < starts[a + 1]), limit, 0)
        lower = where((point >= starts[b]) & (point < starts[b + 1]), 0 - limit, 0)
        at = block * LANES
        beta, tags = load(duals.beta, at), simd.lane_numbers() + _tag(problem, at)
        store(duals.upper, at, upper)
        store(duals.lower, at, lower)
        store(duals.rises, at, where(beta < upper, tags, 0))
        store(duals.falls, at, where(beta > lower, tags, 0))

    for block in range(problem.first, problem.end):
        at = block * LANES
        beta = load(duals.beta, at)
        outside = bits((beta > load(duals.upper, at)) | (beta < load(duals.lower, at)))
        while outside:
            i = at + trailing_zeros(outside)
            excess = duals.beta[i] - min(max(duals.beta[i], duals.lower[i]), duals.upper[i])
            if excess == 0:
                outside &= outside - 1
                continue
            row = _row(matrix, duals, i)
            j = _nearest(matrix, duals, problem, row, duals.rises if excess > 0 else duals.falls)
            if excess > 0:
                step = min(excess, duals.upper[j] - duals.beta[j])
            else:
                step = max(excess, duals.lower[j] - duals.beta[j])
            if step == 0:  # only rounding at an astronomical C can leave no room
                _add(duals, problem, i, -excess)
            _add(duals, problem, j, step)
            _add(duals, problem, i, -step)
            _update(matrix, duals, problem, _row(matrix, duals, j), row, step, np.float32(0))
    problem.steps = 0
    _measure(duals, problem)


@routine
def solve(matrix: Matrix, duals: Duals, problem: Any, goal: float, precision: Precision) -> None:
    """Take at least one step, and go on until the gap is about `goal`."""
    simd.never_inline()
    grain, max_steps = precision
    row_i = row_j = _row(matrix, duals, problem.first * LANES)
    step, floor, steps = 0.0, np.float32(problem.bias - problem.gap), problem.steps
    while True:
        i = _update(matrix, duals, problem, row_i, row_j, step, floor)
        row_i = _row(matrix, duals, i)
        j = _partner(matrix, duals, problem, i, row_i)
        is_unfinished = steps < max_steps and _is_open(duals, problem, i, j, goal)
        if steps > problem.steps and not is_unfinished:
            break
        row_j = _row(matrix, duals, j)
        floor = item(duals.residual, j)
        curvature = max(item(matrix.values, row_i + _point(duals, j)), _FLATTEST)
        grains = (item(duals.residual, i) - floor) / curvature * (_OVERSHOOT / 2 / grain)
        wish = np.rint(grains) * grain
        headroom = item(duals.upper, i) - item(duals.beta, i)
        step = max(0.0, min(wish, headroom, item(duals.beta, j) - item(duals.lower, j)))
        _add(duals, problem, i, step)
        _add(duals, problem, j, -step)
        steps += 1
    problem.steps = steps
    _measure(duals, problem)


@inlined
def decision(matrix: Matrix, duals: Duals, problem: Any, point: int, y: int) -> float:
    """The decision value of a point of the first class (y = 1), the second (-1) or neither (0)."""
    if y > 0:
        slot = problem.first * LANES + point - duals.column[problem.first]
    elif y < 0:
        slot = (problem.end - 1) * LANES + point - duals.column[problem.end - 1]
    else:
        row, sums = row_of(matrix, point), splat(0.0)
        for block in range(problem.first, problem.end):
            values = simd.convert(load(matrix.values, row + item(duals.column, block)), np.float64)
            sums = simd.fma(load(duals.beta, block * LANES), values, sums)
        return problem.bias - simd.total(sums)
    return problem.bias + y - duals.residual[slot]


@inlined
def _point(duals: Duals, slot: int) -> int:
    return item(duals.column, slot >> 4) + (slot & 15)


@inlined
def _row(matrix: Matrix, duals: Duals, slot: int) -> int:
    return row_of(matrix, _point(duals, slot))


@inlined
def _add(duals: Duals, problem: Any, slot: int, step: float) -> None:
    beta, at, tag = item(duals.beta, slot) + step, np.uint64(slot), _tag(problem, slot)
    duals.beta[at] = beta
    duals.rises[at] = tag if beta < item(duals.upper, slot) else 0
    duals.falls[at] = tag if beta > item(duals.lower, slot) else 0


@inlined
def _tag(problem: Any, slot: int) -> int:
    """A negative number: the slot's position in the low bits, and ones in all others."""
    return slot - problem.first * LANES - _POSITIONS


@inlined
def _keep_best(best: Any, score: Any, tags: Any, block: int) -> Any:
    """The running maximum of scores, as integers that end in their position. Untagged is zero."""
    key = (view(score, np.int32) | (_POSITIONS - 1)) & load(tags, block * LANES)
    return simd.maximum(best, key)


@inlined
def _slot(problem: Any, best: Any) -> int:
    return problem.first * LANES + (simd.largest(best) & (_POSITIONS - 1))


@inlined
def _update(
    matrix: Matrix, duals: Duals, problem: Any, row_i: int, row_j: int, step: float, floor: Any
) -> int:
    """Apply a step to the residuals. Return the largest that can rise, which exceeds `floor`."""
    best = splat(np.int32(0))
    for block in range(problem.first, problem.end):
        column = item(duals.column, block)
        change = load(matrix.values, row_i + column) - load(matrix.values, row_j + column)
        residual = simd.fma(change, step, load(duals.residual, block * LANES))
        store(duals.residual, block * LANES, residual)
        best = _keep_best(best, residual - floor, duals.rises, block)
    return _slot(problem, best)


@inlined
def _partner(matrix: Matrix, duals: Duals, problem: Any, i: int, row: int) -> int:
    """The slot whose fall gains most as `i` rises."""
    top, best = item(duals.residual, i), splat(np.int32(0))
    for block in range(problem.first, problem.end):
        gap = view(top - load(duals.residual, block * LANES), np.int32)
        curvature = view(load(matrix.values, row + item(duals.column, block)), np.int32)
        # The gain is gap^2 / curvature, and a float's bits are nearly its logarithm.
        best = _keep_best(best, (gap >> 1) - (curvature >> 2), duals.falls, block)
    return _slot(problem, best)


@inlined
def _is_open(duals: Duals, problem: Any, i: int, j: int, goal: float) -> bool:
    """Whether the gap from `i` exceeds `goal`. Its partner `j` mostly shows that at once."""
    top = item(duals.residual, i)
    if item(duals.falls, j) and top - item(duals.residual, j) > np.float32(goal):
        return True
    for at in range(problem.first * LANES, problem.end * LANES, LANES):
        if bits((load(duals.falls, at) < 0) & (top - load(duals.residual, at) > goal)):
            return True
    return False


@inlined
def _nearest(matrix: Matrix, duals: Duals, problem: Any, row: int, eligible: Any) -> int:
    best = splat(np.int32(0))
    for block in range(problem.first, problem.end):
        closeness = 1.01 - load(matrix.values, row + item(duals.column, block))
        best = _keep_best(best, closeness, eligible, block)
    return _slot(problem, best)


@inlined
def _measure(duals: Duals, problem: Any) -> None:
    """Set the gap and libsvm's bias: the mean free residual, or else the middle of its range."""
    top, bottom = splat(np.float32(-np.inf)), splat(np.float32(np.inf))
    sums = counts = splat(np.float32(0))
    for block in range(problem.first, problem.end):
        residual = load(duals.residual, block * LANES)
        rises, falls = load(duals.rises, block * LANES) < 0, load(duals.falls, block * LANES) < 0
        top = where(rises, simd.maximum(top, residual), top)
        bottom = where(falls, simd.minimum(bottom, residual), bottom)
        sums = where(rises & falls, sums + residual, sums)
        counts = where(rises & falls, counts + 1, counts)
    high, low, n_free = simd.largest(top), simd.smallest(bottom), simd.total(counts)
    problem.gap = high - low
    problem.bias = min(max(simd.total(sums) / n_free, low), high) if n_free else (high + low) / 2

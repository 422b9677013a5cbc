"""Decision values. Unlike a vote, they need every problem solved to the tolerance.

Metrics rank these values, so the faintest trace of a test row's own label would count. Each split
therefore starts from zero, and a test row's value is summed afresh, not read from its residual.
"""

from typing import Any

import numpy as np

from swarmselect.jit import inlined, routine
from swarmselect.models import simd
from swarmselect.models.simd import LANES, item, load, splat, where
from swarmselect.models.svm import solver
from swarmselect.models.svm.matrix import Matrix, Points, kernel_values, row_of
from swarmselect.models.svm.solver import Duals, Precision
from swarmselect.models.svm.votes import TOLERANCE, Ballot, Folds, set_limits

_REMOTE = 2.0**-7  # below this K, the matrix's 1 - K has too few of its digits


@routine
def decide(
    matrix: Matrix,
    duals: Duals,
    points: Points,
    labels: Any,
    folds: Folds,
    ballot: Ballot,
    precision: Precision,
    C: float,
    tallies: Any,
) -> int:
    """Add up each test row's duels, and return how many solves met the cap.

    `tallies[0, row, c]` gains the duels that class c wins, and `tallies[1, row, c]` its values.
    """
    simd.never_inline()
    starts, n_classes, problem = points.starts, len(ballot.problems), ballot.problems[0, 0]
    problem.first, capped = 0, 0
    for split in range(len(folds.test_starts) - 1):
        set_limits(points, labels, folds, split, C, precision, ballot.limits, ballot.handicaps)
        for b in range(n_classes):
            for a in range(b):
                solver.start_cold(duals, problem, starts, a, b)
                solver.confine(matrix, duals, problem, ballot.limits, starts, a, b)
                while problem.gap > TOLERANCE and problem.steps < precision.max_steps:
                    solver.solve(matrix, duals, problem, TOLERANCE, precision)
                capped += problem.steps >= precision.max_steps
                for test in range(folds.test_starts[split], folds.test_starts[split + 1]):
                    value = _value(matrix, duals, problem, points.of_row[folds.test[test]])
                    tallies[0, test, b if value < 0 else a] += 1
                    tallies[1, test, a] += value
                    tallies[1, test, b] -= value
    return capped


@inlined
def _value(matrix: Matrix, duals: Duals, problem: Any, point: int) -> float:
    """A point's decision value, with all its digits even far from every support vector."""
    if _nearest_support(matrix, duals, problem, point) < 1 - _REMOTE:
        return solver.decision(matrix, duals, problem, point, 0)
    sums = splat(0.0)
    for block in range(problem.first, problem.end):
        values = kernel_values(matrix, point, item(duals.column, block) // LANES)
        sums = simd.fma(load(duals.beta, block * LANES), simd.convert(values, np.float64), sums)
    return problem.bias + simd.total(sums)


@inlined
def _nearest_support(matrix: Matrix, duals: Duals, problem: Any, point: int) -> float:
    """The least 1 - K between a point and the support vectors."""
    row, least = row_of(matrix, point), splat(np.float32(1))
    for block in range(problem.first, problem.end):
        values = load(matrix.values, row + item(duals.column, block))
        least = simd.minimum(least, where(load(duals.beta, block * LANES) != 0, values, 1))
    return simd.smallest(least)

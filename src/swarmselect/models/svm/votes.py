"""One-vs-one voting that solves only the problems it needs, and only as far as it needs them."""

from typing import Any, NamedTuple

import numpy as np

from swarmselect.jit import inlined, routine
from swarmselect.models import simd
from swarmselect.models.simd import item
from swarmselect.models.svm import solver
from swarmselect.models.svm.matrix import Matrix, Points
from swarmselect.models.svm.solver import Duals, Precision

TOLERANCE = 1e-3  # the gap at which libsvm stops
_SETTLED = 0.2  # a sign is settled once the gap is below this share of the value, and of 1
_UNION_GAP = 0.03  # close enough for a starting point
_ABSENT = 2**30  # the losses of a class that a split does not train on


class Folds(NamedTuple):
    """The splits' rows, end to end. One more training set follows: the union of the others."""

    train: Any
    train_starts: Any
    weights: Any  # of each entry of `train`
    test: Any
    test_starts: Any


class Ballot(NamedTuple):
    """Working memory for one candidate's votes."""

    problems: Any  # (a, b) holds classes a < b on a split, and (b, a) on the union
    limits: Any  # of each point's alpha in the current split
    union_limits: Any
    handicaps: Any  # the losses that each class starts with in the current split
    losses: Any  # of each class, for the current row
    rivals: Any  # the next class that each class is to meet


@routine
def vote(
    matrix: Matrix,
    duals: Duals,
    points: Points,
    labels: Any,
    folds: Folds,
    ballot: Ballot,
    precision: Precision,
    C: float,
    winners: Any,
) -> int:
    """Write each test row's class into `winners`, and return how many solves met the cap."""
    simd.never_inline()
    problems, starts, n_splits = ballot.problems, points.starts, len(folds.test_starts) - 1
    solver.reserve(problems, starts)
    set_limits(points, labels, folds, n_splits, C, precision, ballot.union_limits, ballot.handicaps)
    capped = 0
    for split in range(n_splits):
        set_limits(points, labels, folds, split, C, precision, ballot.limits, ballot.handicaps)
        for test in range(folds.test_starts[split], folds.test_starts[split + 1]):
            point, label = points.of_row[folds.test[test]], labels[folds.test[test]]
            for c in range(len(problems)):
                ballot.losses[c], ballot.rivals[c] = ballot.handicaps[c], 0
            leader, rival = _next_duel(ballot, label)  # any class would do; this one is quickest
            while rival >= 0:
                a, b = min(leader, rival), max(leader, rival)
                problem, union = problems[a, b], problems[b, a]
                if problem.split < 0:
                    solver.start_cold(duals, union, starts, a, b)
                    solver.confine(matrix, duals, union, ballot.union_limits, starts, a, b)
                    if n_splits > 2:
                        solver.solve(matrix, duals, union, _UNION_GAP, precision)
                if problem.split != split:
                    solver.start_from(duals, union, problem)
                    solver.confine(matrix, duals, problem, ballot.limits, starts, a, b)
                    problem.split = split
                capped -= problem.steps >= precision.max_steps
                value = _settle(
                    matrix, duals, problem, point, (label == a) - (label == b), precision
                )
                capped += problem.steps >= precision.max_steps
                ballot.losses[b if value > 0 else a] += 1
                leader, rival = _next_duel(ballot, leader)
            winners[test] = leader
    return capped


@inlined
def _settle(
    matrix: Matrix, duals: Duals, problem: Any, point: int, y: int, precision: Precision
) -> float:
    """A point's decision value, after solving until its sign is settled or the tolerance met."""
    while True:
        value = solver.decision(matrix, duals, problem, point, y)
        enough = max(TOLERANCE, _SETTLED * min(abs(value), 1.0))
        if not problem.gap > enough or problem.steps >= precision.max_steps:
            return value
        # The value may yet move away from zero, so look again on the way.
        solver.solve(matrix, duals, problem, max(enough, problem.gap * 0.2), precision)


@inlined
def set_limits(
    points: Points,
    labels: Any,
    folds: Folds,
    split: int,
    C: float,
    precision: Precision,
    limits: Any,
    handicaps: Any,
) -> None:
    """A point's limit is C times the weight of the training rows that it stands for."""
    grains = C / precision.grain
    for point in range(points.starts[-1]):
        limits[point] = 0
    for label in range(len(handicaps)):
        handicaps[label] = _ABSENT
    for n in range(folds.train_starts[split], folds.train_starts[split + 1]):
        row, limit = item(folds.train, n), np.rint(grains * item(folds.weights, n))
        limits[np.uint64(item(points.of_row, row))] += limit * precision.grain
        handicaps[np.uint64(item(labels, row))] = 0


@inlined
def _next_duel(ballot: Ballot, leader: int) -> tuple[int, int]:
    """The leading class and the next rival that it has not met, or the winner and -1.

    The winner is the first class with the fewest losses. Once such a class has met all its rivals,
    no other duel matters. An unbeaten leader keeps the lead, as the others will all lose to it.
    """
    losses, rivals, n_classes = ballot.losses, ballot.rivals, len(ballot.losses)
    if losses[leader]:
        leader = 0
        for c in range(1, n_classes):
            if losses[c] < losses[leader]:
                leader = c
    while rivals[leader] < n_classes:
        rival = rivals[leader]
        rivals[leader] += 1
        if rival != leader and rivals[rival] <= leader and not ballot.handicaps[rival]:
            return leader, rival
    return leader, -1

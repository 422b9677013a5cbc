"""Scores of a ranking's subsets on rows that had no part in making the ranking."""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from swarmselect.arrays import Bits, Floats, Ints, Split
from swarmselect.core.problem import Problem
from swarmselect.core.splits import k_fold, units

ENOUGH_ROWS = 1_000  # to tell the sizes apart; further folds are left out
_MOST_FOLDS = 10
_POOLED_FOLDS = 5  # in place of leave-one-out, which would rank once for each row
_QUICK_ROWS = 10_000  # up to which a compiled model scores every size on every fold
_QUICK_ROWS_OF_KERNELS = 2_000  # the same for a model that holds a matrix of rows by rows
_FIRST_ROWS = 2_000  # of a race's first round, for training and again for testing
_GROWTH = 3  # each round has so many times the rows, and that part of the entrants
_FINALISTS = 3
_FEWEST_OF_A_CLASS = 20  # rows in a sample, if it has so many
_ROUNDS = 3  # of a race with enough rows, whose last then trains on up to 18,000


def is_quick(problem: Problem) -> bool:
    """Whether an evaluation costs so little that no entrant need drop out."""
    model = problem.model
    most = _QUICK_ROWS if np.isinf(model.max_rows) else _QUICK_ROWS_OF_KERNELS
    return model.is_compiled and len(problem.rows) <= most


class _Round(NamedTuple):
    """One fold, with the subsets that its training rows gave."""

    test: Problem
    masks: Bits

    def scores(self, entrants: Ints, levels: Ints) -> Floats:
        return self.test.scores(self.masks[entrants], np.tile(levels, (len(entrants), 1)))


class Standings(NamedTuple):
    ranked: Ints  # the entrants that ran to the end, best fitness first
    score: float  # the winner's
    shortfalls: Floats  # by how much each entrant's score is below that, in the order given


class Validation:
    """Makes the subsets anew from each fold's training rows, and scores them on its test rows.

    An entrant is a position among those subsets, so it stands for one size of one ranking.
    """

    def __init__(self, problem: Problem, subsets: Callable[[Problem], Bits], seed: int) -> None:
        self._problem, self._is_quick = problem, is_quick(problem)
        self._rounds: list[_Round] = []
        tested = 0
        for number, split in enumerate(_splits(problem, seed)):
            if tested >= ENOUGH_ROWS and (self._is_quick or number >= _ROUNDS):
                break
            most = len(problem.rows) if self._is_quick else _FIRST_ROWS * _GROWTH**number
            test = _test(problem, split, most, seed + number)
            self._rounds.append(_Round(test, subsets(test)))
            tested += len(test.splits[0][1])
        self._sizes = np.array([len(each.test.splits[0][1]) for each in self._rounds])

    def race(self, entrants: Ints, levels: Ints) -> Standings:
        """Score the entrants in one round after another.

        With a slow model, the worse entrants drop out after each round. The largest stays in, so
        that no lucky round can lose what all features would score.
        """
        scores, fitness = np.full((2, len(self._rounds), len(entrants)), np.nan)
        running = np.arange(len(entrants))
        for number, each in enumerate(self._rounds):
            scores[number, running] = each.scores(entrants[running], levels)
            fitness[number] = self._problem.objective(scores[number], each.masks[entrants])
            ranked = running[np.argsort(self._mean(fitness[: number + 1, running]), kind="stable")]
            if not self._is_quick:
                running = np.union1d(
                    ranked[: max(len(running) // _GROWTH, _FINALISTS)], running[-1:]
                )
        self._pass_on_mishaps()
        best = scores[:, ranked[:1]]
        gaps, score = best - scores, float(self._mean(best)[0])
        if self._is_quick:
            return Standings(entrants[ranked], score, self._mean(gaps))
        weights = np.isfinite(gaps) * self._sizes[:, None]
        with np.errstate(invalid="ignore"):  # an entrant without any score stays NaN
            shortfalls = np.nansum(gaps * weights, axis=0) / weights.sum(axis=0)
        return Standings(entrants[ranked], score, np.maximum(shortfalls, 0))

    def fitness_of(self, entrant: int) -> Callable[[Ints], Floats]:
        """What gives one entrant's fitness at each row of levels."""

        def fitness(levels: Ints) -> Floats:
            found = []
            for each in self._rounds:
                masks = np.tile(each.masks[entrant], (len(levels), 1))
                found.append(self._problem.objective(each.test.scores(masks, levels), masks))
            return self._mean(np.array(found))

        return fitness

    def _mean(self, by_round: Floats) -> Floats:
        sizes = self._sizes[: len(by_round), None]
        return ((by_round * sizes).sum(axis=0) / sizes.sum()).round(12)

    def _pass_on_mishaps(self) -> None:
        mishaps = self._problem.mishaps
        for each in self._rounds:
            mishaps.capped += each.test.mishaps.capped
            mishaps.scored += each.test.mishaps.scored
            mishaps.failed += each.test.mishaps.failed
            mishaps.error = mishaps.error or each.test.mishaps.error


def _splits(problem: Problem, seed: int) -> list[Split]:
    """The problem's own, which obey its groups and time. Those that train on most rows lead."""
    splits = problem.splits
    if problem.combination == "pooled":
        splits = k_fold(problem.rows, min(_POOLED_FOLDS, units(problem.rows)), seed)
    return sorted(splits, key=lambda split: -len(split[0]))[:_MOST_FOLDS]


def _test(problem: Problem, split: Split, most: int, seed: int) -> Problem:
    """The test of one split, with at most so many rows on each side."""
    train, test = (_thinned(problem, side, most, seed) for side in split)
    if problem.rows.given is None:  # ties go to the first rows, which may all be of one class
        train = np.random.default_rng(seed).permutation(train)
    rows = problem.rows.take(np.concatenate([train, test]))
    places = np.arange(len(rows))
    return Problem.test(rows, (places[: len(train)], places[len(train) :]), problem.setup)


def _thinned(problem: Problem, side: Ints, most: int, seed: int) -> Ints:
    """About so many of these rows. Each class keeps its share, but has rows if it had."""
    if len(side) <= most:
        return side
    order = np.random.default_rng(seed).permutation(side)
    strata = problem.rows.strata[order]
    quotas = np.maximum(np.bincount(strata) * most // len(side), _FEWEST_OF_A_CLASS)
    return np.sort(np.concatenate([order[strata == at][:quota] for at, quota in enumerate(quotas)]))

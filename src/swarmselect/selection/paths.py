"""One model's subsets, from the smallest up, and their scores on the outer folds."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import cached_property, partial

import numpy as np
from numpy.typing import NDArray

from swarmselect.arrays import Bits, Floats, Ints
from swarmselect.core.archive import Archive, Candidate
from swarmselect.core.problem import Problem
from swarmselect.errors import InputError
from swarmselect.metrics import Response
from swarmselect.models.model import Mishaps, Model
from swarmselect.selection.procedure import Procedure
from swarmselect.strategies import DEFAULT, Outcome, find_strategy
from swarmselect.strategies.auto import propose

_SIZES = [*range(1, 11), 12, 15, 20, 25, 30, 40, 50, 70, 100, 150, 200, 300, 500, 1000]
_FEW_SIZES = [1, 2, 3, 4, 6, 8, 10, 15, 20, 30, 50, 100, 200]  # for a model that is not compiled
_TUNING_SHARE = 0.2  # of the budget, to tune a model's parameters on all features


@dataclass(frozen=True)
class Step:
    """Where the work stands. `fold` is None in the final search, which is on all rows."""

    model: str
    fold: int | None
    archive: Archive | None = None  # what the search has scored so far
    is_test: bool = False  # whether a slow model is being tested on the fold, after the searches


Progress = Callable[[Step], None]


class Path:
    """Everything is computed when it is first asked for.

    A subset's *price* is its size, or its cost if the columns have costs. The *rungs* are the
    prices at which the path is scored.
    """

    def __init__(self, procedure: Procedure, model: str, progress: Progress) -> None:
        self.procedure, self.model, self._progress = procedure, model, progress
        self.setup = procedure.setup(model, procedure.outer)
        if model != procedure.settings.model and not procedure.is_auto:
            # A yardstick is fitted a few times, which is quicker than compiling its kernel.
            self.setup = replace(self.setup, model=Model(self.setup.model.estimator))
        self.is_compiled = self.setup.model.is_compiled
        self.mishaps = Mishaps()

    @cached_property
    def by_fold(self) -> list[Outcome]:
        """The search without each outer fold."""
        return [self._search(train, fold) for fold, (train, _) in enumerate(self.procedure.outer)]

    def final(self, rung: float | None) -> Outcome:
        """The search on all rows, which has chosen its subset for this price."""
        everything = np.arange(len(self.procedure.rows))
        outcome = self._search(everything, None)
        chosen = self.at(outcome, rung)
        if outcome.archive.history:
            return replace(outcome, chosen=chosen)
        smaller = [each for each in outcome.front if each.size < chosen.size and self.is_compiled]
        judge = self.procedure.problem(everything, self.model).judge()
        judge.many(np.array([each.mask for each in (*smaller, chosen)]))
        return Outcome(judge.archive, judge.archive.find(chosen.mask, chosen.levels))

    @cached_property
    def rungs(self) -> Floats:
        by_fold = [[self.price(each) for each in self._offers(outcome)] for outcome in self.by_fold]
        prices = np.unique(np.concatenate(by_fold))
        prices = prices[prices >= max(map(min, by_fold))]  # which every fold can afford
        marks: NDArray = np.array(_SIZES if self.is_compiled else _FEW_SIZES)
        if self.procedure.costs is not None:
            marks = np.array(
                [*self._prices_at(marks), *np.quantile(prices, np.linspace(0, 1, len(marks)))]
            )
        below = np.searchsorted(prices, marks, side="right") - 1
        return prices[np.unique([0, *below[below >= 0], len(prices) - 1])]

    @cached_property
    def curve(self) -> Floats:
        """The held-out scores: a row for each fold, and a column for each rung."""
        scores = []
        for fold, outcome in enumerate(self.by_fold):
            if not self.is_compiled:
                self._progress(Step(self.model, fold, is_test=True))
            scores.append(self._held_out(fold, [self.at(outcome, rung) for rung in self.rungs]))
        return np.array(scores)

    @cached_property
    def own_choice(self) -> Floats:
        """Each fold's held-out score of the subset that its search preferred."""
        return self.scores([[outcome.chosen] for outcome in self.by_fold])[:, 0]

    @cached_property
    def all_features(self) -> Floats:
        """Each fold's held-out score without selection."""
        return self.scores([[self._whole(train)] for train, _ in self.procedure.outer])[:, 0]

    def price(self, candidate: Candidate) -> float:
        costs = self.procedure.costs
        return candidate.size if costs is None else float(costs[candidate.mask].sum())

    def at(self, outcome: Outcome, rung: float | None) -> Candidate:
        """A search's subset for a price, or without one its own choice."""
        if rung is None:
            return outcome.chosen
        front = self._offers(outcome)
        affordable = [each for each in front if self.price(each) <= rung]
        if not affordable:
            return min(front, key=self.price)
        if self.procedure.costs is None and outcome.offered:
            return affordable[-1]
        return min(affordable, key=lambda candidate: (-candidate.score, candidate.fitness))

    def scores(self, by_fold: list[list[Candidate]]) -> Floats:
        """The held-out scores of equally many candidates on each of the first folds."""
        return np.array([self._held_out(fold, some) for fold, some in enumerate(by_fold)])

    def responses(self, fold: int, candidate: Candidate, response: Response) -> NDArray:
        """A candidate's responses for the test rows of a fold."""
        test = self.test(fold, candidate.mask)
        return test.responses(np.ones(candidate.size, bool), candidate.levels, response)

    def test(self, fold: int, used: Bits) -> Problem:
        """What tests on a fold. Features are prepared one by one, so it needs only those `used`."""
        rows = self.procedure.rows
        rows = rows if used.all() else rows.with_features(np.flatnonzero(used))
        return Problem.test(rows, self.procedure.outer[fold], self.setup)

    def _offers(self, outcome: Outcome) -> list[Candidate]:
        """The best subset of a size need not be the best for a cost."""
        if self.procedure.costs is None:
            return outcome.front
        return [*outcome.front, *outcome.archive.candidates()]

    def _prices_at(self, sizes: NDArray) -> list[float]:
        """For each size, the price at which every fold can afford its subset of that size."""
        fronts = [candidate for outcome in self.by_fold for candidate in outcome.front]
        return [max((self.price(c) for c in fronts if c.size == size), default=0) for size in sizes]

    def _held_out(self, fold: int, candidates: list[Candidate]) -> Floats:
        used = np.any([each.mask for each in candidates], axis=0)
        keys = Archive.keys(*_stacked(candidates))
        distinct = dict(zip(keys, candidates, strict=True))
        test, (masks, levels) = self.test(fold, used), _stacked(list(distinct.values()))
        scores = test.scores(masks[:, used], levels)
        if not np.isfinite(scores).all():
            cause = test.mishaps.error or "use fewer folds or another metric."
            raise InputError(f"A held-out fold has no {test.metric.name}: {cause}")
        return scores[list(map(list(distinct).index, keys))]

    def _search(self, rows: Ints, fold: int | None) -> Outcome:
        procedure, settings = self.procedure, self.procedure.settings
        self._progress(Step(self.model, fold))
        problem, rng = procedure.problem(rows, self.model), procedure.stream("search", fold)
        if settings.needs_only_proposals() and not problem.model.grid:
            unscored = [_unscored(mask) for mask in propose(problem, rng)]
            return Outcome(Archive(problem.n_features), unscored[0], unscored)
        strategy, watch = (
            find_strategy(settings.optimizer or DEFAULT),
            partial(Step, self.model, fold),
        )
        outcome = strategy(problem, settings.budget, rng, lambda a: self._progress(watch(a)))
        self.mishaps.capped += problem.mishaps.capped
        self.mishaps.error = self.mishaps.error or problem.mishaps.error
        return outcome

    def _whole(self, rows: Ints) -> Candidate:
        """All features, with the parameters that suit them on these rows."""
        procedure = self.procedure
        if not self.setup.model.grid:
            return _unscored(np.ones(len(procedure.names), bool))
        budget = max(round(_TUNING_SHARE * procedure.settings.budget), 1)
        tune = find_strategy("all-features", limited=False)
        return tune(procedure.problem(rows, self.model), budget, procedure.stream("tuning")).chosen


def _stacked(candidates: list[Candidate]) -> tuple[Bits, Ints]:
    return np.array([c.mask for c in candidates]), np.array([c.levels for c in candidates])


def _unscored(mask: Bits) -> Candidate:
    return Candidate(mask, np.empty(0, np.int64), np.nan, np.nan)

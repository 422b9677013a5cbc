"""From rankings to an outcome: validation rows choose the size and the model's parameters."""

from collections.abc import Callable
from functools import partial

import numpy as np
from numpy.random import Generator

from swarmselect.arrays import Bits, Floats, Ints
from swarmselect.core.archive import Candidate
from swarmselect.core.problem import Problem
from swarmselect.core.search import Progress, Unscored
from swarmselect.strategies.evidence import Evidence
from swarmselect.strategies.strategy import Outcome
from swarmselect.strategies.tuning import middle_levels, tune
from swarmselect.strategies.validation import Validation, is_quick

# Gives one or more rankings of the evidence's features, best first. They need be right only up to
# the given size. The problem is there for its model and its costs.
Ranker = Callable[[Evidence, Problem, int], list[Ints]]

_EVERY_SIZE = 20  # up to here; larger sizes form a ladder
_RUNG = 1.3
_WIDE, _MOST_OF_WIDE = 500, 300  # a table of more features than the first is offered the second
_TUNED_SIZE = 10  # at which parameters are tuned before the best size is known


def choose_size(
    ranker: Ranker, problem: Problem, budget: int, rng: Generator, progress: Progress | None
) -> Outcome:
    """Rank on all rows, and take as many features as were best when folds ranked on their own.

    An evaluation is one size of one ranking at one setting of the parameters.
    """
    judge, seed = problem.judge(progress), int(rng.integers(2**31))
    space, archive = judge.space, judge.archive
    subsets = partial(subsets_of, ranker, seed)
    masks = subsets(problem)
    if progress:  # what an interrupted search has to show, while no size has been judged
        archive.latest = masks[None, np.abs(masks.sum(axis=1) - _TUNED_SIZE).argmin()]
        progress(archive)
    validation = Validation(problem, subsets, seed)
    # Tuning may take half of the budget, and the subsets are thinned out to fit the rest.
    entrants = _spread(len(masks), max(budget // 2, 1) if space.parameters else budget)
    spare, levels = budget - len(entrants), middle_levels(space)
    if space.parameters:
        typical = entrants[np.abs(masks[entrants].sum(axis=1) - _TUNED_SIZE).argmin()]
        levels, used = tune(validation.fitness_of(typical), space, levels, spare // 2)
        spare -= used
    ranked, best_score, shortfalls = validation.race(entrants, levels)
    winner = ranked[0]
    if space.parameters:
        levels, used = tune(validation.fitness_of(winner), space, levels, spare)
        spare -= used

    # The winner is scored first, so that an interrupted search holds it.
    has_winner = np.isfinite(shortfalls).any()
    is_scored = np.isfinite(shortfalls) & is_quick(problem) | ~has_winner
    scored = [winner, *entrants[is_scored & (entrants != winner)]]
    archive.evaluations = budget - spare - len(scored)
    judge.many(space.encode(masks[scored], np.tile(levels, (len(scored), 1))))
    if not archive.history:
        raise Unscored("No subset could be scored.")
    if is_quick(problem):
        promised = dict(zip(entrants, best_score - shortfalls, strict=True))
        found = {each: archive.find(masks[each], levels).score for each in scored}
        sound = (e for e in ranked if e in found and not _is_fluke(problem, promised[e], found[e]))
        winner = next(sound, winner)
    chosen = archive.find(masks[winner], levels)
    if not (has_winner and np.isfinite(chosen.fitness)):
        chosen = archive.best
    masks, scores = masks[entrants], chosen.score - shortfalls
    by_merit = np.argsort(problem.objective(scores, masks), kind="stable")
    scores[is_scored] = [archive.find(mask, levels).score for mask in masks[is_scored]]
    return Outcome(archive, chosen, _front(problem, masks[by_merit], scores[by_merit], chosen))


def subsets_of(ranker: Ranker, seed: int, problem: Problem) -> Bits:
    """The first features of each ranking at each offered size, smallest first."""
    space, evidence = problem.space(), Evidence.of(problem, seed)
    sizes = offered_sizes(problem.n_features, len(space.keep), space.max_features)
    rankings = [evidence.in_problem(each) for each in ranker(evidence, problem, int(sizes[-1]))]
    places = np.argsort(rankings, axis=1)
    return (places[None] < sizes[:, None, None]).reshape(-1, problem.n_features)


def offered_sizes(n_features: int, n_kept: int, most: int) -> Ints:
    """Every small size and then a geometric ladder, counted beyond the features to keep."""
    top = min(most, n_features if n_features <= _WIDE else n_kept + _MOST_OF_WIDE)
    added = list(range(_EVERY_SIZE + 1))
    while added[-1] < top:
        added.append(round(added[-1] * _RUNG))
    return np.unique(np.clip(n_kept + np.array(added), 1, top))


def _is_fluke(problem: Problem, promised: float, found: float) -> bool:
    """Whether a subset has on all rows less than half of the lead that validation promised.

    That befalls k-NN on a few categories, where the order of the tied rows decides the votes.
    """
    dummy = problem.dummy_score
    return promised > dummy and found < (promised + dummy) / 2


def _spread(count: int, most: int) -> Ints:
    """At most so many of the positions below `count`, each in the middle of an equal stretch."""
    taken = min(count, most)
    return (2 * np.arange(taken) + 1) * count // (2 * taken)


def _front(problem: Problem, masks: Bits, scores: Floats, chosen: Candidate) -> list[Candidate]:
    """For each size, the first of these subsets that has a score."""
    best = {chosen.size: chosen}
    for mask, fitness, score in zip(masks, problem.objective(scores, masks), scores, strict=True):
        if np.isfinite(fitness):
            best.setdefault(int(mask.sum()), Candidate(mask, chosen.levels, fitness, score))
    return [best[size] for size in sorted(best)]

"""Estimating by nested cross-validation what a choice of features is worth."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from typing import Any

import numpy as np

from swarmselect.arrays import Floats
from swarmselect.core.archive import Archive
from swarmselect.errors import InputError
from swarmselect.models.model import Mishaps
from swarmselect.selection.procedure import Procedure
from swarmselect.strategies import Outcome, find_strategy

_TUNING_SHARE = 0.2  # of the budget, to tune a model's parameters on all features

# Told the number of the search, from 0, and what it has scored so far.
Progress = Callable[[int, Archive], None]


@dataclass(frozen=True)
class Assessment:
    """The final choice, and for each outer fold the choice made without it and its scores."""

    final: Outcome
    parameters: dict[str, Any]
    by_fold: list[Outcome]
    held_out: Floats
    all_features: Floats
    dummy: Floats
    capped: int


def assess(procedure: Procedure, progress: Progress) -> Assessment:
    """Search once without each outer fold and test on it, then once more on all rows."""
    settings, mishaps = procedure.settings, Mishaps()
    strategy, outcomes, scores = find_strategy(settings.optimizer), [], []
    everything = np.arange(len(procedure.rows))
    for number, rows in enumerate([*(train for train, _ in procedure.outer), everything]):
        problem, rng = procedure.problem(rows, settings.model), procedure.stream("search", number)
        outcomes.append(strategy(problem, settings.evaluations, rng, partial(progress, number)))
        if rows is not everything:
            chosen, tuning = outcomes[-1].chosen, round(_TUNING_SHARE * settings.evaluations)
            whole = find_strategy("all-features", limited=False)(
                problem, max(tuning, 1), rng
            ).chosen
            test = procedure.test(procedure.outer[number], settings.model)
            masks, levels = (
                np.array([chosen.mask, whole.mask]),
                np.array([chosen.levels, whole.levels]),
            )
            scores.append([*test.scores(masks, levels), test.dummy_score])
            if not np.isfinite(scores[-1]).all():
                cause = test.mishaps.error or "use fewer folds or another metric."
                raise InputError(f"A held-out fold has no {procedure.metric.name}: {cause}")
        mishaps.capped += problem.mishaps.capped
    mishaps.notify()
    *by_fold, final = outcomes
    parameters = problem.space().values(final.chosen.levels)
    held_out, all_features, dummy = np.transpose(scores)
    return Assessment(final, parameters, by_fold, held_out, all_features, dummy, mishaps.capped)

"""Running a study's searches, and what a record says of each."""

import time
from collections.abc import Callable
from functools import lru_cache
from typing import Any

import numpy as np

from swarmselect.arrays import Bits, Ints
from swarmselect.core.archive import Archive
from swarmselect.core.problem import Problem
from swarmselect.core.search import search
from swarmselect.core.splits import random_stream
from swarmselect.datasets import store
from swarmselect.files import spreadsheet_text
from swarmselect.metrics.of_classes import accuracy
from swarmselect.optimizers import resolve
from swarmselect.runs.plan import BLOCK, prepared_path
from swarmselect.runs.records import FORMAT
from swarmselect.runs.study import Study
from swarmselect.runs.trial import Trial
from swarmselect.strategies import STRATEGIES, Outcome, find_strategy

WARM_UP_EVALUATIONS = 150
FRONT_DECIMALS = 8
DIVERSITY_POINTS = 40  # in a run
DIVERSITY_MASKS = 30  # the latest ones, which stand for the population


def run(study: Study, trial: Trial, label: str) -> dict[str, Any]:
    """One seeded search, as a record."""
    entrant, problem = study.optimizers[label], trial.problem
    strategy = find_strategy(
        entrant.optimizer, entrant.settings, entrant.optimizer != "all-features"
    )
    rng = random_stream(trial.name, trial.seed, strategy.identity)
    budget = study.budget(label, trial.name)
    diversity = _Diversity(budget) if study.protocol.diversity else None
    capped, cpu, wall = problem.mishaps.capped, time.process_time(), time.perf_counter()
    outcome = strategy(problem, budget, rng, diversity)
    cpu, wall = time.process_time() - cpu, time.perf_counter() - wall
    capped = problem.mishaps.capped - capped
    return {
        "dataset": trial.name,
        "optimizer": label,
        "seed": trial.seed,
        **assess(trial, outcome.chosen.mask, outcome.chosen.levels),
        "evaluations": outcome.archive.evaluations,
        "capped": capped,
        "history": [list(improvement) for improvement in outcome.archive.history],
        "front": _front(trial, outcome),
        "diversity": diversity.points if diversity else [],
        "format": FORMAT,
        "cpu_seconds": round(cpu, 5),
        "wall_seconds": round(wall, 5),
    }


def assess(trial: Trial, mask: Bits, levels: Ints) -> dict[str, Any]:
    """The part of a record that follows from the chosen candidate alone."""
    problem, wide = trial.problem, trial.table.widen(mask)
    own = _scores(trial, problem, mask, levels)
    held_out = _scores(trial, trial.held_out, mask, levels)
    return {
        "metric": problem.metric.name,
        "fitness": float(problem.objective(np.array([own["score"]]), mask[None])[0]),
        **own,
        **{f"held_out_{name}": value for name, value in held_out.items()},
        "n_selected": int(wide.sum()),
        "n_features": len(wide),
        "selected": spreadsheet_text(";".join(trial.feature_names[wide])),
        "mask": "".join(np.where(wide, "x", ".")),
        "parameters": problem.space().values(levels),
    }


def trials(study: Study) -> Callable[[str, int], Trial]:
    """A source of the study's trials, by data set and seed, that keeps the latest ones."""
    dataset = lru_cache(1)(lambda name: store.read(prepared_path(study, name)))
    return lru_cache(BLOCK)(
        lambda name, seed: Trial(name, dataset(name), study.protocol, seed, study.files.get(name))
    )


def warm_up(study: Study, trial: Trial, label: str) -> None:
    """Load the kernels, so that the first run's time does not include that."""
    entrant, problem, rng = study.optimizers[label], trial.problem, random_stream("warm-up")
    if entrant.optimizer in STRATEGIES:
        find_strategy(entrant.optimizer)(problem, WARM_UP_EVALUATIONS, rng)
        return
    optimizer, space = resolve(entrant.optimizer, entrant.settings), problem.space()
    best = search(optimizer, space, lambda masks, _: masks.mean(1), WARM_UP_EVALUATIONS, rng).best
    problem.fitness(best.mask[None], best.levels[None])


def _scores(trial: Trial, problem: Problem | None, mask: Bits, levels: Ints) -> dict[str, Any]:
    """A candidate's score and the dummy's, and for classes its accuracy and confusion counts."""
    found: dict[str, Any] = {"score": None, "dummy_score": None, "accuracy": None, "confusion": []}
    if problem is None:
        return found
    found["score"] = float(problem.scores(mask[None], levels[None])[0])
    found["dummy_score"] = problem.dummy_score
    if problem.rows.task == "classification":
        truth, prediction = problem.scorer_of(mask, levels).truth, problem.responses(mask, levels)
        assert truth
        found["accuracy"] = float(accuracy(truth)(prediction[None])[0])
        counts = np.zeros((trial.rows.y.max() + 1,) * 2, np.int64)
        counts[np.ix_(truth.classes, truth.classes)] = truth.confusion(prediction)
        found["confusion"] = counts.tolist()
    return found


def _front(trial: Trial, outcome: Outcome) -> list[list[float | None]]:
    """[size, score, held-out score] of each subset that scores better than all smaller ones."""
    front = outcome.front[:1]
    for candidate in outcome.front[1:]:
        if candidate.score > front[-1].score:
            front.append(candidate)
    held_out: list[Any] = [None] * len(front)
    if trial.held_out:
        masks, levels = np.array([c.mask for c in front]), np.array([c.levels for c in front])
        held_out = trial.held_out.scores(masks, levels).round(FRONT_DECIMALS).tolist()
    return [
        [candidate.size, round(candidate.score, FRONT_DECIMALS), tested]
        for candidate, tested in zip(front, held_out, strict=True)
    ]


class _Diversity:
    """Notes the share of features in which two of the latest masks differ, on average."""

    def __init__(self, budget: int) -> None:
        self.points: list[list[float]] = []
        self._masks: list[Bits] = []
        self._step = self._due = budget / DIVERSITY_POINTS

    def __call__(self, archive: Archive) -> None:
        self._masks = [*self._masks, *archive.latest.copy()][-DIVERSITY_MASKS:]
        if archive.evaluations >= self._due and (n := len(self._masks)) > 1:
            ones = np.sum(self._masks, axis=0)
            differing = (2 * ones * (n - ones) / (n * (n - 1))).mean()
            self.points.append([archive.evaluations, round(float(differing), 4)])
            self._due = (archive.evaluations // self._step + 1) * self._step

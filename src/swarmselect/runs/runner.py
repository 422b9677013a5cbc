"""Running a study's searches and recording them."""

import time
from collections.abc import Callable
from functools import lru_cache
from typing import Any

import numpy as np

from swarmselect.arrays import Bits, Ints
from swarmselect.core.problem import Problem, random_stream
from swarmselect.core.search import search
from swarmselect.datasets import store
from swarmselect.files import spreadsheet_text
from swarmselect.optimizers import resolve
from swarmselect.runs.plan import BLOCK, prepared_path
from swarmselect.runs.records import FORMAT
from swarmselect.runs.study import Study


def run(study: Study, problem: Problem, label: str) -> dict[str, Any]:
    """One seeded search, as a record."""
    entrant = study.optimizers[label]
    optimizer = resolve(entrant.optimizer, entrant.settings)
    rng = random_stream(problem.name, problem.seed, optimizer.identity)
    space = problem.space(limited=entrant.optimizer != "all-features")
    budget = study.budget(label, problem.name)
    capped, cpu, wall = problem.capped(), time.process_time(), time.perf_counter()
    best = search(optimizer, space, problem.fitness, budget, rng)
    cpu, wall = time.process_time() - cpu, time.perf_counter() - wall
    capped = problem.capped() - capped
    return {
        "dataset": problem.name,
        "optimizer": label,
        "seed": problem.seed,
        **assess(problem, best.mask, best.levels),
        "evaluations": best.evaluations,
        "capped": capped,
        "history": [list(improvement) for improvement in best.history],
        "format": FORMAT,
        "cpu_seconds": round(cpu, 5),
        "wall_seconds": round(wall, 5),
    }


def assess(problem: Problem, mask: Bits, levels: Ints) -> dict[str, Any]:
    """The part of a record that follows from the chosen candidate alone."""
    prediction = problem.predict(mask[None], levels[None])
    accuracy = problem.truth.accuracy(prediction)
    return {
        "fitness": float(problem.objective(accuracy, mask[None])[0]),
        "accuracy": float(accuracy[0]),
        "held_out_accuracy": problem.held_out_accuracy(mask, levels),
        "n_selected": int(mask.sum()),
        "n_features": len(mask),
        "selected": spreadsheet_text(";".join(problem.feature_names[mask])),
        "mask": "".join(np.where(mask, "x", ".")),
        "parameters": problem.space().values(levels),
        "confusion": problem.truth.confusion(prediction[0]).tolist(),
    }


def problems(study: Study) -> Callable[[str, int], Problem]:
    """A source of the study's problems, by data set and seed, that keeps the latest ones."""
    dataset = lru_cache(1)(lambda name: store.read(prepared_path(study, name)))
    return lru_cache(BLOCK)(lambda name, seed: Problem(name, dataset(name), study.protocol, seed))

"""Running a study's searches and recording them."""

import time
from collections.abc import Callable, Sequence
from functools import cache, lru_cache
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd

from swarmselect.arrays import Bits, Ints
from swarmselect.data import tidy
from swarmselect.files import spreadsheet_text
from swarmselect.optimizers import resolve
from swarmselect.problem import Problem, random_stream
from swarmselect.runs.plan import BLOCK, Block, prepared_path
from swarmselect.runs.records import FORMAT, read_table, write_table
from swarmselect.search import search
from swarmselect.study import Study

SAVE_SECONDS = 2  # at most this much finished work is lost to a crash
WARM_UP_EVALUATIONS = 150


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
    dataset = lru_cache(1)(lambda name: tidy.read(prepared_path(study, name)))
    return lru_cache(BLOCK)(lambda name, seed: Problem(name, dataset(name), study.protocol, seed))


def complete(study: Study, blocks: Sequence[Block], results: Path) -> None:
    """Add to each block's record file the runs that it lacks."""
    problem = problems(study)
    warm_up = cache(lambda dataset, label: _warm_up(study, problem(dataset, 0), label))
    for block in blocks:
        path = block.path(results)
        records = read_table(path).to_dict("records") if path.exists() else []
        saved = time.monotonic()
        for seed in block.seeds[len(records) :]:
            warm_up(blocks[0].dataset, block.label)
            record = run(study, problem(block.dataset, seed), block.label)
            records.append(record | {"fingerprint": block.fingerprint})
            if seed == block.seeds[-1] or time.monotonic() - saved > SAVE_SECONDS:
                write_table(pd.DataFrame(records), path)
                saved = time.monotonic()


def _warm_up(study: Study, problem: Problem, label: str) -> None:
    """Load the kernels, so that the first run's time does not include that."""
    entrant, space = study.optimizers[label], problem.space()
    optimizer = resolve(entrant.optimizer, entrant.settings)
    rng = random_stream("warm-up")
    best = search(optimizer, space, lambda masks, _: masks.mean(axis=1), WARM_UP_EVALUATIONS, rng)
    problem.fitness(best.mask[None], best.levels[None])

"""Filling a job's record files, so that a crash loses little."""

import time
from collections.abc import Sequence
from functools import cache
from pathlib import Path

import pandas as pd

from swarmselect.core.problem import Problem, random_stream
from swarmselect.core.search import search
from swarmselect.errors import InputError
from swarmselect.optimizers import resolve
from swarmselect.runs import fingerprints
from swarmselect.runs.plan import Block
from swarmselect.runs.records import read_table, write_table
from swarmselect.runs.runner import problems, run
from swarmselect.runs.study import Study

SAVE_SECONDS = 2  # at most this much finished work is lost to a crash
WARM_UP_EVALUATIONS = 150


def complete(study: Study, blocks: Sequence[Block], results: Path) -> None:
    """Add to each block's record file the runs that it lacks."""
    if any(b.fingerprint != fingerprints.of_runs(study, b.dataset, b.label) for b in blocks):
        raise InputError("The code or data changed after the workflow started. Start it again.")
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

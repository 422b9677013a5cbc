"""Filling a job's record files, so that a crash loses little."""

import time
from collections.abc import Sequence
from functools import cache
from pathlib import Path

from swarmselect.errors import InputError
from swarmselect.runs import plan
from swarmselect.runs.record_files import as_row, equal_rows, intact_rows, write_rows
from swarmselect.runs.runner import run, trials, warm_up
from swarmselect.runs.study import Study

SAVE_SECONDS = 2  # at most this much finished work is lost to a crash


def complete(study: Study, blocks: Sequence[plan.Block], results: Path) -> None:
    """Add to each block's record file the runs that it lacks, or has in a damaged state.

    A run that another label or study has finished is copied.
    """
    if not set(blocks) <= set(plan.blocks(study)):
        raise InputError("The code or data changed after the workflow started. Start it again.")
    trial = trials(study)
    warm_up_once = cache(lambda dataset, label: warm_up(study, trial(dataset, 0), label))
    for block in blocks:
        path = block.path(results)
        rows = intact_rows(path, block)
        if rows.keys() >= set(block.seeds):
            continue
        rows = equal_rows(block, results) | rows
        saved = time.monotonic()
        for seed in [seed for seed in block.seeds if seed not in rows]:
            warm_up_once(blocks[0].dataset, block.label)
            rows[seed] = as_row(run(study, trial(block.dataset, seed), block.label), block)
            if time.monotonic() - saved > SAVE_SECONDS:
                write_rows(rows, path)
                saved = time.monotonic()
        write_rows(rows, path)

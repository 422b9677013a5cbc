"""Filling a job's record files, so that a crash loses little."""

import time
from collections.abc import Sequence
from functools import cache
from pathlib import Path

import pandas as pd

from swarmselect.errors import InputError
from swarmselect.runs import fingerprints
from swarmselect.runs.plan import Block
from swarmselect.runs.records import read_table, write_table
from swarmselect.runs.runner import run, trials, warm_up
from swarmselect.runs.study import Study

SAVE_SECONDS = 2  # at most this much finished work is lost to a crash


def complete(study: Study, blocks: Sequence[Block], results: Path) -> None:
    """Add to each block's record file the runs that it lacks."""
    if any(b.fingerprint != fingerprints.of_runs(study, b.dataset, b.label) for b in blocks):
        raise InputError("The code or data changed after the workflow started. Start it again.")
    trial = trials(study)
    warm_up_once = cache(lambda dataset, label: warm_up(study, trial(dataset, 0), label))
    for block in blocks:
        path = block.path(results)
        records = read_table(path).to_dict("records") if path.exists() else []
        saved = time.monotonic()
        for seed in block.seeds[len(records) :]:
            warm_up_once(blocks[0].dataset, block.label)
            record = run(study, trial(block.dataset, seed), block.label)
            records.append(record | {"fingerprint": block.fingerprint})
            if seed == block.seeds[-1] or time.monotonic() - saved > SAVE_SECONDS:
                write_table(pd.DataFrame(records), path)
                saved = time.monotonic()

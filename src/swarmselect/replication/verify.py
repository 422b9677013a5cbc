"""Checking published records against the data, today's code and scikit-learn."""

import math
import warnings
from collections.abc import Collection, Mapping
from typing import Any

import numpy as np
import pandas as pd
from joblib import Parallel, delayed

from swarmselect.arrays import Bits, Ints
from swarmselect.core.problem import Problem
from swarmselect.core.splits import random_stream
from swarmselect.models.agreement import reference
from swarmselect.runs.records import KEY, UNKNOWN_TO_FORMAT_1, Results
from swarmselect.runs.runner import assess, run, trials
from swarmselect.runs.study import Study
from swarmselect.runs.trial import Trial

IDENTICAL, WITHIN_TOLERANCE, DIFFERENT = "identical", "within tolerance", "different"
_QUANTITY_GAP = 1e-5  # in standard deviations of the target, below which two predictions agree


def verify(
    published: Results, datasets: Collection[str], sample_size: int, seed: int, workers: int = 1
) -> pd.DataFrame:
    """Score every run's subset again, and repeat the whole search of a random sample of runs.

    The result has a row for each run of the sample, and for every other run that is different.
    """
    study, runs = published.study, published.runs[published.runs["dataset"].isin(datasets)]
    order = random_stream(study.name, seed).permutation(len(runs))
    runs = runs.assign(sampled=order < sample_size)
    with warnings.catch_warnings():
        # joblib replaces a worker whose memory has grown, as on a wide table. Nothing is lost.
        warnings.filterwarnings("ignore", "A worker stopped")
        parts = Parallel(workers)(
            delayed(_verify_dataset)(study, part) for _, part in runs.groupby("dataset")
        )
    rows = [row for part in parts for row in part]
    return pd.DataFrame(rows, columns=["study", *KEY, "verdict", "detail"])


def _verify_dataset(study: Study, runs: pd.DataFrame) -> list[tuple[Any, ...]]:
    trial_of, rows = trials(study), []
    for record in runs.sort_values("seed", kind="stable").to_dict("records"):
        verdict, detail = _verdict(study, trial_of(record["dataset"], record["seed"]), record)
        if record["sampled"] or verdict == DIFFERENT:
            rows.append((study.name, *(record[key] for key in KEY), verdict, detail))
    return rows


def _verdict(study: Study, trial: Trial, record: Mapping[Any, Any]) -> tuple[str, str]:
    try:
        mask, levels = _candidate(trial, record)
    except ValueError, KeyError:
        return DIFFERENT, "the subset or its parameters are outside the search space"
    if record["sampled"]:
        again = run(study, trial, record["optimizer"])
    else:
        again = assess(trial, mask, levels)
    stored = record.keys() - {"format", *(UNKNOWN_TO_FORMAT_1 if record["format"] == 1 else ())}
    changed = [
        name for name in again if name in stored and not _same(name, record[name], again[name])
    ]
    if changed:
        return DIFFERENT, f"recomputing gives another {', '.join(changed)}"
    if not (record["sampled"] and trial.problem.model.is_compiled):
        return IDENTICAL, ""
    problems = filter(None, (trial.problem, trial.held_out))
    differs, decisive = np.hstack([_against_scikit_learn(each, mask, levels) for each in problems])
    if not differs.any():
        return IDENTICAL, ""
    if (differs & decisive).any():
        return DIFFERENT, f"scikit-learn predicts {(differs & decisive).sum()} rows otherwise"
    return WITHIN_TOLERANCE, f"scikit-learn settles {differs.sum()} close calls otherwise"


def _candidate(trial: Trial, record: Mapping[Any, Any]) -> tuple[Bits, Ints]:
    wide = np.array(list(record["mask"])) == "x"
    if len(wide) != trial.table.n_features or not wide[trial.table.usable].any():
        raise ValueError(record["mask"])
    grids = trial.problem.model.grid.items()
    levels = [values.index(record["parameters"][name]) for name, values in grids]
    return wide[trial.table.usable], np.array(levels, np.int64)


def _same(name: str, stored: Any, recomputed: Any) -> bool:
    """A search's results are equal to the last bit, and the dummy's but for round-off."""
    is_empty = all(not isinstance(value, list) and pd.isna(value) for value in (stored, recomputed))
    if is_empty or stored == recomputed:
        return True
    is_dummys = name.endswith("dummy_score") and recomputed is not None
    return is_dummys and math.isclose(stored, recomputed, rel_tol=1e-13)


def _against_scikit_learn(problem: Problem, mask: Bits, levels: Ints) -> tuple[Bits, Bits]:
    """For each test row: whether its prediction differs, and whether that counts."""
    scorer, y = problem.scorer_of(mask, levels), problem.rows.y
    X, settings = problem.model_input[:, problem.columns(mask)], problem.space().values(levels)
    ours = problem.responses(mask, levels)
    theirs, decisive = reference(problem.model, settings, X, y, scorer.splits)
    if problem.rows.task == "classification":
        return np.unique(y)[ours] != theirs, decisive
    return ~np.isclose(ours, theirs, rtol=0, atol=_QUANTITY_GAP * y.std()), decisive

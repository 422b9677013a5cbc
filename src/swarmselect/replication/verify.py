"""Checking published records against the data, today's code and scikit-learn."""

from collections.abc import Collection, Mapping
from typing import Any

import numpy as np
import pandas as pd
from joblib import Parallel, delayed

from swarmselect.arrays import Bits, Ints
from swarmselect.core.problem import Problem, random_stream
from swarmselect.models.agreement import knn_reference, svm_reference
from swarmselect.runs.records import KEY, Results
from swarmselect.runs.runner import assess, problems, run
from swarmselect.runs.study import Study

IDENTICAL, WITHIN_TOLERANCE, DIFFERENT = "identical", "within tolerance", "different"


def verify(
    published: Results, datasets: Collection[str], sample_size: int, seed: int, workers: int = 1
) -> pd.DataFrame:
    """Score every run's subset again, and repeat the whole search of a random sample of runs.

    The result has a row for each run of the sample, and for every other run that is different.
    """
    study, runs = published.study, published.runs[published.runs["dataset"].isin(datasets)]
    order = random_stream(study.name, seed).permutation(len(runs))
    runs = runs.assign(sampled=order < sample_size)
    parts = Parallel(workers)(
        delayed(_verify_dataset)(study, part) for _, part in runs.groupby("dataset")
    )
    rows = [row for part in parts for row in part]
    return pd.DataFrame(rows, columns=["study", *KEY, "verdict", "detail"])


def _verify_dataset(study: Study, runs: pd.DataFrame) -> list[tuple[Any, ...]]:
    problem_of, rows = problems(study), []
    for record in runs.sort_values("seed", kind="stable").to_dict("records"):
        verdict, detail = _verdict(study, problem_of(record["dataset"], record["seed"]), record)
        if record["sampled"] or verdict == DIFFERENT:
            rows.append((study.name, *(record[key] for key in KEY), verdict, detail))
    return rows


def _verdict(study: Study, problem: Problem, record: Mapping[Any, Any]) -> tuple[str, str]:
    try:
        mask, levels = _candidate(problem, record)
    except (ValueError, KeyError):
        return DIFFERENT, "the subset or its parameters are outside the search space"
    if record["sampled"]:
        again = run(study, problem, record["optimizer"])
    else:
        again = assess(problem, mask, levels)
    changed = [name for name in again if name in record and not _same(record[name], again[name])]
    if changed:
        return DIFFERENT, f"recomputing gives another {', '.join(changed)}"
    if not record["sampled"]:
        return IDENTICAL, ""
    differs, decisive = _against_scikit_learn(problem, mask, levels)
    if not differs.any():
        return IDENTICAL, ""
    if (differs & decisive).any():
        return DIFFERENT, f"scikit-learn predicts {(differs & decisive).sum()} rows otherwise"
    return WITHIN_TOLERANCE, f"scikit-learn settles {differs.sum()} close calls otherwise"


def _candidate(problem: Problem, record: Mapping[Any, Any]) -> tuple[Bits, Ints]:
    mask = np.array(list(record["mask"])) == "x"
    if len(mask) != problem.prepared.n_features or not mask.any():
        raise ValueError(record["mask"])
    grids = problem.parameters.items()
    levels = [values.index(record["parameters"][name]) for name, values in grids]
    return mask, np.array(levels, np.int64)


def _same(stored: object, recomputed: object) -> bool:
    return stored == recomputed or (recomputed is None and bool(pd.isna(stored)))


def _against_scikit_learn(problem: Problem, mask: Bits, levels: Ints) -> tuple[Bits, Bits]:
    """Per validation row, then per held-out row: whether it differs, and whether that counts."""
    X, y = problem.prepared.matrix[:, problem.prepared.columns(mask)], problem.y
    splits = [(problem.seen[train], problem.seen[test]) for train, test in problem.splits]
    splits += [problem.outer] if problem.outer else []
    model = problem.model(problem.prepared.matrix, y, splits)
    ours = problem.predict(mask[None], levels[None], model)[0]
    if problem.protocol.model == "knn":
        theirs, decisive = knn_reference(X, y, splits, problem.protocol.neighbors)
    else:
        theirs, decisive = svm_reference(X, y, splits, **problem.space().values(levels))
    return ours != theirs, decisive

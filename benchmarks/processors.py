"""Each compiled model with AVX2 alone against AVX-512, on a CPU that has both.

Usage: python benchmarks/processors.py [MODEL...]

Two processes, each compiled for one instruction set, take turns on the same candidates from real
searches, so that other load on the machine falls on both alike. Their responses must be equal.
"""

import os
import sys
import zlib
from concurrent.futures import ProcessPoolExecutor
from dataclasses import replace
from multiprocessing import get_context
from unittest.mock import patch

import numpy as np
import pandas as pd
from candidates import searched
from harness import cpu_seconds, dataset, show
from sklearn.datasets import make_classification

from swarmselect.core.problem import Problem, Setup
from swarmselect.core.rows import Rows
from swarmselect.core.splits import k_fold
from swarmselect.metrics import find_metric
from swarmselect.models import simd
from swarmselect.models.compiled import Compiled
from swarmselect.models.model import Training
from swarmselect.models.named import named_model
from swarmselect.models.svm.machine import MAX_ROWS
from swarmselect.optimizers import resolve

# With the name alone, Numba keeps this CPU's features, and so AVX-512.
AVX2 = {"NUMBA_CPU_NAME": "haswell", "NUMBA_CPU_FEATURES": ""}
MODELS = ["knn", "svm", "linear", "ridge", "lda", "bayes"]  # ridge predicts the classes' numbers
# Each table, with the evaluations of each search and how many of all those are timed.
TABLES = {
    "wine": (300, 200),
    "sonar": (300, 100),
    "wdbc": (300, 60),
    "vehicle": (200, 20),
    "hill-valley": (100, 12),
    "madelon": (20, 4),
    "20,000 x 50": (6, 2),
}
TURNS = 11

_worker = {}


def rows_of(table):
    if table[0].isalpha():
        return Rows.of(dataset(table))
    X, y = make_classification(20_000, 50, n_informative=8, random_state=0)
    return Rows(pd.DataFrame(X).add_prefix("x"), y, "classification")


def sampled(name, rows, evaluations, count):
    """A model, what it trains on, and an even sample of the candidates of two searches."""
    metric, n_classes = find_metric("accuracy"), rows.y.max() + 1
    if name == "ridge":
        name, metric, n_classes = "linear", find_metric("r2"), 0
        rows = replace(rows, y=rows.y.astype(float), task="regression")
    model = named_model(name, rows.task, metric, seed=0)
    problem = Problem(rows, k_fold(rows, 10, 0), Setup(model, metric, scaling="min-max"))
    masks, levels = searched(problem, [resolve("sift", {}), resolve("ga", {})], evaluations)
    chosen = np.linspace(0, len(masks) - 1, count).astype(int)
    grids = enumerate(model.grid.items())
    settings = {key: np.array(values)[levels[chosen, at]] for at, (key, values) in grids}
    training = Training(problem.model_input, rows.y, n_classes, problem.splits)
    return model, training, problem.columns(masks[chosen]), settings


def prepare(model, training, masks, settings):
    """In a worker: get ready, and return a checksum of the responses."""
    predict = Compiled(model, training, "predict", room=sys.maxsize)
    _worker["predict"] = lambda: predict(masks, **settings)
    return zlib.crc32(_worker["predict"]().tobytes())


def turn():
    return cpu_seconds(_worker["predict"], repeats=1)


def start(environment):
    worker = ProcessPoolExecutor(1, get_context("spawn"))
    with patch.dict(os.environ, environment):
        worker.submit(int).result()
    return worker


def compare(workers, name, table, rows):
    case = sampled(name, rows, *TABLES[table])
    checksums = {worker.submit(prepare, *case).result() for worker in workers}
    wide, narrow = np.array([[w.submit(turn).result() for w in workers] for _ in range(TURNS)]).T
    masks = case[2]
    return {
        "table": table,
        "features chosen": masks.sum(axis=1).mean(),
        "AVX-512 µs": np.median(wide) / len(masks) * 1e6,
        "AVX2 µs": np.median(narrow) / len(masks) * 1e6,
        "ratio": np.median(narrow / wide),
        "same responses": str(len(checksums) == 1),
    }


if __name__ == "__main__":
    if simd.SUMS < simd.LANES:
        sys.exit("This comparison needs a CPU with AVX-512.")
    tables = {table: rows_of(table) for table in TABLES}
    with start({}) as wide, start(AVX2) as narrow:
        for name in sys.argv[1:] or MODELS:
            results = [
                compare([wide, narrow], name, table, rows)
                for table, rows in tables.items()
                if name != "svm" or len(rows) <= MAX_ROWS
            ]
            show(f"{name}: CPU time for one candidate under 10 folds", results, ["ratio"])

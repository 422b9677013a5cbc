"""`select` with its defaults, judged through `predict` on rows that were never in its input.

    python benchmarks/decisions.py [SEED...]

Each seed holds out 30% of each table. Finished rows are kept in build/decisions.jsonl.
"""

import json
import sys
import time
import warnings
from pathlib import Path

import numpy as np
import pandas as pd
from harness import dataset
from sklearn.ensemble import RandomForestClassifier, RandomForestRegressor
from sklearn.linear_model import LogisticRegression, RidgeCV
from sklearn.metrics import balanced_accuracy_score, r2_score
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler

import swarmselect
from swarmselect.core.preparation import Preparation
from swarmselect.core.rows import Rows
from swarmselect.core.splits import holdout

TABLES = {
    "wide": "colon leukemia lymphoma prostate-ge tox-171 warp-ar10p yale relathe",
    "ordinary": "spambase german-credit kr-vs-kp segment sick splice telco oil-spill",
    "regression": "cpu-act bodyfat triazines pol ames",
}
LOG = Path("build/decisions.jsonl")


def peers(known, new):
    """The scores of a linear model and a random forest on all columns, weighing classes equally."""
    preparation = Preparation(known)
    X, X_new = preparation.training.matrix, preparation.apply(new.features)
    if known.task == "regression":
        linear, forest = RidgeCV(np.logspace(-2, 3, 6)), RandomForestRegressor(random_state=0)
    else:
        linear = LogisticRegression(max_iter=1000, class_weight="balanced")
        forest = RandomForestClassifier(class_weight="balanced", random_state=0)
    models = {"linear": make_pipeline(StandardScaler(), linear), "forest": forest}
    return {name: score(new, m.fit(X, known.y).predict(X_new)) for name, m in models.items()}


def score(new, predicted):
    return (r2_score if new.task == "regression" else balanced_accuracy_score)(new.y, predicted)


def measure(name, seed):
    rows = Rows.of(dataset(name))
    known, new = map(rows.take, holdout(rows, 0.3, seed))
    start = time.process_time()
    frame = known.features.assign(outcome=known.y)
    selection = swarmselect.select(frame, "outcome", task=rows.task, seed=seed, jobs=1)
    seconds = time.process_time() - start
    return {
        "model": selection.model,
        "columns": len(selection.selected),
        "share": len(selection.selected) / rows.features.shape[1],
        "printed": selection.held_out_score,
        "outside": score(new, selection.predict(new.features)),
        **peers(known, new),
        "seconds": seconds,
    }


if __name__ == "__main__":
    warnings.simplefilter("ignore")
    seeds = [int(seed) for seed in sys.argv[1:]] or [100, 101, 102]
    LOG.parent.mkdir(exist_ok=True)
    LOG.touch()
    done = {(row["table"], row["seed"]) for row in map(json.loads, LOG.read_text().splitlines())}
    for seed in seeds:
        for kind, names in TABLES.items():
            for name in (name for name in names.split() if (name, seed) not in done):
                row = {"kind": kind, "table": name, "seed": seed, **measure(name, seed)}
                with LOG.open("a") as log:
                    print(json.dumps(row), file=log)
    table = pd.read_json(LOG, lines=True).query("seed in @seeds").drop(columns="seed")
    by_table = table.groupby(["kind", "table"], sort=False).mean(numeric_only=True)
    by_table["better peer"] = by_table[["linear", "forest"]].max(axis=1)
    by_kind = by_table.groupby("kind", sort=False).mean()
    by_kind["median columns"] = table.groupby("kind")["columns"].median()
    print(by_table.round(3).to_string(), by_kind.round(3).to_string(), sep="\n\n")

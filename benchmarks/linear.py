"""The linear models and naive Bayes against scikit-learn.

Usage: python benchmarks/linear.py [catalogue] [agreement] [whole] [doors] [first] [MODEL...]
"""

import os
import sys
import tempfile
import warnings
from collections import Counter
from concurrent.futures import ProcessPoolExecutor
from functools import cache, partial
from itertools import product
from multiprocessing import get_context
from pathlib import Path
from unittest.mock import patch

import numpy as np
from harness import cpu_seconds, dataset, show
from sklearn.base import is_classifier
from sklearn.discriminant_analysis import LinearDiscriminantAnalysis
from sklearn.linear_model import LinearRegression, LogisticRegression, Ridge, RidgeClassifier
from sklearn.model_selection import KFold, StratifiedKFold, cross_val_predict, cross_val_score
from sklearn.naive_bayes import GaussianNB
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler
from typer.testing import CliRunner

from swarmselect import SwarmSelector, score_subsets
from swarmselect.cli import app
from swarmselect.core.preparation import Preparation
from swarmselect.core.rows import Rows
from swarmselect.core.scorer import Scorer
from swarmselect.datasets.catalogue import catalogue as all_tables
from swarmselect.metrics import find_metric
from swarmselect.models import model_of
from swarmselect.models.agreement import reference
from swarmselect.runs.runner import run
from swarmselect.runs.study import Study
from swarmselect.runs.trial import Trial

MODELS = {
    "logistic": LogisticRegression(),
    "ridge": Ridge(),
    "least-squares": LinearRegression(),
    "ridge-classifier": RidgeClassifier(),
    "lda": LinearDiscriminantAnalysis(),
    "bayes": GaussianNB(),
}
MASKS = 1000  # the evaluations of a default search
TIMED = 3  # of those that scikit-learn scores, spread evenly over their sizes
WIDE = ["leukemia", "yale", "relathe", "splice", "ames"]
SMALL_AND_LARGE = ["wdbc", "telco", "bodyfat", "cpu-act"]
NAMES = {"logistic": "linear", "ridge": "linear", "lda": "lda", "bayes": "bayes"}


@cache
def raw_columns(name):
    """With gaps filled, and a column for each level of a category."""
    return Preparation(Rows.of(dataset(name)), "raw", "commonest").training.matrix


@cache
def table(name):
    """Standardised columns, the target and five shuffled folds."""
    rows, X = Rows.of(dataset(name)), StandardScaler().fit_transform(raw_columns(name))
    splitter = KFold if rows.task == "regression" else StratifiedKFold
    return X, rows.y, list(splitter(5, shuffle=True, random_state=0).split(X, rows.y))


def suiting(estimator, names):
    return [
        name for name in names if (table(name)[1].dtype.kind != "f") == is_classifier(estimator)
    ]


def scorer_of(estimator, X, y, splits):
    metric = find_metric("accuracy" if is_classifier(estimator) else "r2")
    return Scorer(model_of(estimator), metric, X, y, splits)


def against_scikit_learn(estimator, name):
    X, y, splits = table(name)
    rng, width = np.random.default_rng(0), X.shape[1]
    sizes = rng.integers(min(5, width), min(30, width) + 1, MASKS)
    masks = rng.random((MASKS, width)).argsort(axis=1) < sizes[:, None]
    timed = masks[np.argsort(sizes)[MASKS // TIMED // 2 :: MASKS // TIMED]]
    theirs = np.mean(
        [
            cpu_seconds(lambda m=m: cross_val_score(estimator, X[:, m], y, cv=splits), 2)
            for m in timed
        ]
    )
    is_slow = isinstance(estimator, LogisticRegression)
    whole = cpu_seconds(
        lambda: score_subsets(estimator, X, y, masks, cv=splits), 1 if is_slow else 3
    )
    scorer, some = scorer_of(estimator, X, y, splits), masks[: 50 if is_slow else MASKS]
    ours = cpu_seconds(lambda: scorer(some, np.empty((len(some), 0), int)), 4) / len(some)
    return {
        "table": name,
        "shape": "{:,} x {:,}".format(*X.shape),
        "classes": str(y.max() + 1) if is_classifier(estimator) else "",
        "scikit-learn ms": theirs * 1e3,
        "µs": ours * 1e6,
        "times faster": theirs / ours,
        "with set-up": theirs / (whole / MASKS),
    }


def catalogue(models):
    for title, estimator in models.items():
        names = suiting(estimator, all_tables())
        against_scikit_learn(estimator, names[0])  # loads the kernels
        rows = [against_scikit_learn(estimator, name) for name in names]
        groups = {title: rows}
        if title == "logistic":
            groups = {
                "logistic, two classes": [row for row in rows if row["classes"] == "2"],
                "logistic, more classes": [row for row in rows if row["classes"] != "2"],
            }
        for heading, group in groups.items():
            show(f"{heading}: subsets of 5 to 30 columns", group, ["times faster", "with set-up"])


def agreement_on(estimator, name):
    """Counts of predictions for the best subsets of a few sizes that a search has found."""
    X, y, splits = table(name)
    selector = SwarmSelector(estimator, cv=splits, max_evaluations=200, max_features=30)
    front = list(selector.set_params(random_state=0).fit(X, y).front_["support"])
    masks, counts = [front[len(front) // 2], front[-1]], Counter()
    for mask in masks:
        ours = scorer_of(estimator, X, y, splits).responses(mask, np.empty(0, int))
        theirs, decisive = reference(model_of(estimator), {}, X[:, mask], y, splits)
        differs = ~np.isclose(ours, theirs, rtol=0, atol=1e-6 * y.std())
        counts.update({"predictions": len(ours), "differ": differs.sum()})
        counts["outside close calls"] += (differs & decisive).sum()
        if isinstance(estimator, LogisticRegression):
            for title, columns in {"standardised": X, "raw": raw_columns(name)}.items():
                ours = scorer_of(estimator, columns, y, splits).responses(mask, np.empty(0, int))
                theirs = cross_val_predict(estimator, columns[:, mask], y, cv=splits)
                theirs = np.concatenate([theirs[test] for _, test in splits])
                counts[f"differ from the default solver, {title}"] += (ours != theirs).sum()
    return counts


def agreement(models):
    for title, estimator in models.items():
        found = {name: agreement_on(estimator, name) for name in suiting(estimator, all_tables())}
        rows = {name: counts for name, counts in found.items() if counts["differ"]}
        rows[f"all {len(found)}"] = {
            key: sum(counts[key] for counts in found.values()) for key in next(iter(found.values()))
        }
        show(
            f"{title}: against the optimum", [{"table": name, **row} for name, row in rows.items()]
        )


def whole(models):
    """All columns at once, behind a scaler, as when a subset is compared with the whole table."""
    rows = []
    for (title, final), name in product(models.items(), WIDE):
        (_, y, splits), X = table(name), raw_columns(name)
        if suiting(final, [name]):
            estimator, mask = make_pipeline(StandardScaler(), final), np.ones(X.shape[1], bool)
            ours = cpu_seconds(partial(score_subsets, estimator, X, y, mask, cv=splits), 2)
            theirs = cpu_seconds(partial(cross_val_score, estimator, X, y, cv=splits), 1)
            rows.append({"model": title, "table": name, "s": ours, "times faster": theirs / ours})
    show("One subset of all columns, with set-up", rows)


def through_doors(title, estimator, name, folder):
    """CPU seconds for 1,000 evaluations in each search. Scaling is part of the model."""
    data, kind = dataset(name), type(estimator)
    model = NAMES.get(title, f"{kind.__module__}:{kind.__name__}")
    path = Path(folder, f"{name}.csv")
    data.features.assign(target=data.target).to_csv(path, index=False)
    protocol = {"model": model, "evaluations": MASKS}
    entrants = {"sift": {"optimizer": "sift"}}
    study = Study(name="s", title="S", datasets=[name], protocol=protocol, optimizers=entrants)
    (_, y, splits), X = table(name), raw_columns(name)
    masks = np.random.default_rng(0).random((MASKS, X.shape[1])) < 0.5
    selector = SwarmSelector(model, optimizer="sift", random_state=0)
    command = f"select {path} --target target --model {model} --optimizer sift --jobs 1".split()
    works = {
        "score_subsets": lambda: score_subsets(model, X, y, masks, cv=splits),
        "selector": lambda: selector.fit(data.features, data.target),
        "a study's run": lambda: run(study, Trial(name, data, study.protocol, 0), "sift"),
        "select": lambda: CliRunner().invoke(app, command, catch_exceptions=False),
    }
    return {"model": title, "table": name} | {
        door: cpu_seconds(work, repeats=2 if len(y) < 1000 else 1) for door, work in works.items()
    }


def doors(models):
    with tempfile.TemporaryDirectory() as folder:
        rows = [
            through_doors(title, estimator, name, folder)
            for title, estimator in models.items()
            for name in suiting(estimator, SMALL_AND_LARGE)
        ]
    show("CPU seconds through each door, without start-up", rows)


def first_call(title):
    X, y, splits = table(suiting(MODELS[title], SMALL_AND_LARGE)[0])
    mask = np.ones(X.shape[1], bool)
    return cpu_seconds(lambda: score_subsets(MODELS[title], X, y, mask, cv=splits), repeats=1)


def first(models):
    rows = []
    for title in models:
        with (
            tempfile.TemporaryDirectory() as folder,
            patch.dict(os.environ, NUMBA_CACHE_DIR=folder),
            ProcessPoolExecutor(1, get_context("spawn")) as pool,
        ):
            rows.append({"model": title, "CPU s": pool.submit(first_call, title).result()})
    show("A first call, which compiles", rows)


if __name__ == "__main__":
    warnings.simplefilter("ignore")
    sections = [catalogue, agreement, whole, doors, first]
    chosen = {name: model for name, model in MODELS.items() if name in sys.argv} or MODELS
    for section in [s for s in sections if s.__name__ in sys.argv] or sections:
        section(chosen)

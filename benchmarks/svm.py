"""The compiled SVM against scikit-learn: speed and agreement on sooty-tern, then other shapes.

Usage: python benchmarks/svm.py [searches] [rankings] [shapes]
"""

import sys
import time
from itertools import combinations, product

import numpy as np
from candidates import searched
from harness import cpu_seconds, dataset, show
from sklearn.datasets import make_blobs, make_classification
from sklearn.model_selection import KFold, cross_val_score
from sklearn.svm import SVC

from swarmselect.models.svm.machine import SupportVectors
from swarmselect.models.svm.votes import TOLERANCE
from swarmselect.optimizers import resolve
from swarmselect.runs.protocol import Protocol
from swarmselect.runs.study import load_study
from swarmselect.runs.trial import Trial

SAMPLE = 30  # candidates per data set that scikit-learn scores too


def reference(X, y, splits, settings, ours):
    """scikit-learn's classes, and where they differ from ours through a duel within tolerance."""
    theirs, close = [], []
    for train, test in splits:
        model = SVC(**settings, decision_function_shape="ovo").fit(X[train], y[train])
        pairs = np.array(list(combinations(model.classes_, 2)))
        values = model.decision_function(X[test]).reshape(len(test), -1)
        for label, row in zip(model.predict(X[test]), values, strict=True):
            other = ours[len(theirs)]
            theirs.append(label)
            close.append(
                label != other
                and np.abs(row[np.isin(pairs, [label, other]).any(axis=1)]).min() <= TOLERANCE
            )
    return np.array(theirs), np.array(close)


def compare(name, study):
    problem = Trial(name, dataset(name), study.protocol, seed=0).problem
    X, y, splits, space = problem.model_input, problem.rows.y, problem.splits, problem.space()
    entrants = [study.optimizers[label] for label in study.labels("compared")]
    optimizers = [resolve(entrant.optimizer, entrant.settings) for entrant in entrants]
    start = time.process_time()
    masks, levels = searched(problem, optimizers, study.protocol.evaluations)
    seconds = time.process_time() - start
    chosen = np.random.default_rng(0).choice(len(masks), SAMPLE, replace=False)
    masks, levels = masks[chosen], levels[chosen]

    def scikit_learn():
        for mask, level in zip(problem.columns(masks), levels, strict=True):
            cross_val_score(SVC(**space.values(level)), X[:, mask], y, cv=splits)

    our_time = cpu_seconds(lambda: problem.fitness(masks, levels))
    their_time = cpu_seconds(scikit_learn, repeats=1)

    corners = np.array(list(product(*[(0, n - 1) for n in space.n_levels])) * 2)
    masks, levels = np.vstack([masks, masks[: len(corners)]]), np.vstack([levels, corners])
    ours = np.array(list(map(problem.responses, masks, levels, strict=True)))
    checks = [
        reference(X[:, mask], y, splits, space.values(level), row)
        for mask, level, row in zip(problem.columns(masks), levels, ours, strict=True)
    ]
    theirs, close = map(np.array, zip(*checks, strict=True))
    truth = y[np.concatenate([test for _, test in splits])]
    gained = (ours == truth).astype(int) - (theirs == truth)
    return {
        "data set": name,
        "ms": our_time / SAMPLE * 1e3,
        "scikit-learn ms": their_time / SAMPLE * 1e3,
        "times faster": their_time / our_time,
        "study minutes": seconds * study.runs / 60,
        "predictions": str(ours.size),
        "differ": str((ours != theirs).sum()),
        "beyond tolerance": str(((ours != theirs) & ~close).sum()),
        "worst candidate, rows": str(np.abs((gained * ~close).sum(axis=1)).max()),
        "net rows gained": str(gained.sum()),
        "capped": str(problem.mishaps.capped),
    }


def searches():
    study = load_study("sooty-tern")
    rows = [compare(name, study) for name in study.datasets]
    show("Candidates from real searches, 10 folds", rows, ["times faster"])
    print(f"\nThe study projects to {sum(row['study minutes'] for row in rows):.0f} CPU-minutes.")


def ranked(name, protocol):
    """ROC AUC, which needs decision values, on the candidates of a short search."""
    problem = Trial(name, dataset(name), protocol, seed=0).problem
    X, y, space = problem.model_input, problem.rows.y, problem.space()
    masks, levels = (part[::10] for part in searched(problem, [resolve("ga", {})], 10 * SAMPLE))
    start = time.process_time()
    theirs = [
        cross_val_score(
            SVC(**space.values(level)), X[:, mask], y, cv=problem.splits, scoring="roc_auc"
        ).mean()
        for mask, level in zip(problem.columns(masks), levels, strict=True)
    ]
    their_time = time.process_time() - start
    gaps = problem.scores(masks, levels) - theirs
    return {
        "data set": name,
        "times faster": their_time / cpu_seconds(lambda: problem.scores(masks, levels)),
        "median gap": np.median(np.abs(gaps)),
        "largest gap": np.abs(gaps).max(),
        "mean gain": gaps.mean(),
    }


def rankings():
    protocol = Protocol(model="svm", metric="roc_auc", held_out=None)
    rows = [
        ranked(name, protocol) for name in ("heart", "sonar", "ionosphere", "wdbc", "wpbc", "musk1")
    ]
    show("ROC AUC of candidates from real searches, 5 folds", rows, ["times faster"])


def one_split(title, X, y, C=1.0):
    """Building an object and predicting once, as when each fold has its own preparation."""
    train, test = next(KFold(5, shuffle=True, random_state=0).split(X))
    mask, gamma = np.ones((1, X.shape[1]), bool), 1 / (X.shape[1] * X.var())
    ours = cpu_seconds(lambda: SupportVectors(X, y, [(train, test)]).predict(mask, [C], [gamma]))
    theirs = cpu_seconds(lambda: SVC(C=C, gamma=gamma).fit(X[train], y[train]).predict(X[test]))
    return {
        "data": title,
        "shape": "{:,} x {:,}".format(*X.shape),
        "ms": ours * 1e3,
        "scikit-learn ms": theirs * 1e3,
        "times faster": theirs / ours,
    }


def shapes():
    sizes = [(100, 10), (500, 30), (100, 10_000), (2_600, 500), (4_000, 20), (16_000, 20)]
    rows = [one_split("noisy", *make_classification(*size, random_state=0)) for size in sizes]
    for n in (4_000, 16_000):
        apart = make_blobs(n, centers=[[0, 0], [20, 20]], random_state=0)
        rows.append(one_split("far apart", *apart))
    overlapping = make_blobs(6_000, centers=[[0, 0], [2, 2]], random_state=0)
    rows.append(one_split("overlapping, C = 256", *overlapping, C=256.0))
    rows.append(one_split("50 classes", *make_blobs(2_000, 5, centers=50, random_state=0)))
    show("One split and one candidate, building included", rows, ["times faster"])


if __name__ == "__main__":
    SupportVectors(np.eye(2), np.arange(2), [([0, 1], [0])]).predict([[True, True]], [1], [1])
    parts = {"searches": searches, "rankings": rankings, "shapes": shapes}
    for part in sys.argv[1:] or parts:
        parts[part]()

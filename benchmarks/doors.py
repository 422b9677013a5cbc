"""Time what users call, beside scikit-learn and other selectors.

    python benchmarks/doors.py [SECTION...]

The sections are subsets, catalogue, sizes, cores, selected, estimators, commands and workflow.
It needs the `peers` extra. A ratio is the other's CPU time over ours, at equal evaluations with
the same model and folds. The others are timed on a few evaluations, or on a few folds where one
evaluation takes seconds, and scaled up. Their first subsets are not ours: SFS starts with single
features and the rest with half of them. So "same subsets" also replays a sample of our own
candidates through `cross_val_score`.
"""

import multiprocessing
import resource
import sys
import time
import warnings
from concurrent.futures import ProcessPoolExecutor
from functools import partial

import numpy as np
import peers
from commands import RSS_PER_MB, commands, workflow
from harness import cpu_seconds, dataset, show
from sklearn.datasets import make_classification
from sklearn.linear_model import LogisticRegression, Ridge
from sklearn.model_selection import StratifiedKFold, cross_val_score
from sklearn.neighbors import KNeighborsClassifier
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler, minmax_scale
from sklearn.svm import SVC
from sklearn.tree import DecisionTreeClassifier
from threadpoolctl import threadpool_limits

from swarmselect import SwarmSelector, score_subsets
from swarmselect.core.preparation import Preparation
from swarmselect.core.rows import Rows
from swarmselect.core.splits import holdout
from swarmselect.datasets.catalogue import catalogue
from swarmselect.optimizers import resolve
from swarmselect.runs.study import load_study

CV = StratifiedKFold(10, shuffle=True, random_state=0)
MODELS = {
    "5-NN": KNeighborsClassifier(),
    "SVM": SVC(gamma=1.0),
    "scaled SVM": make_pipeline(StandardScaler(), SVC()),
}
BUDGETS = {"5-NN": 1000, "SVM": 300, "scaled SVM": 300}  # on the catalogue
# Evaluations of each model. An SVM on the tall sizes goes through scikit-learn, so has no row.
SIZES = {
    "100 x 10": {"5-NN": 1000, "SVM": 1000, "scaled SVM": 1000},
    "madelon": {"5-NN": 200, "SVM": 20, "scaled SVM": 10},
    "100 x 10,000": {"5-NN": 1000, "SVM": 1000, "scaled SVM": 1000},
    "20,000 x 50": {"5-NN": 20},
    "100,000 x 50": {"5-NN": 4},
}
SELECTED = {
    "madelon": (1, 16, 500),
    "100 x 10,000": (1, 16, 10_000),
    "20,000 x 50": (1, 2, 4, 8, 16, 50),
    "100,000 x 50": (1, 2, 4, 8, 16),
}
UNCOMPILED = [
    LogisticRegression(solver="liblinear"),
    DecisionTreeClassifier(random_state=0),
    Ridge(positive=True),
    SVC(kernel="linear"),
    KNeighborsClassifier(p=1),
]


def data(name):
    """A catalogued data set, or a synthetic one named "rows x features", min-max scaled."""
    if name in catalogue():
        rows = Rows.of(dataset(name))
        return Preparation(rows, "min-max").training.matrix, rows.y
    rows, features = (int(size.replace(",", "")) for size in name.split(" x "))
    X, y = make_classification(rows, features, n_informative=6, random_state=0)
    return minmax_scale(X), y


def half_masks(count, n_features):
    masks = np.random.default_rng(0).random((count, n_features)) < 0.5
    return masks[masks.any(axis=1)]


def timed(work):
    """CPU and wall seconds."""
    cpu, wall = time.process_time(), time.perf_counter()
    work()
    return time.process_time() - cpu, time.perf_counter() - wall


def plain_cost(model, X, y, masks, splits):
    """scikit-learn's CPU seconds for a mask, from the first few masks and, if tall, one fold."""
    tried, spent = splits[:1] if len(y) * X.shape[1] >= 1e6 and len(y) > 1000 else splits, []
    for mask in masks[:20]:
        spent.append(timed(lambda m=mask: cross_val_score(model, X[:, m], y, cv=tried))[0])
        if sum(spent) > 0.1 and len(spent) >= 3:
            break
    return np.mean(spent) * len(splits) / len(tried)


def fit(model, X, y, budget):
    """Time the default search. Also gives its candidates, shuffled."""
    sift, proposed = resolve("sift"), []

    def recorded(space, rng, budget):
        proposals, told = sift(space, rng, budget), None
        while True:
            try:
                rows = proposals.send(told)
            except StopIteration:
                return
            proposed.append(space.masks(np.atleast_2d(rows)))
            told = yield rows

    selector = SwarmSelector(
        model, optimizer=recorded, max_evaluations=budget, cv=CV, random_state=0
    )
    cpu, wall = timed(lambda: selector.fit(X, y))
    masks = np.concatenate(proposed)[: selector.n_evaluations_]
    return cpu, wall, np.random.default_rng(0).permutation(masks)


def peer_costs(model, X, y):
    return {peer: peers.cost(peer, model, X, y, CV) for peer in peers.PEERS}


def ratios(model, X, y, cpu, masks, costs):
    each = {peer: cost[0] * len(masks) / cpu for peer, cost in costs.items()}
    same = plain_cost(model, X, y, masks, list(CV.split(X, y))) * len(masks) / cpu
    return {**each, "fastest peer": min(each.values()), "same subsets": same}


RATIOS = [*peers.PEERS, "fastest peer", "same subsets"]


def subsets():
    """`score_subsets` on the sand-cat data sets."""
    rows, model = [], MODELS["5-NN"]
    for name in load_study("sand-cat").datasets:
        X, y = data(name)
        masks, row = half_masks(1000, X.shape[1]), {"data": name}
        for kind, cv in {
            "holdout": [holdout(Rows(X, y, "classification"), 0.2, 0)],
            "10-fold": list(CV.split(X, y)),
        }.items():
            ours = cpu_seconds(lambda a=(model, X, y, masks), cv=cv: score_subsets(*a, cv=cv), 2)
            row[f"{kind}, us a mask"] = ours / len(masks) * 1e6
            row[kind] = plain_cost(model, X, y, masks, cv) * len(masks) / ours
        rows.append(row)
    show("score_subsets: 5-NN, 1,000 random masks, warm", rows, ["holdout", "10-fold"])


def on_catalogue():
    """`SwarmSelector.fit` on each data set of the arena."""
    for title, model in MODELS.items():
        fit(model, *data("wine"), 20)
        rows = []
        for name in load_study("arena").datasets:
            X, y = data(name)
            cpu, wall, masks = fit(model, X, y, BUDGETS[title])
            row = {"data": name, "evaluations": str(len(masks)), "CPU s": cpu, "wall s": wall}
            rows.append(row | ratios(model, X, y, cpu, masks, peer_costs(model, X, y)))
        show(f"SwarmSelector.fit: {title}, 10 folds, warm", rows, RATIOS)


def sizes():
    """`SwarmSelector.fit` at five sizes. We and the peers each get a new process."""
    rows = []
    for name, budgets in SIZES.items():
        X, y = data(name)
        for title, budget in budgets.items():
            model = MODELS[title]
            (first, cpu, wall, masks), peak = apart(first_and_warm, model, X, y, budget)
            costs, peers_peak = apart(peer_costs, model, X, y)
            rows.append(
                {
                    "data": f"{name}, {title}",
                    "evaluations": str(len(masks)),
                    "mean size": masks.sum(axis=1).mean(),
                    "first CPU s": first,
                    "CPU s": cpu,
                    "wall s": wall,
                    "MB": peak,
                    "peer's wall s": min(cost[1] for cost in costs.values()) * len(masks),
                    "peers' MB": peers_peak,
                    **ratios(model, X, y, cpu, masks, costs),
                }
            )
    show("SwarmSelector.fit: 10 folds; the first call loads the compiled kernels", rows, RATIOS)


def first_and_warm(model, X, y, budget):
    return fit(model, X, y, budget)[0], *fit(model, X, y, budget)


def cores():
    """`score_subsets` with half of the features, on one core and on two."""
    rows, model = [], MODELS["5-NN"]
    for name, count in zip(SIZES, (2000, 20, 500, 4, 1), strict=True):
        X, y = data(name)
        masks = half_masks(count, X.shape[1])
        (one, two), peak = apart(on_one_and_two_cores, model, X, y, masks)
        plain = plain_cost(model, X, y, masks, list(CV.split(X, y))) * len(masks)
        rows.append(
            {
                "data": name,
                "masks": str(len(masks)),
                "CPU s": one[0],
                "wall s": one[1],
                "two cores, CPU s": two[0],
                "two cores, wall s": two[1],
                "MB": peak,
                "gain of two cores": one[1] / two[1],
                "same subsets": plain / one[0],
            }
        )
    show("score_subsets: 5-NN, 10 folds, half of the features", rows, ["same subsets"])


def on_one_and_two_cores(model, X, y, masks):
    score_subsets(model, X[:100], y[:100], masks[:1])
    scores = []

    def score(n_jobs):
        scores.append(score_subsets(model, X, y, masks, cv=CV, n_jobs=n_jobs))

    times = timed(lambda: score(1)), timed(lambda: score(2))
    assert np.array_equal(*scores)
    return times


def selected():
    """`score_subsets` with ever more features. With few of them, scikit-learn has a tree."""
    rows, model = [], MODELS["5-NN"]
    for name, counts in SELECTED.items():
        X, y = data(name)
        splits = list(CV.split(X, y))
        score_subsets(model, X, y, np.arange(X.shape[1]) < 1)
        for count in counts:
            masks = np.arange(X.shape[1])[None] < count
            cpu, wall = timed(partial(score_subsets, model, X, y, masks, cv=splits))
            plain = plain_cost(model, X, y, masks, splits)
            row = {"data": name, "features": str(count), "CPU s": cpu, "wall s": wall}
            rows.append(row | {"same subsets": plain / cpu})
    show("score_subsets: 5-NN, 10 folds, one mask", rows, ["same subsets"])


def estimators():
    """`score_subsets` with estimators that have no compiled scorer."""
    X, y = data("wdbc")
    masks, splits, rows = half_masks(10, X.shape[1]), list(CV.split(X, y)), []
    for model in UNCOMPILED:

        def plain(model=model):
            return [cross_val_score(model, X[:, mask], y, cv=splits) for mask in masks]

        ours = cpu_seconds(partial(score_subsets, model, X, y, masks, cv=splits))
        rows.append({"model": str(model), "CPU s": ours, "same subsets": cpu_seconds(plain) / ours})
    show("score_subsets: other estimators on wdbc, 10 folds, 10 masks", rows, ["same subsets"])


def apart(function, *arguments):
    """The function's result in a new process, and the peak memory of that process."""
    # Not a Pool, in whose daemonic workers joblib allows only one job.
    with ProcessPoolExecutor(1, multiprocessing.get_context("forkserver")) as pool:
        return pool.submit(with_peak, function, *arguments).result()


def with_peak(function, *arguments):
    with threadpool_limits(1), warnings.catch_warnings(action="ignore"):
        return function(*arguments), resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / RSS_PER_MB


SECTIONS = {
    "subsets": subsets,
    "catalogue": on_catalogue,
    "sizes": sizes,
    "cores": cores,
    "selected": selected,
    "estimators": estimators,
    "commands": commands,
    "workflow": workflow,
}

if __name__ == "__main__":
    if not set(sys.argv[1:]) <= set(SECTIONS):
        sys.exit(__doc__)
    multiprocessing.set_forkserver_preload(
        ["swarmselect.selection.selector", "swarmselect.selection.subsets"]
    )
    with threadpool_limits(1), warnings.catch_warnings(action="ignore"):
        for section in sys.argv[1:] or SECTIONS:
            start = time.perf_counter()
            SECTIONS[section]()
            print(f"\nThe section {section} took {time.perf_counter() - start:.0f} s.", flush=True)

"""The default search against other selectors, on held-out rows. docs/auto.md has the results.

Usage: python benchmarks/selection.py [tuned-on] [uci] [slow] [time]   (needs the `peers` extra)
"""

import sys
import time
import warnings
from importlib import import_module
from itertools import combinations, product

import numpy as np
import pandas as pd
from harness import cpu_seconds, dataset, show
from sklearn.datasets import make_classification
from sklearn.feature_selection import RFECV, SequentialFeatureSelector

from swarmselect import SwarmSelector
from swarmselect.core.problem import Problem, Setup
from swarmselect.core.rows import Rows
from swarmselect.core.splits import holdout
from swarmselect.datasets.catalogue import catalogue
from swarmselect.metrics import DEFAULTS, find_metric
from swarmselect.models.named import named_model
from swarmselect.runs.study import load_study
from swarmselect.strategies import STRATEGIES
from swarmselect.strategies.evidence import Evidence, best_first

# Of the splits. Auto's constants were tuned on lower ones.
SEEDS = {
    "wide": range(100, 110),
    "ordinary": range(100, 105),
    "regression": range(105, 115),
    "uci": range(100, 105),
    "slow": range(100, 105),
}
TUNED_ON = ("wide", "ordinary", "regression")
SIZES = (5, 10, 20)
MODELS = ("knn", "linear")
TRAINING_ROWS, TEST_ROWS = 600, 2000  # at most
RANKINGS = [name for name in STRATEGIES if name != "auto"]


def split_of(name, seed, most=TRAINING_ROWS):
    """70% of the rows or subjects to train on, but at most so many, and then the test rows."""
    rows = Rows.of(dataset(name))
    rows = rows.take(np.random.default_rng(seed).permutation(len(rows)))
    train, test = holdout(rows, max(0.3, 1 - most / len(rows)), seed)
    return rows, (np.sort(train), np.sort(test)[:TEST_ROWS])


def test_of(rows, split, model, seed):
    """What scores every selector's subsets: balanced accuracy or R² on the test rows."""
    metric = find_metric(DEFAULTS[rows.task])
    return Problem.test(rows, split, Setup(named_model(model, rows.task, metric, seed), metric))


def score(test, masks):
    return 100 * test.scores(np.array(masks), np.empty((len(masks), 0), np.int64))


def fitted(test, model, seed, **options):
    train = test.rows.take(test.splits[0][0])
    selector = SwarmSelector(model, scoring=test.metric.name, random_state=seed, **options)
    return selector.fit(train.features, train.y, groups=train.groups)


def abess_ranking(evidence, size):
    import abess

    varies = np.ptp(evidence.matrix, axis=0) > 0
    varies[evidence.starts[:-1][np.diff(evidence.starts) > 1]] = False  # a level is redundant
    features, groups = np.unique(evidence.owner[varies], return_inverse=True)
    kind, y = abess.LinearRegression, evidence.targets[:, 0]
    if evidence.classes is not None:
        y = evidence.classes
        kind = abess.LogisticRegression if y.max() == 1 else abess.MultinomialRegression
    model = kind(support_size=[min(size, len(features))], group=groups)
    model.fit(evidence.matrix[:, varies], y, sample_weight=evidence.weights * len(y))
    sizes = np.abs(model.coef_).reshape(len(groups), -1).sum(axis=1)
    return features[best_first(np.bincount(groups, sizes))]


def fastcan_ranking(evidence):
    from fastcan import FastCan

    varies = np.flatnonzero(np.ptp(evidence.matrix, axis=0))
    targets = evidence.targets if evidence.classes is None else evidence.targets[:, 1:]
    count = min(len(varies), max(SIZES) * (3 if len(evidence.owner) > evidence.n_features else 1))
    while True:
        try:
            found = FastCan(count, verbose=0).fit(evidence.matrix[:, varies], targets)
            return evidence.owner[varies[found.indices_]]
        except RuntimeError:  # fewer columns than that are linearly independent
            count = count * 4 // 5


def peers(test, seed):
    """Each peer's masks at SIZES. They do not depend on the model."""
    evidence = Evidence.of(test, seed, most_columns=len(test.prepared.owner))
    rankings = {"fastcan": [fastcan_ranking(evidence)] * len(SIZES)}
    rankings["abess"] = [abess_ranking(evidence, size) for size in SIZES]
    for name in RANKINGS:
        rank = import_module(f"swarmselect.strategies.{STRATEGIES[name].module}").rank
        rankings[name] = rank(evidence, test, max(SIZES)) * len(SIZES)
    return {
        name: [
            np.argsort(evidence.in_problem(r)) < size for r, size in zip(each, SIZES, strict=True)
        ]
        for name, each in rankings.items()
    }


def contest(name, seed):
    """A record for each model, selector and size. Size 0 stands for the selector's own choice."""
    rows, split = split_of(name, seed)
    tests = {model: test_of(rows, split, model, seed) for model in MODELS}
    others = peers(tests["knn"], seed)
    for model, test in tests.items():
        auto = fitted(test, model, seed)
        front = auto.front_
        masks = others | {"auto": [front.support[front.n_features <= s].iloc[-1] for s in SIZES]}
        entries = [(who, *pair) for who in masks for pair in zip(SIZES, masks[who], strict=True)]
        entries += [("auto", 0, auto.support_), ("all", 0, np.ones(test.n_features, bool))]
        if model == "knn":
            entries.append(("sift", 0, fitted(test, model, seed, optimizer="sift").support_))
        scores = score(test, [mask for _, _, mask in entries])
        for (who, size, mask), found in zip(entries, scores, strict=True):
            yield name, seed, model, who, size, found, frozenset(np.flatnonzero(mask).tolist())


def compare(tables):
    """`tables` gives the names for each kind of table."""
    columns = ["kind", "table", "seed", "model", "selector", "size", "score", "chosen"]
    records = [
        (kind, *record)
        for kind, names in tables.items()
        for name, seed in product(names, SEEDS[kind])
        for record in contest(name, seed)
    ]
    report(pd.DataFrame(records, columns=columns))


def report(results):
    equal, own = results[results["size"] > 0], results[results["size"] == 0]
    cells = []
    for (kind, model), cell in equal.groupby(["kind", "model"], sort=False):
        by_table = cell.pivot_table("score", "table", "selector")
        best = by_table.mean().drop("auto").idxmax()
        leads = by_table["auto"] - by_table[best]
        cells.append(
            {"tables": kind, "model": model, **by_table.mean().map("{:.1f}".format)}
            | {"lead": f"{leads.mean():+.2f} ± {leads.sem():.2f}"}
            | {"ahead on": f"{(leads > 0).sum()} of {len(leads)}"}
        )
    show("Held-out score at 5, 10 and 20 columns, and auto's lead over the best peer", cells)

    by_table = equal[equal["size"] == 10].groupby(["kind", "model", "selector", "table"])
    overlaps = by_table.chosen.agg(overlap).groupby(["kind", "model", "selector"]).mean()
    show("Overlap between splits at 10 columns", overlaps.unstack().reset_index())

    own = own.assign(columns=own.chosen.map(len)).groupby(["kind", "model", "selector"])
    show("At its own size", own.agg({"score": "mean", "columns": "median"}).reset_index())


def overlap(subsets):
    """The mean Jaccard index."""
    return np.mean([len(a & b) / len(a | b) for a, b in combinations(subsets, 2)])


def tuned_on():
    compare({kind: load_study(f"arena-{kind}").datasets for kind in TUNED_ON})


def uci():
    """The catalogue's other tables of over 20 features, which had no part in the design."""
    tuned = {name for kind in TUNED_ON for name in load_study(f"arena-{kind}").datasets}
    names = [
        name for name, entry in catalogue().items() if entry.features > 20 and name not in tuned
    ]
    compare({"uci": names})


def slow(runs=(("forest", "segment"), ("forest", "bodyfat"), ("boosting", "bodyfat"))):
    """Against RFECV where the model has importances, and otherwise against forward selection."""
    rows = []
    for (model, name), seed in product(runs, SEEDS["slow"]):
        test = test_of(*split_of(name, seed), model, seed)
        train, scoring = test.splits[0][0], test.metric.name
        if model == "forest":
            peer = RFECV(test.model.estimator, scoring=scoring)
        else:
            peer = SequentialFeatureSelector(test.model.estimator, tol=1e-3, scoring=scoring)
        start = time.process_time()
        ours = fitted(test, model, seed).support_
        middle = time.process_time()
        peer.fit(test.prepared.matrix[train], test.rows.y[train])
        seconds = {"auto, s": middle - start, "peer, s": time.process_time() - middle}
        theirs = np.bincount(test.prepared.owner, peer.support_) > 0
        scores = dict(zip(("auto", "peer"), score(test, [ours, theirs]), strict=True))
        sizes = {"auto's columns": ours.sum(), "peer's columns": theirs.sum()}
        rows.append({"model": model, "table": name} | seconds | scores | sizes)
    means = pd.DataFrame(rows).groupby(["model", "table"]).mean().reset_index()
    show("Slow estimators: CPU seconds, held-out score and size", means)


def timing():
    tables = {name: (dataset(name).features, dataset(name).target) for name in ("wdbc", "leukemia")}
    tables["100,000 x 30"] = make_classification(100_000, 30, n_informative=8, random_state=0)
    rows = []
    for name, (X, y) in tables.items():
        fits = {model: SwarmSelector(model, random_state=0).fit for model in MODELS}
        repeats = 1 if len(y) > 10_000 else 3
        seconds = {m: cpu_seconds(lambda: fit(X, y), repeats) for m, fit in fits.items()}  # noqa: B023
        rows.append({"table": name} | seconds)
    show("CPU seconds of a default fit", rows)


if __name__ == "__main__":
    warnings.simplefilter("ignore")
    parts = {"tuned-on": tuned_on, "uci": uci, "slow": slow, "time": timing}
    for part in sys.argv[1:] or parts:
        parts[part]()

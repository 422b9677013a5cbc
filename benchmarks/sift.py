"""Sift against the arena's other entrants, under the arena's protocol but with other seeds.

Usage: python benchmarks/sift.py [synthetic] [development]
"""

import sys
from itertools import chain

import numpy as np
import pandas as pd
from harness import cpu_seconds, dataset, show

from swarmselect.analysis.merit import merit_by_dataset
from swarmselect.core.search import search
from swarmselect.data.dataset import Dataset
from swarmselect.optimizers.sift import sift
from swarmselect.report.contents import REPORTS, contents
from swarmselect.report.tables.figures_of_merit import merit
from swarmselect.runs.records import KEY, TIMES, Results
from swarmselect.runs.runner import run
from swarmselect.runs.study import load_study
from swarmselect.runs.trial import Trial

ARENA = load_study("arena")
AIMS = contents(ARENA, REPORTS / "arena.yaml").tables["merit"]
FIRST_SEED = 200  # the arena uses 0 to 9, and sift's constants were tuned on 100 to 139


def redundant(rng):
    """Six signals of falling strength, each measured six times, and 44 columns of noise."""
    y = rng.integers(2, size=300)
    signals = rng.normal(size=(300, 6)) + y[:, None] * np.linspace(1.4, 0.7, 6)
    copies = signals.repeat(6, axis=1) + 0.3 * rng.normal(size=(300, 36))
    return [copies, rng.normal(size=(300, 44))], y


def interacting(rng):
    """The class is the sign of a product of two columns, which no filter sees. Four are weak."""
    pair = rng.normal(size=(300, 2))
    y = (pair.prod(axis=1) > 0).astype(int)
    return [pair, rng.normal(size=(300, 4)) + 0.5 * y[:, None], rng.normal(size=(300, 34))], y


def noisy(rng):
    """Ten useful columns among 500."""
    y = rng.integers(2, size=200)
    useful = rng.normal(size=(200, 10)) + y[:, None] * np.linspace(1.1, 0.5, 10)
    return [useful, rng.normal(size=(200, 490))], y


def wide(rng):
    """Twenty useful columns among 10,000, in 100 rows."""
    y = rng.integers(2, size=100)
    useful = rng.normal(size=(100, 20)) + y[:, None] * np.linspace(1.3, 0.5, 20)
    return [useful, rng.normal(size=(100, 9980))], y


def classes(rng):
    """Six classes of two clusters each, apart in 12 of 100 columns."""
    cluster = rng.integers(12, size=360)
    useful = rng.normal(size=(12, 12))[cluster] + rng.normal(size=(360, 12))
    return [useful, rng.normal(size=(360, 88))], cluster // 2


def diffuse(rng):
    """Half of 60 columns help a little each, so that a small subset is not enough."""
    y = rng.integers(2, size=300)
    return [rng.normal(size=(300, 30)) + 0.45 * y[:, None], rng.normal(size=(300, 30))], y


def rules(rng):
    """Any of three rules over seven of 50 yes-or-no columns, with 5% of the labels wrong."""
    x = rng.random((300, 50)) < 0.5
    y = x[:, :2].all(axis=1) | x[:, 2:4].all(axis=1) | x[:, 4:7].all(axis=1)
    return [x], (y ^ (rng.random(300) < 0.05)).astype(int)


TABLES = {t.__name__: t for t in (redundant, interacting, noisy, wide, classes, diffuse, rules)}


def synthetic(name):
    """One of the tables, with its columns in random order."""
    rng = np.random.default_rng(0)
    blocks, y = TABLES[name](rng)
    X = rng.permutation(np.hstack(blocks).astype(float), axis=1)
    return Dataset(pd.DataFrame(X).add_prefix("x"), pd.Series(y).astype(str))


def compete(study, name, data):
    """Every entrant's records on one table, and the costs of sift's candidates."""
    records, own, scoring = [], [], []
    for seed in range(FIRST_SEED, FIRST_SEED + study.runs):
        trial = Trial(name, data, study.protocol, seed)
        records += [run(study, trial, label) for label in study.optimizers]
        proposing, judging = microseconds(trial.problem, study.protocol.evaluations)
        own.append(proposing)
        scoring.append(judging)
    costs = {"sift, µs": np.median(own), "scoring, µs": np.median(scoring)}
    return records, {"features": data.features.shape[1], **costs}


def microseconds(problem, budget):
    """Sift's CPU time per candidate, and the scoring's. The filters count for neither."""
    space, batches = problem.space(), []

    def recorded(masks, levels):
        batches.append((masks, levels, problem.fitness(masks, levels)))
        return batches[-1][2]

    def replay():
        proposals = sift(space, np.random.default_rng(0), budget)
        for told in [None, *(fitness for _, _, fitness in batches[:-1])]:
            proposals.send(told)

    count = search(sift, space, recorded, budget, np.random.default_rng(0)).evaluations
    scoring = cpu_seconds(lambda: [problem.fitness(*batch[:2]) for batch in batches], 1)
    return 1e6 * cpu_seconds(replay, 1) / count, 1e6 * scoring / count


def report(title, tables):
    study = ARENA.model_copy(update={"datasets": list(tables)})
    records, shapes = zip(*(compete(study, *table) for table in tables.items()), strict=True)
    runs = pd.DataFrame(chain(*records))
    results = Results(study, runs, runs[KEY + TIMES], pd.DataFrame(shapes, index=list(tables)))
    parts = merit_by_dataset(results, "sift", AIMS.published, AIMS.reference)
    show(title, parts.join(results.datasets).reset_index(names="data").to_dict("records"))
    figures = merit(results, AIMS).shown.drop(columns="Reserved")
    show("The three aims", figures.rename(columns={"Development": "sift"}).to_dict("records"))


def development_sets():
    """The arena's sets with over 20 features, without those that are reserved."""
    names = [name for name in ARENA.datasets if name not in AIMS.reserved]
    return {name: dataset(name) for name in names if ARENA.shape(name)[1] > AIMS.over_features}


if __name__ == "__main__":
    groups = {
        "synthetic": lambda: {name: synthetic(name) for name in TABLES},
        "development": development_sets,
    }
    for group in sys.argv[1:] or ["synthetic"]:
        report(f"The {group} tables", groups[group]())

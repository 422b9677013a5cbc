"""The held-out score of `select` where nothing can be predicted, with and without each trap.

A table at which `select` stops is run again without the column that it names.

Usage: python benchmarks/chance.py
"""

import tempfile
import warnings
from pathlib import Path

import numpy as np
import pandas as pd
from harness import show

from swarmselect.data.table import read_table
from swarmselect.errors import InputError, Notice
from swarmselect.selection.assessment import assess
from swarmselect.selection.procedure import Procedure, Settings

SEEDS, ROWS, EVALUATIONS = 20, 300, 200


def noise(rng, columns=8):
    return pd.DataFrame(rng.normal(size=(ROWS, columns)).round(3)).add_prefix("x")


def classes(rng):
    return noise(rng).assign(y=rng.permutation(ROWS) % 2)


def oversampled_survey(rng):
    survey = pd.DataFrame(rng.integers(1, 6, (ROWS, 30))).assign(y=np.arange(ROWS) % 7 == 0)
    return pd.concat([survey, survey[survey.y].sample(200, replace=True, random_state=rng)])


def copies_across_sites(rng):
    return pd.concat([classes(rng)[: ROWS // 2]] * 4).assign(site=rng.integers(12, size=2 * ROWS))


def subjects(rng):
    subject = np.arange(ROWS) // 10
    return noise(rng).assign(code=[f"S{s}" for s in subject], y=(rng.permutation(30) % 2)[subject])


def accession(rng):
    return classes(rng).sort_values("y").assign(trap=rng.integers(1, 200, ROWS).cumsum())


def target_copy(rng):
    return classes(rng).assign(trap=lambda table: np.where(table.y, "died", "lived"))


def quantity(rng):
    return noise(rng).assign(y=rng.normal(size=ROWS))


def walks_without_dates(rng):
    return quantity(rng).cumsum()


def shuffled_walks(rng):
    dates = pd.date_range("2020-01-01", periods=ROWS)
    return walks_without_dates(rng).assign(date=dates).sample(frac=1, random_state=rng)


def run(table, path):
    """The held-out score, the dummy's, and whether `select` stopped at first."""
    table.to_csv(path, index=False)
    data = read_table(path, "y", groups="site" if "site" in table else None)
    try:
        procedure = Procedure(data, Settings(model="knn", evaluations=EVALUATIONS, jobs=1))
    except InputError as error:
        if "'trap'" not in str(error):
            raise
        return *run(table.drop(columns="trap"), path)[:2], True
    result = assess(procedure, lambda *_: None)
    return result.held_out.mean(), result.dummy.mean(), False


def summary(make, path):
    runs = [run(make(np.random.default_rng(seed)), path) for seed in range(SEEDS)]
    scores, dummies, stops = np.transpose(runs)
    return {
        "table": make.__name__,
        "stops": int(stops.sum()),
        "mean": scores.mean(),
        "standard deviation": scores.std(ddof=1),
        "highest": scores.max(),
        "dummy": dummies.mean(),
    }


if __name__ == "__main__":
    makers = [classes, oversampled_survey, copies_across_sites, subjects, accession, target_copy]
    makers += [quantity, walks_without_dates, shuffled_walks]
    warnings.simplefilter("ignore", Notice)
    with tempfile.TemporaryDirectory() as folder:
        rows = [summary(make, Path(folder) / "table.csv") for make in makers]
    show(f"Held-out balanced accuracy or R², over {SEEDS} tables each", rows)

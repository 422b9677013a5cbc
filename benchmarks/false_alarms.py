"""What the search for dependent rows finds in the UCI sets, where it should find little.

Each set is written as a CSV file without its id columns and read back. It is examined in its own
order, shuffled, and sorted by its target and by each feature in turn.

Usage: python benchmarks/false_alarms.py [DATASET ...]
"""

import sys
import tempfile
import warnings
from collections import Counter
from pathlib import Path

import numpy as np
import pandas as pd
from harness import cpu_seconds, dataset, show

from swarmselect.data.dependence import examine
from swarmselect.data.table import read_table
from swarmselect.datasets.catalogue import catalogue
from swarmselect.errors import Notice


def as_read(name):
    """The features and class codes of a set that has been through a CSV file."""
    data = dataset(name)
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder) / "table.csv"
        data.features.assign(target=data.target).to_csv(path, index=False)
        with warnings.catch_warnings(action="ignore", category=Notice):
            data = read_table(path, "target", task="classification")
    return data.features, pd.factorize(data.target)[0]


def orders(features, y):
    """Orders of the rows. Sorting keeps ties in the file's order, as a spreadsheet does."""
    yield np.arange(len(y))
    yield np.random.default_rng(0).permutation(len(y))
    yield np.argsort(y, kind="stable")
    for key in features:
        yield features[key].sort_values(kind="stable").index.to_numpy()


def summary(name):
    features, y = as_read(name)
    found = [examine(features.take(rows), y[rows], False) for rows in orders(features, y)]
    sentences = Counter(
        sentence
        for one in found
        for sentence in (*one.notices, *(suspect.reason for suspect in one.suspects))
    )
    for sentence, count in sentences.items():
        print(f"{name}, in {count} of {len(found)} orders: {sentence}")
    return {
        "data set": name,
        "orders": len(found),
        "stops": sum(bool(one.suspects) for one in found),
        "time folds": sum(one.time is not None for one in found),
        "columns left out": sum(bool(one.left_out) for one in found),
        "groups": sum(one.groups is not None for one in found),
    }


def speed(n_rows, n_features, kind):
    rng = np.random.default_rng(0)
    values = rng.normal(size=(n_rows, n_features))
    features = pd.DataFrame(values if kind == "measurements" else (5 * values).round())
    y = rng.integers(2, size=n_rows)
    seconds = cpu_seconds(lambda: examine(features, y, False))
    return {"table": f"{n_rows:,} x {n_features:,}", "values": kind, "CPU ms": 1000 * seconds}


if __name__ == "__main__":
    names = sys.argv[1:] or catalogue()
    show("Orders of the rows with each finding", [summary(name) for name in names])
    shapes = [(569, 30), (100, 10_000), (100_000, 50)]
    kinds = ["measurements", "whole numbers"]
    show("Speed", [speed(*shape, kind) for shape in shapes for kind in kinds])

"""The compiled k-NN against scikit-learn, on the same masks and splits.

OMP_NUM_THREADS=1 python benchmarks/knn.py [small] [large] [threads]
"""

import sys
import time
import warnings

import numpy as np
from harness import cpu_seconds, dataset, show
from sklearn.model_selection import StratifiedKFold, StratifiedShuffleSplit, cross_val_score
from sklearn.neighbors import KNeighborsClassifier
from sklearn.preprocessing import minmax_scale

from swarmselect import score_subsets

SAND_CAT = ["breastcancer", "wdbc", "heart", "lymphography", "spect", "ionosphere", "wine", "zoo"]
LARGE = {
    "madelon": [2, 16, 50, 250, 500],
    "100 x 10000": [2, 16, 5000],
    "20000 x 50": [1, 2, 5, 10, 16, 25, 50],
    "100000 x 50": [2, 8, 16, 25],
}
MODEL = KNeighborsClassifier(5)
HOLDOUT = StratifiedShuffleSplit(1, test_size=0.3, random_state=0)
TEN_FOLD = StratifiedKFold(10, shuffle=True, random_state=0)
rng = np.random.default_rng(0)


def table(name):
    """A catalogued data set, min-max scaled, or uniform noise of the shape that the name gives."""
    if " x " in name:
        rows, width = map(int, name.split(" x "))
        return rng.random((rows, width)), rng.integers(2, size=rows)
    data = dataset(name)
    X = data.features.apply(
        lambda column: column.cat.codes if column.dtype == "category" else column
    )
    return minmax_scale(X.fillna(X.median())), data.target.factorize(sort=True)[0]


def ours(X, y, masks, splits, repeats):
    """CPU seconds for each mask, preparation included."""
    return cpu_seconds(lambda: score_subsets(MODEL, X, y, masks, cv=splits), repeats) / len(masks)


def theirs(X, y, masks, splits, repeats):
    def work():
        return [cross_val_score(MODEL, X[:, mask], y, cv=splits) for mask in masks]

    return cpu_seconds(work, repeats) / len(masks)


def small():
    rows = []
    for name in SAND_CAT:
        X, y = table(name)
        masks = rng.random((1000, X.shape[1])) < 0.5
        masks = masks[masks.any(axis=1)]
        row = {"data": name}
        for label, cv in (("holdout", HOLDOUT), ("10-fold", TEN_FOLD)):
            splits = list(cv.split(X, y))
            seconds = ours(X, y, masks, splits, repeats=3)
            row[f"{label} µs"] = seconds * 1e6
            row[f"{label} ratio"] = theirs(X, y, masks[:10], splits, repeats=3) / seconds
        rows.append(row)
    title = "1,000 half-full masks a call; scikit-learn is timed on the first 10"
    show(title, rows, ["holdout ratio", "10-fold ratio"])


def large():
    rows = []
    for name, sizes in LARGE.items():
        X, y = table(name)
        splits = list(TEN_FOLD.split(X, y))
        repeats, timed = (3, 10) if len(X) < 10_000 else (2, 2) if len(X) < 50_000 else (1, 1)
        for size in sizes:
            mask = rng.permutation(X.shape[1])[None] < size
            seconds = ours(X, y, mask, splits, repeats + 1)
            ratio = theirs(X, y, mask, splits[:timed], repeats) * 10 / timed / seconds
            rows.append({"data": name, "selected": size, "ms": seconds * 1e3, "ratio": ratio})
    show("One mask, 10-fold; above 10,000 rows scikit-learn is timed on one or two folds", rows)


def threads():
    def wall(X, y, mask, splits, n_jobs):
        start = time.perf_counter()
        score_subsets(MODEL, X, y, mask, cv=splits, n_jobs=n_jobs)
        return time.perf_counter() - start

    rows = []
    for name in ("madelon", "20000 x 50", "100000 x 50"):
        X, y = table(name)
        splits = list(TEN_FOLD.split(X, y))
        for count in (1, 10) if len(X) < 50_000 else (1,):
            masks = rng.random((count, X.shape[1])) < 0.5
            one, two = (min(wall(X, y, masks, splits, n) for _ in range(2)) for n in (1, 2))
            rows.append({"data": name, "masks": count, "ms": one * 1e3, "two threads": one / two})
    show("Wall time of 10-fold on half-full masks, and the gain from a second thread", rows)


if __name__ == "__main__":
    warnings.filterwarnings("ignore", "The least populated class")
    for part in sys.argv[1:] or ["small", "large", "threads"]:
        {"small": small, "large": large, "threads": threads}[part]()

import os
import subprocess
import sys

import numpy as np
import pytest
from sklearn.model_selection import KFold, LeaveOneOut, RepeatedKFold, ShuffleSplit
from sklearn.neighbors import KNeighborsClassifier, KNeighborsRegressor

from swarmselect.errors import InputError
from swarmselect.models.knn.neighbors import Neighbors


def nearest(X, splits, mask, k):
    """Each test row's k nearest training rows, the earlier first among equals, and distances."""
    X = X[:, mask]
    rows, distances = [], []
    for train, test in splits:
        train = np.sort(train)
        squares = ((X[test, None] - X[train]) ** 2).sum(axis=2)
        order = np.argsort(squares, axis=1, kind="stable")[:, :k]
        rows.append(train[order])
        distances.append(np.sqrt(np.take_along_axis(squares, order, axis=1)))
    return np.concatenate(rows), np.concatenate(distances)


def reference(X, y, splits, masks, k):
    return [[np.bincount(y[r]).argmax() for r in nearest(X, splits, m, k)[0]] for m in masks]


def random_masks(rng, count, width):
    masks = rng.random((count, width)) < rng.random((count, 1))
    masks[np.arange(count), rng.integers(width, size=count)] = True
    return masks


def few_tests(rng, size):
    """Three folds, cut to few test rows so that the reference stays quick."""
    folds = KFold(3, shuffle=True, random_state=0).split(np.arange(size))
    return [(train, rng.permutation(test)[:70]) for train, test in folds]


SPLITTERS = {
    "k-fold": lambda rng, n: list(KFold(5, shuffle=True, random_state=0).split(range(n))),
    "holdout": lambda rng, n: list(ShuffleSplit(1, test_size=0.3, random_state=0).split(range(n))),
    "leave-one-out": lambda rng, n: list(LeaveOneOut().split(range(n))),
    "repeated": lambda rng, n: list(RepeatedKFold(n_repeats=8, random_state=0).split(range(n))),
    "resampled halves": lambda rng, n: [
        (rng.choice(train, len(train)), test) for train, test in KFold(2).split(range(n))
    ],
    "drawn with repeats": lambda rng, n: [
        (rng.integers(n, size=n // 2), rng.integers(n, size=size)) for size in (3, 0, 21)
    ],
}


@pytest.mark.parametrize("splitter", SPLITTERS)
@pytest.mark.parametrize("seed", range(8))
def test_tied_integers_match_the_reference(splitter, seed):
    rng = np.random.default_rng(seed)
    size, width = rng.integers(8, 150), rng.integers(1, 20)
    X = rng.integers(rng.choice([2, 3, 10]), size=(size, width)).astype(float)
    y = rng.integers(rng.choice([2, 3, 40]), size=size)
    splits, masks = SPLITTERS[splitter](rng, size), random_masks(rng, 4, width)
    most = min(len(train) for train, _ in splits)
    for k in (1, min(5, most), rng.integers(most) + 1, most):
        predicted = Neighbors(X, y, splits, k).predict(masks)
        np.testing.assert_array_equal(predicted, reference(X, y, splits, masks, k))


@pytest.mark.parametrize("size", [300, 1500, 6000])
@pytest.mark.parametrize(
    ("scale", "offset"), [(1, 0), (1 / 9, 0), (0.1, 100), (1, 1.7e12), (1e200, 0), (1e-200, 0)]
)
def test_ties_survive_rounding(size, scale, offset):
    rng = np.random.default_rng(size)
    X, y = rng.integers(10, size=(size, 18)).astype(float), rng.integers(4, size=size)
    splits, masks = few_tests(rng, size), np.tri(18, dtype=bool)[[0, 1, 3, 7, 17]]
    predicted = Neighbors(X * scale + offset, y, splits, 5).predict(masks)
    np.testing.assert_array_equal(predicted, reference(X, y, splits, masks, 5))


def test_large_integers_that_differ_by_one_are_no_tie():
    rng = np.random.default_rng(0)
    X, y = rng.integers(4, size=(200, 4)).astype(float), rng.integers(5, size=200)
    X[:100, 0] += 1e6
    splits, masks = [(np.arange(100), np.arange(100, 200))], np.ones((1, 4), bool)
    predicted = Neighbors(X, y, splits, 3).predict(masks)
    np.testing.assert_array_equal(predicted, reference(X, y, splits, masks, 3))


def test_infinities_replaced_by_the_largest_floats_disturb_no_other_row():
    rng = np.random.default_rng(0)
    X, y = rng.normal(size=(100, 3)), rng.integers(5, size=100)
    X[:2, 0] = np.nan_to_num([np.inf, -np.inf])
    splits, masks = [(np.arange(70), np.arange(70, 100))], np.tri(3, dtype=bool)
    expected = reference(X, y, [(np.arange(2, 70), np.arange(70, 100))], masks, 5)
    np.testing.assert_array_equal(Neighbors(X, y, splits, 5).predict(masks), expected)


def squeezed(rng, X):
    X[0] = 1e9
    return (X - X.min(axis=0)) / np.ptp(X, axis=0)


AWKWARD = {
    "plain": lambda rng, X: X,
    "mixed scales": lambda rng, X: np.exp(2 * X) * np.logspace(-8, 10, X.shape[1]),
    "timestamps": lambda rng, X: 1.7e9 + X * 100,
    "squeezed by an outlier": squeezed,
    "far clusters": lambda rng, X: X + 1e8 * rng.integers(2, size=(len(X), 1)),
    "one huge column": lambda rng, X: X * np.where(np.arange(X.shape[1]) == 19, 1e60, 1),
}


@pytest.mark.parametrize("size", [400, 6000])
@pytest.mark.parametrize("kind", AWKWARD)
def test_agrees_with_scikit_learn(kind, size):
    rng = np.random.default_rng(1)
    X, y = AWKWARD[kind](rng, rng.normal(size=(size, 20))), rng.integers(6, size=size)
    splits, masks = few_tests(rng, size), np.tri(20, dtype=bool)[[0, 1, 5, 17]]
    model = KNeighborsClassifier(algorithm="kd_tree")  # the brute search cancels digits
    for mask, predicted in zip(masks, Neighbors(X, y, splits, 5).predict(masks), strict=True):
        expected = [model.fit(X[a][:, mask], y[a]).predict(X[b][:, mask]) for a, b in splits]
        distances = nearest(X, splits, mask, 6)[1]
        clear = distances[:, 5] > distances[:, 4] * (1 + 1e-4)
        assert clear.mean() > 0.9
        np.testing.assert_array_equal(predicted[clear], np.concatenate(expected)[clear])


def plain_weights(distances, by_distance):
    if not by_distance:
        return np.ones_like(distances)
    is_copy = distances == 0
    return np.where(is_copy.any(axis=1, keepdims=True), is_copy, 1 / (distances + is_copy))


@pytest.mark.parametrize("by_distance", [False, True])
@pytest.mark.parametrize("splitter", SPLITTERS)
@pytest.mark.parametrize(("seed", "scale"), [(0, 1), (1, 1 / 9), (2, 1e200), (3, 1e-200)])
def test_answers_on_ties_and_copies_match_the_reference(seed, scale, splitter, by_distance):
    rng = np.random.default_rng(seed)
    X, targets = rng.integers(3, size=(90, 10)).astype(float), rng.normal(size=90)
    y, k = rng.permutation(90) % (2 + seed), rng.integers(1, 13)
    splits, masks = SPLITTERS[splitter](rng, 90), np.tri(10, dtype=bool)[[0, 3, 5, 9]]
    model = Neighbors(X * scale, y, splits, k, by_distance=by_distance)
    answers = model.probabilities(masks), model.predict(masks), model.average(masks, targets)
    for mask, shares, winners, means in zip(masks, *answers, strict=True):
        rows, distances = nearest(X, splits, mask, k)
        weights = plain_weights(distances, by_distance)
        weights = weights / weights.sum(axis=1, keepdims=True)
        expected = (np.eye(2 + seed)[y[rows]] * weights[..., None]).sum(axis=1)
        np.testing.assert_allclose(shares, expected)
        np.testing.assert_array_equal(winners, expected.round(9).argmax(axis=1))
        np.testing.assert_allclose(means, (targets[rows] * weights).sum(axis=1), atol=1e-12)


@pytest.mark.parametrize("size", [300, 6000])
@pytest.mark.parametrize("weights", ["uniform", "distance"])
def test_answers_agree_with_scikit_learn(weights, size):
    rng = np.random.default_rng(5)
    X, y, targets = rng.normal(size=(size, 20)), rng.integers(4, size=size), rng.normal(size=size)
    train, test = np.arange(size - 60), np.arange(size - 70, size)  # ten rows are at distance 0
    masks = np.tri(20, dtype=bool)[[2, 19]]
    model = Neighbors(X, y, [(train, test)], 6, threads=2, by_distance=weights == "distance")
    answers = model.probabilities(masks), model.predict(masks), model.average(masks, targets)
    settings = {"n_neighbors": 6, "weights": weights, "algorithm": "kd_tree"}
    for mask, shares, winners, means in zip(masks, *answers, strict=True):
        known, asked = X[train][:, mask], X[test][:, mask]
        classifier = KNeighborsClassifier(**settings).fit(known, y[train])
        regressor = KNeighborsRegressor(**settings).fit(known, targets[train])
        np.testing.assert_allclose(shares, classifier.predict_proba(asked))
        np.testing.assert_array_equal(winners, classifier.predict(asked))
        np.testing.assert_allclose(means, regressor.predict(asked))


def test_constant_data_picks_the_first_rows():
    splits = [(np.arange(19, 4, -1), np.arange(5))]
    predicted = Neighbors(np.ones((20, 2)), np.arange(20), splits, 3).predict(np.ones((1, 2), bool))
    assert predicted.tolist() == [[5] * 5]


@pytest.mark.parametrize("size", [2000, 6000])
def test_batch_and_threads_change_nothing(size):
    rng = np.random.default_rng(3)
    X, y = rng.normal(size=(size, 60)).round(1), rng.integers(3, size=size)
    splits, masks = SPLITTERS["k-fold"](rng, size), np.tri(60, dtype=bool)[[1, 9, 30, 59]]
    alone = [Neighbors(X, y, splits, 5).predict(mask[None])[0] for mask in masks]
    threaded = Neighbors(X, y, splits, 5, threads=2)
    np.testing.assert_array_equal(threaded.predict(np.tile(masks, (2, 1))), alone + alone)
    np.testing.assert_array_equal(threaded.predict(masks[-1:]), alone[-1:])


@pytest.mark.parametrize("size", [333, 2500])
@pytest.mark.parametrize("folds", [2, 10, 31])
def test_all_folds_at_once_equal_each_alone(size, folds):
    rng = np.random.default_rng(folds)
    X, y = rng.integers(3, size=(size, 20)).astype(float), rng.integers(9, size=size)
    splits = list(KFold(folds, shuffle=True, random_state=0).split(X))
    masks = np.tri(20, dtype=bool)[[19, 3, 9]]
    alone = np.hstack([Neighbors(X, y, [split], 7).predict(masks) for split in splits])
    np.testing.assert_array_equal(Neighbors(X, y, splits, 7).predict(masks), alone)


def test_refuses_what_would_read_out_of_bounds():
    X, y, splits = np.eye(4), np.arange(4), [(np.arange(3), np.array([3]))]
    with pytest.raises(InputError, match="smallest training set"):
        Neighbors(X, y, splits, 4)
    with pytest.raises(InputError, match="finite"):
        Neighbors(X * np.nan, y, splits, 3)
    with pytest.raises(InputError, match="each feature"):
        Neighbors(X, y, splits, 3).predict(np.ones((1, 5), bool))


def test_the_cpu_changes_nothing(tmp_path):
    rng = np.random.default_rng(4)
    X = rng.integers(4, size=(300, 40)) / 3 + rng.normal(size=(300, 40)) * 1e-6  # all near ties
    y, masks = rng.integers(9, size=300), random_masks(rng, 20, 40)
    np.savez(tmp_path / "case.npz", X, y, masks)
    script = """
import numpy as np
from swarmselect.models.knn.neighbors import Neighbors
X, y, masks = np.load("case.npz").values()
splits = [(np.delete(np.arange(300), test), test) for test in np.arange(300).reshape(3, 100)]
np.save("out.npy", Neighbors(X, y, splits, 5, by_distance=True).probabilities(masks))
"""
    generic = os.environ | {"NUMBA_CPU_NAME": "generic", "NUMBA_CACHE_DIR": str(tmp_path)}
    subprocess.run([sys.executable, "-c", script], cwd=tmp_path, env=generic, check=True)
    here = Neighbors(X, y, list(KFold(3).split(X)), 5, by_distance=True).probabilities(masks)
    np.testing.assert_array_equal(np.load(tmp_path / "out.npy"), here)

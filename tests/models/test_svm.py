import os
import pickle
import subprocess
import sys
from itertools import combinations, product

import numpy as np
import pytest
from sklearn.datasets import load_breast_cancer, load_iris, load_wine, make_blobs
from sklearn.metrics import roc_auc_score
from sklearn.model_selection import KFold, LeaveOneOut, ShuffleSplit, StratifiedKFold
from sklearn.preprocessing import minmax_scale
from sklearn.svm import SVC

from swarmselect.errors import InputError
from swarmselect.models.svm import machine as svm
from swarmselect.models.svm.machine import SupportVectors


def scaled(load):
    X, y = load(return_X_y=True)
    return minmax_scale(X), y


def folds(X, n=5):
    return list(KFold(n, shuffle=True, random_state=0).split(X))


def candidates(n, n_features, seed=0):
    rng = np.random.default_rng(seed)
    masks = rng.random((n, n_features)) < rng.random((n, 1))
    masks[np.arange(n), rng.integers(n_features, size=n)] = True
    return masks, 2 ** rng.uniform(-4, 8, n), 2 ** rng.uniform(-10, 4, n)


def possible_winners(model, X, tolerance):
    """Per row and class, whether it can win when duels within `tolerance` may go either way."""
    n = len(model.classes_)
    values = model.decision_function(X).reshape(len(X), -1) * (-1 if n == 2 else 1)
    sure, most = np.zeros((2, len(X), n))
    for value, (a, b) in zip(values.T, combinations(range(n), 2), strict=True):
        for c, signed in ((a, value), (b, -value)):
            sure[:, c] += signed > tolerance
            most[:, c] += signed >= -tolerance
    tie_break = np.arange(n) / n
    return most - tie_break >= (sure - tie_break).max(axis=1, keepdims=True)


def assert_agrees(X, y, splits, masks, C, gamma, tolerance=3e-3):
    ours = SupportVectors(X, y, splits).predict(masks, C, gamma)
    ends = np.cumsum([len(test) for _, test in splits])
    assert ours.shape == (len(masks), ends[-1])
    assert ours.dtype == np.int32
    for mask, c, g, row in zip(masks, C, gamma, ours, strict=True):
        for (train, test), classes in zip(splits, np.split(row, ends[:-1]), strict=True):
            assert np.isin(classes, y[train]).all()
            if len(set(y[train])) > 1:
                model = SVC(C=c, gamma=g, tol=1e-5, decision_function_shape="ovo")
                model.fit(X[train][:, mask], y[train])
                possible = possible_winners(model, X[test][:, mask], tolerance)
                assert possible[np.arange(len(test)), model.classes_.searchsorted(classes)].all()


@pytest.mark.parametrize("load", [load_iris, load_wine, load_breast_cancer])
def test_agrees_with_libsvm(load):
    X, y = scaled(load)
    assert_agrees(X, y, folds(X), *candidates(25, X.shape[1]))


def test_votes_as_libsvm_among_many_mixed_classes():
    """Random labels make cycles of duels, and so tied votes."""
    rng = np.random.default_rng(0)
    X, y = rng.random((200, 4)), rng.integers(9, size=200)
    assert_agrees(X, y, folds(X), np.ones((3, 4), bool), [1, 30, 200], [16, 4, 1])


@pytest.mark.parametrize("seed", range(40))
def test_agrees_on_awkward_tables_and_splits(seed):
    """Equal rows, constant columns, tiny classes, and rows in a split twice or not at all."""
    rng = np.random.default_rng(seed)
    n, n_features = rng.integers(4, 90), rng.choice([1, 3, 6, 150])
    X = rng.integers(rng.choice([2, 3, 1000]), size=(n, n_features)).astype(float)
    X = minmax_scale(X * (rng.random(n_features) < 0.8))
    y = np.unique(rng.geometric(0.5, n), return_inverse=True)[1]
    sizes = rng.integers(1, n + 1, (rng.integers(1, 6), 2))
    splits = [(rng.integers(n, size=train), rng.integers(n, size=test)) for train, test in sizes]
    assert_agrees(X, y, splits, *candidates(4, n_features, seed))


@pytest.mark.parametrize("cv", [LeaveOneOut(), ShuffleSplit(1, train_size=9, random_state=0)])
def test_agrees_on_the_most_and_the_fewest_splits(cv):
    X, y = (part[::4] for part in scaled(load_wine))
    assert_agrees(X, y, list(cv.split(X)), *candidates(4, 13))


def test_agrees_at_extreme_c_and_gamma():
    X, y = scaled(load_wine)
    C, gamma = np.array(list(product([1e-8, 0.01, 35_000], [1e-9, 1e-4, 32, 1e12]))).T
    assert_agrees(X, y, folds(X), np.ones((len(C), 13), bool), C, gamma)
    assert_agrees(X, y, folds(X), np.ones((2, 13), bool), [np.inf, 1], [1, 0])


def test_the_bias_is_right_when_every_multiplier_is_at_a_bound():
    X, y = scaled(load_iris)
    splits = list(StratifiedKFold(10).split(X, y))
    C = np.linspace(0.05, 1.05, 11)
    assert_agrees(X, y, splits, np.ones((11, 4), bool), C, np.full(11, 0.022), tolerance=1e-5)


def test_an_exact_tie_goes_where_libsvm_sends_it():
    X, y, rows = np.zeros((6, 1)), np.arange(6) % 3, np.arange(6)
    ours = SupportVectors(X, y, [(rows, rows)]).predict([[True]], [1], [1])
    assert ours[0].tolist() == SVC(gamma=1).fit(X, y).predict(X).tolist()


@pytest.mark.parametrize(("scale", "offset"), [(2.0**-300, 0), (2.0**300, 0), (1, 2.0**40)])
def test_scale_and_offset_change_nothing(scale, offset):
    X, y = scaled(load_wine)
    X = np.round(X * 256) / 256
    masks, C, gamma = candidates(10, 13)
    plain = SupportVectors(X, y, folds(X)).predict(masks, C, gamma)
    moved = SupportVectors(X * scale + offset, y, folds(X)).predict(masks, C, gamma / scale**2)
    np.testing.assert_array_equal(moved, plain)


def test_a_far_outlier_does_not_blur_the_other_rows():
    X, y = scaled(load_iris)
    X[0, 2] = 1e12
    splits = [(train[train > 0], test[test > 0]) for train, test in folds(X)]
    splits[0] = (splits[0][0], np.append(splits[0][1], 0))
    assert_agrees(X, y, splits, np.array([[0, 0, 1, 0], [1, 1, 1, 1]], bool), [10, 10], [2, 2])


def test_a_start_from_all_rows_does_not_leak_held_out_labels():
    rng = np.random.default_rng(0)
    X, y = rng.random((400, 30)), np.arange(400) % 2
    splits = list(StratifiedKFold(10).split(X, y))
    C, gamma = np.array(list(product([2**-4, 1, 256], [2**-10, 0.1, 2, 16]))).T
    ours = SupportVectors(X, y, splits).predict(np.ones((len(C), 30), bool), C, gamma)
    assert (ours == y[np.concatenate([test for _, test in splits])]).mean(axis=1).max() < 0.58


def libsvm_values(X, y, splits, C, gamma, weights):
    model = SVC(C=C, gamma=gamma, tol=1e-6)
    return np.concatenate(
        [
            model.fit(X[train], y[train], weight).decision_function(X[test])
            for (train, test), weight in zip(splits, weights or [None] * len(splits), strict=True)
        ]
    )


@pytest.mark.parametrize("load", [load_iris, load_wine, load_breast_cancer])
@pytest.mark.parametrize("heaviest", [None, 1e-6, 50])
def test_decision_values_and_weights_agree_with_libsvm(load, heaviest):
    X, y = scaled(load)
    rng, splits, weights = np.random.default_rng(0), folds(X, 3), None
    masks, C, gamma = candidates(10, X.shape[1])
    if heaviest:
        weights = [heaviest * rng.choice([0, 0.03, 0.3, 1], len(train)) for train, _ in splits]
        C /= heaviest
    model = SupportVectors(X, y, splits, weights=weights)
    answers = model.decision_values(masks, C, gamma), model.predict(masks, C, gamma)
    for mask, c, g, values, classes in zip(masks, C, gamma, *answers, strict=True):
        expected = libsvm_values(X[:, mask], y, splits, c, g, weights)
        if expected.ndim == 1:
            np.testing.assert_allclose(values, expected, atol=0.01)
            clear = np.abs(expected) > 0.01
            np.testing.assert_array_equal(classes[clear], expected[clear] > 0)
        else:  # a duel that is a close call moves a whole vote
            assert np.isclose(values, expected, atol=0.01).all(axis=1).mean() > 0.95
            assert (classes == expected.round().argmax(axis=1)).mean() > 0.95


@pytest.mark.parametrize("outlier", [0, 1e3])
def test_rows_far_from_every_support_vector_keep_their_order(outlier):
    rng = np.random.default_rng(0)
    X, y = rng.normal(size=(120, 20)), np.arange(120) % 2
    X[0, 0] += outlier
    splits = [(np.arange(80), np.arange(80, 120))]
    ours = SupportVectors(X, y, splits).decision_values(np.ones((1, 20), bool), [0.5], [0.8])[0]
    expected = libsvm_values(X, y, splits, 0.5, 0.8, None)
    assert np.median(np.abs(np.diff(np.sort(expected)))) < 1e-7
    np.testing.assert_array_equal(ours.argsort(), expected.argsort())


def test_decision_values_rank_noise_at_chance():
    rng = np.random.default_rng(0)
    X, y = rng.random((600, 30)), (np.arange(600) % 3 == 0).astype(int)
    splits = list(StratifiedKFold(5).split(X, y))
    C, gamma = np.array(list(product([2**-10, 1, 256], [2**-20, 2**-10, 0.1, 2, 16, 256]))).T
    ours = SupportVectors(X, y, splits).decision_values(np.ones((len(C), 30), bool), C, gamma)
    truth = y[np.concatenate([test for _, test in splits])]
    assert max(abs(roc_auc_score(truth, values) - 0.5) for values in ours) < 0.07


def test_equal_rows_of_different_classes_get_equal_decision_values():
    rng = np.random.default_rng(0)
    X, y = rng.integers(3, size=(300, 2)), rng.integers(2, size=300)
    splits = [(np.arange(200), np.arange(200, 300))]
    values = SupportVectors(X, y, splits).decision_values([[True, True]], [3], [0.7])[0]
    assert len(set(zip(*X[200:].T, values, strict=True))) == 9


def test_agrees_on_thousands_of_rows():
    X, y = make_blobs(3000, centers=3, cluster_std=2, random_state=1)
    assert_agrees(X, y, folds(X)[:1], np.ones((1, 2), bool), [1], [0.1])


def test_history_batch_and_threads_change_nothing():
    X, y = scaled(load_wine)
    masks, C, gamma = candidates(30, 13)
    model = SupportVectors(X, y, folds(X))
    together = model.predict(masks, C, gamma)
    for n in reversed(range(30)):
        np.testing.assert_array_equal(model.predict(masks[[n]], C[[n]], gamma[[n]])[0], together[n])
    threaded = SupportVectors(X, y, folds(X), threads=3).predict(masks, C, gamma)
    np.testing.assert_array_equal(threaded, together)
    assert model.predict(masks[:0], C[:0], gamma[:0]).shape == (0, len(y))
    assert model.capped == 0


def test_any_cpu_gives_the_same_bits():
    """Symmetric data leaves many decision values at zero, where the last bit decides."""
    X = np.array(list(product([0, 0.5, 1], repeat=4)) * 3)
    y = np.random.default_rng(0).permutation(len(X)) % 3
    data, asked = (X, y, folds(X)), candidates(40, 4)
    script = (
        "import pickle, sys; from swarmselect.models.svm.machine import SupportVectors\n"
        "data, asked = pickle.load(sys.stdin.buffer)\n"
        "model = SupportVectors(*data)\n"
        "pickle.dump((model.predict(*asked), model.decision_values(*asked)), sys.stdout.buffer)"
    )
    output = subprocess.check_output(
        [sys.executable, "-c", script],
        input=pickle.dumps((data, asked)),
        env=os.environ | {"NUMBA_CPU_NAME": "generic"},
    )
    model = SupportVectors(*data)
    here = model.predict(*asked), model.decision_values(*asked)
    np.testing.assert_equal(pickle.loads(output), here)


def test_counts_the_solves_that_the_cap_ends(monkeypatch):
    X, y = scaled(load_breast_cancer)
    monkeypatch.setattr(svm, "MAX_STEPS", 3)
    model = SupportVectors(X, y, folds(X))
    for calls in (1, 2):
        model.predict(np.ones((1, 30), bool), [100], [1])
        assert model.capped == 5 * calls
    model.decision_values(np.ones((1, 30), bool), [100], [1])
    assert model.capped == 15


@pytest.mark.parametrize(
    ("width", "C", "gamma"), [(3, 1, 1), (4, 0, 1), (4, np.nan, 1), (4, 1, -1), (4, 1, np.inf)]
)
def test_refuses_bad_candidates(width, C, gamma):
    X, y = scaled(load_iris)
    with pytest.raises(InputError):
        SupportVectors(X, y, folds(X)).predict(np.ones((1, width), bool), [C], [gamma])


def test_refuses_too_many_rows_and_too_few():
    rows = np.arange(svm.MAX_ROWS + 1)
    with pytest.raises(InputError, match="at most 16,000 rows"):
        SupportVectors(rows[:, None], rows % 2, [(rows, rows)])
    with pytest.raises(InputError, match="training rows"):
        SupportVectors(rows[:, None], rows % 2, [(rows[:0], rows[:5])])

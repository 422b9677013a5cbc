from dataclasses import replace

import numpy as np
import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from sklearn.impute import SimpleImputer
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import MinMaxScaler

from swarmselect.core.preparation import Preparation
from swarmselect.core.rows import Rows, label_codes
from swarmselect.core.splits import holdout, k_fold
from swarmselect.errors import InputError


def rows(y, features=None, task="classification", **known):
    return Rows(features, np.asarray(y), task, **known)


def test_filling_and_scaling_match_scikit_learn():
    rng = np.random.default_rng(0)
    X = np.where(rng.random((60, 5)) < 0.2, np.nan, rng.normal(size=(60, 5)))
    oracle = make_pipeline(SimpleImputer(strategy="median"), MinMaxScaler()).fit(X[:40])
    preparation = Preparation(rows(np.zeros(40), pd.DataFrame(X[:40])), "min-max")
    np.testing.assert_allclose(preparation.apply(pd.DataFrame(X)), oracle.transform(X), atol=1e-12)


def test_categories_and_columns_that_tell_nothing():
    features = pd.DataFrame(
        {
            "constant": [3.0, 3.0, 3.0, 9.0],
            "colour": pd.Categorical(["red", "blue", "red", "new"]),
            "unseen": [np.nan, np.nan, np.nan, 5.0],
        }
    )
    preparation = Preparation(rows([0, 1, 0], features[:3]))
    prepared = replace(preparation.training, matrix=preparation.apply(features))
    assert prepared.matrix.tolist() == [[0, 1, 0, 0], [0, 0, 1, 0], [0, 1, 0, 0], [0, 0, 0, 0]]
    assert prepared.columns(np.array([False, True, False])).tolist() == [False, True, True, False]


def test_numeric_labels_sort_as_numbers():
    codes, names = label_codes(pd.Series(["10", "b", "2", "a", "2"]))
    assert (codes.tolist(), names) == ([1, 3, 0, 2, 0], ["2", "10", "a", "b"])


@settings(max_examples=40, deadline=None, derandomize=True)
@given(st.lists(st.integers(1, 30), min_size=1, max_size=6), st.integers(0, 99))
def test_splits_are_stratified_partitions_however_rare_a_class(sizes, seed):
    y = np.repeat(np.arange(len(sizes) + 1), [30, *sizes])
    train, test = holdout(rows(y), 0.3, seed)
    assert sorted([*train, *test]) == list(range(len(y)))
    assert set(y[train]) == set(y)
    assert np.abs(np.bincount(y[test], minlength=y.max() + 1) - 0.3 * np.bincount(y)).max() < 2
    tests = [test for _, test in k_fold(rows(y), 5, seed)]
    assert sorted(np.concatenate(tests)) == list(range(len(y)))


def test_too_few_subjects_are_refused():
    with pytest.raises(InputError, match="5 subjects, and there are 2"):
        k_fold(rows(np.arange(20) % 2, groups=np.arange(20) // 10), 5, 0)

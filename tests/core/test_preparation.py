import numpy as np
import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from sklearn.impute import SimpleImputer
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import MinMaxScaler

from swarmselect.core.preparation import label_codes, prepare
from swarmselect.core.splits import holdout, k_fold
from swarmselect.errors import InputError


def test_filling_and_scaling_match_scikit_learn():
    rng = np.random.default_rng(0)
    X = np.where(rng.random((60, 5)) < 0.2, np.nan, rng.normal(size=(60, 5)))
    oracle = make_pipeline(SimpleImputer(strategy="median"), MinMaxScaler()).fit(X[:40])
    prepared = prepare(pd.DataFrame(X), np.arange(40))
    np.testing.assert_allclose(prepared.matrix, oracle.transform(X), atol=1e-12)


def test_categories_and_columns_that_tell_nothing():
    features = pd.DataFrame(
        {
            "constant": [3.0, 3.0, 3.0, 9.0],
            "colour": pd.Categorical(["red", "blue", "red", "new"]),
            "unseen": [np.nan, np.nan, np.nan, 5.0],
        }
    )
    prepared = prepare(features, np.arange(3))
    assert prepared.matrix.tolist() == [[0, 1, 0, 0], [0, 0, 1, 0], [0, 1, 0, 0], [0, 0, 0, 0]]
    assert prepared.columns(np.array([False, True, False])).tolist() == [False, True, True, False]


def test_numeric_labels_sort_as_numbers():
    codes, names = label_codes(pd.Series(["10", "b", "2", "a", "2"]))
    assert (codes.tolist(), names) == ([1, 3, 0, 2, 0], ["2", "10", "a", "b"])


@settings(max_examples=40, deadline=None, derandomize=True)
@given(st.lists(st.integers(1, 30), min_size=1, max_size=6), st.integers(0, 99))
def test_splits_are_stratified_partitions_however_rare_a_class(sizes, seed):
    y = np.repeat(np.arange(len(sizes) + 1), [30, *sizes])
    train, test = holdout(y, 0.3, seed)
    assert sorted([*train, *test]) == list(range(len(y)))
    assert set(y[train]) == set(y)
    assert np.abs(np.bincount(y[test], minlength=y.max() + 1) - 0.3 * np.bincount(y)).max() < 2
    tests = [test for _, test in k_fold(y, 5, seed)]
    assert sorted(np.concatenate(tests)) == list(range(len(y)))


def test_too_few_subjects_are_refused():
    with pytest.raises(InputError, match="5 subjects, and there are 2"):
        k_fold(np.arange(20) % 2, 5, 0, groups=np.arange(20) // 10)

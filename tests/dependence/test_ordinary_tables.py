import subprocess
import sys

import numpy as np
import pandas as pd
import pytest
from sklearn import datasets

from swarmselect.data.dependence import examine
from swarmselect.datasets.sources import load


def is_plain(found):
    return found.groups is None and found.time is None and not found.suspects + found.left_out


@pytest.mark.parametrize("name", ["iris", "wine", "breast_cancer", "digits", "diabetes"])
def test_the_toy_sets_in_their_own_order_and_sorted(name):
    X, y = getattr(datasets, f"load_{name}")(return_X_y=True)
    for key in (np.arange(len(y)), y, *X.T[:12]):
        rows = np.argsort(key, kind="stable")
        assert is_plain(examine(pd.DataFrame(X[rows]), y[rows], name == "diabetes"))


@pytest.mark.parametrize("shuffle", [True, False])
def test_generated_sets(make, shuffle):
    options = {"n_samples": make.size(30, 1000), "random_state": make.size(0, 99)}
    for X, y in [
        datasets.make_classification(**options, shuffle=shuffle, class_sep=make.size(1, 5)),
        datasets.make_regression(**options, shuffle=shuffle, n_features=20),
        datasets.make_blobs(**options, shuffle=shuffle),
        datasets.make_moons(**options, shuffle=shuffle),
        datasets.make_circles(**options, shuffle=shuffle, noise=0.05),
        datasets.make_friedman1(**options),
    ]:
        make.finds_nothing(pd.DataFrame(X), y)


@pytest.mark.parametrize("name", ["tic-tac-toe", "zoo", "breastcancer", "spect", "vehicle"])
def test_coarse_uci_sets(name, mirror):
    data = load(name, mirror)
    assert is_plain(examine(data.features, pd.factorize(data.target)[0], False))


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("n_rows", [0, 1, 2, 9, 10, 11, 25])
def test_tiny_wide_tables_with_empty_and_constant_columns(make, n_rows):
    features = make.table(make.rng.integers(3, size=(n_rows, 300)))
    features = features.assign(empty=np.nan, one=1.0, text=pd.Categorical([None] * n_rows))
    for y in (make.classes(n_rows), make.rng.normal(size=n_rows), np.zeros(n_rows)):
        make.finds_nothing(features, y, dates=[300, 301])


def test_numba_is_not_imported():
    code = "import sys, swarmselect.data.dependence; sys.exit('numba' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", code]).returncode == 0

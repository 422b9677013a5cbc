"""Each ranking against scikit-learn or a plain statement of its method."""

import numpy as np
import pytest
from sklearn.datasets import make_classification, make_regression
from sklearn.feature_selection import RFE, f_classif, f_regression
from sklearn.linear_model import Ridge, lars_path
from sklearn.preprocessing import scale

from swarmselect.strategies import f_test, lasso, mrmr, rfe
from swarmselect.strategies.evidence import Evidence

CLASSES = make_classification(
    150, 12, n_informative=5, n_redundant=0, n_classes=3, weights=[0.6, 0.3], random_state=0
)
QUANTITY = make_regression(150, 12, n_informative=6, noise=20, random_state=0)


@pytest.fixture
def ranked(problem_of):
    def rank(module, X, y):
        problem = problem_of(X, y)
        return module.rank(Evidence.of(problem, 0), problem, X.shape[1])[0].tolist()

    return rank


@pytest.mark.parametrize(("data", "oracle"), [(CLASSES, f_classif), (QUANTITY, f_regression)])
def test_f_test(ranked, data, oracle):
    assert ranked(f_test, *data) == np.argsort(-oracle(*data)[0]).tolist()


def test_mrmr(ranked):
    X, y = CLASSES
    f, correlations = f_classif(X, y)[0], np.abs(np.corrcoef(X.T)).clip(1e-3)
    order = [f.argmax()]
    while left := set(range(12)) - set(order):
        order.append(max(left, key=lambda column: f[column] / correlations[column, order].mean()))
    assert ranked(mrmr, X, y) == order


def test_lasso(ranked):
    X, y = QUANTITY
    assert ranked(lasso, X, y)[:6] == lars_path(scale(X), scale(y), method="lasso")[1][:6]


def test_rfe(ranked):
    X, y = QUANTITY
    oracle = RFE(Ridge(100), n_features_to_select=1).fit(scale(X), y)
    assert ranked(rfe, X, y) == np.argsort(oracle.ranking_).tolist()


def test_a_wide_table_is_screened_by_correlation(problem_of):
    X, y = QUANTITY
    evidence = Evidence.of(problem_of(X, y), 0, most_columns=5)
    order = np.argsort(-f_regression(X, y)[0])
    assert evidence.features.tolist() == sorted(order[:5])
    assert evidence.left_out.tolist() == order[5:].tolist()


@pytest.mark.parametrize(("metric", "share"), [("accuracy", 0.01), ("balanced_accuracy", 0.5)])
def test_a_sample_weighs_the_classes_as_the_metric_does(problem_of, metric, share):
    y = (np.arange(20_000) < 200).astype(int)
    evidence = Evidence.of(problem_of(np.random.default_rng(0).random((20_000, 1)), y, metric), 0)
    assert len(evidence.weights) < len(y)
    assert evidence.class_shares == pytest.approx([1 - share, share])

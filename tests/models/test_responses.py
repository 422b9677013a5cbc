"""The k-NN's and the SVM's other responses and weights, through the scorer, with no fallback."""

import numpy as np
import pytest
from sklearn.base import clone
from sklearn.datasets import make_classification
from sklearn.metrics import get_scorer
from sklearn.model_selection import StratifiedKFold
from sklearn.neighbors import KNeighborsClassifier, KNeighborsRegressor
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler
from sklearn.svm import SVC

from swarmselect.core.scorer import Scorer
from swarmselect.metrics import find_metric
from swarmselect.models import agreement, fallback, model_of
from swarmselect.models.model import Training, Unsupported

X, THREE = make_classification(
    150, 6, n_informative=4, n_classes=3, weights=[0.5, 0.3], random_state=0
)
TWO = (THREE == 1).astype(int)
NAMES = np.array(["c", "a", "b"])[THREE]
SPLITS = list(StratifiedKFold(3).split(X, THREE))
MASKS = np.array([[1, 1, 1, 1, 1, 1], [1, 0, 1, 0, 0, 1]], bool)
NO_LEVELS = np.empty((2, 0), np.int64)
WEIGHTS = np.random.default_rng(0).choice([0.2, 1, 6], 150)


def assert_agrees(estimator, y, metric, tolerance, weights=None):
    def score(mask, train, test):
        fitting, scoring = (
            {} if weights is None else {"sample_weight": weights[rows]} for rows in (train, test)
        )
        model = clone(estimator).fit(X[train][:, mask], y[train], **fitting)
        return get_scorer(metric)(model, X[test][:, mask], y[test], **scoring)

    expected = [np.mean([score(mask, *split) for split in SPLITS]) for mask in MASKS]
    scorer = Scorer(model_of(estimator), find_metric(metric), X, y, SPLITS, weights=weights)
    assert scorer(MASKS, NO_LEVELS) == pytest.approx(expected, abs=tolerance)


@pytest.fixture(autouse=True)
def compiled_only(monkeypatch):
    monkeypatch.delattr(fallback.Fallback, "__call__")


@pytest.mark.parametrize("weights", ["uniform", "distance"])
@pytest.mark.parametrize(
    ("y", "metric"),
    [
        *((TWO, name) for name in ("roc_auc", "average_precision", "neg_brier_score")),
        *((NAMES, name) for name in ("accuracy", "neg_log_loss", "roc_auc_ovr")),
    ],
)
def test_neighbors_for_classes(y, metric, weights):
    assert_agrees(KNeighborsClassifier(7, weights=weights), y, metric, 1e-9)


def test_neighbors_for_a_quantity():
    assert_agrees(KNeighborsRegressor(weights="distance"), X[:, 0] * X[:, 1], "r2", 1e-9)


def test_a_tied_weighted_vote_is_a_close_call():
    line, y = np.array([[-1.0], [1], [9], [0], [0.5]]), np.array([0, 1, 1, 0, 1])
    model = model_of(KNeighborsClassifier(2, weights="distance"))
    _, decisive = agreement.reference(model, {}, line, y, [(np.arange(3), np.arange(3, 5))])
    assert decisive.tolist() == [False, True]


@pytest.mark.parametrize("metric", ["roc_auc", "average_precision"])
@pytest.mark.parametrize("estimator", [SVC(gamma=0.3), make_pipeline(StandardScaler(), SVC(C=5))])
def test_the_svm_ranks(estimator, metric):
    assert_agrees(estimator, TWO, metric, 1e-3)


def test_the_svm_ranks_several_classes():
    assert_agrees(SVC(), THREE, "top_k_accuracy", 1e-9)


@pytest.mark.parametrize("weights", [None, WEIGHTS])
@pytest.mark.parametrize("class_weight", [None, "balanced", {"b": 8, "c": 0.5}])
def test_the_svm_takes_weights(class_weight, weights):
    assert_agrees(SVC(class_weight=class_weight), NAMES, "accuracy", 1e-9, weights)


@pytest.mark.parametrize(
    ("estimator", "response"),
    [
        (SVC(class_weight={0: 1e-9}), "predict"),
        (SVC(decision_function_shape="ovo"), "decision_function"),
    ],
)
def test_the_svm_leaves_to_scikit_learn_what_it_would_get_wrong(estimator, response):
    with pytest.raises(Unsupported):
        model_of(estimator).predictor(Training(X, THREE, 3, SPLITS), response)

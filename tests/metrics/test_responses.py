"""The batch metrics of probabilities, decision values and quantities, against scikit-learn's."""

import numpy as np
import pytest
from scipy.special import softmax
from sklearn.model_selection import StratifiedKFold

from swarmselect.metrics import METRICS
from swarmselect.metrics.replay import replayed
from swarmselect.metrics.truth import Truth

OF_PROBABILITIES = [name for name, metric in METRICS.items() if "predict_proba" in metric.responses]
OF_QUANTITIES = [name for name, metric in METRICS.items() if metric.task == "regression"]


def truth_of(classes, weighted, rng):
    y = rng.permutation(np.arange(60) // 3 % (len(classes) + 1) % len(classes))  # unequal sizes
    weights = rng.choice([0, 0.1, 1, 7.3], 60, p=[0.1, 0.3, 0.3, 0.3]) if weighted else None
    return Truth(y, list(StratifiedKFold(2).split(y, y)), np.array(classes), weights)


def assert_as_scikit_learn(name, truth, response, found):
    metric = METRICS[name]
    theirs = replayed(metric.scorer(), truth, response)(found)
    ours = metric.batch(truth)
    assert ours(found) == pytest.approx(theirs, abs=1e-11)
    assert ours(found[1:2])[0] == ours(found)[1]


@pytest.mark.parametrize("weighted", [False, True])
@pytest.mark.parametrize("classes", [(0, 1), (1, 2), (3, 5, 6, 9)])
@pytest.mark.parametrize("name", OF_PROBABILITIES)
def test_probabilities_score_as_in_scikit_learn(name, classes, weighted):
    rng = np.random.default_rng(0)
    truth = truth_of(classes, weighted, rng)
    scores = rng.normal(size=(4, 60, len(classes)))
    scores[1], scores[2], scores[3] = scores[1].round(), scores[2] * 1000, 0  # tied, and certain
    if len(classes) > 2 and (name == "roc_auc" or ("ovo" in name and weighted)):
        assert METRICS[name].batch(truth) is None  # scikit-learn refuses these
    else:
        assert_as_scikit_learn(name, truth, "predict_proba", softmax(scores, axis=2))


@pytest.mark.parametrize("weighted", [False, True])
@pytest.mark.parametrize("classes", [(0, 1), (1, 2)])
@pytest.mark.parametrize("name", ["roc_auc", "average_precision"])
def test_decision_values_score_as_in_scikit_learn(name, classes, weighted):
    rng = np.random.default_rng(1)
    decisions = rng.normal(size=(3, 60)) * [[1], [2], [0]]
    decisions[1] = decisions[1].round()
    assert_as_scikit_learn(name, truth_of(classes, weighted, rng), "decision_function", decisions)


@pytest.mark.parametrize("name", OF_PROBABILITIES)
def test_a_fold_that_lacks_a_class_is_left_to_scikit_learn(name):
    rows = np.arange(4)
    truth = Truth(np.array([0, 1, 0, 0]), [(rows, rows[:2]), (rows, rows[2:])], np.arange(2))
    assert METRICS[name].batch(truth) is None


@pytest.mark.parametrize("weighted", [False, True])
@pytest.mark.parametrize("name", OF_QUANTITIES)
def test_quantities_score_as_in_scikit_learn(name, weighted):
    rng, rows = np.random.default_rng(2), np.arange(50)
    y, weights = rng.normal(1e3, 1, 50), rng.random(50) if weighted else None
    truth = Truth(y, [(rows, rows[:20]), (rows, rows[20:])], weights=weights)
    assert_as_scikit_learn(name, truth, "predict", y + rng.normal(size=(3, 50)))

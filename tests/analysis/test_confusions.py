import numpy as np
import pandas as pd
import pytest
from sklearn import metrics

from swarmselect.analysis.confusions import positive_class, rates, rates_of_runs


@pytest.mark.parametrize("n_classes", [2, 3, 5])
@pytest.mark.parametrize("seed", range(3))
def test_rates_agree_with_scikit_learn(n_classes, seed):
    truth, predicted = np.random.default_rng(seed).integers(n_classes, size=(2, 60))
    positive = positive_class(list("abcde"[:n_classes]), None)
    found = rates(metrics.confusion_matrix(truth, predicted).tolist(), positive)
    average, classes = ("binary", [1]) if n_classes == 2 else ("macro", range(n_classes))
    assert found.accuracy == pytest.approx(metrics.accuracy_score(truth, predicted))
    assert found.f1 == pytest.approx(metrics.f1_score(truth, predicted, average=average))
    recall = metrics.recall_score(truth, predicted, average=average)
    assert found.sensitivity == pytest.approx(recall)
    recalls_of_rest = [metrics.recall_score(truth != c, predicted != c) for c in classes]
    assert found.specificity == pytest.approx(np.mean(recalls_of_rest))


def test_a_named_class_is_the_positive_one():
    assert rates([[90, 10], [15, 5]], positive_class(["N", "R"], "N"))[2:] == (0.9, 0.25)


def test_a_class_without_rows_and_a_run_without_counts_have_no_rate():
    found = rates_of_runs(pd.Series([[[3, 1, 0], [0, 4, 0], [0, 0, 0]], []]), None)
    assert found.sensitivity[0] == (0.75 + 1) / 2
    assert found.loc[1].isna().all()

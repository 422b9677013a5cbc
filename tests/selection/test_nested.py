from dataclasses import replace

import numpy as np
import pandas as pd
import pytest
from sklearn.datasets import make_classification
from sklearn.impute import SimpleImputer
from sklearn.neighbors import KNeighborsClassifier
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import MinMaxScaler
from sklearn.svm import SVC

from swarmselect.data.dataset import Dataset
from swarmselect.errors import Notice
from swarmselect.selection import nested
from swarmselect.selection.nested import Nested, Settings

X, Y = make_classification(120, 8, n_informative=3, random_state=0)
QUICK = Settings(optimizer="chc", evaluations=60, jobs=1)


def dataset(X=X, y=Y, groups=None):
    groups = None if groups is None else pd.Series(groups).astype("str")
    return Dataset(pd.DataFrame(X), pd.Series(y).astype("str"), groups)


def assess(procedure):
    return procedure.assess(lambda *_: None)


@pytest.mark.parametrize("model", ["knn", "svm"])
def test_held_out_scores_are_those_of_a_pipeline_fitted_without_the_fold(model):
    gappy = np.where(np.random.default_rng(0).random(X.shape) < 0.05, np.nan, X)
    procedure = Nested(dataset(gappy), replace(QUICK, model=model))
    found = assess(procedure)
    rows, y = procedure.features.to_numpy(), procedure.y
    for fold, (train, test) in enumerate(procedure.outer):
        choice = found.by_fold[fold]
        last = SVC(**choice.parameters) if model == "svm" else KNeighborsClassifier()
        pipeline = make_pipeline(SimpleImputer(strategy="median"), MinMaxScaler(), last)
        kept = rows[:, choice.outcome.mask]
        assert found.held_out[fold] == pipeline.fit(kept[train], y[train]).score(
            kept[test], y[test]
        )
        if model == "knn":
            score = pipeline.fit(rows[train], y[train]).score(rows[test], y[test])
            assert found.all_features[fold] == score


def test_changing_held_out_rows_never_changes_the_subset():
    first, second = Nested(dataset(), QUICK), Nested(dataset(), QUICK)
    tested = second.outer[0][1]
    second.features.iloc[tested] = 1000 * second.features.iloc[tested[::-1]].to_numpy()
    second.y[tested] = 1 - second.y[tested]
    first, second = assess(first), assess(second)
    assert first.by_fold[0].outcome.history == second.by_fold[0].outcome.history
    assert first.by_fold[0].outcome.mask.tolist() == second.by_fold[0].outcome.mask.tolist()
    assert first.held_out[0] != second.held_out[0]


def test_noise_scores_near_chance_though_the_search_says_otherwise():
    noise = [np.random.default_rng(seed).normal(size=(120, 40)) for seed in range(3)]
    found = [assess(Nested(dataset(rows), replace(QUICK, evaluations=500))) for rows in noise]
    assert np.mean([each.held_out for each in found]) == pytest.approx(0.5, abs=0.07)
    assert np.mean([each.final.score for each in found]) > 0.63


def test_groups_stay_whole_in_inner_and_outer_folds():
    groups = np.repeat(np.arange(60), 6)
    fingerprints = np.random.default_rng(0).normal(size=(60, 2))[groups]
    leaky = assess(Nested(dataset(fingerprints, groups % 2), QUICK))
    whole = assess(Nested(dataset(fingerprints, groups % 2, groups), QUICK))
    assert min(leaky.held_out.mean(), leaky.final.score) > 0.9
    assert max(whole.held_out.mean(), *(choice.score for choice in whole.by_fold)) < 0.8


def test_a_tall_table_is_sampled_by_class_and_says_so(monkeypatch):
    monkeypatch.setitem(nested.SCORED_ROWS, "knn", 100)
    y = np.arange(120) < 24
    with pytest.warns(Notice, match="sample of 50 of the 120 rows.*sample of 100 rows"):
        procedure = Nested(dataset(y=y), replace(QUICK, sample=50))
    assert np.bincount(procedure.y).tolist() == [80, 20]
    searched, choose = [], nested.choose
    monkeypatch.setattr(nested, "choose", lambda s, *rest: searched.append(s.y) or choose(s, *rest))
    assess(procedure)
    assert [np.bincount(y).tolist() for y in searched] == [[40, 10]] * 6


def test_a_rare_class_is_not_drowned_by_the_default_metric():
    rng = np.random.default_rng(0)
    rows = rng.normal(size=(600, 5))
    rare = dataset(rows, rows[:, 3] + 0.5 * rng.normal(size=600) > 1.8)
    with pytest.warns(Notice, match="balanced_accuracy"):
        found = assess(Nested(rare, QUICK))
    assert found.final.outcome.mask[3] and found.dummy.mean() == 0.5
    assert Nested(rare, replace(QUICK, metric="accuracy")).metric == "accuracy"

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
from swarmselect.selection import procedure as procedure_module
from swarmselect.selection.assessment import Assessment
from swarmselect.selection.procedure import Procedure
from swarmselect.selection.settings import Settings

X, Y = make_classification(120, 8, n_informative=3, random_state=0)


def quick(**changes):
    return Settings(
        **{"optimizer": "chc", "evaluations": 60, "metric": "accuracy", "jobs": 1} | changes
    )


def dataset(X=X, y=Y, groups=None):
    groups = None if groups is None else pd.Series(groups, name="subject").astype("str")
    return Dataset(pd.DataFrame(X).add_prefix("x"), pd.Series(y).astype("str"), groups)


def assess(procedure):
    return Assessment(procedure, lambda _: None)


@pytest.mark.parametrize("model", ["knn", "svm"])
def test_held_out_scores_are_those_of_a_pipeline_fitted_without_the_fold(model):
    gappy = np.where(np.random.default_rng(0).random(X.shape) < 0.05, np.nan, X)
    procedure = Procedure(dataset(gappy), quick(model=model))
    found = assess(procedure)
    rows, y = procedure.rows.features.to_numpy(), procedure.rows.y
    for fold, (train, test) in enumerate(procedure.outer):
        chosen = found.choice.path.by_fold[fold].chosen
        parameters = procedure.problem(train, model).space().values(chosen.levels)
        last = SVC(**parameters) if model == "svm" else KNeighborsClassifier()
        pipeline = make_pipeline(SimpleImputer(strategy="median"), MinMaxScaler(), last)
        kept = rows[:, chosen.mask]
        assert found.held_out[fold] == pipeline.fit(kept[train], y[train]).score(
            kept[test], y[test]
        )
        if model == "knn":
            score = pipeline.fit(rows[train], y[train]).score(rows[test], y[test])
            assert found.on_all_features[model][fold] == score


def test_changing_held_out_rows_never_changes_the_subset():
    first, second = Procedure(dataset(), quick()), Procedure(dataset(), quick())
    tested, rows = second.outer[0][1], second.rows
    rows.features.iloc[tested] = 1000 * rows.features.iloc[tested[::-1]].to_numpy()
    rows.y[tested] = 1 - rows.y[tested]
    first, second = assess(first), assess(second)
    before, after = (each.choice.path.by_fold[0] for each in (first, second))
    assert before.archive.history == after.archive.history
    assert before.chosen.mask.tolist() == after.chosen.mask.tolist()
    assert first.held_out[0] != second.held_out[0]


def test_noise_scores_near_chance_though_the_search_says_otherwise():
    noise = [np.random.default_rng(seed).normal(size=(120, 40)) for seed in range(3)]
    found = [assess(Procedure(dataset(rows), quick(evaluations=500))) for rows in noise]
    assert np.mean([each.held_out for each in found]) == pytest.approx(0.5, abs=0.07)
    assert np.mean([each.final.score for each in found]) > 0.63


def test_groups_stay_whole_in_inner_and_outer_folds():
    groups = np.repeat(np.arange(60), 6)
    rng = np.random.default_rng(0)
    fingerprints = rng.normal(size=(60, 2))[groups] + rng.normal(0, 0.001, (360, 2))
    procedure = Procedure(dataset(fingerprints, groups % 2, groups), quick())
    whole = assess(procedure)
    assert max(whole.held_out.mean(), *(each.score for each in whole.choice.by_fold())) < 0.8
    inner = procedure.problem(procedure.outer[0][0], "knn")
    for rows, splits in ((procedure.rows, procedure.outer), (inner.rows, inner.splits)):
        assert not any(set(rows.groups[train]) & set(rows.groups[test]) for train, test in splits)


@pytest.mark.parametrize("metric", ["balanced_accuracy", "f1"])
def test_a_sample_keeps_a_rare_class_and_says_so(monkeypatch, metric):
    monkeypatch.setattr(procedure_module, "SCORED_ROWS", 100)
    rows, y = np.random.default_rng(0).normal(size=(1000, 3)), np.arange(1000) % 100 == 0
    with pytest.warns(Notice, match="sample of 50 of the 1,000 rows.*sample of 100 rows"):
        procedure = Procedure(dataset(rows, y), quick(sample=50, metric=metric))
    assert np.bincount(procedure.rows.y).tolist() == [90, 10]
    assert np.bincount(procedure.problem(np.arange(100), "knn").rows.y).tolist() == [40, 10]
    if metric == "f1":  # which depends on the classes' shares
        assert np.average(procedure.rows.y, weights=procedure.rows.weights) == pytest.approx(0.01)


def test_a_rare_class_is_not_drowned_by_the_default_metric():
    rng = np.random.default_rng(0)
    rows = rng.normal(size=(600, 5))
    rare = dataset(rows, rows[:, 3] + 0.5 * rng.normal(size=600) > 1.8)
    found = assess(Procedure(rare, quick(metric=None)))
    assert found.final.mask[3] and found.dummy.mean() == 0.5


def test_the_estimate_covers_the_choice_of_model_and_size():
    """On noise the curve's best point is above chance, and the estimate is not."""
    options = {"model": "auto", "optimizer": "sift", "tolerance": 0, "folds": 5}
    noise = [np.random.default_rng(seed).normal(size=(60, 70)) for seed in range(8)]
    found = [
        assess(Procedure(dataset(rows, np.arange(60) % 2), quick(**options))) for rows in noise
    ]
    estimate = np.mean([each.held_out for each in found])
    assert estimate == pytest.approx(0.5, abs=0.05)
    assert np.mean([each.choice.held_out() for each in found]) > estimate + 0.03


@pytest.mark.parametrize("tolerance", [0, 0.03, 0.5])
def test_the_smallest_size_within_the_tolerance_is_chosen(tolerance):
    found = assess(Procedure(dataset(), quick(tolerance=tolerance)))
    path = found.choice.path
    by_size = dict(zip(path.rungs, path.curve.mean(axis=0), strict=True))
    enough = [size for size, s in by_size.items() if s >= max(by_size.values()) - tolerance - 1e-9]
    assert found.final.size <= found.choice.rung == min(enough)

"""What every strategy promises, and what the selector's parameters mean under auto."""

from dataclasses import replace

import numpy as np
import pandas as pd
import pytest
from scipy import sparse
from sklearn.compose import make_column_selector, make_column_transformer
from sklearn.datasets import make_classification, make_regression
from sklearn.decomposition import PCA
from sklearn.linear_model import Ridge
from sklearn.model_selection import KFold, LeaveOneOut, cross_val_score
from sklearn.neighbors import KNeighborsClassifier as KNN
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import OneHotEncoder
from sklearn.tree import DecisionTreeClassifier as Tree

from swarmselect import SwarmSelector
from swarmselect.core.problem import Problem
from swarmselect.core.space import Space
from swarmselect.errors import Notice
from swarmselect.models.model import Model
from swarmselect.runs.study import load_study
from swarmselect.strategies import STRATEGIES, auto
from swarmselect.strategies.sizes import offered_sizes
from swarmselect.strategies.tuning import tune

RNG = np.random.default_rng(0)
Y = RNG.integers(2, size=200)
X = RNG.normal(size=(200, 8)) + np.outer(Y, [0, 2.5, 0, 0, 2, 0, 0, 0])
CV = KFold(3, shuffle=True, random_state=0)


def fit(estimator=None, X=X, y=Y, **options):
    return SwarmSelector(estimator, **{"random_state": 0, "cv": CV, **options}).fit(X, y)


def chosen(selector):
    return np.flatnonzero(selector.support_).tolist()


@pytest.mark.parametrize("name", STRATEGIES)
def test_the_front_has_every_allowed_size_with_its_score(name):
    selector = fit(KNN(), optimizer=name, keep=[7], max_features=5, scoring="f1")
    front = selector.front_
    assert front.n_features.tolist() == [1, 2, 3, 4, 5]
    assert all(mask[7] for mask in front.support)
    assert front.features[2] == ["x1", "x4", "x7"]
    expected = [
        cross_val_score(KNN(), X[:, m], Y, cv=CV, scoring="f1").mean() for m in front.support
    ]
    assert front.score.tolist() == pytest.approx(expected)
    assert selector.best_score_ == front.score[len(chosen(selector)) - 1]


@pytest.mark.parametrize("name", STRATEGIES)
def test_a_category_is_one_feature_and_a_constant_does_no_harm(name):
    frame = pd.DataFrame(X[:, [0, 2, 3]]).add_prefix("noise").assign(constant=1.0)
    frame["kind"] = np.random.default_rng(1).choice(list("abcd"), 200)
    y = frame.kind.map({"a": 0.0, "b": 3.0, "c": 1.0, "d": 5.0}) + X[:, 5] / 2
    assert fit("linear", frame, y, optimizer=name).front_.features[0] == ["kind"]


def test_auto_is_the_default_and_one_seed_gives_one_result():
    first, second = fit(cv=4), fit(cv=4, optimizer="auto", n_jobs=2)
    assert first.front_.features.tolist() == second.front_.features.tolist()
    assert first.history_ == second.history_


@pytest.mark.parametrize("grid", [None, {"n_neighbors": range(1, 40, 2)}])
@pytest.mark.parametrize("budget", [1, 2, 5, 12])
def test_the_budget_is_kept(budget, grid):
    selector = fit(KNN(), max_evaluations=budget, param_space=grid)
    assert min(budget, 8) <= selector.n_evaluations_ <= budget
    assert len(selector.front_) <= budget


def test_a_higher_size_weight_gives_fewer_columns():
    sizes = [len(chosen(fit(size_weight=weight))) for weight in (0.01, 0.9)]
    assert sizes[0] >= 2
    assert sizes[1] == 1


def test_parameters_are_tuned():
    X, y = make_regression(80, 6, noise=1, random_state=0)
    selector = fit(Ridge(), X, y, param_space={"alpha": [0.01, 1e3, 1e4, 1e5, 1e6]})
    assert selector.best_params_ == {"alpha": 0.01}


def test_tuning_narrows_in_on_the_best_of_a_long_grid():
    space, asked = Space(1, {"a": range(49), "b": range(57)}), []

    def distance(levels):
        asked.extend(levels.tolist())
        return ((levels - [37, 5]) ** 2).sum(axis=1).astype(float)

    levels, used = tune(distance, space, np.array([24, 28]), 1000)
    assert levels.tolist() == [37, 5]
    assert used == len(asked) - 1 < 50


@pytest.mark.parametrize(("scoring", "column"), [("accuracy", 0), ("balanced_accuracy", 1)])
def test_the_metric_decides_whether_rare_classes_count(scoring, column):
    y = np.repeat([0, 1, 2, 3], [180, 180, 20, 20])
    means = np.array([[0, 0], [3, 0], [0, 9], [0, -9]])
    X = np.random.default_rng(0).normal(size=(400, 2)) + means[y]
    assert chosen(fit(X=X, y=y, scoring=scoring, max_features=1)) == [column]


def test_a_cheap_stand_in_replaces_a_dear_column_if_cost_counts():
    both = np.column_stack([X[:, 1], X[:, 1] + X[:, 0], X[:, 2]])
    options = {"X": both, "costs": [100, 1, 1], "max_features": 1}
    assert chosen(fit(size_weight=0.5, **options)) == [1]
    assert chosen(fit(size_weight=0, **options)) == [0]


@pytest.mark.parametrize("seed", range(3))
def test_two_columns_that_help_only_together_are_found(seed):
    rng = np.random.default_rng(seed)
    X = rng.integers(3, size=(900, 150))
    y = ((X[:, 17] + X[:, 80]) % 3 == 0) ^ (rng.random(900) < 0.1)
    order = np.argsort(y)  # as files often are
    selector = fit(X=X[order], y=y[order], cv=2, max_features=2)
    assert chosen(selector) == [17, 80]


def test_trees_get_the_columns_that_trees_find_important(problem_of):
    X = np.random.default_rng(0).random((600, 30))
    y = ((X[:, 3] > 0.5) ^ (X[:, 20] > 0.5) | (X[:, 11] > 0.8)).astype(int)
    problem = problem_of(X, y)
    problem = Problem(problem.rows, problem.splits, replace(problem.setup, model=Model(Tree())))
    assert np.flatnonzero(auto.propose(problem, RNG)[2]).tolist() == [3, 11, 20]


def test_half_a_pair_does_not_take_the_last_place():
    rng = np.random.default_rng(0)
    X = rng.normal(size=(400, 3))
    y = X[:, 0] * X[:, 1] > 0
    X[:, 2] += y
    assert chosen(fit(X=X, y=y, max_features=1)) == [2]


def test_an_estimators_own_units_count_however_small():
    assert chosen(fit(KNN(), X * [1e4, 1e-4, 1, 1, 1e-4, 1, 1, 1], max_features=2)) == [1, 4]


@pytest.mark.parametrize("known", [{}, {"groups": np.arange(200) // 5}, {"time": np.arange(200.0)}])
def test_test_rows_do_not_guide_the_subsets_that_they_judge(problem_of, known):
    problem = problem_of(X, Y, **known)
    train, test = problem.splits[0]
    other_X, other_y = X.copy(), Y.copy()
    other_y[test] = 1 - Y[test]
    other_X[test, 0] = 50 * other_y[test]
    changed = replace(problem.rows, features=pd.DataFrame(other_X), y=other_y)
    first, second = (
        auto.propose(Problem.test(rows, (train, test), problem.setup), np.random.default_rng(0))
        for rows in (problem.rows, changed)
    )
    assert np.array_equal(first, second)


def test_a_column_that_only_tells_subjects_apart_does_not_lead(problem_of):
    rng, groups = np.random.default_rng(0), np.arange(300) // 5
    y = rng.integers(2, size=60)[groups]
    X = np.column_stack([rng.random(60)[groups], rng.normal(size=300) + 1.2 * y])
    assert auto.propose(problem_of(X, y), rng)[0].tolist() == [True, False]
    assert auto.propose(problem_of(X, y, groups=groups), rng)[0].tolist() == [False, True]


def test_a_slow_estimator_is_fitted_few_times_and_on_growing_samples():
    fitted = []

    class Counted(Tree):
        def fit(self, X, y):
            fitted.append(len(X))
            return super().fit(X, y)

    X, y = make_classification(12_000, 12, n_redundant=0, shuffle=False, random_state=0)
    selector = fit(Counted(max_depth=3), X, y, cv=KFold(5, shuffle=True, random_state=0))
    assert selector.front_.features[1] == ["x0", "x1"]
    assert selector.front_.n_features.tolist() == list(range(1, 13))
    assert len(fitted) <= 12 * 5 / 2
    assert fitted == sorted(fitted)
    assert fitted[0] <= 2000


def test_an_estimator_may_take_the_raw_frame():
    frame = pd.DataFrame({"noise": X[:, 0], "kind": np.where(X[:, 1] > 1.25, "high", "low")})
    coder = (OneHotEncoder(), make_column_selector(dtype_exclude="number"))
    model = make_pipeline(make_column_transformer(coder, remainder="passthrough"), Tree())
    assert chosen(fit(model, frame)) == [1]


def test_a_sparse_matrix_gives_the_columns_of_the_dense_one():
    rng = np.random.default_rng(0)
    dense = (rng.random((120, 2500)) < 0.05) * rng.random((120, 2500))
    dense[:, 2400] = Y[:120] * rng.random(120)
    fronts = [
        fit(Ridge(), X, Y[:120] + dense[:, 9], max_features=6).front_
        for X in (dense, sparse.csr_array(dense))
    ]
    assert fronts[0].features.tolist() == fronts[1].features.tolist()
    assert fronts[0].features[0] == ["x2400"]


def test_sizes_on_which_the_estimator_fails_are_not_offered():
    model = make_pipeline(PCA(6), Tree())
    with pytest.warns(Notice, match="failed on some subsets"):
        assert fit(model).front_.n_features.tolist() == [6, 7, 8]


def test_leave_one_out_and_several_targets():
    assert 1 in chosen(fit(X=X[:30], y=Y[:30], cv=LeaveOneOut()))
    assert chosen(fit(Ridge(), y=X[:, [2, 5]] + X[:, [5, 2]] / 2)) == [2, 5]


def test_sizes_are_dense_at_first_and_end_early_on_a_wide_table():
    assert offered_sizes(60, 0, 60).tolist() == [*range(1, 21), 26, 34, 44, 57, 60]
    assert offered_sizes(7000, 0, 7000)[-1] == 300
    assert offered_sizes(10, 3, 3).tolist() == [3]


@pytest.mark.parametrize("model", ["", "-linear"])
@pytest.mark.parametrize("tables", ["wide", "ordinary", "regression"])
def test_every_strategy_is_in_the_arena(tables, model):
    assert set(STRATEGIES) <= set(load_study(f"arena-{tables}{model}").optimizers)

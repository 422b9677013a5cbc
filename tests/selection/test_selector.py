import pickle
import subprocess
import sys

import numpy as np
import pandas as pd
import pytest
from sklearn.base import clone
from sklearn.compose import make_column_selector, make_column_transformer
from sklearn.datasets import load_diabetes, make_classification
from sklearn.decomposition import PCA
from sklearn.dummy import DummyRegressor
from sklearn.impute import SimpleImputer
from sklearn.linear_model import LogisticRegression, Ridge
from sklearn.metrics import make_scorer, mean_squared_error
from sklearn.model_selection import (
    GridSearchCV,
    KFold,
    ShuffleSplit,
    StratifiedGroupKFold,
    cross_val_score,
)
from sklearn.neighbors import KNeighborsClassifier as KNN
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import OneHotEncoder, StandardScaler, minmax_scale
from sklearn.svm import SVC
from sklearn.tree import DecisionTreeClassifier, ExtraTreeClassifier
from sklearn.utils.estimator_checks import (
    check_dataframe_column_names_consistency,
    check_set_output_transform_pandas,
    check_transformer_get_feature_names_out_pandas,
    parametrize_with_checks,
)

from swarmselect import SwarmSelector
from swarmselect.errors import InputError, Notice
from swarmselect.models.svm import machine as svm
from swarmselect.optimizers import NAMES

X, Y = make_classification(100, 10, n_informative=3, n_redundant=0, random_state=0)


def quick(estimator=None, **options):
    return SwarmSelector(estimator, **{"max_evaluations": 60, "random_state": 0, **options})


def messy():
    """A table in which `colour` and `dose` together decide the class."""
    rng = np.random.default_rng(0)
    frame = pd.DataFrame(
        {
            "noise": rng.normal(size=150),
            "colour": rng.choice(["red", "green", "blue"], 150),
            "ward": pd.Categorical(rng.integers(4, size=150)),
            "dose": rng.choice([0.0, 10.0], 150),
            "age": pd.array(rng.integers(20, 80, 150), "Int64"),
            "smokes": rng.random(150) < 0.5,
            "seen": pd.date_range("2020-01-01", periods=150),
        }
    )
    y = np.where((frame["colour"] == "green") ^ (frame["dose"] > 5), "ill", "well")
    for row, column in enumerate(["noise", "colour", "ward", "dose", "age", "seen"]):
        frame.loc[row, column] = None
    return frame, pd.Series(y)


@pytest.mark.filterwarnings("ignore::swarmselect.errors.Notice")
@parametrize_with_checks(
    [SwarmSelector(max_evaluations=20)],
    expected_failed_checks=lambda _: {
        f"check_sample_weight_equivalence_on_{kind}_data": "k-NN takes no weights"
        for kind in ("dense", "sparse")
    },
)
def test_estimator_checks(estimator, check):
    check(estimator)


@pytest.mark.filterwarnings("ignore:X (has|does not have valid) feature names")
@pytest.mark.parametrize(
    "check",
    [
        check_dataframe_column_names_consistency,
        check_set_output_transform_pandas,
        check_transformer_get_feature_names_out_pandas,
    ],
)
def test_dataframe_checks(check):
    check("SwarmSelector", quick(max_evaluations=20))


@pytest.mark.parametrize("optimizer", NAMES)
def test_the_returned_subset_is_the_one_scored(optimizer):
    selector = quick(optimizer=optimizer, max_features=4, size_weight=0.05).fit(X, Y)
    score = cross_val_score(
        KNN(), minmax_scale(X)[:, selector.support_], Y, scoring="balanced_accuracy"
    ).mean()
    assert 1 <= selector.support_.sum() <= 4
    assert selector.best_score_ == pytest.approx(score)
    fitness = 0.95 * (1 - score) + 0.05 * selector.support_.mean()
    assert selector.best_fitness_ == selector.history_[-1][1] == pytest.approx(fitness)


@pytest.mark.parametrize(
    ("estimator", "grid"),
    [
        (make_pipeline(StandardScaler(), SVC()), {"svc__C": np.logspace(-1, 2, 4)}),
        (KNN(), {"n_neighbors": range(1, 8, 2), "weights": ["uniform", "distance"]}),
        (LogisticRegression(), {"alpha": [1, 100]}),
        pytest.param(
            LogisticRegression(),
            {"C": [0.01, 0.1]},
            marks=pytest.mark.filterwarnings("ignore:'C' was deprecated"),
        ),
    ],
)
def test_parameters_are_tuned_along(estimator, grid):
    selector = quick(estimator, param_space=grid, scoring="f1", cv=3, max_evaluations=25).fit(X, Y)
    tuned = clone(estimator).set_params(**selector.best_params_)
    expected = cross_val_score(tuned, selector.transform(X), Y, cv=3, scoring="f1").mean()
    assert selector.best_params_.keys() == grid.keys()
    assert selector.best_score_ == pytest.approx(expected)


def test_at_equal_error_the_smaller_subset_wins():
    copies = np.repeat(Y[:, None] + X[:, :1] / 100, 4, axis=1)
    assert quick(optimizer="random").fit(copies, Y).support_.sum() == 1


def test_an_empty_subset_is_never_returned():
    def lazy(space, rng, budget):
        yield np.eye(space.n_bits, k=-1, dtype=bool)

    assert quick(optimizer=lazy, size_weight=0.99).fit(X, Y).support_.sum() == 1


@pytest.mark.parametrize("optimizer", ["ga", "pbscso", "stoa-ga"])
def test_the_budget_is_exact(optimizer):
    assert quick(optimizer=optimizer, max_evaluations=47).fit(X, Y).n_evaluations_ == 47


@pytest.mark.parametrize("estimator", [None, SVC(), ExtraTreeClassifier()], ids=str)
def test_one_seed_one_result_on_any_number_of_cores(estimator):
    def history(**options):
        selector = quick(estimator, cv=ShuffleSplit(2), optimizer="ga", max_evaluations=30)
        return selector.set_params(**options).fit(X, Y).history_

    assert history() == history(n_jobs=2)
    assert history() != history(random_state=1)


def test_groups_stay_whole():
    rng = np.random.default_rng(0)
    groups = np.repeat(np.arange(40), 5)
    order = rng.permutation(200)
    fingerprints, y = rng.normal(size=(40, 2))[groups][order], (groups % 2)[order]
    groups = groups[order]
    assert quick(cv=KFold()).fit(fingerprints, y).best_score_ > 0.9
    selector = quick().fit(fingerprints, y, groups=groups)
    assert selector.best_score_ < 0.75
    assert (
        selector.history_ == quick(cv=StratifiedGroupKFold()).fit(fingerprints, y, groups).history_
    )
    with pytest.raises(InputError, match="both sides"):
        quick(cv=KFold()).fit(fingerprints, y, groups)


@pytest.mark.parametrize("estimator", [None, SVC(C=100), DecisionTreeClassifier()], ids=str)
def test_text_categories_and_gaps(estimator):
    frame, y = messy()
    before = frame.copy()
    selector = quick(estimator, size_weight=0.1, optimizer="exhaustive", max_features=2, cv=3)
    selector.fit(frame, y)
    assert selector.get_feature_names_out().tolist() == ["colour", "dose"]
    pd.testing.assert_frame_equal(frame, before)
    later = frame.tail(2).assign(colour="mauve")
    pd.testing.assert_frame_equal(selector.transform(later), later[["colour", "dose"]])


def test_an_array_of_objects_is_read_like_its_table():
    frame, y = messy()
    frame = frame[["noise", "colour", "dose"]]
    cells = frame.astype(object).fillna({"noise": "?"}).to_numpy()
    assert quick().fit(cells, y).history_ == quick().fit(frame, y).history_


def test_a_stray_word_among_numbers_gets_a_notice():
    frame = pd.DataFrame({"a": [*X[1:, 0], "tbc"], "b": X[:, 1]})
    with pytest.warns(Notice, match="'a' is read as categories, since it holds 'tbc'"):
        quick().fit(frame, Y)


def test_an_estimator_that_prepares_its_own_data_gets_them_unchanged():
    frame, y = messy()
    frame = frame[["noise", "colour", "dose"]]
    model = make_pipeline(
        make_column_transformer(
            (
                SimpleImputer(fill_value=99, strategy="constant"),
                make_column_selector(dtype_include="number"),
            ),
            (OneHotEncoder(handle_unknown="ignore"), make_column_selector(dtype_exclude="number")),
        ),
        LogisticRegression(),
    )
    selector = quick(model, optimizer="all-features", scoring="neg_log_loss").fit(frame, y)
    expected = cross_val_score(model, frame, y, scoring="neg_log_loss").mean()
    assert selector.best_score_ == pytest.approx(expected)


def test_an_imputer_is_not_bypassed_beside_a_text_column():
    frame = pd.DataFrame({"gap": np.where(Y == 1, np.nan, X[:, 0]), "text": ["a", "b"] * 50})
    model = make_pipeline(SimpleImputer(strategy="constant", fill_value=99), KNN())
    assert quick(model, optimizer="all-features").fit(frame, Y).best_score_ == 1


def test_regression_is_told_from_the_target():
    selector = quick(optimizer="forward").fit(X, 3 * X[:, 2] - 2 * X[:, 5])
    assert selector.get_support(indices=True).tolist() == [2, 5]
    with pytest.warns(Notice, match="read as a quantity"):
        assert 0.3 < quick().fit(*load_diabetes(return_X_y=True)).best_score_ < 0.6


@pytest.mark.parametrize(
    "scoring", ["neg_mean_squared_error", make_scorer(mean_squared_error, greater_is_better=False)]
)
def test_a_loss_is_divided_by_a_dummys(scoring):
    y = 1000 * (X[:, 2] + X[:, 3] ** 2)
    selector = quick(Ridge(), scoring=scoring, max_evaluations=15).fit(X, y)
    loss = cross_val_score(Ridge(), selector.transform(X), y, scoring=scoring).mean()
    dummy = cross_val_score(DummyRegressor(), X, y, scoring=scoring).mean()
    assert selector.best_score_ == pytest.approx(loss)
    assert selector.best_fitness_ == pytest.approx(
        0.99 * loss / dummy + 0.01 * selector.support_.mean()
    )


def test_a_rare_class_gets_one_notice():
    with pytest.warns(Notice, match="rarest class, '2', has 2 of") as caught:
        quick().fit(X, np.r_[2, 2, Y[2:]])
    assert len(caught) == 1


def test_a_capped_svm_says_so(monkeypatch):
    monkeypatch.setattr(svm, "MAX_STEPS", 20)
    with pytest.warns(Notice, match="iteration cap"):
        assert quick(SVC(C=1e12, gamma=0.01), max_evaluations=10).fit(X, Y).n_capped_ > 0


def test_subsets_on_which_the_model_fails_are_passed_over():
    with pytest.warns(Notice, match="failed on some subsets"):
        selector = quick(make_pipeline(PCA(5), KNN()), optimizer="random", max_evaluations=12)
        assert selector.fit(X, Y).support_.sum() >= 5


def test_in_a_pipeline_noise_scores_near_chance():
    noise = np.random.default_rng(0).normal(size=(100, 40))
    pipeline = make_pipeline(quick(optimizer="chc", max_evaluations=500), KNN())
    assert pipeline.fit(noise, Y)[0].best_score_ > 0.65
    assert cross_val_score(pipeline, noise, Y).mean() < 0.62


def test_grid_search_and_pickle():
    grid = {"swarmselector__max_features": [1, 3], "swarmselector__estimator__n_neighbors": [3]}
    found = GridSearchCV(make_pipeline(quick(KNN()), KNN()), grid, cv=3).fit(X, Y)
    assert (
        found.best_estimator_[0].support_.sum() <= found.best_params_["swarmselector__max_features"]
    )
    assert pickle.loads(pickle.dumps(found)).predict(X).tolist() == found.predict(X).tolist()


def test_verbose_prints_each_improvement(capsys):
    selector = quick(verbose=1).fit(X, Y)
    assert len(capsys.readouterr().out.splitlines()) == len(selector.history_)


@pytest.mark.parametrize(
    ("options", "data", "message"),
    [
        ({"optimizer": "gaa"}, {}, "Unknown optimizer"),
        ({"max_evaluations": 0}, {}, "max_evaluations"),
        ({"max_features": 0.5}, {}, "max_features"),
        ({"size_weight": -0.1}, {}, "size_weight"),
        ({"estimator": 3}, {}, "a classifier or a regressor"),
        ({"estimator": "svn"}, {}, "Unknown model"),
        ({"estimator": SVC(C=-1)}, {}, "'C' parameter"),
        ({"param_space": {"n_neighbors": 3}}, {}, "list of values"),
        ({"param_space": {"k": [3]}}, {}, "Invalid parameter 'k'"),
        ({"scoring": ["f1", "accuracy"]}, {}, "one metric"),
        ({}, {"X": np.where(X > 3, np.inf, X)}, "infinity"),
        ({}, {"y": np.zeros(100)}, "one class"),
        ({}, {"y": np.r_[np.nan, Y[1:]]}, "NaN"),
        ({}, {"groups": [1, 2]}, "each of the 100 rows"),
    ],
)
def test_bad_input_is_named(options, data, message):
    with pytest.raises(ValueError, match=message):
        quick(**options).fit(**{"X": X, "y": Y, **data})


def test_importing_the_package_or_its_command_loads_nothing_heavy():
    code = "import sys, swarmselect.cli; print({'numpy', 'sklearn', 'pandas'} & set(sys.modules))"
    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == "set()"


@pytest.mark.parametrize("direction", [1, -1])
def test_rows_sorted_by_a_quantity_are_shuffled_into_the_folds(direction):
    rng = np.random.default_rng(0)
    rows = rng.normal(size=(200, 6))
    price = rows[:, 0] + rows[:, 1] + 0.3 * rng.normal(size=200)
    order = np.argsort(direction * price)
    with pytest.warns(Notice, match="sorted by y"):
        selector = SwarmSelector(random_state=0).fit(rows[order], price[order])
    assert selector.get_support(indices=True).tolist() == [0, 1]
    assert selector.best_score_ > 0.8

"""The selector among scikit-learn's other parts."""

import numpy as np
import pandas as pd
import pytest
import sklearn
from scipy import sparse
from sklearn.base import BaseEstimator
from sklearn.compose import make_column_selector, make_column_transformer
from sklearn.datasets import make_classification
from sklearn.decomposition import PCA
from sklearn.ensemble import HistGradientBoostingClassifier
from sklearn.linear_model import LogisticRegression, Ridge
from sklearn.metrics import f1_score, make_scorer
from sklearn.model_selection import GroupKFold, KFold, cross_val_score, cross_validate
from sklearn.naive_bayes import GaussianNB
from sklearn.neighbors import KNeighborsClassifier
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import OneHotEncoder, StandardScaler
from sklearn.tree import DecisionTreeClassifier

from swarmselect import SwarmSelector
from swarmselect.core import search
from swarmselect.errors import InputError, Notice

X, Y = make_classification(120, 6, n_informative=3, n_redundant=0, random_state=0)


def quick(estimator=None, **options):
    usual = {"optimizer": "exhaustive", "max_evaluations": 10, "cv": 3, "random_state": 0}
    return SwarmSelector(estimator, **usual | options)


def mixed():
    rng = np.random.default_rng(0)
    frame = pd.DataFrame(
        {
            "noise": rng.normal(size=120),
            "ward": rng.choice(["a", "b"], 120),
            "dose": rng.normal(size=120),
            "colour": rng.choice(["red", "green", "blue"], 120),
        }
    )
    return frame, np.where(frame.dose + 2 * (frame.colour == "red") > 0.5, "Yes", "No")


def of_every_type():
    rng = np.random.default_rng(0)
    return pd.DataFrame(
        {
            "born": pd.to_datetime(rng.integers(9000, size=120), unit="D"),
            "waited": pd.to_timedelta(rng.integers(50, size=120), unit="h"),
            "arrow": pd.array(rng.choice(["a", "b"], 120), "string[pyarrow]"),
            "kind": pd.Categorical(rng.choice(["u", "v"], 120)),
            "smokes": rng.random(120) < 0.5,
            "age": pd.array([None, *rng.integers(20, 80, 119)], "Int64"),
        }
    )


@pytest.mark.parametrize("output", ["default", "pandas"])
def test_transform_takes_all_that_fit_took_and_keeps_the_types(output):
    frame = of_every_type()
    selector = quick(optimizer="all-features").set_output(transform=output)
    pd.testing.assert_frame_equal(selector.fit_transform(frame, Y), frame)


@pytest.mark.parametrize("output", ["default", "polars"])
def test_a_polars_frame_keeps_its_types(output):
    frame = pytest.importorskip("polars").from_pandas(of_every_type())
    selector = quick(keep=["born", "kind"]).set_output(transform=output).fit(frame, Y)
    assert selector.transform(frame).equals(frame.select(selector.get_feature_names_out()))


def test_the_manuals_recipe_works_on_a_mixed_table():
    model = make_pipeline(
        make_column_transformer(
            (StandardScaler(), make_column_selector(dtype_include="number")),
            (OneHotEncoder(handle_unknown="ignore"), make_column_selector(dtype_exclude="number")),
        ),
        LogisticRegression(),
    )
    pipeline = make_pipeline(quick(model, cv=2), model)
    assert cross_val_score(pipeline, *mixed(), cv=2, error_score="raise").mean() > 0.85


@pytest.mark.parametrize(
    "model",
    [
        make_pipeline(
            make_column_transformer((OneHotEncoder(), text), (StandardScaler(), numbers)),
            LogisticRegression(),
        )
        for text, numbers in [(["ward", "colour"], ["noise", "dose"]), ([1, 3], slice(0, 3, 2))]
    ]
    + [
        HistGradientBoostingClassifier(max_iter=5, min_samples_leaf=3, learning_rate=1, **named)
        for named in [
            {"categorical_features": ["ward", "colour"], "monotonic_cst": {"dose": 1}},
            {"categorical_features": [False, True, False, True]},
        ]
    ],
)
def test_an_estimator_that_names_its_columns(model):
    frame, y = mixed()
    selector = quick(model, cv=2).fit(frame, y)
    assert selector.get_feature_names_out().tolist() == ["dose", "colour"]
    scores = cross_val_score(
        selector.subset_estimator_, selector.transform(frame), y, cv=2, scoring="balanced_accuracy"
    )
    assert selector.best_score_ == pytest.approx(scores.mean())


@pytest.mark.parametrize("optimizer", ["exhaustive", "auto"])
def test_it_is_an_error_if_most_subsets_fail(optimizer):
    with pytest.raises(InputError, match=r"failed on \d+ of \d+ subsets: n_components=6"):
        model = make_pipeline(PCA(6), KNeighborsClassifier())
        quick(model, optimizer=optimizer, max_evaluations=63, cv=2).fit(X, Y)


def test_routing_passes_the_groups_without_being_asked():
    groups, seen = np.arange(120) // 4, []

    class Noting(GroupKFold):
        def split(self, X, y, groups):
            seen.append(len(set(groups)))
            return super().split(X, y, groups)

    pipeline = make_pipeline(quick(cv=Noting(2)), KNeighborsClassifier())
    with sklearn.config_context(enable_metadata_routing=True):
        cross_validate(pipeline, X, Y, cv=GroupKFold(3), params={"groups": groups})
    assert seen == [20, 20, 20]


@pytest.mark.parametrize(
    "model", [GaussianNB(), DecisionTreeClassifier(max_depth=2, random_state=0)]
)
def test_weights_reach_the_model_and_the_metric(model):
    weights, cv = np.random.default_rng(0).exponential(size=120), KFold(3)
    selector = quick(model, cv=cv, scoring="accuracy").fit(X, Y, sample_weight=weights)
    kept = selector.transform(X)
    scores = [
        model.fit(kept[train], Y[train], weights[train]).score(kept[test], Y[test], weights[test])
        for train, test in cv.split(X)
    ]
    assert selector.best_score_ == pytest.approx(np.mean(scores))
    with pytest.raises(InputError, match="sample_weight="):
        selector.fit(X, Y, weights)


@pytest.mark.parametrize("model", [None, "linear", LogisticRegression()], ids=str)
def test_a_sparse_matrix_is_never_made_dense(model, monkeypatch):
    counts = sparse.random_array((300, 20_000), density=0.001, rng=0, format="lil")
    y = np.arange(300) % 2
    counts[:, [7]] = y[:, None]
    counts = counts.tocsr()
    for kind in (sparse.csr_array, sparse.csc_array):

        def partly(self, *arguments, to_array=kind.toarray, **options):
            assert self.shape != counts.shape
            return to_array(self, *arguments, **options)

        monkeypatch.setattr(kind, "toarray", partly)
    selector = quick(model, optimizer="sift", max_evaluations=30).fit(counts, y)
    assert selector.get_support(indices=True).tolist() == [7]
    assert sparse.issparse(selector.transform(counts))


@pytest.mark.parametrize("model", [KNeighborsClassifier(), DecisionTreeClassifier(random_state=0)])
def test_f1_of_yes_and_no(model):
    y = np.where(Y, "Yes", "No")
    with pytest.warns(Notice, match="'Yes' is the positive class"):
        selector = quick(model, scoring="f1").fit(X, y)
    scoring = make_scorer(f1_score, pos_label="Yes")
    expected = cross_val_score(model, selector.transform(X), y, cv=3, scoring=scoring).mean()
    assert selector.best_score_ == pytest.approx(expected)


def test_roc_auc_of_three_classes_is_refused_before_any_search():
    def never(space, rng, budget):
        yield pytest.fail("it searched")

    with pytest.raises(InputError, match="roc_auc_ovr"):
        quick(optimizer=never, scoring="roc_auc").fit(X, np.arange(120) % 3)


class Survival(BaseEstimator):
    def fit(self, X, y):
        self.line_ = Ridge().fit(X[y["event"]], y["time"][y["event"]])
        return self

    def score(self, X, y):
        return self.line_.score(X, y["time"])


@pytest.mark.parametrize(
    ("model", "y"),
    [
        (Survival(), np.rec.fromarrays([Y == 1, X[:, 2] + X[:, 4]], names="event,time")),
        (Ridge(), X[:, [2, 4]] + 1),
    ],
    ids=["records", "two targets"],
)
def test_any_target_that_cross_val_score_takes(model, y):
    selector = quick(model, max_evaluations=21).fit(X, y)
    assert selector.get_support(indices=True).tolist() == [2, 4]
    assert selector.best_score_ == pytest.approx(
        cross_val_score(model, X[:, [2, 4]], y, cv=3).mean()
    )


@pytest.mark.parametrize("optimizer", ["exhaustive", "auto"])
def test_an_interrupt_leaves_the_best_so_far(optimizer, monkeypatch, capsys):
    monkeypatch.setattr(search, "_PAUSE_SECONDS", 0)
    calls = []

    def impatient(model, X, y):
        if isinstance(model, GaussianNB):
            calls.append(1)
        if len(calls) > (5 if optimizer == "auto" else 28):
            raise KeyboardInterrupt
        return model.score(X, y)

    selector = quick(GaussianNB(), optimizer=optimizer, max_evaluations=30, scoring=impatient)
    with pytest.raises(KeyboardInterrupt):
        selector.fit(X, Y)
    assert str(selector.get_feature_names_out().tolist()) in capsys.readouterr().err


@pytest.mark.parametrize("optimizer", ["sift", "pso", "sos", "forward"])
def test_columns_to_keep_stay_under_a_cap(optimizer):
    frame, y = mixed()
    selector = quick(optimizer=optimizer, keep=["noise"], max_features=2, max_evaluations=40)
    assert selector.fit(frame, y).get_feature_names_out().tolist() == ["noise", "dose"]


def test_costs_take_the_place_of_the_count():
    frame = pd.DataFrame({"scan": X[:, 0] + 3 * Y, "blood": X[:, 0] + 3 * Y, "noise": X[:, 1]})
    for cheap, costs in {"blood": [9, 1, 10], "scan": {"noise": 10, "scan": 1, "blood": 9}}.items():
        selector = quick(costs=costs, size_weight=0.2).fit(frame, Y)
        assert selector.get_feature_names_out().tolist() == [cheap]
        assert selector.best_fitness_ == pytest.approx(0.8 * (1 - selector.best_score_) + 0.2 / 20)


def test_the_front_has_the_best_subset_of_each_size():
    front = quick(GaussianNB(), max_evaluations=63, scoring="accuracy").fit(X, Y).front_
    assert front.n_features.tolist() == front.features.map(len).tolist() == [1, 2, 3, 4, 5, 6]
    singles = [cross_val_score(GaussianNB(), X[:, [at]], Y, cv=3).mean() for at in range(6)]
    assert front.score[0] == pytest.approx(max(singles))
    assert front.support[0].argmax() == np.argmax(singles)

import numpy as np
import pandas as pd
import pytest
from scipy import sparse
from sklearn.datasets import make_classification, make_regression
from sklearn.decomposition import PCA
from sklearn.impute import SimpleImputer
from sklearn.linear_model import LogisticRegression, Ridge
from sklearn.metrics import cohen_kappa_score, make_scorer
from sklearn.model_selection import (
    GroupKFold,
    KFold,
    LeaveOneOut,
    RepeatedStratifiedKFold,
    ShuffleSplit,
    StratifiedGroupKFold,
    TimeSeriesSplit,
    cross_val_score,
)
from sklearn.neighbors import KNeighborsClassifier as KNN
from sklearn.neighbors import KNeighborsRegressor
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import MinMaxScaler, Normalizer, RobustScaler, StandardScaler
from sklearn.svm import SVC

from swarmselect import score_subsets
from swarmselect.core import scorer as scorer_module
from swarmselect.core.scorer import Scorer
from swarmselect.errors import InputError, Notice
from swarmselect.metrics import find_metric
from swarmselect.models import fallback, model_of
from swarmselect.models.svm import machine as svm

X, Y = make_classification(90, 7, n_informative=4, n_classes=3, weights=[0.5, 0.3], random_state=0)
X = X * [1, 2, 0.5, 3, 1, 1, 4] + [0, 5, 0, -3, 0, 1, 0]
TWO = (Y > 0).astype(int)
MASKS = np.array([[1, 1, 1, 1, 1, 1, 1], [1, 0, 1, 0, 0, 1, 0], [0, 1, 0, 1, 1, 0, 1]], bool)


@pytest.fixture
def compiled_only(monkeypatch):
    monkeypatch.delattr(fallback.Fallback, "__call__")


def assert_agrees(estimator, X=X, y=Y, **options):
    columns = X.iloc if hasattr(X, "iloc") else X
    expected = [cross_val_score(estimator, columns[:, m], y, **options).mean() for m in MASKS]
    assert score_subsets(estimator, X, y, MASKS, **options) == pytest.approx(expected, abs=1e-9)


@pytest.mark.usefixtures("compiled_only")
class TestCompiled:
    @pytest.mark.parametrize(
        "estimator",
        [
            KNN(),
            KNN(2, metric="euclidean", algorithm="brute", n_jobs=1),
            make_pipeline(StandardScaler(), KNN()),
            make_pipeline(RobustScaler(copy=False), "passthrough", MinMaxScaler(clip=True), KNN()),
            SVC(),
            SVC(C=8, gamma="auto"),
            SVC(gamma=0.05, random_state=1),
            make_pipeline(StandardScaler(), SVC()),
        ],
        ids=str,
    )
    def test_estimators(self, estimator):
        assert_agrees(estimator)

    @pytest.mark.filterwarnings("ignore:.*(ill-defined|y_pred contains|single label)")
    @pytest.mark.parametrize(
        "scoring",
        [
            *("balanced_accuracy", "f1_macro", "f1_micro", "f1_weighted", "precision_macro"),
            *("recall_weighted", "matthews_corrcoef", make_scorer(cohen_kappa_score)),
        ],
    )
    def test_metrics_where_folds_lack_classes(self, scoring):
        order = np.argsort(Y + np.arange(90) % 7 / 5)
        assert_agrees(
            KNN(), X[order], np.array(["b", "c", "a"])[Y[order]], scoring=scoring, cv=KFold(4)
        )

    @pytest.mark.parametrize("scoring", ["f1", "precision", "recall", "roc_auc"])
    @pytest.mark.parametrize("y", [TWO, TWO + 1, TWO == 1], ids=["0, 1", "1, 2", "bool"])
    def test_binary_metrics(self, scoring, y):
        assert_agrees(KNN(), y=y, scoring=scoring)

    @pytest.mark.parametrize(
        "scoring",
        [
            None,
            *(f"neg_{kind}_error" for kind in ("mean_squared", "root_mean_squared")),
            *(f"neg_{kind}_error" for kind in ("mean_absolute", "median_absolute")),
        ],
    )
    def test_regression(self, scoring):
        assert_agrees(
            KNeighborsRegressor(), *make_regression(60, 7, random_state=0), scoring=scoring
        )

    @pytest.mark.parametrize(
        "cv",
        [
            LeaveOneOut(),
            TimeSeriesSplit(3),
            ShuffleSplit(2, random_state=0),
            RepeatedStratifiedKFold(n_splits=2, n_repeats=2, random_state=0),
            [(np.arange(90) < 60, list(range(-30, 0)))],
        ],
    )
    def test_splitters(self, cv):
        assert_agrees(KNN(), cv=cv)

    def test_imputer_learns_from_each_training_fold(self):
        gappy = pd.DataFrame(X).mask(np.random.default_rng(0).random(X.shape) < 0.05)
        assert_agrees(make_pipeline(SimpleImputer(), StandardScaler(), KNN()), gappy, pd.Series(Y))

    def test_small_memory_changes_nothing(self, monkeypatch):
        monkeypatch.setattr("swarmselect.core.scorer._KEPT_CELLS", 0)
        monkeypatch.setattr(scorer_module, "_SMALLEST_BATCH", 1)
        monkeypatch.setattr(scorer_module, "_BATCH_CELLS", 200)
        assert_agrees(make_pipeline(StandardScaler(), SVC()))


class Contrary(KNN):
    def predict(self, X):
        return (super().predict(X) + 1) % 3


@pytest.mark.parametrize(
    "estimator",
    [
        KNN(weights="distance"),
        KNN(p=1),
        KNN(metric="cosine"),
        Contrary(),
        SVC(kernel="linear"),
        SVC(class_weight={0: 0.05}),
        SVC(tol=1.9),
        make_pipeline(Normalizer(), KNN()),
        make_pipeline(PCA(2), KNN()),
        LogisticRegression(),
    ],
    ids=str,
)
def test_no_setting_is_ignored(estimator):
    assert_agrees(estimator)


def test_inputs_that_only_scikit_learn_takes():
    assert_agrees(KNN(), sparse.csr_array(X))
    assert_agrees(Ridge(), y=X[:, :2] ** 2)
    assert_agrees(SVC(), y=TWO, scoring="roc_auc")
    assert_agrees(KNN(), scoring=lambda model, X, y: model.predict_proba(X).max(axis=1).mean())


@pytest.mark.parametrize(
    ("estimator", "parameters"),
    [
        (SVC(), {"C": [0.5, 20], "gamma": ["scale", "auto", 0.01]}),
        (SVC(), {"C": [0.5, 20], "kernel": ["rbf", "linear"]}),
        (make_pipeline(MinMaxScaler(), SVC()), {"svc__gamma": [0.5, 4]}),
        (make_pipeline(MinMaxScaler(), SVC()), {"minmaxscaler": [StandardScaler(), None]}),
        (KNN(), {"n_neighbors": [1, 7], "weights": ["uniform", "distance"]}),
    ],
)
def test_each_candidate_has_its_own_parameters(estimator, parameters):
    levels = np.indices([len(values) for values in parameters.values()])
    levels = levels.reshape(len(parameters), -1).T
    masks, splits = MASKS[np.arange(len(levels)) % 3], list(KFold(3).split(X))
    expected = []
    for mask, row in zip(masks, levels, strict=True):
        chosen = {key: parameters[key][level] for key, level in zip(parameters, row, strict=True)}
        model = model_of(estimator).twin(chosen)
        expected.append(cross_val_score(model, X[:, mask], Y, cv=splits).mean())
    scorer = Scorer(model_of(estimator, parameters), find_metric("accuracy"), X, Y, splits)
    assert scorer(masks, levels) == pytest.approx(expected)


def test_groups_stay_whole():
    groups = np.arange(90) // 3
    assert_agrees(KNN(), cv=GroupKFold(3), groups=groups)
    expected = score_subsets(KNN(), X, Y, MASKS, cv=StratifiedGroupKFold(5), groups=groups)
    assert score_subsets(KNN(), X, Y, MASKS, groups=groups).tolist() == expected.tolist()
    with pytest.raises(InputError, match="both sides"):
        score_subsets(KNN(), X, Y, MASKS, cv=KFold(4), groups=groups)


def test_empty_and_failing_masks_score_nan():
    scores = score_subsets(KNN(), X, Y, [[0] * 7, [1] * 7])
    assert np.isnan(scores).tolist() == [True, False]
    with pytest.warns(Notice, match="n_components"):
        scores = score_subsets(make_pipeline(PCA(4), KNN()), X, Y, MASKS)
    assert np.isnan(scores).tolist() == [False, True, False]


@pytest.mark.parametrize(
    ("estimator", "changes", "message"),
    [
        (KNN(0), {}, "n_neighbors"),
        (KNN(80), {}, "n_neighbors"),
        (KNN(), {"X": np.where(X > 3, np.nan, X), "masks": MASKS[:1]}, "NaN"),
        (KNN(), {"y": X[:, 0], "cv": KFold()}, "continuous"),
        (KNN(), {"y": Y[1:]}, "a row for each y"),
        (KNN(), {"masks": [0, 2]}, "a column for each"),
        (KNN(), {"masks": np.full(7, 0.3)}, "True and False"),
        (KNN(), {"scoring": "acuracy"}, "acuracy"),
        (KNN(), {"scoring": "f1"}, "multiclass"),
        (KNN(), {"cv": "five"}, "number of folds"),
    ],
)
def test_bad_input_is_refused(estimator, changes, message):
    with pytest.raises(ValueError, match=message):
        score_subsets(estimator, **{"X": X, "y": Y, "masks": MASKS, **changes})


@pytest.mark.parametrize("kernel", ["rbf", "linear"])
def test_a_cap_ends_an_svm_with_a_huge_c(monkeypatch, kernel):
    monkeypatch.setattr(svm, "MAX_STEPS", 20)
    monkeypatch.setattr(fallback, "MAX_STEPS", 20)
    with pytest.warns(Notice, match="iteration cap"):
        scores = score_subsets(SVC(C=1e12, gamma=0.01, kernel=kernel), X, Y, MASKS)
    assert np.isfinite(scores).all()


@pytest.mark.filterwarnings("ignore::swarmselect.errors.Notice")
def test_a_mask_whose_predictions_the_metric_refuses_scores_nan():
    rng = np.random.default_rng(0)
    counts = np.tile([0.0, 0.0, 0.0, 4.0, 5.0, 6.0], 10)
    rows = np.column_stack([counts, np.arange(60)]) + rng.normal(0, 0.01, (60, 2))
    model, scoring = KNeighborsRegressor(), "neg_mean_poisson_deviance"  # refuses a predicted 0
    scores = score_subsets(model, rows, counts, np.eye(2), scoring=scoring)
    expected = cross_val_score(model, rows[:, 1:], counts, scoring=scoring).mean()
    np.testing.assert_allclose(scores, [np.nan, expected])

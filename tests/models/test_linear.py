"""The linear models and naive Bayes against scikit-learn, run to convergence."""

import numpy as np
import pytest
from sklearn.base import clone, is_classifier
from sklearn.discriminant_analysis import LinearDiscriminantAnalysis
from sklearn.impute import SimpleImputer
from sklearn.linear_model import LinearRegression, LogisticRegression, Ridge, RidgeClassifier
from sklearn.model_selection import KFold, LeaveOneOut, TimeSeriesSplit, cross_val_score
from sklearn.naive_bayes import GaussianNB
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import MinMaxScaler, RobustScaler, StandardScaler

from swarmselect import score_subsets
from swarmselect.core.scorer import Scorer
from swarmselect.metrics import find_metric
from swarmselect.metrics.replay import replayed
from swarmselect.models import model_of
from swarmselect.models.agreement import reference
from swarmselect.models.compiled import Compiled
from swarmselect.models.linear.fitting import LinearModel
from swarmselect.models.model import Training, Unsupported, unpacked

MODELS = {
    "logistic": LogisticRegression(),
    "ridge": Ridge(),
    "least squares": LinearRegression(),
    "ridge classifier": RidgeClassifier(),
    "lda": LinearDiscriminantAnalysis(),
    "bayes": GaussianNB(),
}
COMPILED = [name for name, estimator in MODELS.items() if model_of(estimator).is_compiled]
each_model = pytest.mark.parametrize("estimator", [MODELS[n] for n in COMPILED], ids=COMPILED)
pytestmark = pytest.mark.filterwarnings("ignore:::sklearn", "ignore:::scipy")


@pytest.fixture(autouse=True)
def handed_over(monkeypatch, request):
    """Fits that scikit-learn makes would agree with it trivially, so a test must ask for them."""
    if "hands_over" not in request.node.name:
        monkeypatch.setattr(LinearModel, "_hand_over", lambda *_: pytest.fail("handed over"))


def table(rows=90, columns=8, classes=3, seed=0):
    rng = np.random.default_rng(seed)
    y = rng.permutation(np.arange(rows) % (classes + 1) % classes)  # the first class is larger
    return rng.normal(size=(rows, columns)) + rng.normal(size=(classes, columns))[y] * 0.7, y


def some_masks(columns, count=2):
    masks = np.random.default_rng(1).random((count, columns)) < 0.5
    masks[0], masks[:, 0] = True, True
    return masks


def response_of(estimator):
    final = unpacked(estimator)[1]
    if not is_classifier(final):
        return "predict"
    return "predict_proba" if isinstance(final, GaussianNB) else "decision_function"


def compiled(estimator, X, y, splits, response, weights=None, threads=1):
    n_classes = y.max() + 1 if is_classifier(estimator) else 0
    training = Training(X, y if n_classes else y.astype(float), n_classes, splits, weights, threads)
    return Compiled(model_of(estimator), training, response, room=10**9)


def converged(estimator, X, y, split, response, weights=None):
    (train, test), (steps, final, _) = split, unpacked(clone(estimator))
    for step in steps:
        X = step.fit(X[train]).transform(X)
    if isinstance(final, LogisticRegression):
        solver = "newton-cg" if X.shape[1] > 30 else "newton-cholesky"
        final.set_params(solver=solver, tol=1e-12)
    options = {} if weights is None else {"sample_weight": weights[train]}
    return getattr(final.fit(X[train], y[train], **options), response)(X[test])


def assert_agrees(estimator, X, y, splits=None, weights=None, response=None, offset=0, slack=1):
    """The kernel sees `X + offset`, which moves no decision."""
    splits = splits or list(KFold(3, shuffle=True, random_state=0).split(X))
    masks, response = some_masks(X.shape[1]), response or response_of(estimator)
    is_iterative = isinstance(unpacked(estimator)[1], LogisticRegression)
    tolerance = slack * (2e-3 if is_iterative else 1e-8)
    ours = compiled(estimator, X + offset, y, splits, response, weights)(masks)
    for mask, found in zip(masks, ours, strict=True):
        parts = [converged(estimator, X[:, mask], y, s, response, weights) for s in splits]
        assert found == pytest.approx(np.concatenate(parts), abs=tolerance, rel=tolerance)


@each_model
@pytest.mark.parametrize("classes", [2, 4])
def test_responses_are_scikit_learns(estimator, classes):
    X, y = table(classes=classes)
    for response in ("predict", "predict_proba", "decision_function"):
        if hasattr(estimator, response):
            assert_agrees(estimator, X, y, response=response)


@each_model
@pytest.mark.parametrize(
    "steps",
    [
        [StandardScaler()],
        [SimpleImputer(), StandardScaler(with_mean=False)],
        [MinMaxScaler(clip=True), SimpleImputer(strategy="median")],
        [StandardScaler(), RobustScaler()],
    ],
    ids=["standard", "imputed", "clipped", "robust"],
)
def test_steps_learn_from_each_fold(estimator, steps):
    X, y = table()
    X *= np.geomspace(1e-3, 1e3, 8)
    if any(isinstance(step, SimpleImputer) for step in steps):
        X[::7, ::2] = np.nan
    assert_agrees(make_pipeline(*steps, estimator), X, y)


@pytest.mark.parametrize("classes", [2, 3])
@pytest.mark.parametrize(
    "estimator",
    [
        LogisticRegression(alpha=10),
        LogisticRegression(class_weight="balanced"),
        LogisticRegression(class_weight={1: 5}),
        RidgeClassifier(class_weight="balanced"),
        RidgeClassifier(alpha=30, class_weight={0: 0.2}),
        Ridge(alpha=10),
        LinearRegression(),
        GaussianNB(var_smoothing=0.1),
    ],
    ids=str,
)
def test_class_and_sample_weights(estimator, classes):
    if not model_of(estimator).is_compiled:
        pytest.skip("needs a later scikit-learn")
    X, y = table(classes=classes)
    weights = np.random.default_rng(2).choice([0, 0.5, 1, 20], len(y))
    assert_agrees(estimator, X, y)
    assert_agrees(make_pipeline(StandardScaler(), estimator), X, y, weights=weights)


def test_class_weights_go_by_label():
    X, y = table(classes=2)
    labels, estimator = np.array(["no", "yes"])[y], RidgeClassifier(class_weight={"yes": 4})
    [score] = score_subsets(estimator, X, labels, np.ones((1, 8), bool))
    assert score == pytest.approx(cross_val_score(estimator, X, labels).mean())


@each_model
@pytest.mark.parametrize("classes", [2, 3])
@pytest.mark.parametrize("shape", [(24, 30), (45, 150)])
def test_more_columns_than_rows(estimator, shape, classes):
    assert_agrees(estimator, *table(*shape, classes), slack=3)


@each_model
def test_equal_dependent_and_constant_columns(estimator):
    X, y = table(columns=10)
    X[:, 1], X[:, 2] = X[:, 0], 3.0
    X[:, 3:6] = np.eye(3)[np.arange(90) % 3]  # they add up to a constant
    X[0, 1], X[1, 2], X[2, 3:6] = 5, 4, 0  # and one fold tests on rows that break each rule
    splits = [(np.arange(30, 90), np.arange(30)), (np.arange(60), np.arange(60, 90))]
    slack = 1e2 if isinstance(estimator, GaussianNB) else 1  # scikit-learn loses digits there
    assert_agrees(estimator, X, y, splits, slack=slack)


@pytest.mark.skipif("lda" not in COMPILED, reason="needs a later scikit-learn")
def test_lda_ignores_a_column_that_varies_within_no_class():
    X, y = table()
    X[:, 1] = 0.1 + 0.7 * (y == 0)  # whose class means scikit-learn gets wrong in the last bit
    splits, masks = list(KFold(3).split(X)), np.arange(8) != np.array([[1], [-1]])
    without, with_it = compiled(MODELS["lda"], X, y, splits, "decision_function")(masks)
    assert np.array_equal(with_it, without)
    assert not reference(model_of(MODELS["lda"]), {}, X, y, splits)[1].any()


@each_model
def test_large_offsets_cost_no_digits(estimator):
    X, y = table()
    X = (X * 64).round() / 64  # so that adding the offset is exact
    assert_agrees(estimator, X, y, offset=2.0**30, slack=1 if "Logi" in str(estimator) else 1e2)


@each_model
def test_columns_of_very_different_scales(estimator):
    X, y = table()
    assert_agrees(estimator, X * np.geomspace(1e-4, 1e4, 8), y, slack=2)


@pytest.mark.parametrize("classes", [2, 3])
@pytest.mark.parametrize("C", [1e-4, 1, 1e4])
def test_separable_classes(C, classes):
    X, y = table(classes=classes)
    X[:, 0] += 10 * y
    assert_agrees(LogisticRegression(alpha=1 / C), X, y, response="predict_proba")


def test_nearly_equal_columns_under_a_weak_penalty():
    X, y = table(classes=2)
    X[:, 1] = X[:, 0] + 1e-4 * X[:, 1]
    assert_agrees(LogisticRegression(alpha=1e-9), X, y)


@each_model
def test_any_splits(estimator):
    X, y = table(rows=40, columns=4)
    drawn = np.random.default_rng(0).integers(40, size=(2, 50))
    assert_agrees(estimator, X, y, [*TimeSeriesSplit(2, test_size=7).split(X), tuple(drawn)])
    assert_agrees(estimator, X[:18], y[:18], list(LeaveOneOut().split(X[:18])))


@each_model
def test_a_class_that_a_fold_does_not_train_on(estimator):
    X, y = table()
    rows = np.arange(90)
    splits = [(rows[y != 1], rows[:30]), (rows[30:], rows[:30]), (rows[y != 0], rows[60:])]
    assert_agrees(estimator, X, y, splits, response="predict")


@each_model
def test_no_bit_depends_on_the_batch_or_the_threads(estimator, monkeypatch):
    X, y = table(rows=50, columns=70)
    X[:, 1] = X[:, 0]
    splits, response = list(KFold(3).split(X)), response_of(estimator)
    masks = np.random.default_rng(0).random((40, 70)) < np.linspace(0.05, 0.9, 40)[:, None] ** 2
    masks[:, 0] = True
    alone = [compiled(estimator, X, y, splits, response)(mask[None])[0] for mask in masks[::3]]
    monkeypatch.setattr("swarmselect.models.linear.responses.Scoring.thread_work", 1)
    together = compiled(estimator, X, y, splits, response, threads=2)(masks)
    assert np.array_equal(alone, together[::3])


@pytest.mark.parametrize("pooled", [False, True])
@pytest.mark.parametrize("name", ["r2", "neg_mean_squared_error", "neg_root_mean_squared_error"])
@pytest.mark.parametrize("noise", [1, 1e-6])  # the second cancels the digits of the expansion
@pytest.mark.parametrize("steps", [[], [MinMaxScaler()]], ids=["shared", "by split"])
def test_squared_errors_are_those_of_the_predictions(steps, noise, name, pooled):
    rng = np.random.default_rng(0)
    X, weights = rng.normal(5, 1, (100, 50)), rng.choice([0, 1, 3.0], 100)
    y, splits = X[:, 0] + noise * rng.normal(size=100), list(KFold(3).split(X))
    masks = np.arange(50) < np.array([[1], [7], [40], [30]])
    model, levels = model_of(make_pipeline(*steps, Ridge(1e-9))), np.empty((4, 0), int)

    def scorer():
        return Scorer(model, find_metric(name), X, y, splits, weights=weights, pooled=pooled)

    ours = scorer()
    predictions = np.array([ours.responses(mask, levels[0]) for mask in masks])
    expected = replayed(ours.metric.scorer(), ours.truth, "predict")(predictions)
    assert ours(masks, levels) == pytest.approx(expected, rel=1e-9, abs=0)
    assert scorer()(masks[1:2], levels[:1])[0] == ours(masks, levels)[1]


@each_model
def test_a_fold_learns_nothing_from_its_test_rows(estimator):
    X, y = table()
    splits, estimator = list(KFold(3).split(X)), make_pipeline(StandardScaler(), estimator)
    masks, response = some_masks(8), response_of(estimator)
    before = compiled(estimator, X, y, splits, response)(masks)
    X[1:30], y[:30] = 100 * X[1:30], (y[:30] + 1) % 3
    after = compiled(estimator, X, y, splits, response)(masks)
    assert np.array_equal(before[:, 0], after[:, 0])


@each_model
def test_scores_on_noise_are_at_chance(estimator):
    rng = np.random.default_rng(0)
    X, y, masks = rng.normal(size=(80, 2000)), np.arange(80) % 2, rng.random((200, 2000)) < 0.01
    if is_classifier(estimator):
        assert score_subsets(estimator, X, y, masks).mean() == pytest.approx(0.5, abs=0.02)
    else:
        assert score_subsets(estimator, X, y, masks).mean() < 0


@pytest.mark.parametrize("name", ["least squares", "lda"])
@pytest.mark.skipif("lda" not in COMPILED, reason="needs a later scikit-learn")
def test_a_large_fit_hands_over_to_scikit_learn(name):
    assert_agrees(MODELS[name], *table(rows=500, columns=330), slack=1e2)


@pytest.mark.parametrize(
    "estimator",
    [
        LogisticRegression(solver="liblinear"),
        LogisticRegression(solver="saga", l1_ratio=1),
        LogisticRegression(alpha=0),
        LogisticRegression(max_iter=5),
        LogisticRegression(tol=0.1),
        LogisticRegression(fit_intercept=False),
        Ridge(positive=True),
        Ridge(alpha=0),
        Ridge(solver="sag"),
        LinearRegression(positive=True),
        LinearDiscriminantAnalysis(solver="lsqr", shrinkage="auto"),
        LinearDiscriminantAnalysis(priors=[0.5, 0.5]),
    ],
    ids=str,
)
def test_other_settings_are_not_compiled(estimator):
    assert not model_of(estimator).is_compiled


def test_a_fold_with_one_class_is_left_to_scikit_learn():
    X, y = table()
    with pytest.raises(Unsupported):
        compiled(LogisticRegression(), X, y, [(np.flatnonzero(y == 0), np.arange(9))], "predict")

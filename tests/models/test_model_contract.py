"""What every model promises: scikit-learn's answers, whatever the batch and the threads."""

import numpy as np
import pytest
from sklearn.base import is_classifier
from sklearn.datasets import make_classification
from sklearn.model_selection import KFold, cross_val_predict, cross_val_score
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import MinMaxScaler
from sklearn.utils import all_estimators

from swarmselect.core.scorer import Scorer
from swarmselect.metrics import find_metric
from swarmselect.models import COMPILED, NAMED, fallback, model_of
from swarmselect.models.agreement import reference
from swarmselect.models.named import named_model

X, CLASSES = make_classification(90, 6, n_informative=4, n_classes=3, random_state=0)
QUANTITY = X[:, 0] - X[:, 2] ** 2 + np.random.default_rng(0).normal(size=90)
SPLITS = list(KFold(3).split(X))
MASKS = np.array([[1, 1, 1, 1, 1, 1], [1, 0, 1, 0, 0, 1], [0, 0, 0, 1, 0, 0]], bool)
NO_LEVELS = np.empty((len(MASKS), 0), np.int64)
SMALL = {"forest": {"n_estimators": 3}, "boosting": {"max_iter": 3}}


def every_compiled():
    classes = dict(all_estimators())
    bare = [classes[name]() for names in COMPILED.values() for name in names]
    for estimator in bare:
        if type(estimator).__name__ == "LogisticRegression":
            estimator.set_params(tol=1e-10, max_iter=10_000)  # the kernel finds the optimum
    return [model_of(e) for each in bare for e in (each, make_pipeline(MinMaxScaler(), each))]


def every_named():
    return [
        named_model(name, task, find_metric(metric), 0, settings=SMALL.get(name), grid={})
        for name, named in NAMED.items()
        for task, metric in {"classification": "balanced_accuracy", "regression": "r2"}.items()
        if named.regressor or task == "classification"
    ]


def title(model):
    return "-".join(type(part).__name__ for part in (*model.steps, model.final))


def scorer_of(model, metric=None, **options):
    y, usual = (CLASSES, "f1_macro") if is_classifier(model.estimator) else (QUANTITY, "r2")
    return Scorer(model, find_metric(metric or usual), X, y, SPLITS, **options), y


@pytest.mark.parametrize("model", every_compiled() + every_named(), ids=title)
class TestEveryModel:
    def test_scores_are_those_of_cross_val_score(self, model):
        scorer, y = scorer_of(model)
        expected = [
            cross_val_score(model.twin(), X[:, mask], y, cv=SPLITS, scoring=scorer.metric.name)
            for mask in MASKS
        ]
        assert scorer(MASKS, NO_LEVELS) == pytest.approx(np.mean(expected, axis=1), abs=1e-7)

    def test_predictions_differ_in_close_calls_alone(self, model):
        scorer, y = scorer_of(model)
        theirs, decisive = reference(model, {}, X[:, MASKS[1]], y, SPLITS)
        assert decisive.mean() > 0.9
        assert scorer.responses(MASKS[1], NO_LEVELS[1])[decisive] == pytest.approx(theirs[decisive])


@pytest.mark.parametrize("model", every_compiled(), ids=title)
class TestEveryCompiledModel:
    @pytest.fixture(autouse=True)
    def without_scikit_learn(self, monkeypatch):
        monkeypatch.delattr(fallback.Fallback, "__call__")

    def test_neither_the_batch_nor_the_threads_change_a_bit(self, model):
        together = scorer_of(model, threads=2)[0](MASKS, NO_LEVELS)
        alone = [scorer_of(model)[0](mask[None], NO_LEVELS[:1])[0] for mask in MASKS]
        assert together.tolist() == alone

    def test_pooled_folds_are_scored_as_one(self, model):
        scorer, y = scorer_of(model, pooled=True)
        predicted = cross_val_predict(model.twin(), X, y, cv=SPLITS)
        expected = scorer.metric.scorer()._score_func(
            y, predicted, **scorer.metric.scorer()._kwargs
        )
        assert scorer(MASKS[:1], NO_LEVELS[:1]) == pytest.approx([expected], abs=1e-7)

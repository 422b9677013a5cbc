"""The metrics by name. Those listed here have a title and most a quick score of a batch.

Every other scikit-learn scorer is a Metric too, described from what it says of itself.
"""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import Any

from swarmselect.errors import InputError
from swarmselect.metrics import of_classes, of_probabilities, of_quantities
from swarmselect.metrics.metric import Metric, Response, SklearnScorer, Task
from swarmselect.metrics.truth import BatchScore, Truth
from swarmselect.private import scorer_parts

__all__ = ["DEFAULTS", "METRICS", "OWN_SCORE", "Metric", "Response", "Task", "find_metric"]

DEFAULTS = {"classification": "balanced_accuracy", "regression": "r2"}

_of_classes = partial(Metric, task="classification")
_share = partial(_of_classes, is_share=True)
_of_positives = partial(_share, is_binary=True, has_positive=True)
_of_ranking = partial(_of_classes, responses=("decision_function", "predict_proba"), is_binary=True)
_of_probabilities = partial(_of_classes, responses=("predict_proba",))
_error = partial(Metric, task="regression", is_loss=True)


def _rates(name: str, title: str, rate: of_classes.Rate) -> list[Metric]:
    batch = partial(partial, of_classes.mean_rate, rate)
    return [
        _of_positives(name, title, batch=batch("binary")),
        _share(f"{name}_macro", f"macro {title}", batch=batch("macro")),
        _share(f"{name}_weighted", f"weighted {title}", batch=batch("weighted")),
        _share(f"{name}_micro", f"micro {title}", batch=of_classes.accuracy),
    ]


def _areas(name: str, title: str, batch: Callable[..., BatchScore | None]) -> list[Metric]:
    by_size = partial(batch, by_size=True)
    return [
        _of_probabilities(name, title, batch=batch),
        _of_probabilities(f"{name}_weighted", f"weighted {title}", batch=by_size),
    ]


def _of_squares(metric: Metric, score: Callable[[Truth], BatchScore | None]) -> Metric:
    return replace(metric, batch=partial(of_quantities.of_predictions, score), of_squares=score)


_LISTED = [
    _share("accuracy", "accuracy", batch=of_classes.accuracy),
    _share(
        "balanced_accuracy",
        "balanced accuracy",
        batch=of_classes.balanced_accuracy,
        weighs_classes_equally=True,
    ),
    *_rates("f1", "F1", of_classes.f1),
    *_rates("precision", "precision", of_classes.precision),
    *_rates("recall", "recall", of_classes.recall),
    _of_positives("jaccard", "Jaccard index"),
    _of_classes("matthews_corrcoef", "Matthews coefficient", batch=of_classes.matthews),
    _of_ranking("roc_auc", "ROC AUC", batch=of_probabilities.roc_auc),
    _of_ranking(
        "average_precision",
        "average precision",
        has_positive=True,
        batch=of_probabilities.average_precision,
    ),
    *_areas("roc_auc_ovr", "one-vs-rest ROC AUC", of_probabilities.one_vs_rest),
    *_areas("roc_auc_ovo", "one-vs-one ROC AUC", of_probabilities.one_vs_one),
    _of_probabilities("neg_log_loss", "log loss", is_loss=True, batch=of_probabilities.log_loss),
    _of_probabilities("neg_brier_score", "Brier score", is_loss=True, batch=of_probabilities.brier),
    _of_squares(Metric("r2", "R²", "regression"), of_quantities.r2),
    _of_squares(
        _error("neg_mean_squared_error", "mean squared error"), of_quantities.squared_error
    ),
    _of_squares(
        _error("neg_root_mean_squared_error", "root mean squared error"),
        of_quantities.root_squared_error,
    ),
    _error("neg_mean_absolute_error", "mean absolute error", batch=of_quantities.absolute_error),
]
METRICS = {metric.name: metric for metric in _LISTED}


def _own_score(model: Any, X: Any, y: Any, **weights: Any) -> float:
    return model.score(X, y, **weights)


OWN_SCORE = Metric("score", "the model's own score", None, responses=(), custom=_own_score)


def find_metric(scoring: str | SklearnScorer) -> Metric:
    """The metric of a scikit-learn scorer, or of its name."""
    if callable(scoring):
        return _described(scoring)
    if not isinstance(scoring, str):
        raise InputError(f"scoring is the name of one metric or a scorer, not {scoring!r}.")
    if metric := METRICS.get(scoring.lower()):
        return metric
    from sklearn.metrics import get_scorer, get_scorer_names

    name = scoring.lower()
    if name not in get_scorer_names():
        raise InputError(
            f"Unknown metric {scoring!r}. Use the name of a scikit-learn scorer, such as "
            "accuracy, balanced_accuracy, f1_macro, roc_auc, r2 or neg_mean_absolute_error."
        )
    metric = _described(get_scorer(name))
    title = name.removeprefix("neg_").removesuffix("_score").replace("_", " ")
    return replace(metric, name=name, title=title, task=metric.task or "classification")


def _described(scorer: SklearnScorer) -> Metric:
    parts = scorer_parts(scorer)
    name = getattr(parts.function if parts else scorer, "__name__", "score")
    if not parts:
        return Metric(name, name, None, responses=(), custom=scorer)
    task: Task | None = "regression" if parts.is_for_regression else None
    return Metric(name, name, task, None, parts.responses, parts.is_negated, custom=scorer)

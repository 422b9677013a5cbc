"""From a model's name to its estimator."""

from collections.abc import Mapping, Sequence
from typing import Any

from sklearn.base import BaseEstimator, clone, is_classifier, is_regressor
from sklearn.compose import TransformedTargetRegressor
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler

from swarmselect.arrays import Split
from swarmselect.errors import InputError
from swarmselect.metrics import Metric, Task
from swarmselect.models import NAMED, NEIGHBORS, model_of, svm_grid
from swarmselect.models.importing import imported
from swarmselect.models.model import Grid, Model

_LOGISTIC_ITERATIONS = 1000  # scikit-learn's 100 often end before the optimum


def named_model(
    name: str,
    task: Task,
    metric: Metric,
    seed: int,
    *,
    neighbors: int = NEIGHBORS,
    settings: Mapping[str, Any] | None = None,
    grid: Grid | None = None,
) -> Model:
    """The model of a name or an import path. Without a `grid`, the SVM gets its usual one.

    Where the metric weighs all classes equally, so does a named model that can.
    """
    estimator = _estimator(name, task)
    chosen: dict[str, Any] = {"n_neighbors": neighbors} if name == "knn" else {}
    if name == "linear" and task == "classification":
        chosen["max_iter"] = _LOGISTIC_ITERATIONS
    weighs = name in ("linear", "tree", "forest", "boosting") and task == "classification"
    if weighs and metric.weighs_classes_equally:
        chosen["class_weight"] = "balanced"
    try:
        estimator.set_params(**chosen | dict(settings or {}))
    except ValueError as error:
        raise InputError(str(error)) from None

    if name == "svm":
        grid = svm_grid() if grid is None else grid
    if name == "svm" and task == "regression":  # C and epsilon are in the target's unit
        estimator = TransformedTargetRegressor(estimator, transformer=StandardScaler())
        grid = {f"regressor__{key}": values for key, values in (grid or {}).items()}
    if name == "linear":
        estimator = make_pipeline(StandardScaler(), estimator)
    return model_of(_with_seed(estimator, seed), grid)


def most_neighbors(splits: Sequence[Split]) -> int:
    """The usual number of neighbours, or fewer where a split has fewer training rows."""
    return min(NEIGHBORS, *(len(train) for train, _ in splits))


def task_of(name: str) -> Task | None:
    """The only task that a model of this name can do, if it cannot do both."""
    if name in NAMED:
        return None if NAMED[name].regressor else "classification"
    return "classification" if is_classifier(_own(name)) else "regression"


def seeded(estimator: BaseEstimator, seed: int) -> BaseEstimator:
    """A copy in which each part that has no seed has this one."""
    return _with_seed(clone(estimator), seed)


def _with_seed(estimator: BaseEstimator, seed: int) -> BaseEstimator:
    unseeded = [
        name
        for name, value in estimator.get_params().items()
        if name.rpartition("__")[2] == "random_state" and value is None
    ]
    return estimator.set_params(**dict.fromkeys(unseeded, seed))


def _estimator(name: str, task: Task) -> BaseEstimator:
    if task_of(name) not in (None, task):
        needs, has = (
            ("classes", "a quantity") if task == "regression" else ("a quantity", "classes")
        )
        raise InputError(f"The model {name} needs {needs}, and the target is read as {has}.")
    if name not in NAMED:
        return _own(name)
    named = NAMED[name]
    return imported(f"sklearn.{named.regressor if task == 'regression' else named.classifier}")()


def _own(path: str) -> BaseEstimator:
    try:
        estimator = imported(path)()
    except TypeError as error:
        raise InputError(
            f"The model {path} cannot be made without arguments ({error}). Name a function "
            "that returns it, as path/to/file.py:function."
        ) from None
    has_tags = hasattr(estimator, "__sklearn_tags__")
    if not (has_tags and (is_classifier(estimator) or is_regressor(estimator))):
        raise InputError(f"The model {path} is no scikit-learn classifier or regressor.")
    return estimator

"""Which smooth loss stands in for a model."""

from dataclasses import dataclass

import numpy as np
from sklearn.preprocessing import MaxAbsScaler, MinMaxScaler, RobustScaler, StandardScaler

from swarmselect.arrays import Floats
from swarmselect.models.model import Model
from swarmselect.strategies.evidence import Evidence


@dataclass(frozen=True)
class Guide:
    """How the soft neighbours vote, and how much the ridge's gain counts beside theirs."""

    scaled: Floats  # the columns in the units of the distances, from 0 to at most 1
    votes: Floats  # each row's
    breadth: float = 0.4  # the near rows are so many times the root of the number of rows
    linear: float = 0.0


def guide_for(model: Model, evidence: Evidence) -> Guide | None:
    """None where the ridge alone is the better guide, or the only one."""
    has_classes = evidence.classes is not None
    if not has_classes and (_is_linear(model) or evidence.targets.shape[1] > 1):
        return None
    weighs_classes = getattr(model.final, "class_weight", None) is not None
    votes = evidence.weights if weighs_classes else np.ones(len(evidence.weights))
    # With more features than rows, the ridge's gain is too often luck to count twice.
    if _is_linear(model) and evidence.n_features < len(votes):
        return Guide(_up_to_one(evidence.matrix), votes, breadth=0.8, linear=0.5)
    return Guide(_as_seen(model, evidence), votes)


def is_of_trees(model: Model) -> bool:
    return _is_from(model, "sklearn.tree", "sklearn.ensemble", "xgboost", "lightgbm", "catboost")


def _as_seen(model: Model, evidence: Evidence) -> Floats:
    """The columns in the model's units if it measures distances, and otherwise min-max scaled."""
    matrix = evidence.matrix
    if not _is_from(model, "sklearn.neighbors", "sklearn.svm"):
        return _up_to_one(matrix)
    if any(isinstance(step, MinMaxScaler | MaxAbsScaler) for step in model.steps):
        return _up_to_one(matrix)
    if any(isinstance(step, StandardScaler | RobustScaler) for step in model.steps):
        spread = matrix.std(axis=0)
        matrix = matrix / np.where(spread > 0, spread, 1)
    return matrix / (matrix.max() or 1)


def _up_to_one(matrix: Floats) -> Floats:
    span = matrix.max(axis=0)
    return matrix / np.where(span > 0, span, 1)


def _is_linear(model: Model) -> bool:
    return (
        _is_from(model, "sklearn.linear_model")
        or type(model.final).__name__.startswith("Linear")  # discriminant analysis and two SVMs
        or getattr(model.final, "kernel", None) == "linear"
    )


def _is_from(model: Model, *packages: str) -> bool:
    """Whether the estimator, or a class that it extends, is in one of these packages."""
    return any(kind.__module__.startswith(packages) for kind in type(model.final).__mro__)

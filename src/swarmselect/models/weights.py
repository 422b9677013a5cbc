"""The weights of each split's training rows: sample weights times class weights."""

from typing import Any

import numpy as np
from numpy.typing import NDArray
from sklearn.utils.class_weight import compute_class_weight

from swarmselect.arrays import Floats
from swarmselect.models.model import Model, Training, Unsupported, among, is_positive


def is_class_weight(value: Any) -> bool:
    if isinstance(value, dict):
        return all(map(is_positive, value.values()))
    return among("balanced")(value)


def with_coded_class_weights(model: Model, classes: NDArray) -> Model:
    """The model for labels that are places among these classes, as its kernel gets them."""
    class_weight = getattr(model.final, "class_weight", None)
    if not isinstance(class_weight, dict):
        return model
    try:
        weights = compute_class_weight(class_weight, classes=classes, y=classes)
    except ValueError:
        raise Unsupported from None
    coded = {f"{model.prefix}class_weight": dict(enumerate(weights.tolist()))}
    return type(model)(model.twin(coded), model.grid)


def split_weights(
    training: Training, class_weight: dict[int, float] | str | None, balances_weights: bool = False
) -> list[Floats] | None:
    """None if all rows count alike. "balanced" evens out the classes' counts or their weights."""
    if training.weights is None and not class_weight:
        return None
    found = []
    for train, _ in training.splits:
        y = training.y[train]
        weights = np.ones(len(y)) if training.weights is None else training.weights[train]
        if weights.min() < 0 or not weights.any():
            raise Unsupported
        if training.n_classes and not np.bincount(y, weights)[y].all():
            raise Unsupported  # a class whose rows have no weight
        if isinstance(class_weight, dict):
            weights = weights * np.array([class_weight.get(k, 1) for k in range(y.max() + 1)])[y]
        elif class_weight:
            sizes = np.bincount(y, weights if balances_weights else None)
            weights = weights * (sizes.sum() / (np.count_nonzero(sizes) * sizes[y]))
        found.append(weights)
    return found

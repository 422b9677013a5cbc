"""What it means to agree with scikit-learn: the same prediction for every decisive row."""

from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from swarmselect.arrays import Bits, Floats, Split
from swarmselect.models.model import Model, unpacked


def reference(
    model: Model, settings: Mapping[str, Any], X: Floats, y: NDArray, splits: Sequence[Split]
) -> tuple[NDArray, Bits]:
    """scikit-learn's predictions for the test rows, fold after fold, and which are decisive."""
    found = []
    for train, test in splits:
        steps, final, _ = unpacked(model.twin(settings))
        rows = X
        for step in steps:
            rows = step.fit(rows[train], y[train]).transform(rows)
        found.append(model.reference(model.exact(final).fit(rows[train], y[train]), rows[test]))
    predictions, decisive = zip(*found, strict=True)
    return np.concatenate(predictions), np.concatenate(decisive)

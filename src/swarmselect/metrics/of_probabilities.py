"""Metrics of probabilities and decision values, for many candidates at once."""

import numpy as np
from numpy.typing import NDArray

from swarmselect.arrays import Floats
from swarmselect.metrics.truth import BatchScore, Truth


def roc_auc(truth: Truth) -> BatchScore | None:
    from scipy.stats import rankdata  # slow to import

    has_both = all(np.ptp(truth.y[fold]) for fold in truth.folds)
    if len(truth.classes) != 2 or not has_both or truth.weights is not None:
        return None

    def area(true: NDArray, found: NDArray, _: Floats | None) -> Floats:
        ones = true.sum()
        ranks = rankdata(found[..., 1] if found.ndim == 3 else found, axis=1)[:, true == 1]
        return (ranks.sum(axis=1) - ones * (ones + 1) / 2) / (ones * (len(true) - ones))

    return truth.by_fold(area)

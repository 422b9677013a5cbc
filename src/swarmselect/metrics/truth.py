"""Scores from predictions, as the mean over folds that `cross_val_score` would give."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from swarmselect.arrays import Floats, Ints, Split
from swarmselect.jit import kernel


class Truth:
    """The classes of all test rows, fold after fold, in the order that predictions come in."""

    def __init__(self, y: Ints, splits: Sequence[Split], n_classes: int) -> None:
        self.labels = np.concatenate([y[test] for _, test in splits]).astype(np.int32)
        self.bounds = np.cumsum([0, *(len(test) for _, test in splits)])
        self.n_classes = n_classes

    def accuracy(self, predictions: NDArray) -> Floats:
        """One score per row of predictions."""
        return _accuracy(predictions, self.labels, self.bounds)

    def confusion(self, prediction: NDArray) -> Ints:
        """Counts over all folds: a row per true class, a column per predicted one."""
        n = self.n_classes
        return np.bincount(self.labels * n + prediction, minlength=n * n).reshape(n, n)


@kernel
def _accuracy(predictions: NDArray, labels: NDArray, bounds: Ints) -> Floats:
    scores = np.empty(len(predictions))
    for candidate in range(len(predictions)):
        total = 0.0
        for fold in range(len(bounds) - 1):
            start, stop = np.uint64(bounds[fold]), np.uint64(bounds[fold + 1])
            correct = 0
            for row in range(start, stop):  # unsigned, or the loop would not vectorise
                correct += predictions[candidate, row] == labels[row]
            total += correct / (stop - start)
        scores[candidate] = total / (len(bounds) - 1)
    return scores

"""What a model's responses are compared with."""

from collections.abc import Callable, Sequence
from functools import cached_property
from itertools import pairwise

import numpy as np
from numpy.typing import NDArray

from swarmselect.arrays import Floats, Split

# Takes each candidate's responses, for the test rows fold after fold, and gives each its score.
BatchScore = Callable[[NDArray], Floats]


class Truth:
    """The targets of all test rows, fold after fold, in the order that responses come in.

    With `classes`, `y` holds places among them, and otherwise quantities. A score is the mean over
    the folds, unless they are `pooled` and scored as one. `positive` is the class that a metric
    for two classes looks for.
    """

    def __init__(
        self,
        y: NDArray,
        splits: Sequence[Split],
        classes: NDArray | None = None,
        weights: Floats | None = None,
        pooled: bool = False,
        positive: object = 1,
    ) -> None:
        tests = [test for _, test in splits]
        rows = np.concatenate(tests)
        self.y: NDArray = y[rows].astype(np.float64 if classes is None else np.int32)
        self.classes = np.empty(0) if classes is None else classes
        self.weights = None if weights is None else weights[rows]
        self.bounds = np.cumsum([0, len(rows)] if pooled else [0, *map(len, tests)])
        self.positive = positive

    @cached_property
    def folds(self) -> list[slice]:
        return [slice(*ends) for ends in pairwise(self.bounds.tolist())]

    @cached_property
    def row_weights(self) -> Floats:
        """`weights`, or ones if there are none."""
        return np.ones(len(self.y)) if self.weights is None else self.weights.astype(np.float64)

    @cached_property
    def fold_weights(self) -> Floats:
        return np.array([self.row_weights[fold].sum() for fold in self.folds])

    def by_fold(self, score: Callable[[NDArray, NDArray, Floats | None], Floats]) -> BatchScore:
        """The mean over the folds of `score(targets, responses, weights)`."""

        def mean(responses: NDArray) -> Floats:
            total = np.zeros(len(responses))
            for fold in self.folds:
                weights = None if self.weights is None else self.weights[fold]
                total += score(self.y[fold], responses[:, fold], weights)
            return total / len(self.folds)

        return mean

    def confusion(self, prediction: NDArray) -> NDArray:
        """Counts over all folds: a row per true class, a column per predicted one."""
        n = len(self.classes)
        return np.bincount(self.y * n + prediction, minlength=n * n).reshape(n, n)

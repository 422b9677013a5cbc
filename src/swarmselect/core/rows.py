"""The rows that a problem is about, with all that is known of each."""

from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any, Self

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from swarmselect.arrays import Floats, Ints
from swarmselect.data.dataset import Dataset
from swarmselect.metrics import Task
from swarmselect.private import take

_STRATA = 5  # classes that stand in for a quantity, where splits and filters need classes


@dataclass(frozen=True)
class Rows:
    features: Any  # a DataFrame of float64 and category columns, or a sparse matrix
    y: NDArray  # as the model gets it
    task: Task | None  # None for a target that is neither one class nor one number a row
    groups: Ints | None = None  # rows with the same number stay on one side of every split
    time: Floats | None = None  # if given, every split tests on later rows
    weights: Floats | None = None
    given: Any = None  # the features as they came, for an estimator that prepares them itself

    @classmethod
    def of(cls, dataset: Dataset) -> Self:
        """A table's rows. A class is its place among the sorted labels."""
        is_quantity = dataset.target.dtype.kind == "f"
        return cls(
            dataset.features,
            dataset.target.to_numpy() if is_quantity else label_codes(dataset.target)[0],
            "regression" if is_quantity else "classification",
            None if dataset.groups is None else label_codes(dataset.groups)[0],
            None if dataset.time is None else dataset.time.to_numpy(np.float64),
        )

    def __len__(self) -> int:
        return len(self.y)

    def take(self, rows: Ints) -> Self:
        """These rows, in this order."""
        parts = ("features", "y", "groups", "time", "weights", "given")
        present = {name: part for name in parts if (part := getattr(self, name)) is not None}
        taken = {
            name: part.take(rows, axis=0) if isinstance(part, pd.DataFrame) else part[rows]
            for name, part in present.items()
        }
        return replace(self, **taken)

    def with_features(self, positions: Ints) -> Self:
        """The same rows with these features alone."""
        given = None if self.given is None else take(self.given, positions, axis=1)
        return replace(self, features=take(self.features, positions, axis=1), given=given)

    @cached_property
    def strata(self) -> Ints:
        """Each row's class, or for a quantity the fifth of the values that it is in."""
        if self.task is None:
            return np.zeros(len(self), np.int64)
        y = self.y
        if self.task == "regression":
            edges = np.quantile(y, np.arange(1, _STRATA) / _STRATA)
            y = np.searchsorted(edges, y) + np.searchsorted(edges, y, side="right")
        return pd.factorize(y, sort=True)[0]


def label_codes(labels: pd.Series) -> tuple[Ints, list[str]]:
    """Each text label's place among the sorted labels, and those. Numerals sort as numbers."""
    codes, names = labels.factorize(sort=True)
    numbers = pd.to_numeric(names, errors="coerce").to_numpy()
    order = np.argsort(numbers, kind="stable")
    return np.argsort(order)[codes], list(names[order])

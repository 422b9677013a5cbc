"""From typed features to the matrix that a model sees, learnt from training rows alone."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any, Literal

import numpy as np
import pandas as pd
from scipy import sparse
from sklearn.preprocessing import MaxAbsScaler

from swarmselect.arrays import Bits, Floats, Ints
from swarmselect.core.coding import TargetMeans, coder
from swarmselect.core.rows import Rows

Scaling = Literal["robust", "min-max", "raw"]
Coding = Literal["target", "commonest"]  # for a category feature of many levels

_WILD_SHARE = 0.02  # of the rows at each end of a column, and at least two, may be wild
_REACH = 2  # a wild value lies further from the other rows than this many times their range


@dataclass(frozen=True)
class Prepared:
    """A finite matrix. A category feature has several columns, kept or dropped together."""

    matrix: Floats  # sparse if the features are
    owner: Ints  # the feature that each column codes, ascending
    n_features: int

    def columns(self, masks: Bits) -> Bits:
        """Masks over features as masks over the matrix's columns."""
        return masks if len(self.owner) == self.n_features else masks.take(self.owner, axis=-1)

    def take(self, rows: Ints) -> Prepared:
        """These rows alone."""
        return Prepared(self.matrix[rows], self.owner, self.n_features)


class Preparation:
    """Codes categories, fills gaps with medians and scales. `training` holds its own rows.

    `robust` scaling is min-max scaling over the values that are not wild, and it clips the others.
    A sparse matrix is scaled by each column's largest size, which keeps its zeros.
    """

    def __init__(self, rows: Rows, scaling: Scaling = "robust", coding: Coding = "target") -> None:
        features, n_features = rows.features, rows.features.shape[1]
        self._scale: Any = None
        self.uses_target = False  # whether `training` differs from `apply` on the same rows
        if sparse.issparse(features):
            if scaling != "raw":
                self._scale = MaxAbsScaler().set_output(transform="default").fit(features).transform
            self.training = Prepared(self.apply(features), np.arange(n_features), n_features)
            return
        is_category = np.array([isinstance(kind, pd.CategoricalDtype) for kind in features.dtypes])
        self._numeric = np.flatnonzero(~is_category)
        self._numbers = self._numbers_of(features)
        self._coders = {
            at: coder(column, rows, by_target=coding == "target")
            for at, column in _categories(features, np.flatnonzero(is_category)).items()
        }
        self.uses_target = any(isinstance(each, TargetMeans) for each in self._coders.values())
        widths = np.ones(n_features, np.int64)
        widths[is_category] = [each.table.shape[1] for each in self._coders.values()]
        self._starts = np.cumsum([0, *widths])
        blocks = {at: each.of_training_rows() for at, each in self._coders.items()}
        matrix = self._joined(self._filled(self._numbers), blocks)
        is_raw = scaling == "raw"
        self._scale = np.ascontiguousarray if is_raw else _Scale(matrix, scaling == "robust")
        matrix = self._scale(matrix)
        self.training = Prepared(matrix, np.arange(n_features).repeat(widths), n_features)

    def apply(self, features: Any) -> Floats:
        """The matrix of new rows, whose features are of the same kinds."""
        if not sparse.issparse(features):
            columns = _categories(features, self._coders)
            blocks = {at: self._coders[at].apply(column) for at, column in columns.items()}
            features = self._joined(self._filled(self._numbers_of(features)), blocks)
        return self._scale(features) if self._scale else features

    def with_gaps(self, matrix: Floats, features: pd.DataFrame) -> Floats:
        """The matrix of these features with its filled cells emptied again."""
        gaps = np.zeros(matrix.shape, bool)
        gaps[:, self._starts[self._numeric]] = np.isnan(self._numbers_of(features))
        return np.where(gaps, np.nan, matrix)

    def _numbers_of(self, features: pd.DataFrame) -> Floats:
        is_all = len(self._numeric) == features.shape[1]
        return (features if is_all else features.iloc[:, self._numeric]).to_numpy(np.float64)

    def _filled(self, numbers: Floats) -> Floats:
        gappy = np.flatnonzero(np.isnan(numbers).any(axis=0) | np.isnan(self._numbers[0]))
        if not len(gappy):
            return numbers
        medians = pd.DataFrame(self._numbers[:, gappy]).median().to_numpy()
        filled = numbers.copy()
        filled[:, gappy] = np.where(np.isnan(numbers[:, gappy]), medians, numbers[:, gappy])
        filled[:, gappy[np.isnan(medians)]] = 0  # a column of which the training rows show nothing
        return filled

    def _joined(self, numbers: Floats, blocks: dict[int, Floats]) -> Floats:
        if not blocks:
            return numbers
        matrix = np.empty((len(numbers), self._starts[-1]))
        matrix[:, self._starts[self._numeric]] = numbers
        for at, block in blocks.items():
            matrix[:, self._starts[at] : self._starts[at + 1]] = block
        return matrix


class _Scale:
    def __init__(self, matrix: Floats, is_robust: bool) -> None:
        self.fences = _fences(matrix) if is_robust else None
        self.low, high = matrix.min(axis=0), matrix.max(axis=0)
        if self.fences:
            lowest, highest = self.fences
            wild = np.flatnonzero((self.low < lowest) | (high > highest))
            columns = matrix[:, wild]
            is_tame = (columns >= lowest[wild]) & (columns <= highest[wild])
            self.low[wild] = columns.min(axis=0, where=is_tame, initial=np.inf)
            high[wild] = columns.max(axis=0, where=is_tame, initial=-np.inf)
        self.span = np.where(high > self.low, high - self.low, np.inf)  # a constant becomes 0

    def __call__(self, matrix: Floats) -> Floats:
        scaled = np.array(matrix, order="C")
        if self.fences:
            np.clip(scaled, *self.fences, out=scaled)
        scaled -= self.low
        scaled /= self.span
        return scaled


def _fences(matrix: Floats) -> tuple[Floats, Floats]:
    """The values beyond which each column's are wild. A column of mostly one value has none."""
    n_rows = len(matrix)
    ends = min(max(int(_WILD_SHARE * n_rows), 2), n_rows // 5)
    low, high = np.sort(matrix, axis=0)[[ends, -1 - ends]]
    reach = np.where(high > low, _REACH * (high - low), np.inf)
    return low - reach, high + reach


def _categories(features: pd.DataFrame, positions: Iterable[int]) -> dict[int, pd.Categorical]:
    if not (wanted := set(positions)):
        return {}
    return {at: column.array for at, (_, column) in enumerate(features.items()) if at in wanted}

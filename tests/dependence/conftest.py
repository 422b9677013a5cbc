"""Seeded tables whose names, sizes and orders vary from seed to seed."""

import numpy as np
import pandas as pd
import pytest

from swarmselect.data.dependence import examine


class Maker:
    def __init__(self, seed):
        self.rng = np.random.default_rng(seed)

    def size(self, least, most):
        return int(self.rng.integers(least, most + 1))

    def name(self):
        return "".join(self.rng.choice(list("abcdefghijklmnopqrstuvwxyzäß_ 0123"), 8))

    def table(self, values):
        return pd.DataFrame(values, columns=[self.name() for _ in values.T], dtype=float)

    def noise(self, n_rows):
        return self.table(self.rng.normal(size=(n_rows, self.size(4, 12))).round(3))

    def walks(self, n_rows):
        return self.noise(n_rows).cumsum()

    def walk(self, n_rows):
        return self.rng.normal(size=n_rows).cumsum()

    def classes(self, n_rows, n_classes=2):
        return self.rng.permutation(np.arange(n_rows) % n_classes)

    def insert(self, features, values):
        """Put a column under some name at some position, and return the position."""
        position = self.size(0, features.shape[1])
        values = np.asarray(values)
        typed = pd.Categorical(values) if values.dtype.kind in "UO" else values.astype(float)
        features.insert(position, self.name(), typed)
        return position

    def orders(self, n_rows):
        return [np.arange(n_rows), np.arange(n_rows)[::-1], self.rng.permutation(n_rows)]

    def examined(self, features, y, groups=None, **options):
        """For the given, the reversed and a shuffled order: the rows, and what is found."""
        for rows in self.orders(len(y)):
            given = None if groups is None else groups[rows]
            is_regression = y.dtype.kind == "f"
            yield (
                rows,
                examine(features.take(rows), y[rows], is_regression, groups=given, **options),
            )

    def finds_nothing(self, features, y, **options):
        for _, found in self.examined(features, y, **options):
            assert (found.notices, found.suspects, found.left_out) == ((), (), ())
            assert found.groups is None
            assert found.time is None

    def suspects_only(self, position, option, features, y, **options):
        for _, found in self.examined(features, y, **options):
            assert [suspect.position for suspect in found.suspects] == [position]
            assert repr(features.columns[position]) in found.suspects[0].reason
            assert option in found.suspects[0].reason
        self.finds_nothing(features, y, trusted=[position], **options)

    @staticmethod
    def same_partition(first, second):
        return np.array_equal(pd.factorize(first)[0], pd.factorize(second)[0])


@pytest.fixture(params=range(3))
def make(request):
    return Maker(request.param)

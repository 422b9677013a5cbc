"""Sift against the arena's other entrants, under the arena's protocol, on synthetic tables."""

import numpy as np
import pandas as pd

from swarmselect.data.dataset import Dataset


def redundant(rng):
    """Six signals of falling strength, each measured six times, and 44 columns of noise."""
    y = rng.integers(2, size=300)
    signals = rng.normal(size=(300, 6)) + y[:, None] * np.linspace(1.4, 0.7, 6)
    copies = signals.repeat(6, axis=1) + 0.3 * rng.normal(size=(300, 36))
    return [copies, rng.normal(size=(300, 44))], y


def interacting(rng):
    """The class is the sign of a product of two columns, which no filter sees. Four are weak."""
    pair = rng.normal(size=(300, 2))
    y = (pair.prod(axis=1) > 0).astype(int)
    return [pair, rng.normal(size=(300, 4)) + 0.5 * y[:, None], rng.normal(size=(300, 34))], y


def noisy(rng):
    """Ten useful columns among 500."""
    y = rng.integers(2, size=200)
    useful = rng.normal(size=(200, 10)) + y[:, None] * np.linspace(1.1, 0.5, 10)
    return [useful, rng.normal(size=(200, 490))], y


def wide(rng):
    """Twenty useful columns among 10,000, in 100 rows."""
    y = rng.integers(2, size=100)
    useful = rng.normal(size=(100, 20)) + y[:, None] * np.linspace(1.3, 0.5, 20)
    return [useful, rng.normal(size=(100, 9980))], y


def classes(rng):
    """Six classes of two clusters each, apart in 12 of 100 columns."""
    cluster = rng.integers(12, size=360)
    useful = rng.normal(size=(12, 12))[cluster] + rng.normal(size=(360, 12))
    return [useful, rng.normal(size=(360, 88))], cluster // 2


def diffuse(rng):
    """Half of 60 columns help a little each, so that a small subset is not enough."""
    y = rng.integers(2, size=300)
    return [rng.normal(size=(300, 30)) + 0.45 * y[:, None], rng.normal(size=(300, 30))], y


def rules(rng):
    """Any of three rules over seven of 50 yes-or-no columns, with 5% of the labels wrong."""
    x = rng.random((300, 50)) < 0.5
    y = x[:, :2].all(axis=1) | x[:, 2:4].all(axis=1) | x[:, 4:7].all(axis=1)
    return [x], (y ^ (rng.random(300) < 0.05)).astype(int)


TABLES = {t.__name__: t for t in (redundant, interacting, noisy, wide, classes, diffuse, rules)}


def synthetic(name):
    """One of the tables, with its columns in random order."""
    rng = np.random.default_rng(0)
    blocks, y = TABLES[name](rng)
    X = rng.permutation(np.hstack(blocks).astype(float), axis=1)
    return Dataset(pd.DataFrame(X).add_prefix("x"), pd.Series(y).astype(str))

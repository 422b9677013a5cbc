"""Whether rows that are neighbours in some order have alike targets."""

import numpy as np

from swarmselect.arrays import Floats, Ints
from swarmselect.data.dependence.cells import shuffled

SURE = 4.0  # standard errors; chance gives this about three times in 100,000
FAINT = 0.05  # a correlation below this can hardly flatter a score


def order_by(values: Floats) -> Ints:
    """The rows that have a value, from low to high. The file's order does not settle ties."""
    rows = shuffled(len(values))
    rows = rows[~np.isnan(values[rows])]
    return rows[np.argsort(values[rows], kind="stable")]


def likeness(target: Floats, reach: int = 1) -> float:
    """The correlation of a row's target with those of the `reach` rows before it.

    It is 0 where it is faint or chance could explain it. The standard error comes from the
    products themselves, so that a few rare rows which happen to meet prove nothing.
    """
    if target.shape[1] <= reach:
        return 0.0
    target = target - target.mean(axis=1, keepdims=True)
    before = target.cumsum(axis=1) - target
    products = (target[:, reach:] * (before[:, reach:] - before[:, :-reach])).sum(axis=0) / reach
    if products.sum() <= SURE * np.sqrt(np.square(products).sum()):
        return 0.0
    correlation = min(1.0, products.mean() / np.square(target).sum(axis=0).mean())
    return float(correlation) if correlation >= FAINT else 0.0


def drift(target: Floats) -> float:
    """The likeness of next rows or, failing that, of near rows, which shows a slow change."""
    return likeness(target) or likeness(target, reach=max(2, target.shape[1] // 20))

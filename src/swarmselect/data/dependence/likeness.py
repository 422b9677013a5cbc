"""Whether rows that are neighbours in some order have alike targets."""

import numpy as np

from swarmselect.arrays import Floats, Ints
from swarmselect.data.dependence.cells import shuffled, standardised

SURE = 4.0  # standard errors; chance gives this about three times in 100,000
SURPRISE = 9.0  # minus the log of a chance that counts as none: about one in 8,000
FAINT = 0.05  # a correlation below this can hardly flatter a score
NO_RARE_ROWS = 4.0  # squared standard deviations from the mean; ranks reach 3


def order_by(values: Floats) -> Ints:
    """The rows that have a value, from low to high. The file's order does not settle ties."""
    rows = shuffled(len(values))
    rows = rows[~np.isnan(values[rows])]
    return rows[np.argsort(values[rows], kind="stable")]


def mostly_in_order(values: Floats) -> bool:
    """Whether nine changes in ten, from one row to the next, go the same way."""
    steps = np.diff(values)
    rises, falls = (steps > 0).sum(), (steps < 0).sum()
    return bool(min(rises, falls) <= 0.1 * (rises + falls))


def likeness(target: Floats, reach: int = 1) -> float:
    """The correlation of a row's target with those of the `reach` rows before it.

    It is 0 where it is faint or chance could explain it.
    """
    if target.shape[1] <= reach:
        return 0.0
    target = standardised(target)
    before = target.cumsum(axis=1) - target
    products = (target[:, reach:] * (before[:, reach:] - before[:, :-reach])).sum(axis=0) / reach
    # Taken from the products, the error grows when a few rare rows happen to meet.
    error = np.sqrt(np.square(products).sum())
    if reach == 1 and np.square(target).sum(axis=0).max() <= NO_RARE_ROWS:
        error = min(error, np.sqrt(len(products)))
    if products.sum() <= SURE * error or products.mean() < FAINT:
        return 0.0
    return min(1.0, float(products.mean()))


def drift(target: Floats) -> float:
    """The likeness of next rows or, failing that, of near rows, which shows a slow change."""
    return likeness(target) or likeness(target, reach=max(2, target.shape[1] // 20))

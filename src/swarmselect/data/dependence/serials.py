"""Features that tell rows apart without measuring anything: row numbers, names, serial numbers."""

import numpy as np
from scipy.special import gammaln

from swarmselect.arrays import Bits, Floats, Ints
from swarmselect.data.dependence.cells import Cells, rank_correlation
from swarmselect.data.dependence.findings import Suspect
from swarmselect.data.dependence.likeness import SURPRISE, drift, mostly_in_order, order_by

FEWEST_ROWS = 20  # in fewer, distinct values are no sign of anything
NEARLY_ALL = 0.9
MOST_COUNTERS = 3  # a table with more holds ranks
MOST_SERIALS = 10  # that are examined


def row_labels(cells: Cells, usable: Bits) -> Ints:
    """The features that give each row a name of its own, or count the rows in any order."""
    labels = list(np.flatnonzero(usable & cells.is_text & _is_distinct(cells)))
    counters = [
        position
        for position in _distinct_numbers(cells, usable)
        if (np.diff(np.sort(cells.columns[position])) == 1).mean() >= NEARLY_ALL
    ]
    return np.array(sorted(labels + counters if len(counters) <= MOST_COUNTERS else labels), int)


def serials(cells: Cells, usable: Bits) -> Ints:
    """The few features that could be serial numbers or time stamps."""
    positions = _distinct_numbers(cells, usable)
    by_distinctness = np.argsort(-cells.n_levels[positions], kind="stable")
    return positions[by_distinctness[:MOST_SERIALS]]


def telling_serials(cells: Cells, usable: Bits, time: Floats | None) -> list[Suspect]:
    """Numbers that look handed out, not measured, and still predict the target.

    One that runs with the `time` of the folds is harmless: they test on numbers not yet seen.
    """
    suspects = []
    for position in serials(cells, usable):
        values = cells.columns[position]
        order = order_by(values)
        if time is not None and abs(rank_correlation(values, time)) >= NEARLY_ALL:
            continue
        alike = 1.0 if _sorts_classes(cells, order) else drift(cells.target[:, order])
        if alike and (sign := _sign_of_a_serial(values[~np.isnan(values)], alike, cells)):
            reason = (
                f"Column {cells.name(position)} looks like a serial number ({sign}), yet rows with "
                f"close numbers have alike targets (correlation {alike:.2f}): leave it out with "
                "--ignore, or name it with --time if it tells when a row was recorded."
            )
            suspects.append(Suspect(int(position), reason))
    return suspects


def _is_distinct(cells: Cells) -> Bits:
    return cells.n_levels >= max(FEWEST_ROWS, NEARLY_ALL * len(cells))


def _distinct_numbers(cells: Cells, usable: Bits) -> Ints:
    return np.flatnonzero(usable & ~cells.is_text & cells.is_whole & _is_distinct(cells))


def _sorts_classes(cells: Cells, order: Ints) -> bool:
    """Whether each class is one block, which is beyond chance even with a few rare rows."""
    if not cells.classes_are_blocks(order):
        return False
    sizes = np.unique(cells.y[order], return_counts=True)[1]
    log_arrangements = gammaln(len(order) + 1) - gammaln(sizes + 1).sum()
    return bool(log_arrangements - gammaln(len(sizes) + 1) >= SURPRISE)


def _sign_of_a_serial(values: Floats, alike: float, cells: Cells) -> str | None:
    levels = np.unique(values)
    gaps = np.diff(levels)
    # Measurements that lie so close together would tie about this often.
    chance_ties = (1 / (gaps[1:] + gaps[:-1])).sum() / 2
    if len(levels) == len(values) and chance_ties >= 10:
        return "its whole numbers lie close together but never repeat"
    # Measurements thin out towards their extremes, and numbers that are handed out do not.
    fifths = np.diff(np.quantile(levels, np.linspace(0, 1, 6)))
    if mostly_in_order(values) and max(fifths[0], fifths[-1]) < 1.5 * fifths[1:-1].mean():
        return "its whole numbers run steadily through the file"
    if not cells.is_regression and alike >= NEARLY_ALL:
        return "each class has its own ranges of whole numbers"
    return None

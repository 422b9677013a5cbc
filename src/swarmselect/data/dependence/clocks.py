"""Whether the rows form a series in time, by a date, a counter or their order in the file."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from swarmselect.arrays import Bits, Floats, Ints
from swarmselect.data.dependence.cells import Cells, level_means, ranks
from swarmselect.data.dependence.likeness import drift, likeness, order_by

FEWEST_TIMES = 10  # fewer cannot fill the folds
MOST_UNDATED = 0.1  # of the rows
SMOOTH = {True: 0.2, False: 0.1}  # for a quantity and for classes: see `_wandering`
LONGEST_STRETCH = 5_000  # rows, which are enough to see a feature wander


@dataclass(frozen=True)
class Clock:
    position: int | None  # None stands for the order of the rows
    evidence: str


def find_clock(
    cells: Cells, usable: Bits, dates: Ints, counters: Ints, groups: Ints | None
) -> Clock | None:
    """The date, the counter or the file's order in which neighbours are alike, if there is one.

    A date needs only alike targets. Any other order could come from sorting, so it needs more.
    """
    dated = [(_likeness_by_date(cells, date, groups), date) for date in dates]
    if dated and (best := max(dated))[0]:
        evidence = f"Rows that are close in {cells.name(best[1])} have alike targets"
        return Clock(int(best[1]), f"{evidence} (correlation {best[0]:.2f})")
    for position, order in _orders(cells, counters):
        order = _one_of_each_run(order, groups)
        if alike := likeness(cells.target[:, order]):
            others = usable.copy()
            others[[] if position is None else position] = False
            if len(wandering := _wandering(cells, others, order)):
                where = "the file" if position is None else cells.name(position)
                return Clock(
                    position,
                    f"Rows that are close in {where} have alike targets (correlation {alike:.2f}),"
                    f" and {cells.name(wandering[0])} moves in small steps, as in a time series",
                )
    return None


def times(cells: Cells, clock: Clock) -> Floats:
    """Each row's time. A row without one counts as the earliest, and so is never tested on."""
    if clock.position is None:
        return np.arange(len(cells), dtype=np.float64)
    values = cells.columns[clock.position]
    return np.nan_to_num(values, nan=np.nanmin(values))


def _likeness_by_date(cells: Cells, position: int, groups: Ints | None) -> float:
    values = cells.columns[position]
    if cells.n_levels[position] < FEWEST_TIMES or np.isnan(values).mean() > MOST_UNDATED:
        return 0.0
    order = _one_of_each_run(order_by(values), groups)
    target = cells.target[:, order]
    if groups is not None and len(np.unique(groups[order])) < len(order):
        return likeness(target)  # a longer reach would meet the group's own rows
    # Several series side by side show in the mean of each date, if not from row to row.
    days = np.unique(values[order], return_inverse=True)[1]
    return drift(target) or likeness(level_means(target, days))


def _orders(cells: Cells, counters: Ints) -> Iterator[tuple[int | None, Ints]]:
    for position in counters:
        yield int(position), order_by(cells.columns[position])
    yield None, np.arange(len(cells))


def _one_of_each_run(order: Ints, groups: Ints | None) -> Ints:
    """Without the rows that follow one of their group, whose likeness is dealt with already."""
    if groups is None:
        return order
    return order[np.diff(groups[order], prepend=-1) != 0]


def _wandering(cells: Cells, usable: Bits, order: Ints) -> Ints:
    """The features that move in small steps along `order`, unless sorting explains that.

    Sorting by one column gives the others a trend, but leaves them as far from the next row as
    from one a little further on. In a series, the next row is much the closest.
    """
    y = cells.y[order]
    if not cells.is_regression and np.count_nonzero(np.diff(y)) < len(np.unique(y)):
        return np.array([], np.int64)  # each class is one block
    order = order[:: 1 + len(order) // LONGEST_STRETCH]
    numbers = np.flatnonzero(usable & ~cells.is_text)
    steps = np.diff(cells.columns[np.ix_(numbers, order)])
    rises, falls = (steps > 0).sum(axis=1), (steps < 0).sum(axis=1)
    is_key = (np.minimum(rises, falls) == 0) & (rises + falls >= FEWEST_TIMES)
    moving = numbers[(rises + falls > len(order) / 4) & ~is_key]

    series = ranks(cells.columns[np.ix_(moving, order)])
    near, far = _distance(series, 1), _distance(series, max(5, len(order) // 20))
    wanders = (near < SMOOTH[cells.is_regression] * series.var(axis=1)) & (near < far / 2)
    y_steps = np.diff(y)
    if is_key.any() or (y_steps >= 0).all() or (y_steps <= 0).all():
        # The table may be sorted, and a few features may be functions of the key.
        place = np.arange(len(order)) - (len(order) - 1) / 2
        trend = (series * place).mean(axis=1) / place.std()
        wanders &= np.square(trend) < 0.8 * series.var(axis=1)
        if wanders.sum() < max(2, len(moving) / 3):
            return np.array([], np.int64)
    return moving[wanders]


def _distance(series: Floats, lag: int) -> Floats:
    """Half the mean squared change over `lag` rows, which for unrelated rows is the variance."""
    return np.square(series[:, lag:] - series[:, :-lag]).mean(axis=1) / 2

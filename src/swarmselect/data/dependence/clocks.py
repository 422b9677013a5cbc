"""Whether the rows form a series in time, by a date, a counter or their order in the file."""

from dataclasses import dataclass

import numpy as np

from swarmselect.arrays import Bits, Floats, Ints
from swarmselect.data.dependence.cells import Cells, level_means, ranks, standardised
from swarmselect.data.dependence.findings import Suspect
from swarmselect.data.dependence.likeness import drift, likeness, mostly_in_order, order_by

FEWEST_TIMES = 10  # fewer cannot fill the folds
MOST_UNDATED = 0.1  # of the rows
CLEAR = 0.3  # the least correlation of neighbours' targets in an order that is no date's
STRETCHES, STRETCH = 10, 500  # a long table is judged by so many stretches of so many rows


@dataclass(frozen=True)
class Clock:
    position: int | None  # None stands for the order of the rows
    evidence: str


def find_clock(
    cells: Cells, usable: Bits, dates: Ints, serials: Ints, groups: Ints | None
) -> Clock | Suspect | None:
    """The date, the serial number or the file's order in which neighbours are alike, if any.

    A date needs only alike targets. Any other order could come from sorting, so it needs more.
    """
    alike, date = max(
        ((_likeness_by_date(cells, d, groups), int(d)) for d in dates), default=(0, 0)
    )
    if alike and cells.classes_are_blocks(order_by(cells.columns[date])):
        return Suspect(
            date,
            f"Each class has a period of its own in column {cells.name(date)}, so the date gives "
            "the class away and no fold could test on later rows: leave it out with --ignore.",
        )
    if alike and not _is_like_a_birth_date(cells, usable, date):
        return Clock(date, _evidence(cells.name(date), alike))
    if clock := _clock_without_a_date(cells, usable, serials, groups):
        return clock
    if alike:
        return Suspect(
            date,
            f"The target has a steady trend in column {cells.name(date)} (correlation of close "
            f"rows {alike:.2f}), as it could with a date of birth or of recording: name it with "
            "--time to test on later rows, or leave it out with --ignore.",
        )
    return None


def times(cells: Cells, clock: Clock) -> Floats:
    """Each row's time. A row without one counts as the earliest, and so is never tested on."""
    if clock.position is None:
        return np.arange(len(cells), dtype=np.float64)
    values = cells.columns[clock.position]
    return np.nan_to_num(values, nan=np.nanmin(values))


def _evidence(where: str, alike: float) -> str:
    return f"Rows that are close in {where} have alike targets (correlation {alike:.2f})"


def _likeness_by_date(cells: Cells, position: int, groups: Ints | None) -> float:
    values = cells.columns[position]
    if cells.n_levels[position] < FEWEST_TIMES or np.isnan(values).mean() > MOST_UNDATED:
        return 0.0
    if np.nanmin(values) >= 0 and np.nanmax(values) < 1:
        return 0.0  # times of day, which come round again
    order = _one_of_each_run(order_by(values), groups)
    target = cells.target[:, order]
    if groups is not None and len(np.unique(groups[order])) < len(order):
        return likeness(target)  # a longer reach would meet the group's own rows
    # Several series side by side show in the mean of each date, if not from row to row.
    days = np.unique(values[order], return_inverse=True)[1]
    return drift(target) or likeness(level_means(target, days))


def _is_like_a_birth_date(cells: Cells, usable: Bits, position: int) -> bool:
    """Whether the file ignores this date, and only a smooth trend ties the target to it."""
    values = cells.columns[position]
    if mostly_in_order(values):
        return False
    order = order_by(values)
    target, days = cells.target[:, order], np.unique(values[order], return_inverse=True)[1]
    trend = [np.polynomial.Polynomial.fit(days, part, 3)(days) for part in target]
    if likeness(rest := target - trend) or likeness(level_means(rest, days)):
        return False
    return not len(_wandering(cells, usable, order))


def _clock_without_a_date(
    cells: Cells, usable: Bits, serials: Ints, groups: Ints | None
) -> Clock | None:
    for position in (*serials.tolist(), None):
        order = np.arange(len(cells)) if position is None else order_by(cells.columns[position])
        order = _one_of_each_run(order, groups)
        alike = likeness(cells.target[:, order])
        if alike >= CLEAR and len(wandering := _wandering(cells, usable, order)):
            evidence = _evidence("the file" if position is None else cells.name(position), alike)
            steps = f"{cells.name(wandering[0])} moves in small steps as in a time series"
            return Clock(position, f"{evidence}, and {steps}")
    return None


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
    if cells.classes_are_blocks(order):
        return np.array([], np.int64)
    y_steps = np.diff(cells.y[order])
    if len(order) > STRETCHES * STRETCH:
        order = np.concatenate([part[:STRETCH] for part in np.array_split(order, STRETCHES)])
    numbers = np.flatnonzero(usable & ~cells.is_text)
    steps = np.diff(cells.columns[np.ix_(numbers, order)])
    rises, falls = (steps > 0).sum(axis=1), (steps < 0).sum(axis=1)
    is_key = (np.minimum(rises, falls) == 0) & (rises + falls >= FEWEST_TIMES)
    goes_both_ways = np.minimum(rises, falls) > 0.1 * (rises + falls)
    moving = numbers[(rises + falls > len(order) / 4) & goes_both_ways]

    series = ranks(cells.columns[np.ix_(moving, order)])
    variance = series.var(axis=1)
    near, far = (_squared_changes(series, lag) for lag in (1, max(5, len(order) // 20)))
    wanders = np.median(near, axis=1) < np.median(far, axis=1) / 2  # medians ignore a few jumps
    may_be_sorted = is_key.any() or (y_steps >= 0).all() or (y_steps <= 0).all()
    if may_be_sorted:  # then a function of the key moves in small steps too, but all one way
        place = standardised(np.arange(len(order))[None] / 1.0)
        wanders &= np.square((series * place).mean(axis=1)) < 0.8 * variance
    memory = 1 - near.mean(axis=1) / (2 * variance)  # the correlation of next rows
    smooth, lingering = wanders & (memory > 0.9), wanders & (memory > 0.6)
    if smooth.sum() >= (max(2, len(moving) / 3) if may_be_sorted else 1):
        return moving[smooth]
    if cells.is_regression and lingering.sum() >= max(2, len(moving) / 2):
        return moving[lingering]
    return np.array([], np.int64)


def _squared_changes(series: Floats, lag: int) -> Floats:
    return np.square(series[:, lag:] - series[:, :-lag])

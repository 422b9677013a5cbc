"""The order in which a table is examined, and what follows from each finding."""

from collections.abc import Collection, Sequence

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from swarmselect.arrays import Bits, Floats, Ints
from swarmselect.data.copies import originals
from swarmselect.data.dependence.cells import Cells
from swarmselect.data.dependence.clocks import Clock, find_clock, times
from swarmselect.data.dependence.findings import Dependence, Suspect
from swarmselect.data.dependence.grouping import can_be_split, joined, numbered
from swarmselect.data.dependence.restated import restated_targets
from swarmselect.data.dependence.serials import row_labels, serials, telling_serials
from swarmselect.data.dependence.subjects import find_subjects, possible_subjects
from swarmselect.data.spelling import listed
from swarmselect.errors import InputError

FEWEST_ROWS = 10  # in fewer, no pattern stands out from chance


def examine(
    features: pd.DataFrame,
    y: NDArray,
    is_regression: bool,
    *,
    groups: NDArray | None = None,
    time: NDArray | None = None,
    find_time: bool = True,
    dates: Sequence[int] = (),
    trusted: Collection[int] = (),
    aside: Collection[int] = (),
) -> Dependence:
    """Decide which rows belong together or in order, and which features may leak the target.

    `features` has float64 or category columns, and `y` class codes or a quantity. `groups` and
    `time` are what the user gave. `dates` are the positions of the features that hold dates, and
    `trusted` those of the features that the user vouches for. The columns at `aside` are no
    features, and can only serve as the clock.
    """
    table = _Examination(Cells.of(features, y, is_regression), groups, time, dates, trusted)
    table.kept[list(aside)] = table.open[list(aside)] = False
    if len(features) >= FEWEST_ROWS and table.kept.any():
        table.leave_out_row_labels()
        table.join_copies()
        table.join_subjects()
        table.doubt_restated_targets()
        if time is None and find_time:
            table.order_in_time()
        table.doubt_labels()
    return table.result()


class _Examination:
    """What is known of a table so far. Each step sees only what the earlier ones left."""

    def __init__(
        self,
        cells: Cells,
        groups: NDArray | None,
        time: NDArray | None,
        dates: Sequence[int],
        trusted: Collection[int],
    ) -> None:
        positions = np.arange(len(cells.columns))
        self.cells = cells
        self.distinct, self.distinct_rows = cells, np.arange(len(cells))  # without the copies
        self.groups = None if groups is None else numbered(np.asarray(groups))
        self.has_subjects = groups is not None
        self.time = None if time is None else _checked_time(time)
        self.is_date = np.isin(positions, dates)
        self.is_trusted = np.isin(positions, list(trusted))
        self.kept: Bits = np.ones(len(positions), bool)
        self.open: Bits = ~self.is_trusted & ~self.is_date  # the features still in question
        self.suspects: list[Suspect] = []
        self.notices: list[str] = []

    def result(self) -> Dependence:
        left_out = tuple(np.flatnonzero(~self.kept).tolist())
        suspects, notices = tuple(self.suspects), tuple(self.notices)
        return Dependence(self.groups, self.time, left_out, suspects, notices)

    def doubt(self, suspects: list[Suspect]) -> None:
        self.suspects += suspects
        self.open[[suspect.position for suspect in suspects]] = False

    @property
    def subjects(self) -> Ints | None:
        """The groups of the distinct rows, if they are more than copies."""
        if self.groups is None or not self.has_subjects:
            return None
        return self.groups[self.distinct_rows]

    def leave_out(self, positions: Ints | list[int]) -> bool:
        """Leave features out, unless they are the last."""
        self.open[positions] = False
        if not 0 < len(positions) < self.kept.sum():
            return False
        self.kept[positions] = False
        return True

    def leave_out_row_labels(self) -> None:
        labels = row_labels(self.cells, self.open)
        if self.leave_out(labels):
            names = listed(map(self.cells.name, labels))
            self.notices.append(f"Left out for only identifying rows: {names}.")

    def join_copies(self) -> None:
        first = originals(self.cells.columns, self.kept, self.cells.is_whole)
        if first is None:
            return
        self.distinct_rows = np.unique(first)
        self.distinct = self.cells.take(self.distinct_rows)
        found = f"{len(first) - len(self.distinct):,} of {len(first):,} rows repeat an earlier row"
        notice = f"{found}. A row and its copies stay on the same side of every split."
        groups = joined(self.groups, first)
        if self.groups is not None and not can_be_split(groups, self.groups):
            # A copy tells nothing new of the group that it was filed under.
            groups = numbered(self.groups[first])
            notice += " Copies link most groups, so each counts in the group of its first row."
        if not can_be_split(groups, self.groups):
            raise InputError(
                f"{found}, and keeping the copies together leaves too little to split (groups: "
                f"{groups.max() + 1}). Remove the copies, or add rows of other groups."
            )
        self.groups = groups
        self.notices.append(notice)

    def join_subjects(self) -> None:
        position = find_subjects(self.distinct, self.open, self.subjects)
        if position is None:
            return
        groups = joined(self.groups, numbered(self.cells.columns[position]))
        if not can_be_split(groups, self.groups):
            return  # it comes up again as a suspect
        self.groups, self.has_subjects = groups, True
        is_left_out = self.cells.is_whole[position] and self.leave_out([position])
        self.notices.append(
            f"Each of the {self.cells.n_levels[position]:,} values of {self.cells.name(position)} "
            "has one target, so they are taken to name subjects. A subject's rows stay on the same "
            f"side of every split{', and the column is no feature' if is_left_out else ''}."
        )

    def doubt_restated_targets(self) -> None:
        self.doubt(restated_targets(self.distinct, self.kept & ~self.is_trusted))

    def order_in_time(self) -> None:
        dates = np.flatnonzero(self.is_date & ~self.is_trusted)
        dates = np.setdiff1d(dates, [suspect.position for suspect in self.suspects])
        numbers = serials(self.distinct, self.open | ~self.kept)
        clock = find_clock(self.distinct, self.kept, dates, numbers, self.subjects)
        if isinstance(clock, Suspect) and self.kept[clock.position]:
            self.doubt([clock])
        if not isinstance(clock, Clock):
            return
        self.time = times(self.cells, clock)
        notice = f"{clock.evidence}, so every fold tests on later rows than it trains on."
        position = clock.position
        if position is not None and self.kept[position] and self.leave_out([position]):
            notice += " That column is no feature."
        self.notices.append(notice)

    def doubt_labels(self) -> None:
        in_time = self.time is not None
        self.doubt(possible_subjects(self.distinct, self.open, self.subjects, in_time))
        time = None if self.time is None else self.time[self.distinct_rows]
        self.doubt(telling_serials(self.distinct, self.open, time))


def _checked_time(time: NDArray) -> Floats:
    """Numbers as they are, and anything else that can be sorted as its rank."""
    time = np.asarray(time)
    if n_missing := pd.isna(time).sum():
        raise InputError(
            f"The time is missing in {n_missing:,} of {len(time):,} rows; each needs one."
        )
    return (time if time.dtype.kind == "f" else numbered(time)).astype(np.float64)

"""Rows as every door searches them: with their groups and order, and without their labels."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass, replace

import numpy as np
import pandas as pd

from swarmselect.arrays import Bits, Ints
from swarmselect.core.rows import Rows
from swarmselect.data.dataset import Dataset
from swarmselect.data.dependence import Suspect, examine
from swarmselect.data.layout import Names
from swarmselect.errors import InputError, notify

NO_TIME = "none"  # in place of a column: the rows are in no order


@dataclass(frozen=True)
class Examined:
    """`rows` has only the `usable` ones of the table's `n_features`."""

    rows: Rows
    usable: Ints
    n_features: int
    suspects: tuple[Suspect, ...] = ()

    @classmethod
    def as_declared(cls, rows: Rows) -> Examined:
        """No feature is left out, and only the groups and time that were named count."""
        n_features = rows.features.shape[1]
        return cls(rows, np.arange(n_features), n_features)

    def widen(self, mask: Bits) -> Bits:
        """A mask over the usable features as one over all."""
        wide = np.zeros(self.n_features, bool)
        wide[self.usable] = mask
        return wide

    def places(self, positions: Sequence[int]) -> tuple[int, ...]:
        """Where these of the table's features are among the usable ones."""
        return tuple(np.searchsorted(self.usable, np.unique(positions)).tolist())


def examine_rows(
    rows: Rows,
    dates: Sequence[int] = (),
    trusted: Collection[int] = (),
    find_time: bool = True,
    aside: Sequence[pd.DataFrame] = (),
    keep: Collection[int] = (),
) -> Examined:
    """Find from what the columns hold which rows belong together or in order, and say so.

    The columns `aside` count on from the last feature, and may only tell the order. A column to
    `keep` stays a feature even if it names subjects or times, and the splits then obey those.
    """
    is_regression, n_features = rows.task == "regression", rows.features.shape[1]
    columns = pd.concat([rows.features, *aside], axis=1) if aside else rows.features
    found = examine(
        columns,
        rows.y.astype(np.float64) if is_regression else rows.strata,
        is_regression,
        groups=rows.groups,
        time=rows.time,
        find_time=find_time,
        dates=dates,
        trusted=trusted,
        aside=range(n_features, columns.shape[1]),
    )
    for notice in found.notices:
        notify(notice)
    usable = np.delete(np.arange(columns.shape[1]), [at for at in found.left_out if at not in keep])
    if not len(usable):
        raise InputError("No column is left to use as a feature.")
    rows = replace(rows, groups=found.groups, time=found.time)
    if len(usable) < n_features:
        rows = rows.with_features(usable)
    return Examined(rows, usable, n_features, found.suspects)


def examine_table(
    dataset: Dataset, trust: Sequence[str] = (), find_time: bool = True, keep: Sequence[str] = ()
) -> Examined:
    """`examine_rows` for a table. It stops at a possible leak, unless that column is trusted."""
    rows, names = Rows.of(dataset), Names(dataset.features.columns.tolist())
    if dataset.groups is not None and dataset.groups.name is None:
        rows = replace(rows, groups=None)  # the reader's groups of copies, which are found anew
    dates = [names.index(name) for name in dataset.dates]
    if dataset.left_out_dates is not None:
        dates += range(len(names), len(names) + dataset.left_out_dates.shape[1])
    aside = [p for p in (dataset.left_out_dates, dataset.left_out_numbers) if p is not None]
    trusted, kept = (list(map(names.find, some)) for some in (trust, keep))
    examined = examine_rows(rows, dates, trusted, find_time, aside, kept)
    if examined.suspects:
        reasons = "\n".join(suspect.reason for suspect in examined.suspects)
        raise InputError(f"{reasons}\nIf it is a true feature, say so with --trust COLUMN.")
    return examined

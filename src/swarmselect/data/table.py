"""A user's file or DataFrame as a data set to learn from. docs/data.md states the rules."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any, Literal

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc

from swarmselect.arrays import Ints
from swarmselect.data import layout
from swarmselect.data.columns import Columns, ColumnType, Reading, is_present
from swarmselect.data.copies import groups_of_copies
from swarmselect.data.dataset import Dataset
from swarmselect.data.file_options import FileOptions, Format
from swarmselect.data.formats import Source
from swarmselect.data.grid import Grid
from swarmselect.data.labels import with_labels
from swarmselect.data.opening import locate, naming
from swarmselect.data.roles import ID_NAME, Roles, assign_roles, identifies_rows, subject_column
from swarmselect.data.spelling import listed
from swarmselect.errors import InputError, notify

Task = Literal["classification", "regression"]
Readings = dict[str, Reading]  # by the column's name

FEW_CLASSES = 20
MANY_CELLS = 5_000_000  # from here on, a table does not keep the text of its plain numbers
PLAIN_NUMBERS = {"kind": "number"}, {"kind": "number", "decimal": "."}
UNNAMED = re.compile(r"|Unnamed: \d+(\.\d+)?")  # the latter is pandas' name for an old index


@dataclass(frozen=True)
class OpenedTable:
    """A file, read once: the data to learn from, and the cells that they came from."""

    dataset: Dataset
    types: dict[str, ColumnType]  # how each feature was read, for `new_rows.read_like`
    grid: Grid
    rows: Ints
    names: list[str]

    @cached_property
    def cells(self) -> pd.DataFrame:
        """Every named column as the file has it, in the rows of `dataset`.

        Cells are text, but a column that the file stores as numbers stays numeric.
        """
        return self.cells_of(self.names)

    def cells_of(self, names: Iterable[str | None]) -> pd.DataFrame:
        """These columns of `cells` alone, in the file's order."""
        wanted = set(names)
        columns = [column for column, name in enumerate(self.names) if name and name in wanted]
        arrays = [self._as_in_file(column) for column in columns]
        return pa.table(arrays, [self.names[c] for c in columns]).to_pandas(use_threads=False)

    def _as_in_file(self, column: int) -> pa.Array:
        cells, filled = self.grid.cells(self.rows, column), self.grid.filled[self.rows, column]
        if not filled.any() and self.names[column] in self.types:  # the grid has let go of it
            return pa.array(self.dataset.features[self.names[column]], from_pandas=True)
        if not filled.any() or np.isnan(self.grid.numbers[self.rows[filled], column]).any():
            return cells
        cells = pc.if_else(filled, cells, pa.nulls(len(cells), cells.type))
        try:
            return cells.cast(pa.int64())
        except pa.ArrowInvalid:
            return cells.cast(pa.float64())


def open_table(
    path: Source,
    target: str | None = None,
    *,
    groups: str | None = None,
    time: str | None = None,
    ignore: Sequence[str] = (),
    task: Task | None = None,
    format: Format | None = None,
    header: bool = True,
    transpose: bool = False,
    labels: Source | None = None,
    sheet: str | None = None,
) -> OpenedTable:
    """Read a file or a DataFrame whose column `target` is to be predicted from the others.

    The target may be left out where the format names it, or where it is in the file `labels`.
    `groups` names the column of subjects, `time` the one that orders the rows, and `ignore` the
    other columns that are no features. Without a `task`, a continuous target means regression.
    Without a `sheet`, the first one that has the target is read. See also `FileOptions`.
    """
    if task not in (None, "classification", "regression"):
        raise InputError(f"The task is 'classification' or 'regression', not {task!r}.")
    options = FileOptions(format, header, transpose, sheet)
    target, groups, time = (None if name is None else str(name) for name in (target, groups, time))
    with naming(path):
        wanted = target if labels is None else None
        grid, header_row = locate(path, wanted, options, needs_target=labels is None)
        rows, width = layout.data_rows(grid, header_row), int(grid.widths[header_row])
    if labels is not None:
        also = [name for name in (groups, time) if name]
        with naming(labels):
            grid = with_labels(grid, header_row, rows, labels, target, also)
    with naming(path):
        names = layout.Names(grid.words(header_row))
        roles = assign_roles(grid, names, target, groups, time, ignore)
        table = _interpret(grid, rows, names, roles, task)
    if not header:
        place = [width, roles.target + 1] if labels is None else [width + 1, width + 1]
        for kind in table.types.values():
            kind["numbered"] = place
    return table


def read_table(path: Source, target: str | None = None, **options: Any) -> Dataset:
    """The data set of `open_table`, which takes the same options."""
    return open_table(path, target, **options).dataset


def _interpret(
    grid: Grid, rows: Ints, names: list[str], roles: Roles, task: Task | None
) -> OpenedTable:
    columns = Columns(grid, rows[is_present(grid.cells(rows, roles.target))], names)
    outcome = _target(columns, roles.target, task)
    columns.rows, outcome = columns.rows[outcome.index], outcome.reset_index(drop=True)
    if len(dropped := np.setdiff1d(rows, columns.rows, assume_unique=True)):
        notify(
            f"{len(dropped)} of {len(rows)} rows have no {outcome.name!r} and are left out:"
            f" {listed(map(grid.where, dropped))}."
        )

    readings, identifiers = _features(columns, roles.candidates)
    group_column = roles.groups
    if group_column is None and (subject := subject_column(readings)):
        notify(f"Column {subject!r} is taken to name subjects: their rows stay together.")
        group_column = names.index(subject)
        del readings[subject]
    for name in filter(ID_NAME.fullmatch, readings):
        readings[name] = _announced(name, columns.feature(names.index(name)))
        notify(f"Column {name!r} is a feature. If it names subjects, make it the groups.")

    types = {name: kind for name, (_, kind) in readings.items()}
    features = pd.DataFrame({name: readings.pop(name)[0] for name in types})
    dataset = Dataset(
        features,
        outcome,
        groups_of_copies(features) if group_column is None else _groups(columns, group_column),
        dates=tuple(name for name, kind in types.items() if kind["kind"] == "date"),
        time=None if roles.time is None else _time(columns, roles.time),
        left_out_dates=_of_kind("date", identifiers),
        left_out_numbers=_of_kind("number", identifiers),
    )
    if grid.index.size > MANY_CELLS:
        grid = grid.emptied([c for c, name in enumerate(names) if types.get(name) in PLAIN_NUMBERS])
    return OpenedTable(dataset, types, grid, columns.rows, list(names))


def _of_kind(wanted: str, readings: Readings) -> pd.DataFrame | None:
    columns = {name: values for name, (values, kind) in readings.items() if kind["kind"] == wanted}
    return pd.DataFrame(columns) if columns else None


def _announced(name: str, reading: Reading) -> Reading:
    if reading[1]["kind"] == "date":
        notify(f"Column {name!r} holds dates or times, read as a number of days.")
    return reading


def _target(columns: Columns, column: int, task: Task | None) -> pd.Series:
    """The known values of the target, indexed by their places among the rows."""
    name = columns.names[column]
    declared = column in columns.grid.categorical and task is None
    task = "classification" if declared else task
    values, _ = _announced(name, columns.read(column, lenient=task == "classification"))
    target = pd.Series(values, name=name).dropna()
    distinct = target.unique()
    if len(distinct) < 2:
        found = f"only the value {_label(distinct[0])!r}" if len(distinct) else "no values"
        raise InputError(f"the target {name!r} has {found}; it needs at least two classes.")

    if not isinstance(values, pd.Categorical):
        if task == "regression" or (task is None and is_continuous(target)):
            return target
    elif task == "regression":
        raise InputError(f"regression needs numbers, but the target {name!r} holds text.")
    if len(distinct) == len(target) > 2:
        raise InputError(f"the target {name!r} differs in every row, so it has no classes.")
    return target.map({value: _label(value) for value in distinct}).astype("str")


def _label(value: float | str) -> str:
    return value if isinstance(value, str) else repr(float(value) + 0.0).removesuffix(".0")


def is_continuous(target: pd.Series) -> bool:
    """Whether a numeric target is a quantity, not classes. A doubtful case gets a notice."""
    counts = target.value_counts()
    if len(counts) == 2:
        return False
    if (target % 1 != 0).any():
        return True
    few = len(counts) <= min(FEW_CLASSES, len(target) / 2)
    numbered = target.min() in (0, 1) and target.max() - target.min() + 1 == len(counts)
    continuous = not (few or (numbered and counts.min() >= max(5, counts.max() / 3)))
    if continuous or len(counts) > FEW_CLASSES / 2:
        meaning = "a quantity (regression)" if continuous else "classes"
        notify(
            f"The {len(counts)} different whole numbers in {target.name!r} are read as {meaning}."
            " Set the task if that is wrong."
        )
    return continuous


def _groups(columns: Columns, column: int) -> pd.Series:
    subjects = pd.Series(columns.categories(column)[0], name=columns.names[column])
    if subjects.hasnans:
        problem = "names no group. Give every row its group."
        raise columns.refusal(column, subjects.isna().to_numpy(), problem)
    return subjects.astype("str").str.replace(r"^(\d+)\.0+$", r"\1", regex=True)


def _time(columns: Columns, column: int) -> pd.Series:
    values, _ = columns.read(column)
    is_text = isinstance(values, pd.Categorical)
    if (unknown := ~pd.isna(values) if is_text else np.isnan(values)).any() or is_text:
        raise columns.refusal(column, unknown, "is no time. Give every row a date or a number.")
    return pd.Series(values, name=columns.names[column])


def _features(columns: Columns, candidates: list[int]) -> tuple[Readings, Readings]:
    """The columns that can be features, and those that only identify the rows."""
    features: Readings = {}
    identifiers: Readings = {}
    unnamed, empty = [], []
    # One block goes back to the system when it is freed, which many small arrays do not.
    numbers = np.empty((len(candidates), len(columns.rows)))
    for column, slot in zip(candidates, numbers, strict=True):
        name = columns.names[column]
        if UNNAMED.fullmatch(name):
            if columns.grid.filled[columns.rows, column].any():
                unnamed.append(f"column {column + 1}")
            continue
        named_as_id = bool(ID_NAME.fullmatch(name))
        values, kind = _announced(name, columns.feature(column, lenient=named_as_id))
        if pd.isna(values).all():
            empty.append(repr(name))
        elif identifies_rows(values, named_as_id):
            identifiers[name] = values, kind
        elif kind["kind"] == "category":
            features[name] = values, kind
        else:
            slot[:] = values
            features[name] = slot, kind

    ids = list(map(repr, identifiers))
    reasons = {"having no name": unnamed, "having no values": empty, "only identifying rows": ids}
    left_out = [f"Left out for {why}: {listed(which)}." for why, which in reasons.items() if which]
    if not features:
        raise InputError(" ".join(["no column is left to use as a feature.", *left_out]))
    for sentence in left_out:
        notify(sentence)
    return features, identifiers

"""Reading a user's CSV, TSV, Excel or Parquet file. docs/data.md states the rules."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Any, Literal

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc

from swarmselect.arrays import Bits, Floats, Ints
from swarmselect.data import layout
from swarmselect.data.columns import Columns
from swarmselect.data.copies import groups_of_copies
from swarmselect.data.dataset import Dataset
from swarmselect.data.grid import Grid, read_grids
from swarmselect.data.spelling import listed, notify
from swarmselect.errors import InputError

Task = Literal["classification", "regression"]

FEW_CLASSES = 20
FEW_ROWS = 8  # below this, distinct values are no sign of an id
MANY_TIES = 5  # where chance gives this many, it gives none less than once in a hundred
ID_NAME = re.compile(r"(?i:(.*[ _.-])?(id|uuid)|index|idx|row|nr\.?|#)|[Nn]o\.?|.*[a-z](Id|ID)")
SUBJECT_NAME = re.compile(
    r"(?i)(person|animal|speaker|user|customer)?[ _.-]?id"
    r"|(subj(ect)?|patient|participant|respondent)[ _.-]?(id|no\.?|nr\.?|number|code|#)?"
)
UNNAMED = re.compile(r"|Unnamed: \d+(\.\d+)?")  # the latter is pandas' name for an old index


@dataclass(frozen=True)
class Table:
    """A file, read once: the data to learn from, and the cells that they came from."""

    dataset: Dataset
    grid: Grid
    rows: Ints
    names: list[str]

    @cached_property
    def cells(self) -> pd.DataFrame:
        """Every named column as the file has it, in the rows of `dataset`.

        Cells are text, but a column of numbers in a workbook or Parquet file stays numeric.
        """
        grid, columns, names = self.grid, [], []
        for column, name in enumerate(self.names):
            if name:
                places = grid.index[self.rows, column]
                cells, stored = grid.typed.take(places), grid.native[places]
                filled = grid.filled[self.rows, column]
                if stored.any() and (stored | ~filled).all():
                    cells = _as_numbers(cells, filled)
                columns.append(cells)
                names.append(name)
        return pa.table(columns, names).to_pandas(use_threads=False)


def open_table(
    path: Path | str,
    target: str,
    *,
    groups: str | None = None,
    ignore: Sequence[str] = (),
    task: Task | None = None,
    sheet: str | None = None,
) -> Table:
    """Read a file whose column `target` is to be predicted from the others.

    `groups` names the column of subjects, and `ignore` the columns that are no features.
    Without a `task`, a continuous target means regression. Without a `sheet`, the first one
    that has the target is read.
    """
    if task not in (None, "classification", "regression"):
        raise InputError(f"The task is 'classification' or 'regression', not {task!r}.")
    try:
        grid, header = _locate(Path(path), target, sheet)
        return _interpret(grid, header, target, groups, ignore, task)
    except InputError as error:
        raise InputError(f"{path}: {error}") from None


def read_table(path: Path | str, target: str, **options: Any) -> Dataset:
    """The data set of `open_table`, which takes the same options."""
    return open_table(path, target, **options).dataset


def _as_numbers(cells: pa.Array, filled: Bits) -> pa.Array:
    cells = pc.if_else(filled, cells, pa.nulls(len(cells), cells.type))
    try:
        return cells.cast(pa.int64())
    except pa.ArrowInvalid:
        return cells.cast(pa.float64())


def _locate(path: Path, target: str, sheet: str | None) -> tuple[Grid, int]:
    """The first grid that has the target, and its header row."""
    misses = []
    for grid in read_grids(path, sheet):
        if (header := layout.find_header(grid, target)) is not None:
            if grid.sheet:
                notify(f"The workbook has several sheets; {grid.sheet!r} is read.")
            return grid, header
        misses.append((grid.index.size, layout.no_header(grid, target)))
    raise max(misses, key=lambda miss: miss[0])[1]


def _interpret(
    grid: Grid,
    header: int,
    target: str,
    groups: str | None,
    ignore: Sequence[str],
    task: Task | None,
) -> Table:
    names = layout.column_names(grid, header)
    target_column = layout.find_column(names, target)
    group_column = None if groups is None else layout.find_column(names, groups)
    ignored = {
        name if name in names else names[layout.find_column(names, name)]
        for name in ([ignore] if isinstance(ignore, str) else ignore)
    }
    if group_column == target_column or names[target_column] in ignored:
        raise InputError(f"the target {target!r} cannot also be the groups or be ignored.")
    for name, count in Counter(names).items():
        if name and count > 1 and name not in ignored:
            layout.find_column(names, name)  # refuses the repeated name

    rows = layout.data_rows(grid, header)
    columns = Columns(grid, rows, names, target_column)
    outcome = _target(columns, target_column, task)
    columns.rows, outcome = columns.rows[outcome.notna()], outcome.dropna().reset_index(drop=True)
    if len(dropped := np.setdiff1d(rows, columns.rows)):
        places = listed(map(grid.where, dropped))
        notify(f"{len(dropped)} of {len(rows)} rows have no {target!r} and are left out: {places}.")

    others = (target_column, group_column)
    candidates = [c for c, name in enumerate(names) if c not in others and name not in ignored]
    features = _features(columns, candidates)
    if group_column is None and (subject := _subject_column(features)):
        notify(f"Column {subject!r} is taken to name subjects: their rows stay together.")
        group_column, features = names.index(subject), features.drop(columns=subject)
    for name in filter(ID_NAME.fullmatch, features):
        features[name] = _feature(columns, names.index(name), lenient=False)
        notify(f"Column {name!r} is a feature. If it names subjects, make it the groups.")
    subjects = (
        groups_of_copies(features) if group_column is None else _groups(columns, group_column)
    )
    return Table(Dataset(features, outcome, subjects), grid, columns.rows, names)


def _target(columns: Columns, column: int, task: Task | None) -> pd.Series:
    name = columns.names[column]
    declared = column in columns.grid.categorical and task is None
    task = "classification" if declared else task
    values = columns.read(column, lenient=task == "classification")
    target = pd.Series(values, name=name)
    distinct = target.dropna().unique()
    if len(distinct) < 2:
        found = f"only the value {_label(distinct[0])!r}" if len(distinct) else "no values"
        raise InputError(f"the target {name!r} has {found}; it needs at least two classes.")

    if not isinstance(values, pd.Categorical):
        if task == "regression" or (task is None and is_continuous(target.dropna())):
            return target
    elif task == "regression":
        raise InputError(f"regression needs numbers, but the target {name!r} holds text.")
    if len(distinct) == target.count() > 2:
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


def _subject_column(features: pd.DataFrame) -> str | None:
    """The first column whose name and many values say that it tells subjects apart.

    As a feature it would let a model look up the target in the same subject's other rows.
    """
    for name in filter(SUBJECT_NAME.fullmatch, features):
        values = features[name].dropna()
        is_measured = values.dtype.kind == "f" and (values % 1).any()
        if values.nunique() >= FEW_ROWS and not is_measured and features.shape[1] > 1:
            return str(name)
    return None


def _groups(columns: Columns, column: int) -> pd.Series:
    subjects = pd.Series(columns.categories(column), name=columns.names[column]).astype("str")
    if subjects.hasnans:
        problem = "names no group. Give every row its group."
        raise columns.refusal(column, subjects.isna().to_numpy(), problem)
    return subjects.str.replace(r"^(\d+)\.0+$", r"\1", regex=True)


def _features(columns: Columns, candidates: list[int]) -> pd.DataFrame:
    features: dict[str, Floats | pd.Categorical] = {}
    unnamed, empty, ids = [], [], []
    for column in candidates:
        name = columns.names[column]
        if UNNAMED.fullmatch(name):
            if columns.grid.filled[columns.rows, column].any():
                unnamed.append(f"column {column + 1}")
            continue
        named_as_id = bool(ID_NAME.fullmatch(name))
        values = _feature(columns, column, lenient=named_as_id)
        if pd.isna(values).all():
            empty.append(repr(name))
        elif _identifies_rows(values, named_as_id):
            ids.append(repr(name))
        else:
            features[name] = values

    reasons = {"having no name": unnamed, "having no values": empty, "only identifying rows": ids}
    left_out = [f"Left out for {why}: {listed(which)}." for why, which in reasons.items() if which]
    if not features:
        raise InputError(" ".join(["no column is left to use as a feature.", *left_out]))
    for sentence in left_out:
        notify(sentence)
    return pd.DataFrame(features)


def _feature(columns: Columns, column: int, lenient: bool) -> Floats | pd.Categorical:
    if column in columns.grid.categorical:
        return columns.categories(column)
    return columns.read(column, lenient=lenient)


def _identifies_rows(values: Floats | pd.Categorical, named_as_id: bool) -> bool:
    """Nearly unique text, a running number, or nearly unique whole numbers called an id."""
    known = values[~pd.isna(values)]
    if len(known) < FEW_ROWS and not named_as_id:
        return False
    if isinstance(known, pd.Categorical):
        return len(known.categories) >= 0.9 * len(known)
    if (known != np.round(known)).any():
        return False
    distinct = np.unique(known)
    if named_as_id:
        return len(distinct) >= 0.9 * len(known)
    if len(distinct) < len(known):
        return False
    shuffled = distinct[0] in (0, 1) and (np.diff(distinct) == 1).all()
    steps = np.diff(known)
    in_order = max((steps > 0).mean(), (steps < 0).mean()) >= 0.8
    # So many measurements in so narrow a range would tie in at least this many pairs, on average.
    ties = len(known) ** 2 / (2 * np.ptp(known))
    return bool(shuffled or (np.abs(steps) == 1).mean() >= 0.8 or (in_order and ties >= MANY_TIES))

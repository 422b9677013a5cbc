"""Reading new rows, such as those to predict, in the way that an earlier table was read."""

import re
from collections.abc import Mapping
from dataclasses import replace

import numpy as np
import pandas as pd
import pyarrow as pa

from swarmselect.arrays import Floats
from swarmselect.data import dates, layout, numerals
from swarmselect.data.columns import (
    MARKS,
    Columns,
    ColumnType,
    Values,
    as_categories,
    distinct,
    is_present,
    spread,
    without_gaps,
)
from swarmselect.data.file_options import FileOptions, Format
from swarmselect.data.formats import Source, read_grids
from swarmselect.data.grid import TEXT, Grid
from swarmselect.data.opening import locate, naming
from swarmselect.data.spelling import MISSING, folded, listed
from swarmselect.errors import InputError, notify


def read_like(
    source: Source,
    types: Mapping[str, ColumnType],
    *,
    format: Format | None = None,
    header: bool = True,
    transpose: bool = False,
    sheet: str | None = None,
) -> pd.DataFrame:
    """The columns of a file or DataFrame that `types` lists, with a row for each of its rows.

    `types` is all or part of an opened table's, and the options are those of `open_table`. A
    category column has the recorded levels, in their order, and then any new ones.
    """
    with naming(source):
        grid, header_row = _locate(
            source, list(types), FileOptions(format, header, transpose, sheet)
        )
        names = layout.Names(grid.words(header_row))
        columns = Columns(grid, layout.all_rows(grid, header_row), names)
        features = {}
        for name, kind in types.items():
            if grid.is_sparse and not names.matching(name) and re.fullmatch(r"x\d+", name):
                features[name] = np.zeros(len(columns.rows))
            else:
                column = names.find(name if header else _renumbered(name, kind, grid.widths[0]))
                features[name] = _read(columns, column, kind)
    return pd.DataFrame(features)


def _locate(source: Source, wanted: list[str], options: FileOptions) -> tuple[Grid, int]:
    grid = next(read_grids(source, options))
    if grid.is_named:
        return grid, 0
    if grid.separator and len(wanted) == 1 and len(grid.index):
        first_line = grid.separator.join(grid.words(0, slice(grid.widths[0])))
        if folded(first_line) == folded(wanted[0]):  # so what looks like a separator is none
            return next(read_grids(source, replace(options, separator="\t"))), 0
    if not grid.sheet and (header := layout.find_header(grid, wanted[0])) is not None:
        return grid, header
    return locate(source, wanted[0], options)


def _renumbered(name: str, kind: ColumnType, width: int) -> str:
    """A column's number in a file without names, which may lack the earlier file's target."""
    if "numbered" not in kind:
        return name
    earlier_width, target = kind["numbered"]
    if width == earlier_width - 1:
        return str(int(name) - (int(name) > target))
    if width != earlier_width:
        raise InputError(
            f"there are {width} columns. Without names there must be {earlier_width - 1}, or"
            f" {earlier_width} with the target, as in the earlier table."
        )
    return name


def _read(columns: Columns, column: int, kind: ColumnType) -> Values:
    cells = columns.grid.cells(columns.rows, column)
    if kind["kind"] == "category":
        return _categories(columns.names[column], cells, kind)
    if kind["kind"] == "date":
        codes, words = without_gaps(cells)
        days = spread(dates.readings(words), codes)
        return columns.dates(column, days, codes >= 0, kind.get("day_first"))[0]
    numbers = _numbers(columns, column, cells, kind)
    if kind["kind"] == "duration" and column in columns.grid.durations:
        now, then = (pd.Timedelta(1, u) for u in (columns.grid.durations[column], kind["unit"]))
        return numbers * (now / then)
    return numbers


def _numbers(columns: Columns, column: int, cells: pa.Array, kind: ColumnType) -> Floats:
    present = is_present(cells)
    if plain := numerals.plain(cells, present):
        return plain[0]
    values = columns.readings(column, cells)
    if (np.isnan(values).all(axis=0) & present).any():
        codes, words = without_gaps(cells)
        bare = [numerals.without(kind.get("unit", ""), word) for word in words]
        retried = spread(numerals.readings(pa.array(bare, TEXT)), codes)
        values, present = np.where(np.isnan(values), retried, values), codes >= 0
    if (wordy := np.isnan(values).all(axis=0) & present).any():
        problem = "is not a number, as this column was before. Correct it or empty the cell."
        raise columns.refusal(column, wordy, problem)
    usual = MARKS.index(kind["decimal"]) if "decimal" in kind else None
    return columns.numbers(column, values, present, usual)[0]


def _categories(name: str, cells: pa.Array, kind: ColumnType) -> pd.Categorical:
    levels = kind["levels"]
    exact = {level: level for level in levels} | kind["spellings"] | dict.fromkeys(MISSING)
    loose = {_key(level): level for level in reversed(levels)}
    codes, words = distinct(cells)
    meanings = [exact[w] if w in exact else loose.setdefault(_key(w), w) for w in words]
    if new := sorted({level for level in meanings if level} - set(levels)):
        notify(f"Column {name!r} has values that were not seen before: {listed(map(repr, new))}.")
    return as_categories(codes, meanings, levels + new)


def _key(word: str) -> str:
    """A gap makes pandas write the level 2 as 2.0."""
    return re.sub(r"^(-?\d+)\.0+$", r"\1", folded(word))

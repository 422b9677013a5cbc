"""Grids that lack a header or lie on their side, brought into the usual shape."""

import re
from dataclasses import replace

import numpy as np

from swarmselect.arrays import Ints
from swarmselect.data import layout
from swarmselect.data.grid import Grid
from swarmselect.data.numerals import PLAIN
from swarmselect.data.spelling import is_no_number
from swarmselect.errors import InputError


def numbered(grid: Grid) -> Grid:
    """The grid under the column names 1, 2, 3, ..., which replace any that the format has."""
    if not grid.is_used.any():
        return grid
    width = np.bincount(grid.widths[grid.is_used]).argmax()
    if not grid.is_named:
        grid = grid.padded(top=1)
        grid = replace(grid, widths=np.r_[width, grid.widths[1:]], is_named=True)
    return grid.written(0, slice(width), [str(number + 1) for number in range(width)])


def transposed(grid: Grid, has_names: bool) -> Grid:
    """The grid turned over. With names, one of its columns names the features."""
    if (first := layout.first_wide_row(grid)) is None:
        return grid
    if has_names:
        grid = with_corner(grid, first)
    rows = layout.data_rows(grid, first)
    if has_names or not grid.is_named:
        rows = np.r_[first, rows]
    columns = np.flatnonzero(grid.filled[rows].any(axis=0))
    if has_names:
        names = _names_column(grid, rows[1:], columns)
        columns = np.r_[names, columns[columns != names]]
    turned = grid.turned(rows, columns)
    samples = np.arange(len(columns)) + (not has_names)
    turned = replace(turned, lines=samples, row_word="sample", is_named=has_names)
    has_samples = has_names and layout.names_rows(turned.words(slice(1, None), 0))
    return replace(turned, sample_names=0 if has_samples else None)


def _names_column(grid: Grid, rows: Ints, columns: Ints) -> int:
    """The first column that is mostly words. Failing that the first, which may hold ids."""
    sample = rows[: layout.TOP_ROWS]
    for column in columns.tolist():
        if np.mean([_is_word(cell) for cell in grid.words(sample, column)]) > 0.5:
            return column
    if grid.is_named or any(map(layout.FRACTION.fullmatch, grid.words(sample, int(columns[0])))):
        raise InputError(
            "no column names the features. Add one or, for a bare matrix, `--no-header`."
        )
    return int(columns[0])


def _is_word(cell: str) -> bool:
    return any(map(str.isalpha, cell)) and not (re.fullmatch(PLAIN, cell) or is_no_number(cell))


def with_corner(grid: Grid, header: int) -> Grid:
    """R writes no cell above the names of the rows, so there the header moves right by one."""
    below = grid.widths[header + 1 :][grid.is_used[header + 1 :]]
    if not len(below) or (below != grid.widths[header] + 1).any():
        return grid
    if not grid.filled[header + 1 :, grid.widths[header]].any():  # a closing separator
        return grid
    index, widths = grid.index.copy(), grid.widths.copy()
    index[header], widths[header] = np.roll(index[header], 1), widths[header] + 1
    return replace(grid, index=index, widths=widths)

"""Grids that lack a header or lie on their side, brought into the usual shape."""

from dataclasses import replace

import numpy as np

from swarmselect.data import layout
from swarmselect.data.grid import Grid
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
    """The grid turned over. With names, its first column names the features."""
    if (first := layout.first_wide_row(grid)) is None:
        return grid
    is_row = grid.is_used.copy()
    is_row[: first + (grid.is_named and not has_names)] = False
    rows, columns = np.flatnonzero(is_row), np.flatnonzero(grid.filled[is_row].any(axis=0))
    if has_names:
        grid = with_corner(grid, first)
        if grid.is_named:  # Parquet keeps the names of the rows last
            is_text = np.asarray(np.isnan(grid.numbers[1:]).all(axis=0))[columns]
            columns = np.roll(columns, int(is_text[-1] and not is_text[0]))
            if not (is_text[0] or is_text[-1]):
                raise InputError("no column names the features. Add `--no-header` to number them.")
    layout.check_widths(grid, first, rows[1:])
    turned = grid.turned(rows, columns)
    samples = np.arange(len(columns)) + (not has_names)
    turned = replace(turned, lines=samples, row_word="sample", is_named=has_names)
    has_samples = has_names and layout.names_rows(turned.words(slice(1, None), 0))
    return replace(turned, sample_names=0 if has_samples else None)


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

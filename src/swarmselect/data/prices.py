"""A file of prices: a column's name and its price in each row, with or without a header."""

from collections import Counter
from pathlib import Path

import numpy as np
import pyarrow as pa

from swarmselect.arrays import Floats, Ints
from swarmselect.data import numerals
from swarmselect.data.columns import Columns
from swarmselect.data.file_options import FileOptions
from swarmselect.data.grid import TEXT, Grid
from swarmselect.data.opening import locate, naming
from swarmselect.errors import InputError


def read_prices(path: Path) -> dict[str, float]:
    with naming(path):
        grid, first = locate(path, None, FileOptions())
        rows = first + np.flatnonzero(grid.is_used[first:])
        used = np.flatnonzero(grid.filled[rows].any(axis=0)).tolist()
        if len(used) != 2:
            raise InputError("each row must hold a column's name and its price, and nothing else.")
        first_numbers, last_numbers = (np.isfinite(_readings(grid, rows, at)).sum() for at in used)
        if first_numbers > last_numbers:
            used.reverse()
        names, readings = grid.cells(rows, used[0]).to_pylist(), _readings(grid, rows, used[1])
        is_word = np.isnan(readings[0]) & np.isnan(readings[1])
        start = int(is_word[0])  # below any header
        columns = Columns(grid, rows[start:], ["price"] * grid.index.shape[1])
        if is_word[start:].any():
            raise columns.refusal(used[1], is_word[start:], "is not a number.")
        prices = columns.numbers(used[1], readings[:, start:], ~is_word[start:])[0]
        for name, count in Counter(names[start:]).items():
            if count > 1:
                raise InputError(f"{name!r} has {count} prices.")
    return dict(zip(names[start:], prices.tolist(), strict=True))


def _readings(grid: Grid, rows: Ints, column: int) -> Floats:
    """A column's cells as numbers, without any currency."""
    words = grid.cells(rows, column).to_pylist()
    bare = [numerals.without(numerals.commonest_unit([word]) or "", word) for word in words]
    return numerals.readings(pa.array(bare, TEXT))

"""Tables whose columns have types: Parquet files and DataFrames."""

from collections.abc import Iterable
from dataclasses import replace
from typing import IO

import numpy as np
import pandas as pd
import pyarrow as pa
from numpy.typing import NDArray

from swarmselect.arrays import Floats
from swarmselect.data.grid import TEXT, Grid, TextStore, check_size, split_objects
from swarmselect.errors import InputError

LONG_INTEGER = 1e10  # from here on a float is written with an exponent, so the digits are kept
PLAIN_DTYPES = [np.dtype(code) for code in np.typecodes["AllInteger"] + "d"]

type Column = pa.Array | pa.ChunkedArray | NDArray[np.object_]


def read_parquet(file: IO[bytes]) -> Grid:
    """The grid of a Parquet file."""
    import pyarrow.parquet as pq

    try:
        with pq.ParquetFile(file) as parquet:
            check_size(parquet.metadata.num_rows, parquet.metadata.num_columns)
            table = parquet.read()
    except pa.ArrowException as error:
        raise InputError(f"the file cannot be read as Parquet: {error}") from error
    names = ["" if name.startswith("__index_level_") else name for name in table.column_names]
    described = (table.schema.pandas_metadata or {}).get("columns", [])
    declared = {column["name"] for column in described if column["pandas_type"] == "categorical"}
    grid = _grid(names, enumerate(table.columns), table.num_rows)
    return replace(grid, categorical={c for c, name in enumerate(names) if name in declared})


def read_frame(table: object, with_index: bool) -> Grid:
    """The grid of a DataFrame. An index with a name is a column, as in the frame's file."""
    frame = as_pandas(table)
    if levels := [name for name in frame.index.names if name is not None and name not in frame]:
        frame = frame.reset_index(levels)
    elif with_index and frame.index.inferred_type == "string":
        frame = frame.reset_index(names="")
    check_size(*frame.shape)
    return grid_of_frame(frame)


def as_pandas(table: object) -> pd.DataFrame:
    """A pandas frame for a pandas or polars frame, an Arrow table or a 2-D array."""
    if isinstance(table, pd.DataFrame):
        return table
    if hasattr(table, "to_pandas"):
        return table.to_pandas()
    return pd.DataFrame(table, copy=False)


def frame_of_matrix(matrix: NDArray, first: int = 1) -> pd.DataFrame:
    """A matrix under the column names x1, x2, ..."""
    names = [f"x{first + column}" for column in range(matrix.shape[1])]
    return pd.DataFrame(matrix, columns=names, copy=False)


def grid_of_frame(frame: pd.DataFrame) -> Grid:
    """The frame's names and columns, as they are."""
    # Most numeric columns go over in one piece, as there may be very many.
    is_plain = frame.dtypes.isin(PLAIN_DTYPES).to_numpy()
    numbers = frame.loc[:, is_plain].to_numpy(np.float64)
    is_long = (np.abs(numbers) >= LONG_INTEGER).any(axis=0)
    others = np.union1d(np.flatnonzero(~is_plain), np.flatnonzero(is_plain)[is_long]).tolist()
    columns = zip(others, (_as_arrow(c) for _, c in frame.iloc[:, others].items()), strict=True)
    grid = _grid([str(name) for name in frame.columns], columns, len(frame))
    grid.numbers[1:, is_plain] = numbers
    is_declared = [isinstance(kind, pd.CategoricalDtype) for kind in frame.dtypes]
    return replace(grid, categorical=set(np.flatnonzero(is_declared).tolist()))


def _grid(names: list[str], columns: Iterable[tuple[int, Column]], n_rows: int) -> Grid:
    """A row of names above these columns, each given with its position."""
    store = TextStore()
    durations: dict[int, str] = {}
    index = np.zeros((n_rows + 1, len(names)), np.int32, order="F")
    numbers = np.full(index.shape, np.nan, order="F")
    index[0] = store.add(pa.array(names, TEXT))
    for position, column in columns:
        if isinstance(column, np.ndarray):
            words, numbers[1:, position] = split_objects(column)
        else:
            words, numbers[1:, position] = _split_typed(column)
            if pa.types.is_duration(column.type):
                durations[position] = column.type.unit
        if words is not None:
            index[1:, position] = store.add(words)
    lines, widths = np.arange(n_rows + 1), np.full(n_rows + 1, len(names))
    return Grid(store.text(), index, numbers, lines, widths, is_named=True, durations=durations)


def _as_arrow(column: pd.Series) -> Column:
    """The column in Arrow's types or, if it has a mix of types, as objects."""
    kind = column.dtype
    if kind.kind == "c":
        raise InputError(f"Complex data not supported, as in column {column.name!r}.")
    if isinstance(kind, pd.PeriodDtype):
        column = column.dt.to_timestamp()
    elif isinstance(kind, pd.SparseDtype):
        column = column.sparse.to_dense()
    try:
        typed = pa.array(column, from_pandas=True)
        typed[:1].cast(TEXT)
    except pa.ArrowException, OverflowError:
        return np.where(column.isna(), np.nan, column.to_numpy(object))
    return typed


def _split_typed(column: pa.Array | pa.ChunkedArray) -> tuple[pa.Array | None, Floats | float]:
    """A column's text and its stored numbers."""
    if isinstance(column, pa.ChunkedArray):
        column = column.chunk(0) if column.num_chunks == 1 else column.combine_chunks()
    kind = column.type
    if kind == pa.float64():
        return None, np.asarray(column)
    if pa.types.is_integer(kind):
        numbers = np.asarray(column, np.float64)
        return column.cast(TEXT) if (np.abs(numbers) >= LONG_INTEGER).any() else None, numbers
    if pa.types.is_floating(kind) or pa.types.is_decimal(kind):
        words = column.cast(TEXT)  # by way of its digits, a float32 of 0.1 stays 0.1
        return words if pa.types.is_decimal(kind) else None, np.asarray(words.cast(pa.float64()))
    try:
        return column.cast(TEXT), np.nan
    except pa.ArrowException:  # lists, records and raw bytes
        return pa.array([str(cell or "") for cell in column.to_pylist()], TEXT), np.nan

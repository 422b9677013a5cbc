"""A user's file as a grid of text cells, so that every format is understood by the same rules."""

import csv
import io
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import cached_property
from itertools import chain, islice
from pathlib import Path

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from swarmselect.arrays import Bits, Ints
from swarmselect.errors import InputError

MAX_BYTES = 1_000_000_000
MAX_CELLS = 50_000_000
MAX_CELL_LENGTH = 2**24
WORKBOOKS = {".xlsx", ".xlsm", ".xlsb", ".xls", ".ods"}
PARQUET = {".parquet", ".parq", ".pq"}
SEPARATORS = "\t;|, "  # the earlier wins a tie, as decimal commas can split rows evenly too
PADDING = " \t\r\n\0\N{NBSP}\N{NNBSP}\N{THIN SPACE}\N{IDEOGRAPHIC SPACE}\N{ZWSP}\N{BOM}"
TEXT = pa.large_string()


@dataclass(frozen=True)
class Grid:
    """All cells in one flat array, which is quick to work on whether a table is tall or wide."""

    typed: pa.Array  # each cell as the file has it
    index: Ints  # rows x columns: a cell's place in `typed`
    lines: Ints  # the number by which the user finds each row
    widths: Ints  # how many cells each row has in the file
    native: Bits  # per cell of `typed`: the file stores a number, not text
    separator: str | None = None  # of a text file
    sheet: str | None = None  # of a workbook
    categorical: set[int] = field(default_factory=set)  # columns that the file declares so

    @cached_property
    def text(self) -> pa.Array:
        """`typed` without the space around each cell."""
        return pc.utf8_trim(self.typed, PADDING)

    @cached_property
    def filled(self) -> Bits:
        """Rows x columns: the cell is not empty."""
        return np.asarray(pc.not_equal(self.text, ""))[self.index]

    def words(self, places: Ints) -> list[str]:
        """The text at some places of `index`."""
        return self.text.take(places).to_pylist()

    def where(self, row: int) -> str:
        return f"{'line' if self.separator else 'row'} {self.lines[row]}"


def read_grids(path: Path, sheet: str | None = None) -> Iterator[Grid]:
    """The file's one grid, or one for each sheet of a workbook."""
    suffix = path.suffix.lower()
    try:
        if path.stat().st_size > MAX_BYTES:
            raise InputError(f"the file is over {MAX_BYTES:,} bytes. Use a sample of its rows.")
        if suffix in WORKBOOKS:
            yield from _workbook(path, sheet)
        elif sheet is not None:
            raise InputError(f"the file is no workbook, so it has no sheet {sheet!r}.")
        else:
            yield _parquet(path) if suffix in PARQUET else _delimited(path)
    except OSError as error:
        raise InputError(f"the file cannot be read: {error.strerror or error}.") from error


def _check_size(rows: int, columns: int) -> None:
    if (rows - 1) * (columns - 1) > MAX_CELLS:  # the header and the target are not counted
        raise InputError(
            f"{rows:,} rows of {columns:,} columns are over the limit of {MAX_CELLS:,} cells."
            " Use a sample of the rows."
        )


def _delimited(path: Path) -> Grid:
    content = path.read_bytes()
    csv.field_size_limit(max(csv.field_size_limit(), MAX_CELL_LENGTH))
    stream = io.TextIOWrapper(io.BytesIO(content), encoding="utf-8-sig", newline="")
    lines = [1]
    try:
        top = list(islice(stream, 60))
        separator, width = _separator(top)
        _check_size(content.count(b"\n"), width)
        reader = csv.reader(chain(top, stream), delimiter=separator, skipinitialspace=True)

        def rows() -> Iterator[list[str]]:
            for row in reader:
                lines.append(reader.line_num + 1)
                yield row

        table = _in_batches(rows(), max(1, 200_000 // width))
    except UnicodeDecodeError as error:
        raise InputError(
            "the file is not UTF-8 text. Save it as 'CSV UTF-8', .xlsx or .parquet."
        ) from error
    except csv.Error as error:
        raise InputError(f"line {lines[-1]} cannot be read: {error}.") from error

    widths = np.diff(table.offsets)
    _check_size(len(table), widths.max(initial=0))
    typed = pa.concat_arrays([table.values, pa.array([""], TEXT)])  # the last pads short rows
    columns = np.arange(widths.max(initial=0))
    index = np.asarray(table.offsets)[:-1, None] + columns
    index[columns >= widths[:, None]] = len(typed) - 1
    _check_quotes(typed, index, np.array(lines), separator)
    return Grid(typed, index, np.array(lines[:-1]), widths, np.zeros(len(typed), bool), separator)


def _in_batches(rows: Iterator[list[str]], size: int) -> pa.LargeListArray:
    """Python's strings are large, so few are alive at a time."""
    batches = [pa.array([], pa.large_list(TEXT))]
    while batch := list(islice(rows, size)):
        batches.append(pa.array(batch, pa.large_list(TEXT)))
    return pa.concat_arrays(batches)


def _check_quotes(typed: pa.Array, index: Ints, lines: Ints, separator: str) -> None:
    """A stray quote swallows whole rows into one cell, which an intended line break does not."""
    broken = np.flatnonzero(np.diff(lines) > 1)
    cells = typed.take(index[broken].ravel()).to_pylist()
    swallowed = [
        cell.count(separator) == breaks * (index.shape[1] - 1)
        for cell in cells
        if (breaks := len([line for line in cell.splitlines() if line]) - 1) > 0
    ]
    if swallowed and all(swallowed):
        raise InputError(f'line {lines[broken[0]]} opens a quote (") and does not close it.')


def _separator(top: list[str]) -> tuple[str, int]:
    """The separator that splits the most lines into equally many cells, and that many."""
    found = [(0.0, ",", 1)]
    for mark in SEPARATORS:
        widths = Counter(map(len, csv.reader(top, delimiter=mark, skipinitialspace=True)))
        weight = 0.5 if mark == " " else 1  # spaces are mostly part of a value
        found += [(weight * lines, mark, width) for width, lines in widths.items() if width > 1]
    return max(found, key=lambda candidate: candidate[0])[1:]


def _workbook(path: Path, sheet: str | None) -> Iterator[Grid]:
    from python_calamine import CalamineError, CalamineWorkbook

    try:
        content = io.BytesIO(path.read_bytes())
        with CalamineWorkbook.from_filelike(content) as workbook:
            names = workbook.sheet_names
            chosen = [name for name in names if sheet is None or name.lower() == sheet.lower()]
            if not chosen:
                raise InputError(f"there is no sheet {sheet!r}. The sheets are {names}.")
            for name in chosen:
                page = workbook.get_sheet_by_name(name, load_merged_cells=False)
                _check_size(page.height, page.width)
                rows = page.to_python(skip_empty_area=False)
                yield _sheet(rows, name if len(chosen) > 1 else None)
    except CalamineError as error:
        raise InputError(f"the file cannot be read as a workbook: {error}.") from error


def _sheet(rows: list[list], name: str | None) -> Grid:
    cells = np.array(rows, dtype=object, ndmin=2)
    flat = cells.ravel()
    native = np.fromiter((type(cell) is float for cell in flat), bool, flat.size)
    numbers = pa.array(flat[native].astype(np.float64)).cast(TEXT)
    others = pa.array([str(cell) for cell in flat[~native]], TEXT)
    index = np.where(native, native.cumsum(), len(numbers) + (~native).cumsum()) - 1
    return Grid(
        pa.concat_arrays([numbers, others]),
        index.reshape(cells.shape),
        lines=np.arange(1, len(cells) + 1),
        widths=np.full(len(cells), cells.shape[1]),
        native=np.arange(flat.size) < len(numbers),
        sheet=name,
    )


def _parquet(path: Path) -> Grid:
    import pyarrow.parquet as pq

    try:
        with pq.ParquetFile(path) as file:
            _check_size(file.metadata.num_rows, file.metadata.num_columns)
            table = file.read()
    except pa.ArrowException as error:
        raise InputError(f"the file cannot be read as Parquet: {error}") from error
    rows, columns = table.shape
    names = ["" if name.startswith("__index_level_") else name for name in table.column_names]
    parts = [pa.array(names, TEXT), *(part for c in table.columns for part in _as_text(c).chunks)]
    kinds = (pa.types.is_integer, pa.types.is_floating, pa.types.is_decimal)
    numeric = [any(kind(stored) for kind in kinds) for stored in table.schema.types]
    body = columns + np.arange(rows * columns).reshape(columns, rows).T
    described = (table.schema.pandas_metadata or {}).get("columns", [])
    declared = {column["name"] for column in described if column["pandas_type"] == "categorical"}
    return Grid(
        pa.concat_arrays(parts).fill_null(""),
        np.vstack([np.arange(columns), body]),
        lines=np.arange(rows + 1),
        widths=np.full(rows + 1, columns),
        native=np.concatenate([np.zeros(columns, bool), np.repeat(np.array(numeric, bool), rows)]),
        categorical={column for column, name in enumerate(names) if name in declared},
    )


def _as_text(column: pa.ChunkedArray) -> pa.ChunkedArray:
    try:
        return column.cast(TEXT)
    except pa.ArrowException:  # lists, records and raw bytes
        return pa.chunked_array([[str(cell or "") for cell in column.to_pylist()]], TEXT)

"""A user's table as a grid of cells, so that every format is understood by the same rules."""

from dataclasses import dataclass, field
from functools import cached_property

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from numpy.typing import NDArray

from swarmselect.arrays import Bits, Floats, Ints
from swarmselect.errors import InputError

MAX_CELLS = 60_000_000
PADDING = " \t\r\n\0\N{NBSP}\N{NNBSP}\N{THIN SPACE}\N{IDEOGRAPHIC SPACE}\N{ZWSP}\N{BOM}"
TEXT = pa.large_string()

Places = NDArray[np.int32]
Selector = int | slice | Ints  # of rows or of columns


@dataclass(frozen=True)
class Grid:
    """Rows x columns of cells. A cell has text, a number that the file stores as such, or neither.

    All text is in one flat array, which is quick to work on whether a table is tall or wide.
    """

    text: pa.Array  # begins with the empty text
    index: Places  # rows x columns: a cell's place in `text`, which is 0 if it has none
    numbers: Floats  # rows x columns: NaN where the cell is no stored number
    lines: Ints  # the number by which the user finds each row
    widths: Ints  # how many cells each row has in the file
    row_word: str = "row"  # what the user calls a row
    separator: str | None = None  # of a text file
    sheet: str | None = None  # of a workbook that has several
    is_named: bool = False  # the first row is known to hold the column names
    is_sparse: bool = False  # a column that the file does not mention is all zeros
    target: str | None = None  # the column that the format declares to be the target
    categorical: set[int] = field(default_factory=set)  # columns that the file declares so
    durations: dict[int, str] = field(default_factory=dict)  # such columns, and their NumPy unit

    @cached_property
    def filled(self) -> Bits:
        """Rows x columns: the cell is not empty."""
        return (self.index > 0) | ~np.isnan(self.numbers)

    def cells(self, rows: Selector, columns: Selector = slice(None)) -> pa.Array:
        """The text along one row or one column, with stored numbers written out."""
        places, numbers = self.index[rows, columns], self.numbers[rows, columns]
        text = self.text.take(places)
        bare = (places == 0) & ~np.isnan(numbers)
        return pc.if_else(bare, pa.array(numbers).cast(TEXT), text) if bare.any() else text

    def words(self, rows: Selector, columns: Selector = slice(None)) -> list[str]:
        """`cells` as a list."""
        return self.cells(rows, columns).to_pylist()

    def where(self, row: int) -> str:
        return f"{self.row_word} {self.lines[row]}"


class TextStore:
    """Gathers a grid's text piece by piece, without ever holding a second copy of it all."""

    def __init__(self) -> None:
        self._bytes = bytearray()
        self._offsets = bytearray(np.zeros(2, np.int64))
        self._count = 1

    def add(self, cells: pa.Array) -> Places:
        """Keep the cells, without the space around each, and return their places."""
        trimmed = pc.utf8_trim(cells, PADDING).fill_null("")
        lengths = np.asarray(pc.binary_length(trimmed))
        filled = lengths > 0
        self._offsets += (len(self._bytes) + lengths[filled].cumsum(dtype=np.int64)).data
        self._bytes += memoryview(trimmed.buffers()[2] or b"")[: lengths.sum()]
        places = np.where(filled, self._count - 1 + filled.cumsum(), 0).astype(np.int32)
        self._count += int(filled.sum())
        return places

    def text(self) -> pa.Array:
        """All that was added, as `Grid.text`."""
        buffers = [None, pa.py_buffer(self._offsets), pa.py_buffer(self._bytes)]
        return pa.Array.from_buffers(TEXT, self._count, buffers)


def split_objects(cells: NDArray[np.object_]) -> tuple[pa.Array, Floats]:
    """Python objects as text and numbers: each float is a number, and all else is text."""
    is_float = np.fromiter((isinstance(cell, float) for cell in cells), bool, len(cells))
    words = ["" if skip else str(cell) for cell, skip in zip(cells, is_float, strict=True)]
    return pa.array(words, TEXT), np.where(is_float, cells, np.nan).astype(np.float64)


def check_size(rows: int, columns: int) -> None:
    """Refuse a table that would not fit into memory. The header and the target do not count."""
    if (rows - 1) * (columns - 1) > MAX_CELLS:
        raise InputError(
            f"{rows:,} rows of {columns:,} columns are over the limit of {MAX_CELLS:,} cells."
            " Use a sample of the rows."
        )

"""A user's table as a grid of cells, so that every format is understood by the same rules."""

from dataclasses import dataclass, field, replace
from functools import cached_property

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from numpy.typing import NDArray

from swarmselect.arrays import Bits, Floats, Ints
from swarmselect.errors import InputError

MAX_CELLS = 60_000_000
BATCH_CELLS = 200_000  # Python's objects are large, so a reader keeps few alive at a time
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
    target: int | None = None  # the column that the format declares to be the target
    sample_names: int | None = None  # the column that is known to hold nothing else
    categorical: set[int] = field(default_factory=set)  # columns that the file declares so
    durations: dict[int, str] = field(default_factory=dict)  # such columns, and their NumPy unit

    @cached_property
    def filled(self) -> Bits:
        """Rows x columns: the cell is not empty."""
        return (self.index > 0) | ~np.isnan(self.numbers)

    @cached_property
    def is_used(self) -> Bits:
        """For each row: it is not empty."""
        return np.asarray(self.filled.any(axis=1))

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

    def padded(self, top: int = 0, right: int = 0) -> Grid:
        """The grid with empty rows above it, or empty columns beside it."""
        margins = (top, 0), (0, right)
        index = np.pad(self.index, margins)
        if self.separator:
            numbers = no_numbers(index)
        else:
            numbers = np.pad(self.numbers, margins, constant_values=np.nan)
        lines, widths = np.pad(self.lines, (top, 0)), np.pad(self.widths, (top, 0))
        return replace(self, index=index, numbers=numbers, lines=lines, widths=widths)

    def written(self, rows: Selector, columns: slice, words: list[str]) -> Grid:
        """The grid with these words, row by row, in place of some cells' text."""
        index = self.index.copy(order="F")
        places = np.where([word != "" for word in words], len(self.text) + np.arange(len(words)), 0)
        index[rows, columns] = places.reshape(index[rows, columns].shape)
        return replace(self, text=pa.concat_arrays([self.text, pa.array(words, TEXT)]), index=index)

    def turned(self, rows: Ints, columns: Ints) -> Grid:
        """These rows as columns, and these columns as rows."""
        part = np.ix_(rows, columns)
        index = self.index[part].T
        numbers = no_numbers(index) if self.separator else self.numbers[part].T
        lines, widths = columns + 1, np.full(len(columns), len(rows))
        return Grid(self.text, index, numbers, lines, widths, "column", self.separator, self.sheet)

    def emptied(self, columns: list[int]) -> Grid:
        """The grid with nothing in these columns and only text in the others, to save memory."""
        store, index = TextStore(), np.zeros(self.index.shape, np.int32, order="F")
        for column in sorted(set(range(self.index.shape[1])) - set(columns)):
            index[:, column] = store.add(self.cells(slice(None), column))
        return replace(self, text=store.text(), index=index, numbers=no_numbers(index))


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


def no_numbers(index: Places) -> Floats:
    """`Grid.numbers` for a grid that is all text. It takes no memory."""
    return np.broadcast_to(np.nan, index.shape)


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

"""Text whose cells are separated by commas, semicolons, tabs, bars or spaces."""

import csv
import io
from collections import Counter
from collections.abc import Iterator
from itertools import chain, islice
from typing import IO

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from swarmselect.data.file_options import OTHER_LAYOUTS
from swarmselect.data.formats.compressed import occurrences
from swarmselect.data.grid import BATCH_CELLS, TEXT, Grid, TextStore, check_size, no_numbers
from swarmselect.errors import InputError

MAX_CELL_LENGTH = 2**24
TOP_LINES = 60  # these show the separator
SEPARATORS = "\t;|, "  # the earlier wins a tie, as decimal commas can split rows evenly too


def read_delimited(file: IO[bytes], separator: str | None = None) -> Grid:
    """The grid of a UTF-8 text."""
    csv.field_size_limit(max(csv.field_size_limit(), MAX_CELL_LENGTH))
    n_lines = occurrences(b"\n", file)
    with io.TextIOWrapper(file, encoding="utf-8-sig", newline="") as stream:
        try:
            top = list(islice(stream, TOP_LINES))
            separator, width = _separator(top, separator or SEPARATORS)
            check_size(n_lines, width)
            return _grid(_Rows(chain(top, stream), separator), max(1, BATCH_CELLS // width))
        except UnicodeDecodeError as error:
            raise InputError(
                "the file is not UTF-8 text. Save it as 'CSV UTF-8', .xlsx or .parquet."
                f" {OTHER_LAYOUTS}"
            ) from error
        except csv.Error as error:
            raise InputError(
                f"the file cannot be read as text: {error}. {OTHER_LAYOUTS}"
            ) from error


class _Rows:
    """The rows of a text. It notes where each starts, and which run over several lines."""

    def __init__(self, lines: Iterator[str], separator: str) -> None:
        self.separator = separator
        self.starts = [1]
        self.broken: dict[int, list[str]] = {}  # by first line: the cells with a line break
        self._lines = lines

    def batches(self, size: int) -> Iterator[pa.LargeListArray]:
        """About `size` rows at a time. Lines without quotes are just split, which is quicker."""
        while lines := list(islice(self._lines, size)):
            if self.separator == " " or any('"' in line for line in lines):
                yield pa.array(self._parse(lines), pa.large_list(TEXT))
            else:
                self.starts += range(self.starts[-1] + 1, self.starts[-1] + 1 + len(lines))
                bare = pa.array([line.rstrip("\r\n") or None for line in lines], TEXT)
                yield pc.split_pattern(bare, self.separator).cast(pa.large_list(TEXT))

    def _parse(self, lines: list[str]) -> list[list[str]]:
        """The rows that start in these lines. The last may reach beyond them."""
        rows, first = [], self.starts[-1]
        text = chain(lines, self._lines)
        reader = csv.reader(text, delimiter=self.separator, skipinitialspace=True)
        while reader.line_num < len(lines):
            rows.append(next(reader))
            if first + reader.line_num > self.starts[-1] + 1:
                self.broken[self.starts[-1]] = [cell for cell in rows[-1] if _breaks(cell) > 0]
            self.starts.append(first + reader.line_num)
        return rows

    def check_quotes(self, width: int) -> None:
        """A stray quote swallows whole rows into one cell, which an intended break does not."""
        swallowed = [
            cell.count(self.separator) == _breaks(cell) * (width - 1)
            for cell in chain.from_iterable(self.broken.values())
        ]
        if swallowed and all(swallowed):
            raise InputError(f'line {min(self.broken)} opens a quote (") and does not close it.')


def _breaks(cell: str) -> int:
    return len([line for line in cell.splitlines() if line]) - 1


def _grid(rows: _Rows, batch_size: int) -> Grid:
    store, places, counts = TextStore(), [np.empty(0, np.int32)], [np.empty(0, np.int64)]
    width = 0
    for batch in rows.batches(batch_size):
        places.append(store.add(batch.values))
        counts.append(np.diff(batch.offsets))
        width = max(width, int(counts[-1].max()))
        check_size(len(rows.starts) - 1, width)
    rows.check_quotes(width)
    widths = np.concatenate(counts)
    index = np.zeros((len(widths), width), np.int32, order="F")
    index[np.arange(width) < widths[:, None]] = np.concatenate(places)
    lines = np.array(rows.starts[:-1])
    return Grid(store.text(), index, no_numbers(index), lines, widths, "line", rows.separator)


def _separator(top: list[str], marks: str) -> tuple[str, int]:
    """The separator that splits the most lines into equally many cells, and that many."""
    found = [(0.0, "," if "," in marks else marks[0], 1)]
    for mark in marks:
        widths = Counter(map(len, csv.reader(top, delimiter=mark, skipinitialspace=True)))
        weight = 0.5 if mark == " " else 1  # spaces are mostly part of a value
        found += [(weight * lines, mark, width) for width, lines in widths.items() if width > 1]
    return max(found, key=lambda candidate: candidate[0])[1:]

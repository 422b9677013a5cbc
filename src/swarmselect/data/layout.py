"""Finding the table in a grid: its header, and the rows that hold data."""

import difflib
import re
import unicodedata
from collections import defaultdict
from collections.abc import Sequence

import numpy as np
import pyarrow.compute as pc

from swarmselect.arrays import Bits, Ints
from swarmselect.data.file_options import OTHER_LAYOUTS
from swarmselect.data.grid import Grid
from swarmselect.data.numerals import PLAIN
from swarmselect.data.spelling import folded, listed
from swarmselect.errors import InputError, notify

TOP_ROWS = 50  # the header is among the first rows that are not empty
FRACTION = re.compile(r"[-+]?\d*[.,]\d+([eE][-+]?\d+)?")
SUMMARY = re.compile(r"(grand |sub)?totals?|sum|mean|average|median", re.IGNORECASE)


class Names(list[str]):
    """The cells of a header, each on one line."""

    def __init__(self, words: Sequence[str]) -> None:
        super().__init__(" ".join(unicodedata.normalize("NFC", word).split()) for word in words)
        self._columns = defaultdict(list)
        for column, name in enumerate(self):
            self._columns[folded(name)].append(column)

    def matching(self, wanted: str) -> list[int]:
        """The columns so named. Letter case counts only where it tells two columns apart."""
        alike = self._columns.get(folded(wanted), [])
        return [column for column in alike if self[column] == wanted] or alike

    def find(self, wanted: str) -> int:
        """The position of the one column so named."""
        found = self.matching(wanted)
        if not found:
            raise _no_column(self, wanted)
        if len(found) > 1:
            fix = OTHER_LAYOUTS if re.fullmatch(PLAIN, wanted) else "Give each its own name."
            raise InputError(f"{len(found)} columns are named {wanted!r}. {fix}")
        return found[0]


def first_wide_row(grid: Grid) -> int | None:
    """The row below any title, with which the table begins."""
    return next(iter(_wide_rows(grid)), None)


def find_header(grid: Grid, wanted: str) -> int | None:
    """The first row that names the wanted column and most others."""
    for row in _wide_rows(grid):
        if found := Names(grid.words(row)).matching(wanted):
            return row if grid.is_named or not _is_data(grid, row, found[0]) else None
    return None


def no_header(grid: Grid, wanted: str | None) -> InputError:
    """Why the grid has no header with the wanted column, or needs the target to be named."""
    rows = _wide_rows(grid)[:3]
    if not rows:
        return InputError("the file is empty.")
    names = Names(grid.words(max(rows, key=lambda row: grid.filled[row].sum())))
    hint = "" if grid.is_named else f" {OTHER_LAYOUTS}"
    if wanted is None:
        return InputError(f"name the column to predict (`--target`). {_all_of(names)}{hint}")
    if names.matching(wanted):
        return InputError(f"{wanted!r} is a value, not a column name.{hint}")
    return _no_column(names, wanted, hint)


def names_rows(words: list[str]) -> bool:
    """Whether a column's cells could be names of its rows: all different, and no fractions."""
    return len(set(words)) == len(words) and not any(map(FRACTION.fullmatch, words))


def data_rows(grid: Grid, header: int) -> Ints:
    """The rows below the header, without empty ones, repeated headers and closing notes."""
    rows = _below(grid, header, grid.is_used)
    end = len(rows)
    while end > max(1, len(rows) - TOP_ROWS) and _is_closing(grid, rows[:end], header):
        end -= 1
    if end < len(rows):
        notify(f"Skipped as totals or notes: {listed(map(grid.where, rows[end:]))}.")
    check_widths(grid, header, rows[:end])
    return rows[:end]


def all_rows(grid: Grid, header: int) -> Ints:
    """Every row below the header, however little it holds, except blank lines of a text."""
    is_row = (grid.widths >= min(2, grid.widths[header])) | grid.is_used
    if grid.widths[header] == 1:  # there, a blank line between rows is a gap
        is_row[: np.flatnonzero(is_row)[-1]] = True
    rows = _below(grid, header, is_row)
    check_widths(grid, header, rows[grid.is_used[rows]])
    return rows


def check_widths(grid: Grid, header: int, rows: Ints) -> None:
    """Rows have the header's width. Empty cells at the end of most rows do no harm."""
    width, widths = grid.widths[header], grid.widths[rows]
    named = np.flatnonzero(grid.filled[header])[-1] + 1
    usual = (widths == width) | (widths == np.bincount(widths, minlength=1).argmax())
    ragged = rows[~usual | (widths < named) | grid.filled[rows, width:].any(axis=1)]
    if len(ragged) > 1 and (widths == width + 1).all() and grid.filled[rows, width].all():
        raise InputError(
            f"every row has {width + 1} cells, but the header has {width}. If the first column"
            " holds row names, as R writes them, give it a name too."
        )
    if len(ragged):
        raise InputError(
            f"{grid.where(ragged[0])} has {grid.widths[ragged[0]]} cell(s), but the header has"
            f" {width}. Give it one cell a column, and put quotes around a value"
            f" that contains {grid.separator!r}."
        )


def _below(grid: Grid, header: int, is_row: Bits) -> Ints:
    """The rows below the header that do not repeat it."""
    if grid.filled[:header].any():
        notify(f"The header is in {grid.where(header)}; what stands above it is skipped.")
    rows = header + 1 + np.flatnonzero(is_row[header + 1 :])
    names, column = grid.words(header), int(grid.filled[header].argmax())
    alike = rows[np.asarray(pc.equal(grid.cells(rows, column), names[column]))]
    if repeats := [row for row in alike if grid.words(row) == names]:
        notify(f"The header is repeated in {listed(map(grid.where, repeats))}; that is skipped.")
        rows = np.setdiff1d(rows, repeats)
    if not len(rows):
        raise InputError("there are no rows below the header.")
    return rows


def _is_data(grid: Grid, row: int, target: int) -> bool:
    """Whether the target's cell and another look like values. A class alone may name its column."""
    cells, below = grid.words(row), range(row + 1, min(row + TOP_ROWS, len(grid.index)))
    body = [words for words in map(grid.words, below) if words != cells]

    def recurs(column: int) -> bool:
        return any(words[column] == cells[column] for words in body)

    others = (column for column, word in enumerate(cells) if word and column != target)
    return recurs(target) and any(re.fullmatch(PLAIN, cells[c]) or recurs(c) for c in others)


def _wide_rows(grid: Grid) -> list[int]:
    """The top rows that fill over half of the table's width, as a title does not."""
    if grid.is_named:
        return [0] if grid.index.size else []
    counts = grid.filled.sum(axis=1)
    top = np.flatnonzero(counts)[:TOP_ROWS]
    return top[counts[top] > np.median(counts[top]) / 2].tolist() if len(top) else []


def _no_column(names: Sequence[str], wanted: str, hint: str = "") -> InputError:
    by_key = {folded(name): name for name in names if name}
    close = [by_key[key] for key in difflib.get_close_matches(folded(wanted), by_key)]
    if close and not re.fullmatch(PLAIN, wanted):
        advice = f"Did you mean {' or '.join(map(repr, close))}?"
    else:
        advice = _all_of(names) + hint
    return InputError(f"there is no column {wanted!r}. {advice}")


def _all_of(names: Sequence[str]) -> str:
    return f"The columns are {listed((repr(name[:60]) for name in names if name), 12)}."


def _is_closing(grid: Grid, rows: Ints, header: int) -> bool:
    """Whether the last of the rows is a line of totals or a lone remark."""
    last = {c: word for c, word in enumerate(grid.words(rows[-1])) if word}
    lone = len(last) == 1 and grid.filled[header].sum() > 2
    return any(
        word not in grid.words(rows[:-1], column)
        for column, word in last.items()
        if SUMMARY.fullmatch(word.rstrip(": ")) or (lone and not re.fullmatch(PLAIN, word))
    )

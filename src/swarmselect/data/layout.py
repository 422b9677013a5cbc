"""Finding the table in a grid: its header, and the rows that hold data."""

import difflib
import re
import unicodedata
from collections.abc import Sequence

import numpy as np

from swarmselect.arrays import Ints
from swarmselect.data.grid import Grid
from swarmselect.data.numerals import PLAIN
from swarmselect.data.spelling import folded, listed, notify
from swarmselect.errors import InputError

TOP_ROWS = 50  # the header is among the first rows that are not empty
SUMMARY = re.compile(r"(grand |sub)?totals?|sum|mean|average|median", re.IGNORECASE)


def column_names(grid: Grid, header: int) -> list[str]:
    """The header's cells, each on one line."""
    words = grid.words(grid.index[header])
    return [" ".join(unicodedata.normalize("NFC", word).split()) for word in words]


def find_header(grid: Grid, target: str) -> int | None:
    """The first row that names the target and most other columns."""
    for row in _wide_rows(grid):
        cells = grid.words(grid.index[row])
        if found := _matches(cells, target):
            below = grid.index[row + 1 : row + TOP_ROWS]
            body = [words for words in map(grid.words, below) if words != cells]
            return None if _is_data(cells, found[0], body) else row
    return None


def no_header(grid: Grid, target: str) -> InputError:
    """Why `find_header` found nothing."""
    rows = _wide_rows(grid)[:3]
    if not rows:
        return InputError("the file is empty.")
    header = max(rows, key=lambda row: grid.filled[row].sum())
    names = column_names(grid, header)
    if _matches(names, target):
        return InputError(f"{target!r} is a value, not a column name. Add a line of column names.")
    return _no_column(names, target)


def find_column(names: Sequence[str], wanted: str) -> int:
    """The position of a column. Letter case counts only where it tells two columns apart."""
    found = _matches(names, wanted)
    if not found:
        raise _no_column(names, wanted)
    if len(found) > 1:
        raise InputError(f"{len(found)} columns are named {wanted!r}. Give each its own name.")
    return found[0]


def data_rows(grid: Grid, header: int) -> Ints:
    """The rows below the header, without empty ones, repeated headers and closing notes."""
    used = np.flatnonzero(grid.filled.any(axis=1))
    if used[0] < header:
        notify(f"The header is in {grid.where(header)}; what stands above it is skipped.")
    rows = used[used > header]

    names = grid.words(grid.index[header])
    column = int(grid.filled[header].argmax())
    alike = rows[np.array(grid.words(grid.index[rows, column]), object) == names[column]]
    repeats = [row for row in alike if grid.words(grid.index[row]) == names]
    if repeats:
        notify(f"The header is repeated in {listed(map(grid.where, repeats))}; that is skipped.")
        rows = np.setdiff1d(rows, repeats)

    end = len(rows)
    while end > max(1, len(rows) - TOP_ROWS) and _is_closing(grid, rows[:end], header):
        end -= 1
    if end < len(rows):
        notify(f"Skipped as totals or notes: {listed(map(grid.where, rows[end:]))}.")
    if not end:
        raise InputError("there are no rows below the header.")
    _check_widths(grid, header, rows[:end])
    return rows[:end]


def _is_data(cells: list[str], target: int, body: list[list[str]]) -> bool:
    """Whether the target's cell and another look like values. A class alone may name its column."""

    def recurs(column: int) -> bool:
        return any(words[column] == cells[column] for words in body)

    others = (column for column, word in enumerate(cells) if word and column != target)
    return recurs(target) and any(re.fullmatch(PLAIN, cells[c]) or recurs(c) for c in others)


def _wide_rows(grid: Grid) -> list[int]:
    """The top rows that fill over half of the table's width, as a title does not."""
    counts = grid.filled.sum(axis=1)
    top = np.flatnonzero(counts)[:TOP_ROWS]
    return top[counts[top] > np.median(counts[top]) / 2].tolist() if len(top) else []


def _matches(names: Sequence[str], wanted: str) -> list[int]:
    key = folded(wanted)
    exact = [column for column, name in enumerate(names) if name == wanted]
    return exact or [column for column, name in enumerate(names) if folded(name) == key]


def _no_column(names: Sequence[str], wanted: str) -> InputError:
    by_key = {folded(name): name for name in names if name}
    close = [by_key[key] for key in difflib.get_close_matches(folded(wanted), by_key)]
    if close:
        hint = f"Did you mean {' or '.join(map(repr, close))}?"
    else:
        hint = f"The columns are {listed(map(repr, by_key.values()), 12)}."
    return InputError(f"there is no column {wanted!r}. {hint}")


def _is_closing(grid: Grid, rows: Ints, header: int) -> bool:
    """Whether the last of the rows is a line of totals or a lone remark."""
    last = {c: word for c, word in enumerate(grid.words(grid.index[rows[-1]])) if word}
    lone = len(last) == 1 and grid.filled[header].sum() > 2
    return any(
        word not in grid.words(grid.index[rows[:-1], column])
        for column, word in last.items()
        if SUMMARY.fullmatch(word.rstrip(": ")) or (lone and not re.fullmatch(PLAIN, word))
    )


def _check_widths(grid: Grid, header: int, rows: Ints) -> None:
    """Rows have the header's width. Empty cells at the end of most rows do no harm."""
    width, widths = grid.widths[header], grid.widths[rows]
    named = np.flatnonzero(grid.filled[header])[-1] + 1
    usual = (widths == width) | (widths == np.bincount(widths).argmax())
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

"""What the cells of a column mean: numbers, dates or categories."""

from collections import Counter
from functools import cached_property, lru_cache
from typing import Literal, NotRequired, TypedDict

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc

from swarmselect.arrays import Bits, Floats, Ints
from swarmselect.data import dates, numerals
from swarmselect.data.grid import TEXT, Grid
from swarmselect.data.spelling import MISSING, is_no_number, listed, unify
from swarmselect.errors import InputError, notify

FEW_LEVELS = 10
POINT, COMMA = 0, 1  # the rows of numerals.readings
MARKS = ".", ","
MARKERS = pa.array(MISSING, TEXT)


class ColumnType(TypedDict):
    """How a column was read, as plain data. A key is there only if the cells showed it."""

    kind: Literal["number", "date", "duration", "category"]
    decimal: NotRequired[str]  # a number's decimal mark
    unit: NotRequired[str]  # what stood beside each number, or the NumPy unit of a duration
    day_first: NotRequired[bool]  # in a date such as 01/02/2024
    levels: NotRequired[list[str]]
    spellings: NotRequired[dict[str, str]]  # other ways in which a level was written
    numbered: NotRequired[list[int]]  # in a file without names: its width, and the target's number


type Values = Floats | pd.Categorical
Reading = tuple[Values, ColumnType]


class CellError(InputError):
    """A cell that cannot be read like the others of its column."""

    def __init__(self, message: str, word: str = "", problem: str = "") -> None:
        super().__init__(message)
        self.word, self.problem = word, problem


INFINITE = "is infinite. Put a number or empty the cell."
NO_NUMBER = (
    "is not a number like the others there. Correct it, empty the cell, or ignore the column."
)


class Columns:
    """Reads the columns of a grid, in some of its rows."""

    def __init__(self, grid: Grid, rows: Ints, names: list[str]) -> None:
        self.grid, self.rows, self.names = grid, rows, names

    def read(self, column: int, *, lenient: bool = False) -> Reading:
        """Numbers, or else categories. `lenient` allows any mix of numbers and words."""
        if not self.grid.index[self.rows, column].any():
            stored = self.grid.numbers[self.rows, column]
            return self._finite(column, stored), self._number_type(column)
        cells = self.grid.cells(self.rows, column)
        present = is_present(cells)
        if plain := numerals.plain(cells, present):
            return plain[0], self._number_type(column, POINT if plain[1] else None)
        values = self.readings(column, cells)
        if (np.isnan(values) & present).any(axis=1).all():  # neither mark reads every cell
            return self._read_words(column, cells, values, lenient)
        return self.numbers(column, values, present)

    def feature(self, column: int, *, lenient: bool = False) -> Reading:
        """As `read`, but what the file declares to be categories stays so."""
        if column in self.grid.categorical:
            return self.categories(column)
        return self.read(column, lenient=lenient)

    def categories(self, column: int) -> Reading:
        """The column as text, each value in one spelling."""
        codes, words = distinct(self.grid.cells(self.rows, column))
        counts = Counter(dict(zip(words, np.bincount(codes).tolist(), strict=True)))
        for marker in MISSING:
            del counts[marker]
        unified = unify(self.names[column], counts)
        levels = sorted(set(unified.values()))
        spellings = {word: level for word, level in unified.items() if word != level}
        values = as_categories(codes, [unified.get(word) for word in words], levels)
        return values, {"kind": "category", "levels": levels, "spellings": spellings}

    def readings(self, column: int, cells: pa.Array) -> Floats:
        """`numerals.readings` of a column's cells. A stored number is the same in both."""
        stored = self.grid.numbers[self.rows, column]
        return np.where(np.isnan(stored), numerals.readings(cells), stored)

    def numbers(
        self, column: int, values: Floats, present: Bits, usual: int | None = None
    ) -> Reading:
        """Choose between the two readings of a column in which every cell has at least one.

        `usual` is the decimal mark that the column had in an earlier table.
        """
        unread = np.isnan(values) & present
        mark = int(unread.sum(axis=1).argmin())
        if unread[mark].any():
            problem = "has another decimal mark than other values there. Use one mark throughout."
            raise self.refusal(column, unread[mark], problem)
        self._finite(column, values[mark])

        sizes = np.abs(values)
        doubtful = np.abs(sizes[POINT] - sizes[COMMA]) > 0  # such as 1,234
        if not unread.any():
            if not doubtful.any():
                return values[mark], self._number_type(column)
            mark = self._mark_of_table(column, doubtful, values, usual)
        elif mark == COMMA and POINT in self._marks:
            notify(f"Column {self.names[column]!r} is read with decimal commas, unlike others.")
        # A rare 1,234 among 0.5 and 2.25 is as likely a slip of the mark as a thousand.
        thousands = doubtful & (sizes[mark] > sizes[1 - mark])
        if mark != usual and 0 < thousands.sum() < present.sum() / 5:
            largest = sizes[mark, present & ~thousands].max()
            if sizes[mark, thousands].min() > 10 * largest:
                raise self._ambiguity(column, thousands, values)
        return values[mark].copy(), self._number_type(column, mark)

    def dates(
        self, column: int, values: Floats, present: Bits, day_first: bool | None = None
    ) -> Reading:
        """Choose between the two `dates.readings`. `day_first` is that of an earlier table."""
        unread = np.isnan(values) & present
        order = int(unread.sum(axis=1).argmin())
        fix = "Write the dates as year-month-day, or ignore the column."
        if unread[order].any():
            raise self.refusal(column, unread[order], f"is no date like the others there. {fix}")
        if unread.any():
            return values[order], {"kind": "date", "day_first": order == 0}
        differ = (values[0] != values[1]) & present
        if differ.any() and day_first is None:
            raise self.refusal(column, differ, f"may have the day or the month first. {fix}")
        return values[0 if day_first else 1], {"kind": "date"}

    def refusal(self, column: int, faulty: Bits, problem: str) -> CellError:
        """An error that names the first faulty cell of a column."""
        first = faulty.argmax()
        word = self.grid.words(self.rows[[first]], column)[0][:60]
        place = f"{self.grid.where(self.rows[first])}, column {self.names[column]!r}"
        return CellError(f"{place}: {word!r} {problem}", word, problem)

    def _read_words(self, column: int, cells: pa.Array, values: Floats, lenient: bool) -> Reading:
        """A column that holds something other than bare numbers."""
        codes, words = without_gaps(cells)
        present, unit = codes >= 0, None
        if not words:
            return self.categories(column)
        if not lenient:
            if dates.look_like(words):
                days = dates.readings(words)
                if np.isfinite(days).any(axis=0).mean() > 0.5:
                    return self.dates(column, spread(days, codes), present)
            if len(words) > FEW_LEVELS and (unit := numerals.commonest_unit(words)):
                bare = [numerals.without(unit, word) if unit in word else "" for word in words]
                values = spread(numerals.readings(pa.array(bare, TEXT)), codes)

        numeric = ~np.isnan(values).all(axis=0)
        wordy = present & ~numeric
        if not wordy.any():
            numbers, kind = self.numbers(column, values, present)
            if unit:
                kind["unit"] = unit
            return numbers, kind
        if numeric.any() and not lenient:
            if _are_slips(codes[wordy], codes[numeric]):
                raise self.refusal(column, wordy, NO_NUMBER)
            examples = listed((repr(words[code]) for code in np.unique(codes[wordy])), 3)
            notify(f"Column {self.names[column]!r} is read as categories, for it has {examples}.")
        return self.categories(column)

    def _finite(self, column: int, values: Floats) -> Floats:
        if (infinite := np.isinf(values)).any():
            raise self.refusal(column, infinite, INFINITE)
        return values

    def _number_type(self, column: int, mark: int | None = None) -> ColumnType:
        if column in self.grid.durations:
            return {"kind": "duration", "unit": self.grid.durations[column]}
        return {"kind": "number"} if mark is None else {"kind": "number", "decimal": MARKS[mark]}

    @cached_property
    def _marks(self) -> set[int]:
        """The decimal marks that some column needs: it has cells that only this mark can read."""
        marks = set()
        for column in np.flatnonzero(self.grid.index[1:].any(axis=0)).tolist():
            is_read = ~np.isnan(self.readings(column, self.grid.cells(self.rows, column)))
            only = [(is_read[mark] & ~is_read[1 - mark]).any() for mark in (POINT, COMMA)]
            if only[POINT] != only[COMMA]:
                marks.add(POINT if only[POINT] else COMMA)
        return marks

    def _mark_of_table(self, column: int, doubtful: Bits, values: Floats, usual: int | None) -> int:
        """The decimal mark for a column that does not show it."""
        if usual is not None and self._marks != {1 - usual}:
            return usual
        if usual is None and len(self._marks) == 1:
            return min(self._marks)
        point, comma = np.abs(values[:, doubtful])
        if not self._marks and self.grid.separator != ";" and (point < comma).all():
            return POINT
        raise self._ambiguity(column, doubtful, values)

    def _ambiguity(self, column: int, doubtful: Bits, values: Floats) -> CellError:
        point, comma = values[:, doubtful.argmax()]
        return self.refusal(
            column,
            doubtful,
            f"may mean {point:g} or {comma:g}. Remove the thousands separator or, if this is a"
            " decimal, add a 0 to its end.",
        )


def is_present(cells: pa.Array) -> Bits:
    """Which cells are neither empty nor a marker such as NA."""
    return ~np.asarray(pc.is_in(cells, MARKERS))


def distinct(cells: pa.Array) -> tuple[Ints, list[str]]:
    """Each cell's place among the different words, and those in order of appearance."""
    coded = cells.dictionary_encode()
    return np.asarray(coded.indices, np.int64), coded.dictionary.to_pylist()


def without_gaps(cells: pa.Array) -> tuple[Ints, list[str]]:
    """As `distinct`, with -1 for each cell that would be a gap among numbers or dates."""
    codes, words = distinct(cells)
    known = np.array([not is_no_number(word) for word in words], bool)
    places = np.where(known, known.cumsum() - 1, -1)
    return places[codes], [word for word, keep in zip(words, known, strict=True) if keep]


def spread(readings: Floats, codes: Ints) -> Floats:
    """The two readings of the words of `without_gaps`, for every cell."""
    return np.hstack([readings, np.full((2, 1), np.nan)])[:, codes]


def as_categories(codes: Ints, meanings: list[str | None], levels: list[str]) -> pd.Categorical:
    """The cells of `distinct`, given the level that each of its words means."""
    places = {level: place for place, level in enumerate(levels)}
    recoded = np.array([-1 if level is None else places[level] for level in meanings], np.int64)
    return pd.Categorical.from_codes(recoded[codes], dtype=_dtype(tuple(levels)), validate=False)


@lru_cache(maxsize=64)
def _dtype(levels: tuple[str, ...]) -> pd.CategoricalDtype:
    """It is slow to make, and the thousands of columns of a genotype table share a few."""
    return pd.CategoricalDtype(pd.Index(levels, dtype="str"))


def _are_slips(words: Ints, numbers: Ints) -> bool:
    """Whether the words in a column are slips among numbers, or levels as in `1, 2, 3+`."""
    word_counts = np.unique(words, return_counts=True)[1]
    distinct_numbers = len(np.unique(numbers))
    if distinct_numbers > FEW_LEVELS:
        return len(numbers) >= len(words) or distinct_numbers > len(word_counts)
    return len(numbers) >= len(words) and int(word_counts.min()) < max(3, len(numbers) / 100)

"""What the cells of a column mean: numbers, dates or categories."""

from collections import Counter

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc

from swarmselect.arrays import Bits, Floats, Ints
from swarmselect.data import dates, numerals
from swarmselect.data.grid import TEXT, Grid
from swarmselect.data.spelling import MISSING, NO_NUMBER, folded, listed, notify, unify
from swarmselect.errors import InputError

FEW_LEVELS = 10
POINT, COMMA = 0, 1  # the rows of numerals.readings


class Columns:
    """Reads the columns of a grid, in the rows that hold data and have a target."""

    def __init__(self, grid: Grid, rows: Ints, names: list[str], target: int) -> None:
        self.grid, self.names = grid, names
        self.absent = np.asarray(pc.is_in(grid.text, pa.array(MISSING, TEXT)))
        self.rows = rows[~self.absent[grid.index[rows, target]]]
        self.readings = numerals.readings(grid.text)
        self.readings[COMMA, grid.native] = self.readings[POINT, grid.native]
        unread = np.isnan(self.readings)
        only = np.asarray((~unread & unread[::-1])[:, grid.index[self.rows]].any(axis=1))
        # The decimal marks that some column needs: it has cells that only this mark can read.
        self.marks = np.flatnonzero((only & ~only[::-1]).any(axis=1))

    def read(self, column: int, *, lenient: bool = False) -> Floats | pd.Categorical:
        """Numbers, or else categories. `lenient` allows any mix of numbers and words."""
        places = self.grid.index[self.rows, column]
        present = ~self.absent[places]
        values = self.readings[:, places]
        if (np.isnan(values) & present).any(axis=1).all():  # neither mark reads every cell
            return self._read_words(column, values, present, lenient)
        return self._numbers(column, values, present)

    def categories(self, column: int) -> pd.Categorical:
        """The column as text, each value in one spelling."""
        words = self._words(column)
        counts = Counter(words)
        for marker in MISSING:
            del counts[marker]
        unified = unify(self.names[column], counts)
        levels = pd.Index(sorted(set(unified.values())), dtype="str")
        return pd.Categorical([unified.get(word) for word in words], levels)

    def refusal(self, column: int, faulty: Bits, problem: str) -> InputError:
        """An error that names the first faulty cell of a column."""
        row = int(faulty.argmax())
        return InputError(
            f"{self.grid.where(self.rows[row])}, column {self.names[column]!r}:"
            f" {self._words(column)[row][:60]!r} {problem}"
        )

    def _words(self, column: int) -> list[str]:
        return self.grid.words(self.grid.index[self.rows, column])

    def _read_words(
        self, column: int, values: Floats, present: Bits, lenient: bool
    ) -> Floats | pd.Categorical:
        """A column that holds something other than bare numbers."""
        codes, distinct = pd.factorize(np.array(self._words(column), object))
        blank = np.array([word in MISSING or folded(word) in NO_NUMBER for word in distinct])
        present = present & ~blank[codes]
        words = distinct[~blank].tolist()

        def spread(readings: Floats) -> Floats:
            full = np.full((2, len(distinct)), np.nan)
            full[:, ~blank] = readings
            return full[:, codes]

        if not words:
            return self.categories(column)
        if not lenient:
            days = dates.readings(words)
            if days is not None and np.isfinite(days).any(axis=0).mean() > 0.5:
                return self._dates(column, spread(days), present)
            if len(words) > FEW_LEVELS and (bare := numerals.without_unit(words)):
                values = spread(numerals.readings(pa.array(bare, TEXT)))

        numeric = ~np.isnan(values).all(axis=0)
        wordy = present & ~numeric
        if not wordy.any():
            return self._numbers(column, values, present)
        if numeric.any() and not lenient:
            if _are_slips(codes[wordy], codes[numeric]):
                raise self.refusal(
                    column,
                    wordy,
                    "is not a number like the others there. Correct it, empty the cell, or"
                    " ignore the column.",
                )
            examples = listed(map(repr, distinct[np.unique(codes[wordy])]), 3)
            notify(f"Column {self.names[column]!r} is read as categories, for it has {examples}.")
        return self.categories(column)

    def _numbers(self, column: int, values: Floats, present: Bits) -> Floats:
        """Choose between the two readings of a column in which every cell has at least one."""
        unread = np.isnan(values) & present
        mark = int(unread.sum(axis=1).argmin())
        if unread[mark].any():
            problem = "has another decimal mark than other values there. Use one mark throughout."
            raise self.refusal(column, unread[mark], problem)
        if (infinite := np.isinf(values[mark])).any():
            raise self.refusal(column, infinite, "is infinite. Put a number or empty the cell.")

        sizes = np.abs(values)
        doubtful = np.abs(sizes[POINT] - sizes[COMMA]) > 0  # such as 1,234
        if not unread.any() and doubtful.any():
            mark = self._mark_of_table(column, doubtful, values)
        elif mark == COMMA and POINT in self.marks:
            notify(f"Column {self.names[column]!r} is read with decimal commas, unlike others.")
        # A rare 1,234 among 0.5 and 2.25 is as likely a slip of the mark as a thousand.
        thousands = doubtful & (sizes[mark] > sizes[1 - mark])
        if 0 < thousands.sum() < present.sum() / 5:
            largest = sizes[mark, present & ~thousands].max()
            if sizes[mark, thousands].min() > 10 * largest:
                raise self._ambiguity(column, thousands, values)
        return values[mark]

    def _mark_of_table(self, column: int, doubtful: Bits, values: Floats) -> int:
        """The decimal mark for a column that does not show it."""
        if len(self.marks) == 1:
            return int(self.marks[0])
        point, comma = np.abs(values[:, doubtful])
        if not len(self.marks) and self.grid.separator != ";" and (point < comma).all():
            return POINT
        raise self._ambiguity(column, doubtful, values)

    def _ambiguity(self, column: int, doubtful: Bits, values: Floats) -> InputError:
        point, comma = values[:, doubtful.argmax()]
        return self.refusal(
            column,
            doubtful,
            f"may mean {point:g} or {comma:g}. Remove the thousands separator or, if this is a"
            " decimal, add a 0 to its end.",
        )

    def _dates(self, column: int, values: Floats, present: Bits) -> Floats:
        unread = np.isnan(values) & present
        order = int(unread.sum(axis=1).argmin())
        fix = "Write the dates as year-month-day, or ignore the column."
        if unread[order].any():
            raise self.refusal(column, unread[order], f"is no date like the others there. {fix}")
        if not unread.any() and (differ := (values[0] != values[1]) & present).any():
            raise self.refusal(column, differ, f"may have the day or the month first. {fix}")
        notify(f"Column {self.names[column]!r} holds dates or times, read as a number of days.")
        return values[order]


def _are_slips(words: Ints, numbers: Ints) -> bool:
    """Whether the words in a column are slips among numbers, or levels as in `1, 2, 3+`."""
    word_counts = np.unique(words, return_counts=True)[1]
    distinct_numbers = len(np.unique(numbers))
    if distinct_numbers > FEW_LEVELS:
        return len(numbers) >= len(words) or distinct_numbers > len(word_counts)
    return len(numbers) >= len(words) and word_counts.min() < max(3, len(numbers) / 100)

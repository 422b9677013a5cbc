"""The columns of a DataFrame or an array, typed by the same rules as those of a file."""

import warnings

import numpy as np
import pandas as pd

from swarmselect.data import dates
from swarmselect.data.columns import INFINITE, CellError, Columns, Reading, without_gaps
from swarmselect.data.formats.columnar import as_pandas, grid_of_frame
from swarmselect.errors import InputError, Notice, notify


def typed_features(X: object) -> pd.DataFrame:
    """A pandas or polars frame or a 2-D array, with each column as float64 or category.

    Names and order stay, and the index becomes 0..n-1. A column for which a file would be
    refused as doubtful becomes categories, with a notice: that guesses nothing.
    """
    frame = _as_frame(X)
    is_number = _holds_numbers(frame)
    numeric = frame if is_number.all() else frame.loc[:, is_number]
    numbers = _as_floats(numeric)
    if (infinite := np.isinf(numbers).any(axis=0)).any():
        raise _infinity(numeric.columns.tolist()[infinite.argmax()])
    if is_number.all():
        return pd.DataFrame(numbers, columns=frame.columns, copy=False)
    columns = dict(zip(np.flatnonzero(is_number).tolist(), numbers.T, strict=True))
    others, positions = _other_columns(frame)
    columns |= {position: _read(others, column)[0] for column, position in enumerate(positions)}
    return pd.DataFrame(dict(sorted(columns.items()))).set_axis(frame.columns, axis=1)


def date_columns(X: object) -> list[int]:
    """The positions of the columns that `typed_features` reads as dates or times."""
    others, positions = _other_columns(_as_frame(X))
    with warnings.catch_warnings(action="ignore", category=Notice):
        return [
            position
            for column, position in enumerate(positions)
            if dates.look_like(without_gaps(others.grid.cells(others.rows, column))[1])
            and _read(others, column)[1]["kind"] == "date"
        ]


def _as_frame(X: object) -> pd.DataFrame:
    """An array of truth values is a matrix of zeros and ones. A frame's are words, as in a file."""
    return as_pandas(X.view(np.uint8) if isinstance(X, np.ndarray) and X.dtype == bool else X)


def _holds_numbers(frame: pd.DataFrame) -> np.ndarray:
    kinds = frame.dtypes
    return kinds.isin([kind for kind in kinds.unique() if kind.kind in "iuf"]).to_numpy()


def _as_floats(frame: pd.DataFrame) -> np.ndarray:
    if all(isinstance(kind, np.dtype) for kind in frame.dtypes.unique()):
        return frame.to_numpy(np.float64)  # naming a value for gaps would make a copy
    return frame.to_numpy(np.float64, na_value=np.nan)


def _other_columns(frame: pd.DataFrame) -> tuple[Columns, list[int]]:
    """The columns that pandas does not hold as numbers, and their positions."""
    positions = np.flatnonzero(~_holds_numbers(frame)).tolist()
    others = frame.iloc[:, positions]
    rows = np.arange(1, len(frame) + 1)
    return Columns(grid_of_frame(others), rows, others.columns.tolist()), positions


def _read(columns: Columns, column: int) -> Reading:
    try:
        return columns.feature(column)
    except CellError as error:
        name = columns.names[column]
        if error.problem == INFINITE:
            raise _infinity(name) from None
        doubt = error.problem.partition(". ")[0]
        notify(
            f"Column {name!r} is read as categories, since it holds {error.word!r}, which {doubt}."
        )
        return columns.categories(column)


def _infinity(name: object) -> InputError:
    return InputError(f"Column {name!r} holds infinity. Replace it by a number or by NaN.")

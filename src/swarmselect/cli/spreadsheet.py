"""Tables of users' text as CSV that a spreadsheet does not run."""

import pandas as pd

from swarmselect.data.numerals import UNIT
from swarmselect.files import spreadsheet_text


def as_csv(frame: pd.DataFrame, separator: str = ",") -> str:
    safe = frame.apply(lambda cells: cells if cells.dtype.kind in "biuf" else cells.map(_cell))
    safe = safe.rename(columns=spreadsheet_text)
    return safe.to_csv(sep=separator, index=False, lineterminator="\n")


def _cell(value: object) -> object:
    """An amount such as `-$5` or `-12%` is no formula, and stays readable as a number."""
    return (
        spreadsheet_text(value) if isinstance(value, str) and not UNIT.fullmatch(value) else value
    )

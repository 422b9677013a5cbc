"""The one tidy shape that every table takes, whatever its source."""

from dataclasses import dataclass

import pandas as pd


@dataclass(frozen=True)
class Dataset:
    """Rows to learn from. Every part has the index 0..n-1."""

    features: pd.DataFrame  # float64 or category columns, with NaN where a value is missing
    target: pd.Series  # class labels as text, or float64 for regression
    groups: pd.Series | None = None  # the subject of each row, as text
    dates: tuple[str, ...] = ()  # the features that hold dates or times, as numbers of days
    time: pd.Series | None = None  # when each row was taken, as float64, if the user named that
    # Columns that are no features since they only identify the rows, but may tell their order.
    left_out_dates: pd.DataFrame | None = None
    left_out_numbers: pd.DataFrame | None = None

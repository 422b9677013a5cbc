"""Dates and times as numbers of days, counted as spreadsheets count them."""

import re

import numpy as np
import pandas as pd

from swarmselect.arrays import Floats

EPOCH = pd.Timestamp("1899-12-30", tz="UTC").as_unit("s")
DAY = pd.Timedelta(days=1).as_unit("s")
CLOCK = r"\d{1,2}:\d\d(?::\d\d(?:\.\d+)?)?"
YEAR_FIRST = re.compile(r"\d{4}[-/.]\d\d?[-/.]\d\d?(?:[ T].+)?")
YEAR_LAST = re.compile(
    r"(\d\d?|[A-Za-z]{3,9})[-/. ]+(\d\d?|[A-Za-z]{3,9})[-/., ]+(\d{4}|\d\d)"
    rf"(?:,? ({CLOCK}(?: ?[AaPp][Mm])?))?"
)
TIME = re.compile(rf"{CLOCK}(?: ?[AaPp][Mm])?")
MONTHS = ["jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec"]


def look_like(words: list[str]) -> bool:
    """Whether most of the first words have the shape of a date or a time."""
    sample = words[:50]
    shapes = (YEAR_FIRST, YEAR_LAST, TIME)
    return sum(any(shape.fullmatch(word) for shape in shapes) for word in sample) > len(sample) / 2


def readings(words: list[str]) -> Floats:
    """Two rows: each word's days if the day comes first, and if the month does.

    NaN stands where a word is no date in that reading.
    """
    values = []
    for day_first in (True, False):
        iso = pd.Series([_iso(word, day_first) for word in words], dtype=object)
        moments = pd.to_datetime(iso, format="ISO8601", errors="coerce", utc=True)
        values.append(((moments - EPOCH) / DAY).to_numpy(np.float64))
    return np.array(values)


def _iso(word: str, day_first: bool) -> str | None:
    if YEAR_FIRST.fullmatch(word):
        return word
    if TIME.fullmatch(word):
        return f"{EPOCH.date()} {_clock(word)}"
    if not (found := YEAR_LAST.fullmatch(word)):
        return None
    day, month, year, time = found.groups("0:00")
    if day.isalpha() or (month.isdigit() and not day_first):
        day, month = month, day
    if month[:3].lower() in MONTHS:
        month = str(MONTHS.index(month[:3].lower()) + 1)
    if len(year) == 2:
        year = ("20" if year < "69" else "19") + year  # as POSIX has it
    return f"{year}-{month:0>2}-{day:0>2} {_clock(time)}"


def _clock(time: str) -> str:
    """A time on the 24-hour clock."""
    hour, rest = time.lower().split(":", 1)
    if rest.endswith("m"):
        hour = str(int(hour) % 12 + 12 * rest.endswith("pm"))
    return f"{hour:0>2}:{rest.rstrip(' apm')}"

"""What a kind of table gives."""

from collections.abc import Collection, Iterable, Mapping
from dataclasses import dataclass, field

import pandas as pd

from swarmselect.report.markup import Bold, Cell


@dataclass(frozen=True)
class Tabulation:
    numbers: pd.DataFrame  # for the CSV file
    shown: pd.DataFrame  # for the reader
    note: str = ""  # follows the item's caption
    keys: int = 1  # the leading columns that name a row
    rules: Collection[int] = ()  # the rows that have a line above them
    facts: Mapping[str, str] = field(default_factory=dict)


def bold_if(is_best: bool, text: str) -> Cell:
    return Bold(text) if is_best else text


def group_starts(values: Iterable[object]) -> list[int]:
    """The positions at which a run of equal values begins."""
    listed = list(values)
    return [row for row, value in enumerate(listed) if row == 0 or value != listed[row - 1]]


def once(titles: Iterable[str]) -> list[str]:
    """The titles, with each repeat left blank."""
    listed = list(titles)
    starts = set(group_starts(listed))
    return [title if row in starts else "" for row, title in enumerate(listed)]

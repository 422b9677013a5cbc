"""What each column is for: as the user names it, or as its name and values show."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
import pandas as pd

from swarmselect.data.columns import Reading, Values
from swarmselect.data.grid import Grid
from swarmselect.data.layout import Names
from swarmselect.errors import InputError

FEW_ROWS = 8  # below this, distinct values are no sign of an id
MANY_TIES = 5  # where chance gives this many, it gives none less than once in a hundred
ID_NAME = re.compile(r"(?i:(.*[ _.-])?(id|uuid)|index|idx|row|nr\.?|#)|[Nn]o\.?|.*[a-z](Id|ID)")
SUBJECT_NAME = re.compile(
    r"(?i)(person|animal|speaker|user|customer)?[ _.-]?id"
    r"|(subj(ect)?|patient|participant|respondent)[ _.-]?(id|no\.?|nr\.?|number|code|#)?"
)


@dataclass(frozen=True)
class Roles:
    """The columns that the user named, and those that are left to be features."""

    target: int
    groups: int | None
    time: int | None
    candidates: list[int]


def assign_roles(
    grid: Grid,
    names: Names,
    target: str | None,
    groups: str | None,
    time: str | None,
    ignore: Sequence[str],
) -> Roles:
    """Find the named columns. Without a `target`, it is the one that the grid declares."""
    outcome = names.find(names[grid.target or 0] if target is None else target)
    others = [None if name is None else names.find(name) for name in (groups, time)]
    unwanted = map(str, [ignore] if isinstance(ignore, str) else ignore)
    ignored = {name if name in names else names[names.find(name)] for name in unwanted}
    if outcome in others or names[outcome] in ignored:
        raise InputError(
            f"the target {names[outcome]!r} cannot also be the groups or the time, or be ignored."
        )
    for name, count in Counter(names).items():
        if name and count > 1 and name not in ignored:
            names.find(name)  # refuses the repeated name
    taken = (outcome, *others, grid.sample_names)
    candidates = [c for c, name in enumerate(names) if c not in taken and name not in ignored]
    return Roles(outcome, others[0], others[1], candidates)


def subject_column(features: dict[str, Reading]) -> str | None:
    """The first column whose name and many values say that it tells subjects apart.

    As a feature it would let a model look up the target in the same subject's other rows.
    """
    for name in filter(SUBJECT_NAME.fullmatch, features):
        values = pd.Series(features[name][0]).dropna()
        is_measured = values.dtype.kind == "f" and (values % 1).any()
        if values.nunique() >= FEW_ROWS and not is_measured and len(features) > 1:
            return name
    return None


def identifies_rows(values: Values, named_as_id: bool) -> bool:
    """Nearly unique text, a running number, or nearly unique whole numbers called an id."""
    known = values[~pd.isna(values)]
    if len(known) < FEW_ROWS and not named_as_id:
        return False
    if isinstance(known, pd.Categorical):
        return len(known.categories) >= 0.9 * len(known)
    if (known != np.round(known)).any():
        return False
    distinct = np.unique(known)
    if named_as_id:
        return len(distinct) >= 0.9 * len(known)
    if len(distinct) < len(known):
        return False
    shuffled = distinct[0] in (0, 1) and (np.diff(distinct) == 1).all()
    steps = np.diff(known)
    in_order = max((steps > 0).mean(), (steps < 0).mean()) >= 0.8
    # So many measurements in so narrow a range would tie in at least this many pairs, on average.
    ties = len(known) ** 2 / (2 * np.ptp(known))
    return bool(shuffled or (np.abs(steps) == 1).mean() >= 0.8 or (in_order and ties >= MANY_TIES))

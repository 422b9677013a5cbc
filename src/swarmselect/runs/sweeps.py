"""A sweep: one entrant, run at every combination of some values of one or two of its settings."""

import re
from itertools import product
from typing import Annotated, Any

from pydantic import Field

# By setting, its values.
Sweep = Annotated[
    dict[str, Annotated[list[Any], Field(min_length=2)]], Field(min_length=1, max_length=2)
]


def sweep_points(label: str, sweep: Sweep) -> dict[str, dict[str, Any]]:
    """Each point's settings, row by row, under a label such as `ga+mutation-0_1`."""
    points = [dict(zip(sweep, values, strict=True)) for values in product(*sweep.values())]
    return {"+".join([label, *map(_part, point.items())]): point for point in points}


def _part(setting: tuple[str, Any]) -> str:
    return re.sub(r"[^a-z0-9-]+", "_", "{}-{}".format(*setting).lower())

"""What follows from an entrant's optimizer and settings, without a run."""

from typing import Any

import numpy as np
import pandas as pd

from swarmselect.optimizers import NAMES, resolve
from swarmselect.runs.study import Entrant

_UNEVEN = {"chc", "hho", "mealpy"}
_ORTHOGONAL_OFFSPRING = 9


def full_settings(entrant: Entrant) -> dict[str, Any]:
    """Its settings with the recorded defaults. Format 1 has none, but ours can be looked up."""
    if entrant.defaults or entrant.optimizer not in NAMES:
        return entrant.defaults | entrant.settings
    return resolve(entrant.optimizer, entrant.settings).settings


def iteration_at(entrant: Entrant, evaluations: pd.Series) -> pd.Series:
    """The iteration in which each evaluation falls, where the first population's is 0.

    It is missing for an optimizer without a `population`, or whose iterations vary in cost.
    """
    settings = full_settings(entrant)
    population = settings.get("population")
    if not isinstance(population, int) or entrant.optimizer.partition(":")[0] in _UNEVEN:
        return evaluations * np.nan
    cost = {"sos": 4 * population, "cso": population // 2}.get(entrant.optimizer, population)
    if entrant.optimizer in NAMES and settings.get("orthogonal_crossover"):
        cost += _ORTHOGONAL_OFFSPRING
    return ((evaluations - population - 1) // cost + 1).clip(lower=0)


def share_of_search_moves(entrant: Entrant, evaluations: int) -> float | None:
    """The expected share of moves that explore, if the optimizer has a sand cat's schedule."""
    from swarmselect.optimizers.common import iterations
    from swarmselect.optimizers.sand_cat import search_share

    settings = full_settings(entrant)
    if "schedule" not in settings:
        return None
    steps = max(iterations(evaluations, settings["population"]), 1)
    return search_share(settings["schedule"], steps)

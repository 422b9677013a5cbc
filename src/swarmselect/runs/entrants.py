"""What follows from an entrant's optimizer and settings, without a run."""

from typing import Any

from swarmselect.optimizers import NAMES, resolve
from swarmselect.runs.study import Entrant


def full_settings(entrant: Entrant) -> dict[str, Any]:
    """Its settings with the defaults. A user's file is never run to find them."""
    if entrant.optimizer not in NAMES:
        return entrant.settings
    return resolve(entrant.optimizer, entrant.settings).settings


def share_of_search_moves(entrant: Entrant, evaluations: int) -> float | None:
    """The expected share of moves that explore, if the optimizer has a sand cat's schedule."""
    from swarmselect.optimizers.common import iterations
    from swarmselect.optimizers.sand_cat import search_share

    settings = full_settings(entrant)
    if "schedule" not in settings:
        return None
    steps = max(iterations(evaluations, settings["population"]), 1)
    return search_share(settings["schedule"], steps)

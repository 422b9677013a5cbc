"""The model's parameters for one subset, by a search that narrows in on the best setting."""

from collections.abc import Callable

import numpy as np

from swarmselect.arrays import Floats, Ints
from swarmselect.core.space import Space

_TRIED = 7  # values of one parameter at a time
_SPANS = (1, 1, 1 / 3, 1 / 9)  # the share of a long list that each sweep covers


def middle_levels(space: Space) -> Ints:
    return (space.n_levels - 1) // 2


def tune(
    fitness: Callable[[Ints], Floats], space: Space, start: Ints, budget: int
) -> tuple[Ints, int]:
    """The best levels, and how many settings besides `start` were tried: at most `budget`.

    Each sweep varies one parameter after the other. A short list is tried whole.
    """
    if budget <= 0:
        return start, 0
    known = {tuple(start.tolist()): np.nan_to_num(fitness(start[None]), nan=np.inf)[0]}
    best = start
    for span in _SPANS:
        for parameter, count in enumerate(space.n_levels):
            values = _around(best[parameter], count, span)
            rows = np.tile(best, (len(values), 1))
            rows[:, parameter] = values
            new = [row for row in map(tuple, rows.tolist()) if row not in known]
            if new := new[: budget + 1 - len(known)]:
                known.update(
                    zip(new, np.nan_to_num(fitness(np.array(new)), nan=np.inf), strict=True)
                )
                best = np.array(min(known, key=known.__getitem__))
    return best, len(known) - 1


def _around(level: int, count: int, span: float) -> Ints:
    width = min(max(span * (count - 1), _TRIED - 1), count - 1)
    low = np.clip(level - width / 2, 0, count - 1 - width)
    return np.unique(np.floor(np.linspace(low, low + width, _TRIED) + 0.5).astype(np.int64))

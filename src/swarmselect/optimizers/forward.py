"""Greedy forward selection within a budget."""

from collections.abc import Generator as Steps
from typing import Any

import numpy as np
from numpy.random import Generator
from numpy.typing import NDArray

from swarmselect.arrays import Bits, Ints
from swarmselect.core.search import Proposals
from swarmselect.core.space import Space

_STEPS = 10  # the budget is shared so that about this many features can be added


def forward(space: Space, rng: Generator, budget: int) -> Proposals:
    """Add the best feature, then tune each parameter, until neither improves the fitness.

    Features are tried in the filter's order, a tenth of the budget at a time, and a step ends with
    the first batch that holds an improvement. With ten evaluations a feature or more, that is
    plain forward selection.
    """
    order, width = space.rankings[0], max(budget // _STEPS, 1)
    mask, levels, fitness = np.zeros(space.n_features, bool), space.n_levels // 2, np.inf

    def improve(masks: Bits, grid: Ints) -> Steps[NDArray, Any, bool]:
        nonlocal mask, levels, fitness
        values = yield space.encode(masks, grid)
        winner = values.argmin()
        if values[winner] >= fitness:
            return False
        mask, levels, fitness = masks[winner], grid[winner], values[winner]
        return True

    while True:
        before = fitness
        free = order[~mask[order]] if mask.sum() < space.max_features else order[:0]
        for start in range(0, len(free), width):
            masks = mask | (free[start : start + width, None] == np.arange(space.n_features))
            if (yield from improve(masks, np.tile(levels, (len(masks), 1)))):
                break
        for parameter, n_levels in enumerate(space.n_levels.tolist()):
            if others := _other_levels(int(levels[parameter]), n_levels):
                grid = np.tile(levels, (len(others), 1))
                grid[:, parameter] = others
                yield from improve(np.tile(mask, (len(others), 1)), grid)
        if fitness == before:
            return


def _other_levels(level: int, n_levels: int) -> list[int]:
    """Five levels across the range, and those at 1, 2, 4, ... steps from the present one."""
    spread = {(n_levels - 1) * quarter // 4 for quarter in range(5)}
    near = {level + sign * 2**power for power in range(n_levels.bit_length()) for sign in (-1, 1)}
    return sorted(other for other in spread | near if 0 <= other < n_levels and other != level)

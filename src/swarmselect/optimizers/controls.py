"""Searches that learn nothing from the fitness: the yardsticks for those that do."""

import itertools
import math

import numpy as np
from numpy.random import Generator

from swarmselect.core.search import Proposals
from swarmselect.core.space import Space

_BATCH = 256
_LARGE_BATCH = 4096


def random(space: Space, rng: Generator, budget: int) -> Proposals:
    """Uniform masks at uniform parameter levels."""
    while True:
        masks = rng.random((_BATCH, space.n_features)) < 0.5
        yield space.encode(masks, rng.integers(space.n_levels, size=(_BATCH, len(space.n_levels))))


def all_features(space: Space, rng: Generator, budget: int) -> Proposals:
    """The full mask, once at each point of the parameter grid, in random order."""
    seen: set[tuple[int, ...]] = set()
    while len(seen) < math.prod(space.n_levels.tolist()):
        drawn = rng.integers(space.n_levels, size=(_BATCH, len(space.n_levels))).tolist()
        if fresh := [levels for levels in dict.fromkeys(map(tuple, drawn)) if levels not in seen]:
            seen.update(fresh)
            yield space.encode(np.ones((len(fresh), space.n_features), bool), np.array(fresh))


def exhaustive(space: Space, rng: Generator, budget: int) -> Proposals:
    """Every non-empty subset within `max_features`, smallest first, at every point of the grid."""
    grid = [range(n) for n in space.n_levels]
    for size in range(1, space.max_features + 1):
        candidates = (
            subset + levels
            for subset in itertools.combinations(range(space.n_features), size)
            for levels in itertools.product(*grid)
        )
        while len(batch := np.array(list(itertools.islice(candidates, min(_LARGE_BATCH, budget))))):
            masks = np.zeros((len(batch), space.n_features), bool)
            np.put_along_axis(masks, batch[:, :size], True, axis=1)
            yield space.encode(masks, batch[:, size:])

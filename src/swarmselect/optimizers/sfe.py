"""SFE, the simple, fast and efficient search for wide tables (Ahadzadeh and others, 2023)."""

import math

import numpy as np
from numpy.random import Generator

from swarmselect.core.search import Proposals
from swarmselect.core.space import Space
from swarmselect.optimizers.common import Probability, random_bits

_TUNE_CHANCE = 0.5


def sfe(
    space: Space,
    rng: Generator,
    budget: int,
    *,
    first_rate: Probability = 0.3,
    last_rate: Probability = 0.001,
) -> Proposals:
    """One subset sheds features, fewer and fewer at a time. It gains one if it would shed all.

    A rate is a share of all features. SFE knows no model parameters: where there are any, half of
    the steps draw one of them again, which is our addition.
    """
    mask = random_bits(space, rng, 1)[0, -space.n_features :]
    levels = rng.integers(space.n_levels)
    fitness = yield space.encode(mask, levels)
    for spent in range(budget - 1):
        new_mask, new_levels = mask.copy(), levels.copy()
        if len(levels) and rng.random() < _TUNE_CHANCE:
            parameter = rng.integers(len(levels))
            new_levels[parameter] = rng.integers(space.n_levels[parameter])
        else:
            rate = (first_rate - last_rate) * (budget - spent) / budget + last_rate
            new_mask[rng.choice(np.flatnonzero(mask), math.ceil(rate * space.n_features))] = False
        if not new_mask.any():
            new_mask = mask.copy()
            if not mask.all():
                new_mask[rng.choice(np.flatnonzero(~mask))] = True
        if (value := (yield space.encode(new_mask, new_levels))) <= fitness:
            mask, levels, fitness = new_mask, new_levels, value

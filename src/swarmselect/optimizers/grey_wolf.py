"""Binary grey wolf optimization: the second form of Emary, Zawbaa and Hassanien (2016)."""

from typing import Annotated

import numpy as np
from numpy.random import Generator
from pydantic import Field

from swarmselect.core.search import Proposals
from swarmselect.core.space import Space
from swarmselect.optimizers.common import fittest, iterations, random_bits


def bgwo(
    space: Space, rng: Generator, budget: int, *, population: Annotated[int, Field(ge=3)] = 10
) -> Proposals:
    """Reconstructed: the leaders are the best three of the last leaders and the current pack."""
    x = random_bits(space, rng, population)
    fitness = yield x
    leaders, their_fitness = fittest(3, x[:0], fitness[:0], x, fitness)
    n_iterations = iterations(budget, population)
    for t in range(n_iterations):
        a = 2 - 2 * t / n_iterations
        for_a, for_c = rng.random((2, 3, *x.shape))
        lead = leaders[:, None].astype(float)
        z = (lead - (2 * a * for_a - a) * np.abs(2 * for_c * lead - x)).sum(axis=0) / 3
        x = rng.random(x.shape) <= 1 / (1 + np.exp(-10 * (z - 0.5)))
        fitness = yield x
        leaders, their_fitness = fittest(3, leaders, their_fitness, x, fitness)

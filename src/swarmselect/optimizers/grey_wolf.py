"""Binary grey wolf optimization: both forms of Emary, Zawbaa and Hassanien (2016)."""

from typing import Annotated, Literal

import numpy as np
from numpy.random import Generator
from pydantic import Field

from swarmselect.arrays import Floats
from swarmselect.core.search import Proposals
from swarmselect.core.space import Space
from swarmselect.optimizers.common import best_of, fittest, iterations, random_bits


def bgwo(
    space: Space,
    rng: Generator,
    budget: int,
    *,
    population: Annotated[int, Field(ge=3)] = 10,
    form: Literal["bgwo2", "bgwo1"] = "bgwo2",
) -> Proposals:
    """`bgwo2` turns the mean of the steps around three leaders into a bit. `bgwo1` lets each step
    set a bit in its leader, and takes each bit from any one of the three.

    Reconstructed: the leaders are the best three of the last leaders and the current pack.
    """
    x = random_bits(space, rng, population)
    leaders, their_fitness = best_of(3, x, (yield x))
    n_iterations = iterations(budget, population)
    for t in range(n_iterations):
        a = 2 - 2 * t / n_iterations
        for_a, for_c = rng.random((2, 3, *x.shape))
        lead = leaders[:, None].astype(float)
        steps = (2 * a * for_a - a) * np.abs(2 * for_c * lead - x)
        if form == "bgwo2":
            x = rng.random(x.shape) <= _squashed((lead - steps).sum(axis=0) / 3)
        else:
            offers = leaders[:, None] | (rng.random(steps.shape) <= _squashed(steps))
            x = np.choose((3 * rng.random(x.shape)).astype(np.intp), offers)
        leaders, their_fitness = fittest(3, leaders, their_fitness, x, (yield x))


def _squashed(z: Floats) -> Floats:
    return 1 / (1 + np.exp(-10 * (z - 0.5)))

"""Symbiotic organisms search (Cheng and Prayogo, 2014)."""

import numpy as np
from numpy.random import Generator

from swarmselect.arrays import Floats
from swarmselect.core.search import Proposals
from swarmselect.core.space import Space
from swarmselect.optimizers.common import Best, Population, random_genes


def sos(space: Space, rng: Generator, budget: int, *, population: Population = 50) -> Proposals:
    """Each organism in turn meets three partners, at a cost of four evaluations."""
    space.leave_out_half()
    x = random_genes(space, rng, population)
    fitness = yield x
    best = Best(x, fitness)
    n, width = x.shape

    def challenge(holder: int, y: Floats) -> Proposals:
        value = yield y
        if value < fitness[holder]:
            x[holder], fitness[holder] = y, value

    while True:
        b = best.position
        partners = (np.arange(n)[:, None] + rng.integers(1, n, (n, 3))) % n
        benefits = rng.integers(1, 3, (n, 2))
        redrawn = rng.permuted(np.arange(width) < rng.integers(1, width + 1, (n, 1)), axis=1)
        draws = rng.random((n, 4, width))
        for i, (mutual, host, victim) in enumerate(partners.tolist()):
            u = draws[i]
            middle = (x[i] + x[mutual]) / 2
            yield from challenge(i, (x[i] + u[0] * (b - benefits[i, 0] * middle)).clip(0, 1))
            yield from challenge(
                mutual, (x[mutual] + u[1] * (b - benefits[i, 1] * middle)).clip(0, 1)
            )
            yield from challenge(i, (x[i] + (2 * u[2] - 1) * (b - x[host])).clip(0, 1))
            yield from challenge(victim, np.where(redrawn[i], u[3], x[i]))
        best.update(x, fitness)

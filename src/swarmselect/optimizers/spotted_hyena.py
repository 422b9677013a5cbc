"""The spotted hyena optimizer (Dhiman and Kumar, 2017), after its author's code."""

import numpy as np
from numpy.random import Generator

from swarmselect.core.search import Proposals
from swarmselect.core.space import Space
from swarmselect.optimizers.common import Population, fittest, iterations, random_genes


def sho(space: Space, rng: Generator, budget: int, *, population: Population = 30) -> Proposals:
    """Each hyena goes to the mean of its moves around a cluster of the best positions seen.

    Two repairs are ours: the code reads only the first coordinate of each member of the cluster,
    and leaves one member out of the sum.
    """
    x = random_genes(space, rng, population)
    fitness = yield x
    archive, archived = fittest(population, x[:0], fitness[:0], x, fitness)
    n_iterations = iterations(budget, population)
    for t in range(n_iterations):
        h = 5 - 5 * t / n_iterations
        cluster = archive[archived <= archived[0] + 0.5 + 0.5 * rng.random()]
        total = np.zeros_like(x)
        for member in cluster:
            for_e, for_b = rng.random((2, *x.shape))
            total += member - (2 * h * for_e - h) * np.abs(2 * member * for_b - x)
        x = (total / len(cluster)).clip(0, 1)
        archive, archived = fittest(population, archive, archived, x, (yield x))

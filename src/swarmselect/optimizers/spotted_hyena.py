"""The spotted hyena optimizer (Dhiman and Kumar, 2017), after its author's code."""

from typing import Literal

import numpy as np
from numpy.random import Generator

from swarmselect.core.search import Proposals
from swarmselect.core.space import Space
from swarmselect.optimizers.common import Population, best_of, fittest, iterations, random_genes


def sho(
    space: Space,
    rng: Generator,
    budget: int,
    *,
    population: Population = 30,
    form: Literal["repaired", "released"] = "repaired",
) -> Proposals:
    """Each hyena goes to the mean of its moves around a cluster of the best positions seen.

    The `released` code reads only the first coordinate of each member of the cluster, and leaves
    the last member out of the sum. The `repaired` form, which is ours, does neither.
    """
    x = random_genes(space, rng, population)
    fitness = yield x
    archive, archived = best_of(population, x, fitness)
    n_iterations = iterations(budget, population)
    for t in range(n_iterations):
        h = 5 - 5 * t / n_iterations
        cluster = archive[archived <= archived[0] + 0.5 + 0.5 * rng.random()]
        total = np.zeros_like(x)
        for member in cluster[:-1, :1] if form == "released" else cluster:
            for_e, for_b = rng.random((2, *x.shape))
            total += member - (2 * h * for_e - h) * np.abs(2 * member * for_b - x)
        x = (total / len(cluster)).clip(0, 1)
        archive, archived = fittest(population, archive, archived, x, (yield x))

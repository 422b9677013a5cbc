"""Differential evolution (Storn and Price, 1997), in its classic form DE/rand/1/bin."""

from typing import Annotated

import numpy as np
from numpy.random import Generator
from pydantic import Field

from swarmselect.core.search import Proposals
from swarmselect.core.space import Space
from swarmselect.optimizers.common import Probability, random_genes


def de(
    space: Space,
    rng: Generator,
    budget: int,
    *,
    population: Annotated[int, Field(ge=4)] = 30,
    scale: Annotated[float, Field(gt=0, le=2)] = 0.5,
    crossover: Probability = 0.9,
) -> Proposals:
    """Each individual is crossed with a mutant of three others, and yields to a trial as good."""
    x = random_genes(space, rng, population)
    fitness = yield x
    everyone = np.arange(population)
    while True:
        offsets = 1 + rng.random((population, population - 1)).argsort(axis=1)[:, :3]
        base, first, second = x[(everyone + offsets.T) % population]
        mutants = (base + scale * (first - second)).clip(0, 1)
        crossed = rng.random(x.shape) < crossover
        crossed[everyone, rng.integers(space.n_genes, size=population)] = True
        trials = np.where(crossed, mutants, x)
        their_fitness = yield trials
        x = np.where((their_fitness <= fitness)[:, None], trials, x)
        fitness = np.minimum(fitness, their_fitness)

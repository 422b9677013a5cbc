"""The genetic algorithm that the sand-cat and sooty-tern papers compare with."""

from typing import Literal

import numpy as np
from numpy.random import Generator

from swarmselect.core.search import Proposals
from swarmselect.core.space import Space
from swarmselect.optimizers.common import (
    Population,
    Probability,
    crossed_tails,
    fittest,
    mutated,
    random_bits,
    random_genes,
    roulette,
)


def ga(
    space: Space,
    rng: Generator,
    budget: int,
    *,
    population: Population = 10,
    crossover: Probability = 0.9,
    mutation: Probability = 0.1,
    genes: Literal["binary", "real"] = "binary",
) -> Proposals:
    """The papers give the rates and name the roulette; the operators are reconstructed."""
    x = (random_bits if genes == "binary" else random_genes)(space, rng, population)
    fitness = yield x
    pairs, width = (population + 1) // 2, x.shape[1]
    while True:
        parents = x[roulette(fitness, rng, 2 * pairs)].reshape(2, pairs, width)
        children = np.where(crossed_tails(rng, pairs, width, crossover), parents[::-1], parents)
        children = mutated(children.reshape(-1, width)[:population], rng, mutation)
        x, fitness = fittest(population, x, fitness, children, (yield children))

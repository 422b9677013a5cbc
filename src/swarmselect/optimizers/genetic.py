"""The genetic algorithm that the sand-cat and sooty-tern papers compare with."""

from typing import Literal

import numpy as np
from numpy.random import Generator

from swarmselect.core.search import Proposals
from swarmselect.core.space import Space
from swarmselect.optimizers.common import (
    Population,
    Probability,
    best_of,
    fittest,
    offspring,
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
    weights: Literal["lead", "complement"] = "lead",
    survivors: Literal["best", "generational", "children"] = "best",
) -> Proposals:
    """The papers give the rates and name the roulette; the operators are reconstructed.

    The roulette's weight is the `lead` over the worst, or the `complement` 1 - f. The `best` of
    parents and children survive, or (`generational`) one elite and all children but the worst, or
    the `children` alone.
    """
    x = (random_bits if genes == "binary" else random_genes)(space, rng, population)
    fitness = yield x
    worst = 1.0 if weights == "complement" else -np.inf
    while True:
        parents = x[roulette(fitness, rng, population + population % 2, worst)]
        children = offspring(parents, rng, population, crossover, mutation)
        their_fitness = yield children
        if survivors == "children":
            x, fitness = x[:0], fitness[:0]
        elif survivors == "generational":
            x, fitness = best_of(1, x, fitness)
            children, their_fitness = best_of(population - 1, children, their_fitness)
        x, fitness = fittest(population, x, fitness, children, their_fitness)

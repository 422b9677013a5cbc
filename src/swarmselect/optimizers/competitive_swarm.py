"""The competitive swarm optimizer (Cheng and Jin, 2015)."""

import numpy as np
from numpy.random import Generator

from swarmselect.core.search import Proposals
from swarmselect.core.space import Space
from swarmselect.optimizers.common import Population, Weight, random_genes


def cso(
    space: Space, rng: Generator, budget: int, *, population: Population = 100, phi: Weight = 0.1
) -> Proposals:
    """Particles meet in pairs. Each loser moves towards its winner and, by `phi`, the mean."""
    x = random_genes(space, rng, population)
    fitness = yield x
    v, pairs = np.zeros_like(x), population // 2
    while True:
        first, second = rng.permutation(population)[: 2 * pairs].reshape(2, pairs)
        winners, losers = np.where(
            fitness[first] > fitness[second], (second, first), (first, second)
        )
        inertia, to_winner, to_mean = rng.random((3, pairs, space.n_genes))
        own = x[losers]
        v[losers] = (
            inertia * v[losers]
            + to_winner * (x[winners] - own)
            + phi * to_mean * (x.mean(axis=0) - own)
        )
        x[losers] = (own + v[losers]).clip(0, 1)
        fitness[losers] = yield x[losers]

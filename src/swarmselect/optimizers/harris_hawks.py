"""Harris hawks optimization (Heidari and others, 2019), after its author's code."""

import math

import numpy as np
from numpy.random import Generator

from swarmselect.arrays import Floats
from swarmselect.core.search import Proposals
from swarmselect.core.space import Space
from swarmselect.optimizers.common import Best, Population, random_genes

_BETA = 1.5  # the exponent of a Levy flight
_SIGMA = (
    math.gamma(1 + _BETA)
    * math.sin(math.pi * _BETA / 2)
    / (math.gamma((1 + _BETA) / 2) * _BETA * 2 ** ((_BETA - 1) / 2))
) ** (1 / _BETA)


def hho(space: Space, rng: Generator, budget: int, *, population: Population = 30) -> Proposals:
    """Hawks perch while the rabbit has energy, and then besiege it or dive at it.

    A dive is kept only if it is better, and one that fails is tried again with a Levy flight.
    Reconstructed: all hawks move from one snapshot, no position is scored twice, and the energy
    falls with the evaluations spent, since an iteration has no fixed cost.
    """
    x = random_genes(space, rng, population)
    fitness: Floats = yield x
    best, spent = Best(x, fitness), 0
    while True:
        rabbit, mean = best.position, x.mean(axis=0)
        for_energy, tactic, first, second = rng.random((4, population, 1))
        other = x[rng.integers(population, size=population)]
        energy = 2 * (1 - spent / (budget - population)) * (2 * for_energy - 1)
        perching, soft, low = np.abs(energy) >= 1, np.abs(energy) >= 0.5, tactic < 0.5
        jumped = 2 * (1 - first) * rabbit
        moves = [
            (perching & low, other - first * np.abs(other - 2 * second * x)),  # by another hawk
            (perching, rabbit - mean - first * second),  # on a tree
            (soft & low, rabbit - energy * np.abs(jumped - x)),  # a soft dive
            (soft, rabbit - x - energy * np.abs(jumped - x)),  # a soft siege
            (low, rabbit - energy * np.abs(jumped - mean)),  # a hard dive
            (~low, rabbit - energy * np.abs(rabbit - x)),  # a hard siege
        ]
        aims = np.select([case for case, _ in moves], [aim for _, aim in moves])
        flights = rng.random(x.shape) * _levy(rng, x.shape)
        y, diving = aims.clip(0, 1), (low & ~perching)[:, 0]
        their_fitness: Floats = yield y
        if (again := diving & (their_fitness >= fitness)).any():
            y[again] = (aims + flights)[again].clip(0, 1)
            their_fitness[again] = yield y[again]
        spent += population + again.sum()
        stays = diving & (their_fitness >= fitness)
        x, fitness = np.where(stays[:, None], x, y), np.where(stays, fitness, their_fitness)
        best.update(x, fitness)


def _levy(rng: Generator, shape: tuple[int, ...]) -> Floats:
    u, v = rng.standard_normal((2, *shape))
    return _SIGMA * u / np.abs(v) ** (1 / _BETA)

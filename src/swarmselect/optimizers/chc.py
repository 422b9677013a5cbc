"""CHC (Eshelman, 1991): elitist selection, half-uniform crossover, no incest, and restarts."""

import numpy as np
from numpy.random import Generator

from swarmselect.arrays import Bits, Ints
from swarmselect.core.search import Proposals
from swarmselect.core.space import Space
from swarmselect.optimizers.common import Population, Probability, best_of, fittest, random_bits


def chc(
    space: Space,
    rng: Generator,
    budget: int,
    *,
    population: Population = 20,
    divergence: Probability = 0.35,
) -> Proposals:
    """Only distant parents mate. When none are left, all restart as mutants of the best."""
    x = random_bits(space, rng, population)
    fitness = yield x
    x, fitness = best_of(population, x, fitness)
    pairs, length = population // 2, space.n_bits
    threshold = length // 4
    while True:
        parents = x[rng.permutation(population)[: 2 * pairs]].reshape(2, pairs, length)
        differing = parents[0] ^ parents[1]
        half = differing.sum(axis=1) // 2
        mate = half > threshold
        renewed = False
        if mate.any():
            swapped = _some_of(differing[mate], half[mate], rng)
            children = (parents[:, mate] ^ swapped).reshape(-1, length)
            their_fitness = yield children
            renewed = their_fitness.min() < fitness[-1]
            x, fitness = fittest(population, x, fitness, children, their_fitness)
        if not renewed:
            threshold -= 1
        if threshold < 0:
            flips = np.full(population - 1, max(round(divergence * length), 1))
            mutants = x[0] ^ _some_of(np.ones((population - 1, length), bool), flips, rng)
            x, fitness = fittest(population, x[:1], fitness[:1], mutants, (yield mutants))
            threshold = int(divergence * (1 - divergence) * length)


def _some_of(bits: Bits, counts: Ints, rng: Generator) -> Bits:
    """In each row, so many of its set bits, drawn at random."""
    ranks = np.where(bits, rng.random(bits.shape), 2).argsort(axis=1).argsort(axis=1)
    return ranks < counts[:, None]

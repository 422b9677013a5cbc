"""The whale optimization algorithm (Mirjalili and Lewis, 2016), after its author's code."""

import numpy as np
from numpy.random import Generator

from swarmselect.core.search import Proposals
from swarmselect.core.space import Space
from swarmselect.optimizers.common import Best, Population, iterations, random_genes


def woa(space: Space, rng: Generator, budget: int, *, population: Population = 30) -> Proposals:
    """A whale spirals around the best, or else encircles it or, if |A| >= 1, other whales.

    Reconstructed: all whales move from one snapshot.
    """
    x = random_genes(space, rng, population)
    best = Best(x, (yield x))
    n_iterations = iterations(budget, population)
    for t in range(n_iterations):
        b, time = best.position, t / n_iterations
        for_a, for_c, for_turn, p = rng.random((4, population, 1))
        others = x[rng.integers(population, size=x.shape), np.arange(space.n_genes)]
        a = 2 * (1 - time) * (2 * for_a - 1)  # eq. 2.3
        prey = np.where(np.abs(a) < 1, b, others)
        encircling = prey - a * np.abs(2 * for_c * prey - x)  # eqs. 2.1-2.2, 2.4 and 2.7-2.8
        turn = 1 - (2 + time) * for_turn  # l, whose lower limit falls from -1 to -2
        spiralling = b + np.abs(b - x) * np.exp(turn) * np.cos(2 * np.pi * turn)  # eq. 2.5
        x = np.where(p < 0.5, encircling, spiralling).clip(0, 1)  # eq. 2.6
        best.update(x, (yield x))

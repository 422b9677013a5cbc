"""The owl search algorithm (Jain, Maurya, Rani and Singh, 2018)."""

import numpy as np
from numpy.random import Generator

from swarmselect.core.search import Proposals
from swarmselect.core.space import Space
from swarmselect.optimizers.common import Population, closeness, iterations, random_genes

_TOUCHING = 1e-300  # a squared distance that counts as 0, since dividing by it could overflow


def osa(space: Space, rng: Generator, budget: int, *, population: Population = 50) -> Proposals:
    """Reconstructed: the best owl is the loudest, and an owl on the vole hears only noise."""
    space.leave_out_half()
    x = random_genes(space, rng, population)
    fitness = yield x
    n_iterations = iterations(budget, population)
    for t in range(n_iterations):
        beta = 1.9 * (1 - t / n_iterations)
        vole = x[fitness.argmin()]
        noise, for_alpha, for_sign = rng.random((3, population, 1))
        squared = np.square(x - vole).sum(axis=1)
        heard = closeness(fitness) / np.where(squared > _TOUCHING, squared, np.inf)
        step = beta * (heard[:, None] + noise) * np.abs(0.5 * for_alpha * vole - x)
        x = np.where(for_sign < 0.5, x + step, x - step).clip(0, 1)
        fitness = yield x

"""The emperor penguin optimizer: eqs. 7-13 of Dhiman and Kumar (2018), known from a port."""

import math

import numpy as np
from numpy.random import Generator

from swarmselect.core.search import Proposals
from swarmselect.core.space import Space
from swarmselect.optimizers.common import Best, Population, iterations, random_genes


def epo(space: Space, rng: Generator, budget: int, *, population: Population = 30) -> Proposals:
    """The temperature grows to T + 1, so late moves land on the bounds."""
    x = random_genes(space, rng, population)
    best = Best(x, (yield x))
    n_iterations = iterations(budget, population)
    for t in range(n_iterations):
        b = best.position
        temperature = 1 + n_iterations / (n_iterations - t)
        for_a, for_f, for_l, c = rng.random((4, *x.shape))
        a = 2 * (temperature + np.abs(b - x)) * for_a - temperature
        social = (2 + for_f) * np.exp(-t / (1.5 + 0.5 * for_l)) - math.exp(-t)
        x = (b - a * np.abs(social * b - c * x)).clip(0, 1)
        best.update(x, (yield x))

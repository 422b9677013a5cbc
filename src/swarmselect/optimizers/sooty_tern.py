"""The sooty tern optimization algorithm (Dhiman and Kaur, 2019) and its hybrid with a GA."""

from typing import Literal

import numpy as np
from numpy.random import Generator

from swarmselect.arrays import Floats
from swarmselect.core.search import Proposals
from swarmselect.core.space import Space
from swarmselect.optimizers.common import (
    Best,
    Population,
    Probability,
    crossed_tails,
    iterations,
    mutated,
    random_genes,
    roulette,
)

Form = Literal["released", "published"]


def stoa(
    space: Space,
    rng: Generator,
    budget: int,
    *,
    population: Population = 30,
    form: Form = "released",
) -> Proposals:
    """STOA as its author's code has it (`released`) or as the papers describe it (`published`)."""
    x = random_genes(space, rng, population)
    best = Best(x, (yield x))
    for sa in _schedule(budget, population):
        x = move(form, x, best.position, sa, rng).clip(0, 1)
        best.update(x, (yield x))


def stoa_ga(
    space: Space,
    rng: Generator,
    budget: int,
    *,
    population: Population = 30,
    form: Form = "released",
    genetic_half: Literal["better-half", "worse-half"] = "better-half",
    crossover: Probability = 0.95,
    mutation: Probability = 0.05,
    greedy: bool = False,
) -> Proposals:
    """Terns on one side of the mean fitness breed, and the others fly.

    The paper's prose and Algorithm 2 breed the better half, and its Algorithm 1 the worse. The
    genetic move is reconstructed: a roulette mate, one-point crossover and uniform mutation.
    If `greedy`, a child replaces its parent only if it is better.
    """
    x = random_genes(space, rng, population)
    fitness = yield x
    best = Best(x, fitness)
    for sa in _schedule(budget, population):
        mean = fitness.mean().clip(fitness.min(), fitness.max())  # exact if all are equal
        breeds = fitness < mean if genetic_half == "better-half" else fitness > mean
        flown = move(form, x, best.position, sa, rng).clip(0, 1)
        mates = x[roulette(fitness, rng, population)]
        children = np.where(crossed_tails(rng, population, space.n_genes, crossover), mates, x)
        y = np.where(breeds[:, None], mutated(children, rng, mutation), flown)
        their_fitness = yield y
        best.update(y, their_fitness)
        stays = greedy & breeds & (their_fitness >= fitness)
        x, fitness = np.where(stays[:, None], x, y), np.where(stays, fitness, their_fitness)


def move(form: Form, x: Floats, b: Floats, sa: float, rng: Generator) -> Floats:
    """Where each tern flies, before clipping."""
    first, second = rng.random((2, *x.shape))
    if form == "released":
        a = sa * (first - 1)
        turn = 1 + (sa - 1) * second
        return b + (sa * x + a * (b - x)) * np.exp(turn) * np.cos(2 * np.pi * turn)
    # Eqs. 1-11 of the sooty-tern paper, reconstructed: u = v = 1, i = k, a draw per dimension.
    gap = sa * x + 0.5 * first * (b - x)  # eq. 6
    k = 2 * np.pi * second
    return gap * np.exp(k) * (np.sin(k) + np.cos(k) + k) * b  # eq. 11


def _schedule(budget: int, population: int) -> list[float]:
    """Sa, which falls from Cf = 2 (eq. 2)."""
    n_iterations = iterations(budget, population)
    return [2 - 2 * t / n_iterations for t in range(n_iterations)]

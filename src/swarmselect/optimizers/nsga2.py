"""NSGA-II (Deb, Pratap, Agarwal and Meyarivan, 2002) on two objectives: the loss and the size."""

import numpy as np
from numpy.random import Generator

from swarmselect.arrays import Floats, Ints
from swarmselect.core.search import Proposals
from swarmselect.core.space import Space
from swarmselect.optimizers.common import Population, Probability, offspring, random_bits


def nsga2(
    space: Space,
    rng: Generator,
    budget: int,
    *,
    population: Population = 100,
    crossover: Probability = 0.9,
) -> Proposals:
    """The binary form: tournaments of two, one-point crossover and one flipped bit on average."""
    space.tell_apart()
    x = random_bits(space, rng, population)
    objectives = yield x
    n_parents = population + population % 2
    while True:
        kept = _crowded_order(objectives)[:population]
        x, objectives = x[kept], objectives[kept]
        winners = rng.integers(population, size=(2, n_parents)).min(axis=0)  # x is in order
        children = offspring(x[winners], rng, population, crossover, 1 / space.n_bits)
        x, objectives = np.vstack([x, children]), np.vstack([objectives, (yield children)])


def _crowded_order(objectives: Floats) -> Ints:
    """The individuals by front, and within a front from the least crowded."""
    ours, theirs = objectives[:, None], objectives
    dominates = np.all(ours <= theirs, axis=2) & np.any(ours < theirs, axis=2)
    order: list[int] = []
    waiting = np.ones(len(objectives), bool)
    while waiting.any():
        front = np.flatnonzero(waiting & ~dominates[waiting].any(axis=0))
        order.extend(front[(-_crowding_distances(objectives[front])).argsort(kind="stable")])
        waiting[front] = False
    return np.array(order)


def _crowding_distances(front: Floats) -> Floats:
    """The gap between each point's neighbours, summed over the objectives; infinite at the ends."""
    distances = np.zeros(len(front))
    for values in front.T:
        order = values.argsort(kind="stable")
        distances[order[1:-1]] += (values[order[2:]] - values[order[:-2]]) / (np.ptp(values) or 1)
        distances[order[[0, -1]]] = np.inf
    return distances

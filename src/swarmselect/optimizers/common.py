"""What the families share: bounds on settings, the start, the bests and the genetic operators."""

from typing import Annotated

import numpy as np
from numpy.random import Generator
from numpy.typing import NDArray
from pydantic import Field

from swarmselect.arrays import Bits, Floats, Ints
from swarmselect.core.space import Space

Population = Annotated[int, Field(ge=2)]
Probability = Annotated[float, Field(ge=0, le=1)]
Weight = Annotated[float, Field(ge=0, le=100)]


def iterations(budget: int, population: int, cost: int | None = None) -> int:
    """T: the iterations, of `cost` evaluations each, that spend what the start leaves."""
    return -((population - budget) // (cost or population))


def random_bits(space: Space, rng: Generator, population: int) -> Bits:
    """Fair random bits, drawn again while no row selects a feature."""
    while True:
        x = rng.random((population, space.n_bits)) < 0.5
        if space.masks(x).any():
            return x


def random_genes(space: Space, rng: Generator, population: int) -> Floats:
    """Uniform genes, drawn again while no row selects a feature."""
    while True:
        x = rng.random((population, space.n_genes))
        if space.masks(x).any():
            return x


class Best:
    """b: the best position so far, replaced on strict improvement only."""

    def __init__(self, x: NDArray, fitness: Floats) -> None:
        self.position, self.fitness = x[0], np.inf
        self.update(x, fitness)

    def update(self, x: NDArray, fitness: Floats) -> None:
        leader = fitness.argmin()
        if fitness[leader] < self.fitness:
            self.position, self.fitness = x[leader].astype(float), fitness[leader]


class PersonalBests:
    """p: each individual's best position so far, replaced on strict improvement only."""

    def __init__(self, x: NDArray, fitness: Floats) -> None:
        self.positions, self.fitness = x.astype(float), fitness.copy()

    def update(self, x: NDArray, fitness: Floats) -> None:
        keep_better(self.positions, self.fitness, x, fitness)


def keep_better(x: NDArray, fitness: Floats, trials: NDArray, their_fitness: Floats) -> None:
    """Replace, in place, each individual whose trial is strictly better."""
    np.copyto(x, trials, where=(their_fitness < fitness)[:, None])
    np.minimum(fitness, their_fitness, out=fitness)


def best_of(count: int, x: NDArray, fitness: Floats) -> tuple[NDArray, Floats]:
    """The best `count` individuals, best first. The earlier wins a tie."""
    kept = fitness.argsort(kind="stable")[:count]
    return x[kept], fitness[kept]


def fittest(
    count: int, x: NDArray, fitness: Floats, newcomers: NDArray, their_fitness: Floats
) -> tuple[NDArray, Floats]:
    """The best `count` of both groups, best first. Incumbents win ties."""
    return best_of(count, np.concatenate([x, newcomers]), np.concatenate([fitness, their_fitness]))


def closeness(fitness: Floats) -> Floats:
    """1 for the best individual and 0 for the worst; 0 for all if they are equal."""
    worst = fitness.max()
    return (worst - fitness) / ((worst - fitness.min()) or 1)


def roulette(fitness: Floats, rng: Generator, count: int, worst: float = -np.inf) -> Ints:
    """Individuals drawn with replacement, by their lead over the worst of them or over `worst`."""
    wheel = (max(fitness.max(), worst) - fitness + 1e-12).cumsum()
    return wheel.searchsorted(rng.random(count) * wheel[-1])


def crossed_tails(rng: Generator, pairs: int, width: int, probability: float) -> Bits:
    """One-point crossover: the genes that each pair exchanges."""
    crossed = rng.random((pairs, 1)) < probability
    cut = rng.integers(1, max(width, 2), (pairs, 1))
    return crossed & (np.arange(width) >= cut)


def offspring(
    parents: NDArray, rng: Generator, count: int, crossover: float, mutation: float
) -> NDArray:
    """So many children of the first half of the parents, each paired with one of the second."""
    width = parents.shape[1]
    pairs = parents.reshape(2, -1, width)
    children = np.where(crossed_tails(rng, len(parents) // 2, width, crossover), pairs[::-1], pairs)
    return mutated(children.reshape(-1, width)[:count], rng, mutation)


def mutated(x: NDArray, rng: Generator, probability: float) -> NDArray:
    """With that probability, each bit is flipped or each real gene is drawn again."""
    hit = rng.random(x.shape) < probability
    return x ^ hit if x.dtype.kind == "b" else np.where(hit, rng.random(x.shape), x)

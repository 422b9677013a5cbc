"""Particle swarm optimization, binary and continuous. Equation numbers are the bpso paper's."""

from typing import Annotated, Literal

import numpy as np
from numpy.random import Generator
from numpy.typing import NDArray
from pydantic import Field

from swarmselect.arrays import Floats
from swarmselect.core.search import Proposals
from swarmselect.core.space import Space
from swarmselect.optimizers.common import (
    Best,
    PersonalBests,
    Population,
    Weight,
    iterations,
    random_bits,
    random_genes,
)
from swarmselect.optimizers.transfer import MAX_VELOCITY, TRANSFERS, Shaped


def bpso(
    space: Space,
    rng: Generator,
    budget: int,
    *,
    population: Population = 10,
    transfer: Literal[Shaped, "linear"] = "s2",
    first_inertia: Weight = 1.0,
    last_inertia: Weight = 1.0,
    acceleration: Weight = 1.8,
    bit_rule: Literal["standard", "as-worded"] = "standard",
    max_velocity: Annotated[float, Field(gt=0, le=100)] = MAX_VELOCITY,
) -> Proposals:
    """Binary PSO, after Mirjalili's code.

    A draw below the transfer function sets a bit, or flips it if the function is V-shaped. In the
    bpso paper's words (`as-worded`) such a draw clears the bit, whatever the function.
    """
    x = random_bits(space, rng, population)
    fitness = yield x
    swarm = _Swarm(x, fitness, acceleration, max_velocity)
    stretch = MAX_VELOCITY / max_velocity if transfer == "linear" else 1  # a line spans the limits
    for w in _inertia(first_inertia, last_inertia, iterations(budget, population)):
        draws = rng.random((3, *x.shape))
        below = draws[2] < TRANSFERS[transfer](stretch * swarm.accelerate(x, w, draws))
        if bit_rule == "as-worded":
            x = ~below
        elif transfer.startswith("v"):
            x = x ^ below
        else:
            x = below
        swarm.remember(x, (yield x))


def pso(
    space: Space, rng: Generator, budget: int, *, population: Population = 30, strict: bool = False
) -> Proposals:
    """Continuous PSO, with reconstructed constants. If `strict`, a gene of 0.5 selects nothing."""
    if strict:
        space.leave_out_half()
    x = random_genes(space, rng, population)
    fitness = yield x
    swarm = _Swarm(x, fitness, acceleration=2.0, limit=0.5)
    for w in _inertia(0.9, 0.4, iterations(budget, population)):
        x = (x + swarm.accelerate(x, w, rng.random((2, *x.shape)))).clip(0, 1)  # eq. 2
        swarm.remember(x, (yield x))


def _inertia(first: float, last: float, n_iterations: int) -> list[float]:
    return [first - (first - last) * (t + 1) / n_iterations for t in range(n_iterations)]


class _Swarm:
    """The particles' velocities and the bests that pull on them."""

    def __init__(self, x: NDArray, fitness: Floats, acceleration: float, limit: float) -> None:
        self.best, self.personal = Best(x, fitness), PersonalBests(x, fitness)
        self.acceleration, self.limit = acceleration, limit
        self.v = np.zeros(x.shape)

    def accelerate(self, x: NDArray, w: float, draws: Floats) -> Floats:
        c, p, b = self.acceleration, self.personal.positions, self.best.position
        v = w * self.v + c * draws[0] * (p - x) + c * draws[1] * (b - x)  # eq. 1
        self.v = v.clip(-self.limit, self.limit)
        return self.v

    def remember(self, x: NDArray, fitness: Floats) -> None:
        self.best.update(x, fitness)
        self.personal.update(x, fitness)

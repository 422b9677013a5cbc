"""Electric fish optimization (Yilmaz and Sen, 2020) and the three changes that make it BQOXEFO.

Equation numbers are the electric-fish paper's. Fish move one at a time, each seeing the moves
before its own, so the two moves are compiled and a sweep's random numbers are drawn at once.
"""

import math
from typing import Annotated, Literal

import numpy as np
from numpy.random import Generator
from pydantic import Field

from swarmselect.arrays import Bits, Floats, Ints
from swarmselect.core.search import Proposals
from swarmselect.core.space import Space
from swarmselect.jit import inlined, kernel
from swarmselect.optimizers.common import Best, closeness, keep_better, random_genes

HEARD = 21  # K, the active fish that a passive one draws; from the original code
# The orthogonal array L9(3^4), with levels counted from 0.
L9 = np.array([[a, b, (a + b) % 3, (2 * a + b) % 3] for a in range(3) for b in range(3)])


def efo(
    space: Space,
    rng: Generator,
    budget: int,
    *,
    population: Annotated[int, Field(ge=4)] = 50,
    orthogonal_crossover: bool = False,
    dynamic_bounds: bool = False,
    sine_step: bool = False,
    binary_state: Literal["decode-only", "overwrite"] = "decode-only",
    evaluation: Literal["in-turn", "late"] = "in-turn",
) -> Proposals:
    """EFO (eqs. 1-13). With all three switches on, it is BQOXEFO.

    The paper's steps 1 to 5 can be read to `overwrite` each position with its bits, and to score
    the fish `late`, after all have moved from one snapshot.
    """

    def stored(rows: Floats) -> Floats:
        if binary_state == "overwrite":
            rows[..., -space.n_features :] = rows[..., -space.n_features :] > 0.5  # eq. 14
        return rows

    def moved(i: int, u: Floats) -> Floats:
        y = x[i].copy()
        if active[i]:
            _active_move(y, x, i, amplitude[i], u, sine_step, dynamic_bounds)
        else:
            _passive_move(y, x, amplitude, active, frequency[i], u, low, high)
        return stored(y)

    space.leave_out_half()
    x = stored(random_genes(space, rng, population))
    fitness = yield x
    best = Best(x, fitness)
    amplitude = frequency = frequencies(fitness, rng)
    active = np.ones(population, bool)
    low, high = _passive_bounds(best, dynamic_bounds)
    while True:
        modes = frequency > rng.random(population)
        draws = rng.random((population, 4 + HEARD + 2 * space.n_genes))
        if evaluation == "late":
            active[:] = modes
            school = np.array([moved(i, u) for i, u in enumerate(draws)])
            keep_better(x, fitness, school, (yield school))
            best.update(x, fitness)
            low, high = _passive_bounds(best, dynamic_bounds)
        else:
            for i, u in enumerate(draws):
                active[i] = modes[i]
                y = moved(i, u)
                if (value := (yield y)) < fitness[i]:
                    x[i], fitness[i] = y, value
                    best.update(x, fitness)
                    low, high = _passive_bounds(best, dynamic_bounds)
        if orthogonal_crossover:
            offspring = stored(_breed(x, rng))
            their_fitness = yield offspring
            _displace(x, fitness, offspring, their_fitness)
            best.update(offspring, their_fitness)
            low, high = _passive_bounds(best, dynamic_bounds)
        frequency = frequencies(fitness, rng)
        amplitude = amplitudes(amplitude, frequency)


def frequencies(fitness: Floats, rng: Generator) -> Floats:
    """Eq. 2: the better a fish, the likelier it is to be active. Among equals, by chance."""
    return rng.random(len(fitness)) if fitness.std(ddof=1) < 1e-5 else closeness(fitness)


def amplitudes(previous: Floats, frequency: Floats) -> Floats:
    return 0.989 * previous + 0.011 * frequency  # eq. 3


def orthogonal_offspring(e: Floats, g: Floats, cuts: Ints) -> Floats:
    """The nine offspring of two parents, whose genes fall into groups that start at `cuts`."""
    levels = np.array([np.minimum(e, g), (e + g) / 2, np.maximum(e, g)])
    genes = np.arange(len(e))
    return levels[L9[:, np.searchsorted(cuts, genes, side="right")], genes]


def _breed(x: Floats, rng: Generator) -> Floats:
    """Reconstructed after Wang, Cai and Zhang (2012): a fish crossed with a differential mutant."""
    e, first, second, third = x[rng.permutation(len(x))[:4]]
    g = (first + rng.random() * (second - third)).clip(0, 1)  # eq. 16
    return orthogonal_offspring(e, g, np.sort(1 + rng.permutation(len(e) - 1)[:3]))


def _displace(x: Floats, fitness: Floats, offspring: Floats, their_fitness: Floats) -> None:
    """Keep the best of all, in place, so that a newcomer inherits an amplitude and a flag."""
    best_first = their_fitness.argsort(kind="stable")
    worst_first = fitness.argsort(kind="stable")[::-1]
    for child, fish in zip(best_first, worst_first, strict=False):
        if their_fitness[child] >= fitness[fish]:
            break
        x[fish], fitness[fish] = offspring[child], their_fitness[child]


def _passive_bounds(best: Best, dynamic: bool) -> tuple[float, float]:
    """Eqs. 19-20, reconstructed: the best position's lowest and highest gene."""
    return (best.position.min(), best.position.max()) if dynamic else (0.0, 1.0)


@inlined
def _distance(y: Floats, x: Floats, k: int) -> float:
    total = 0.0
    for j in range(len(y)):
        total += (x[k, j] - y[j]) * (x[k, j] - y[j])
    return math.sqrt(total)


@kernel
def _active_move(
    y: Floats, x: Floats, i: int, reach: float, u: Floats, sine_step: bool, dynamic_bounds: bool
) -> None:
    """Move `y`, a copy of fish `i`, along one dimension: by a neighbour if it has any."""
    j = int(u[0] * len(y))
    phi = 2 * u[1] - 1
    if sine_step:
        phi = math.sin(math.pi * phi)  # eqs. 21-22, reconstructed
    neighbours, count = np.empty(len(x), np.int64), 0
    for k in range(len(x)):
        if k != i and _distance(y, x, k) < reach:  # eqs. 4-5
            neighbours[count] = k
            count += 1
    step = x[neighbours[int(u[2] * count)], j] - y[j] if count else reach  # eqs. 6-7
    low, high = 0.0, 1.0
    if dynamic_bounds:  # eqs. 17-18, used for clipping only
        low = high = y[j]
        for k in range(len(x)):
            low, high = min(low, x[k, j]), max(high, x[k, j])
    y[j] = min(max(y[j] + phi * step, low), high)


@kernel
def _passive_move(
    y: Floats,
    x: Floats,
    amplitude: Floats,
    active: Bits,
    frequency: float,
    u: Floats,
    low: float,
    high: float,
) -> None:
    """Move `y`, a copy of a passive fish, relative to the active fish that it hears."""
    width = len(y)
    senders, count, silent = np.empty(len(x), np.int64), 0, True
    for k in range(len(x)):
        if active[k]:
            senders[count] = k
            count += 1
            silent &= amplitude[k] == 0
    if count:
        wheel, total = np.empty(count), 0.0
        for s in range(count):
            k = senders[s]
            total += 1.0 if silent else amplitude[k] / (_distance(y, x, k) + 1e-6)  # eq. 8
            wheel[s] = total
        reference, weights = np.zeros(width), 0.0  # eq. 9
        for draw in range(min(HEARD, count)):
            s = 0
            for earlier in range(count - 1):
                s += wheel[earlier] <= u[4 + draw] * total
            k = senders[s]
            weight = 1.0 if silent else amplitude[k]
            weights += weight
            for j in range(width):
                reference[j] += weight * x[k, j]
        for j in range(width):
            if u[4 + HEARD + j] > frequency:  # eqs. 10-11
                y[j] += (2 * u[4 + HEARD + width + j] - 1) * (reference[j] / weights - y[j])
    if u[0] < u[1]:  # eq. 12
        y[int(u[2] * width)] = u[3]
    for j in range(width):
        y[j] = min(max(y[j], low), high)  # eq. 13

"""Binary sand cat swarm optimization. Equation numbers are the sand-cat paper's."""

import math
from typing import Literal

import numpy as np
from numpy.random import Generator

from swarmselect.arrays import Floats
from swarmselect.core.search import Proposals
from swarmselect.core.space import Space
from swarmselect.optimizers.common import Best, PersonalBests, Population, iterations, random_bits
from swarmselect.optimizers.transfer import TRANSFERS, Shaped

Schedule = Literal["linear", "printed", "shifted"]

# The authors' code draws an angle from 1..360 in proportion to its value, and takes it as radians.
_ANGLES = np.arange(1, 361)
COSINES = np.repeat(np.cos(_ANGLES), _ANGLES)


def sensitivity(schedule: Schedule, n_iterations: int) -> Floats:
    """rG at each iteration.

    `printed` is eq. 18 as it stands, which jumps at t = 0.4 T and ends near -10. `shifted` is our
    reconstruction: its second stage counts time from 0.4 T, so it is continuous and ends near 0.
    """
    t = np.arange(n_iterations)
    time = t / n_iterations
    linear = 2 - 2 * time  # eq. 3
    if schedule == "linear":
        return linear
    late = time if schedule == "printed" else time - 0.4
    second_stage = 1.2 / math.log10(1.2) * np.log10(1.2 - late**3)
    return np.where(5 * t < 2 * n_iterations, linear, second_stage)  # eq. 18


def search_share(schedule: Schedule, n_iterations: int) -> float:
    """The expected share of moves that search (|R| > 1) instead of attacking."""
    return float(np.mean(1 - 1 / np.maximum(np.abs(sensitivity(schedule, n_iterations)), 1)))


def bscso(
    space: Space,
    rng: Generator,
    budget: int,
    *,
    population: Population = 10,
    transfer: Shaped = "s3",
    schedule: Schedule = "linear",
    guided: bool = False,
) -> Proposals:
    """BSCSO. The two-stage schedule makes it CBSCSO, guided moves SBSCSO, and both PBSCSO."""
    x = random_bits(space, rng, population)  # eq. 8
    fitness = yield x
    best, personal = Best(x, fitness), PersonalBests(x, fitness)
    for rg in sensitivity(schedule, iterations(budget, population)):
        y = move(x.astype(float), best.position, personal.positions if guided else None, rg, rng)
        x = rng.random(x.shape) < TRANSFERS[transfer](y)  # eq. 17
        fitness = yield x
        best.update(x, fitness)
        if guided:
            personal.update(x, fitness)


def move(x: Floats, b: Floats, p: Floats | None, rg: float, rng: Generator) -> Floats:
    """Where each cat goes. Given the personal bests `p`, the moves are the guided ones.

    Reconstructed: all cats move from one snapshot, the paper's undefined Pos_p is the personal
    best, and eqs. 20-21 draw once per dimension.
    """
    n, width = x.shape
    for_r, for_phase = rng.random((2, n, 1))
    u, for_angle, for_cat = rng.random((3, n, width))
    r = rg * for_r  # eq. 4
    searching = np.abs(2 * rg * for_phase - rg) > 1  # eq. 2
    cosine = COSINES[(for_angle * len(COSINES)).astype(np.intp)]
    c = x[(for_cat * n).astype(np.intp), np.arange(width)]
    attack = b - r * np.abs(u * b - x) * cosine  # eqs. 5-6
    if p is None:
        search = r * (c - u * x)  # eq. 7
        return np.where(searching, search, attack)  # eq. 1
    to_b, to_p = rng.random((2, n, width))
    pull = 0.5 * to_b * (b - x) + 0.5 * to_p * (p - x)
    search = r * (0.9 * c + 0.1 * b - u * x)  # eq. 19
    return 0.9 * np.where(searching, search, attack) + pull  # eqs. 20-21

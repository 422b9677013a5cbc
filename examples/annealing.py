"""An optimizer of one's own: simulated annealing. See docs/own-optimizer.md."""

import math


def anneal(space, rng, budget, *, temperature: float = 0.01):
    """Flip about two bits at a time, and accept a worse subset less readily as time runs out."""
    x = rng.random(space.n_bits) < 0.5
    fitness = yield x
    for step in range(1, budget):
        y = x ^ (rng.random(space.n_bits) < 1 / space.n_bits)
        y[rng.integers(space.n_bits)] ^= True
        new_fitness = yield y
        heat = temperature * (1 - step / budget)
        if new_fitness <= fitness or rng.random() < math.exp((fitness - new_fitness) / heat):
            x, fitness = y, new_fitness

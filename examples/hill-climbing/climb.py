"""The optimizer of the example paper. See docs/own-paper.md."""


def climb(space, rng, budget, *, flips: float = 1.5, patience: int | None = 60):
    """Flip a few bits and keep what is no worse. Start anew after `patience` tries without gain."""
    while True:
        x = rng.random(space.n_bits) < 0.5
        fitness, tries = (yield x), 0
        while patience is None or tries < patience:
            y = x ^ (rng.random(space.n_bits) < flips / space.n_bits)
            new_fitness = yield y
            tries = 0 if new_fitness < fitness else tries + 1
            if new_fitness <= fitness:
                x, fitness = y, new_fitness

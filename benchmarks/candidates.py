"""The candidates of real searches, whose cost differs from that of random masks."""

import numpy as np

from swarmselect.core.search import search


def searched(problem, optimizers, evaluations):
    """The masks and levels that one run of each optimizer scores."""
    batches = []

    def scores(masks, levels):
        batches.append((masks, levels))
        return problem.scores(masks, levels)

    for seed, optimizer in enumerate(optimizers):
        rng = np.random.default_rng(seed)
        search(optimizer, problem.space(), scores, evaluations, rng, objective=problem.objective)
    return tuple(map(np.concatenate, zip(*batches, strict=True)))

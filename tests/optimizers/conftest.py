import numpy as np
import pytest

from swarmselect.core.space import Space
from swarmselect.optimizers import resolve


@pytest.fixture
def cost():
    """A fitness of a row itself, in steps, so that ties are common."""
    return lambda row: round(sum(abs(float(v) - j % 3 / 2) for j, v in enumerate(row)) * 4) / 16


@pytest.fixture
def proposed(cost):
    """Every row that an optimizer proposes, from `default_rng(seed)` and told `cost`."""

    def run(name, n_features, budget, seed=0, cost=cost, **settings):
        proposals = resolve(name, settings)(Space(n_features), np.random.default_rng(seed), budget)
        rows, told = [], None
        while len(rows) < budget:
            batch = proposals.send(told).copy()
            rows.extend(np.atleast_2d(batch))
            told = cost(batch) if batch.ndim == 1 else np.array([cost(row) for row in batch])
        return np.array(rows[:budget])

    return run

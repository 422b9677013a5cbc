"""What holds for every optimizer in the registry."""

import numpy as np
import pytest

from swarmselect.core.search import search
from swarmselect.core.space import Space
from swarmselect.optimizers import NAMES, resolve

GRID = {"C": range(13), "gamma": range(6), "fixed": ["only"]}
BEST_LEVELS = np.array([9, 1, 0])
MAY_RETURN_EARLY = {"forward", "all-features", "exhaustive", "sift"}
DETERMINISTIC = {"forward", "exhaustive"}
LEARN_NOTHING = {"random", "all-features", "exhaustive"}

every_optimizer = pytest.mark.parametrize("name", NAMES)


def distance(masks, levels):
    """From the subset of every third feature, and from the best levels."""
    wrong = (masks != (np.arange(masks.shape[1]) % 3 == 0)).mean(axis=1)
    return 0.5 * wrong + 0.025 * np.abs(levels - BEST_LEVELS[: levels.shape[1]]).sum(axis=1)


def run(name, n_features, budget, seed=0, parameters=None, cap=None):
    """The outcome, and every candidate that was scored as a row of its mask and levels."""
    scored = []

    def fitness(masks, levels):
        scored.extend(np.hstack([masks, levels]).tolist())
        return distance(masks, levels)

    space = Space(n_features, parameters, cap, lambda: np.sin(np.arange(n_features))[None])
    outcome = search(resolve(name), space, fitness, budget, np.random.default_rng(seed))
    return outcome, np.array(scored)


@every_optimizer
@pytest.mark.parametrize("budget", [7, 10, 11, 50, 51, 203])
def test_the_budget_is_spent_exactly(name, budget):
    outcome, scored = run(name, 15, budget)
    assert len(scored) <= outcome.evaluations <= budget
    assert outcome.evaluations == budget or name in MAY_RETURN_EARLY


@every_optimizer
def test_the_seed_decides_the_search(name):
    first, again, other = (run(name, 15, 150, seed, GRID) for seed in (1, 1, 2))
    assert first[0].history == again[0].history
    assert np.array_equal(first[1], again[1])
    assert np.array_equal(first[1], other[1]) == (name in DETERMINISTIC)


@every_optimizer
@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("n_features", [1, 2, 3, 9, 70])
@pytest.mark.parametrize("parameters", [None, GRID], ids=["plain", "tuned"])
@pytest.mark.parametrize("cap", [None, 1, 4])
def test_the_result_is_the_best_valid_candidate(name, n_features, parameters, cap):
    outcome, scored = run(name, n_features, 170, n_features, parameters, cap)
    masks, levels = scored[:, :n_features], scored[:, n_features:]
    assert 1 <= masks.sum(axis=1).min() <= masks.sum(axis=1).max() <= (cap or n_features)
    assert ((levels >= 0) & (levels < [len(v) for v in (parameters or {}).values()])).all()
    assert outcome.best.fitness == distance(outcome.best.mask[None], outcome.best.levels[None])[0]
    assert outcome.best.fitness == distance(masks, levels).min()


@every_optimizer
def test_parameters_are_tuned(name):
    found = [run(name, 3, 1000, seed, GRID)[0].best.levels for seed in range(5)]
    assert np.abs(np.median(found, axis=0) - BEST_LEVELS).max() <= 1


@pytest.mark.parametrize("name", [name for name in NAMES if name not in LEARN_NOTHING])
def test_it_beats_random_search(name):
    """The sand cats' bits are nearly fair coins, so their lead takes several runs to show."""

    def mean_fitness(name):
        return np.mean([run(name, 45, 2000, seed)[0].best.fitness for seed in range(5)])

    assert mean_fitness(name) < mean_fitness("random")

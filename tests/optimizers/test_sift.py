"""What sift promises beyond the contract of all optimizers."""

import math

import numpy as np
import pytest
from scipy.stats import rankdata
from sklearn.linear_model import Ridge

from swarmselect.core.search import search
from swarmselect.core.space import Space
from swarmselect.optimizers.sift import _fit, sift

GRID = {"C": range(49), "gamma": range(57)}


def run(space, fitness, budget, seed=0):
    return search(sift, space, fitness, budget, np.random.default_rng(seed))


def proposals(space, budget):
    """The genes and levels of all that sift proposes, uncut, when it is told noise."""
    rng, batches, told = np.random.default_rng(0), [], None
    generator = sift(space, rng, budget)
    while True:
        try:
            batches.append(generator.send(told))
        except StopIteration:
            rows = np.vstack(batches)
            return rows[:, -space.n_features :] > 0.5, space.levels(rows)
        told = rng.random(len(batches[-1]))


def misses(wanted):
    """A fitness: each wanted feature that is left out costs more than any number of others."""
    return lambda masks, _: (~masks[:, wanted]).sum(axis=1) + masks.mean(axis=1)


@pytest.mark.parametrize("n_features", [11, 63, 64, 65, 128, 10_000])
@pytest.mark.parametrize("parameters", [None, GRID], ids=["plain", "tuned"])
@pytest.mark.parametrize("cap", [None, 5])
def test_it_spends_the_budget_on_distinct_candidates_within_the_cap(n_features, parameters, cap):
    masks, levels = proposals(Space(n_features, parameters, cap), 400)
    distinct = {(mask.tobytes(), *row) for mask, row in zip(masks, levels.tolist(), strict=True)}
    assert len(distinct) == len(masks) == 400
    assert 1 <= masks.sum(axis=1).min() <= masks.sum(axis=1).max() <= (cap or n_features)


@pytest.mark.parametrize("budget", [1, 2, 5])
def test_a_tiny_budget_is_kept(budget):
    assert len(proposals(Space(30), budget)[0]) == budget


@pytest.mark.parametrize(("n_features", "cap", "n_levels"), [(1, 1, 1), (8, 8, 1), (20, 2, 3)])
@pytest.mark.parametrize("short", [0, 1], ids=["covered", "nearly"])
def test_a_small_space_is_enumerated_or_nearly(n_features, cap, n_levels, short):
    count = n_levels * sum(math.comb(n_features, size) for size in range(1, cap + 1))
    budget = max(count - short, 1)
    rows = np.hstack(proposals(Space(n_features, {"a": range(n_levels)}, cap), budget))
    assert (0.9 if short else 1) * budget <= len(np.unique(rows, axis=0)) == len(rows) <= budget


def test_it_starts_from_each_filters_best_features_and_from_all():
    scores = np.random.default_rng(0).random((2, 200))
    masks, _ = proposals(Space(200, filters=lambda: scores), 1000)
    start = {frozenset(np.flatnonzero(mask)) for mask in masks[:30]}
    for size in (1, 2, 3, 5, 200):
        assert all(frozenset(np.argsort(row)[-size:]) in start for row in scores)


def test_a_rough_filter_mostly_leads_it_to_five_features_among_ten_thousand():
    exact = 0  # about 7 seeds in 10
    for seed in range(30):
        scores = np.random.default_rng(seed).random((1, 10_000))
        wanted = np.sort(np.argsort(-scores[0])[[0, 4, 17, 40, 75]])
        outcome = run(Space(10_000, filters=scores.copy), misses(wanted), 1000, seed)
        exact += np.array_equal(np.flatnonzero(outcome.best.mask), wanted)
    assert exact > 15


@pytest.mark.parametrize("seed", range(3))
def test_it_recovers_from_a_filter_that_ranks_the_useful_features_last(seed):
    space = Space(60, filters=lambda: -np.arange(60.0)[None])
    outcome = run(space, misses(np.arange(54, 60)), 1000, seed)
    assert np.flatnonzero(outcome.best.mask).tolist() == list(range(54, 60))


def test_it_tunes_parameters_while_it_selects():
    def fitness(masks, levels):
        return misses([3, 14, 25])(masks, levels) + np.abs(levels - [41, 7]).sum(axis=1) / 50

    outcome = run(Space(30, GRID), fitness, 1000)
    assert np.flatnonzero(outcome.best.mask).tolist() == [3, 14, 25]
    assert np.abs(outcome.best.levels - [41, 7]).max() <= 1


def test_the_unit_of_the_fitness_changes_nothing():
    fitness = misses([3, 14, 25])
    plain = run(Space(40), fitness, 300)
    scaled = run(Space(40), lambda *candidates: 1024 * fitness(*candidates) - 5, 300)
    assert [step for step, _ in plain.history] == [step for step, _ in scaled.history]


def test_without_a_filter_it_comes_near_the_optimum_of_a_sum_of_effects():
    effects = np.random.default_rng(0).normal(0.5, 1, size=100)
    found = [
        run(Space(100), lambda m, _: m @ effects, 1000, seed).best.fitness for seed in range(5)
    ]
    assert np.mean(found) < 0.9 * effects[effects < 0].sum()


def test_the_model_converges_to_the_ridge_regression_of_squared_ranks():
    rng = np.random.default_rng(0)
    masks, fitness, prior = rng.random((100, 128)) < 0.1, rng.random(100), rng.normal(size=128)
    rows, worth = np.packbits(masks, axis=1, bitorder="little").view("<i8"), np.zeros(128)
    for _ in range(2000):
        _fit(worth, prior, rows, fitness, rows[fitness.argmin()])
    target = 3.3 * (rankdata(-fitness) / 100) ** 2 - masks @ prior
    assert worth == pytest.approx(prior + Ridge(2.3).fit(masks, target).coef_, abs=1e-6)


@pytest.mark.parametrize("n_features", [30, 2000])
def test_the_best_ranked_feature_is_tried_alone(n_features):
    masks, _ = proposals(Space(n_features), 100)
    assert np.flatnonzero(masks[0]).tolist() == [0]

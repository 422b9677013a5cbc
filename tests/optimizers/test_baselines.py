import itertools

import numpy as np
import pytest
from pytest import approx

from swarmselect.core.search import search
from swarmselect.core.space import Space
from swarmselect.optimizers import resolve


def run(name, space, fitness, budget):
    """The outcome, and the candidates scored as tuples of a mask and its levels."""
    scored = []

    def recording(masks, levels):
        scored.extend(map(tuple, np.hstack([masks, levels]).tolist()))
        return fitness(masks, levels)

    return search(resolve(name), space, recording, budget, np.random.default_rng(0)), scored


def flat(masks, levels):
    return np.full(len(masks), 0.5)


def test_random_masks_and_levels_are_uniform():
    _, scored = run("random", Space(30, {"C": range(4)}), flat, 4000)
    scored = np.array(scored)
    assert scored[:, :30].mean(axis=0) == approx(0.5, abs=0.03)
    assert np.bincount(scored[:, 30]) / 4000 == approx(0.25, abs=0.03)


def test_all_features_scores_the_full_mask_once():
    outcome, scored = run("all-features", Space(3), flat, 100)
    assert (outcome.evaluations, scored) == (1, [(1, 1, 1)])


@pytest.mark.parametrize(("budget", "expected"), [(400, 400), (1000, 600)])
def test_all_features_never_repeats_a_point_of_the_grid(budget, expected):
    outcome, scored = run("all-features", Space(2, {"a": range(30), "b": range(20)}), flat, budget)
    assert outcome.evaluations == len(scored) == expected
    assert {candidate[:2] for candidate in scored} == {(1, 1)}


@pytest.mark.parametrize(("n_features", "cap", "grid"), [(15, 15, []), (5, 2, [2, 3])])
def test_exhaustive_scores_each_candidate_once(n_features, cap, grid):
    space = Space(n_features, {str(n): range(n) for n in grid}, cap)
    outcome, scored = run("exhaustive", space, flat, 10**6)
    rows = itertools.product(*[(0, 1)] * n_features, *map(range, grid))
    assert sorted(scored) == [row for row in rows if 1 <= sum(row[:n_features]) <= cap]
    assert outcome.evaluations == len(scored)


@pytest.mark.parametrize("seed", range(5))
def test_forward_is_greedy_selection_when_the_budget_allows(seed):
    sizes = np.array([bin(code).count("1") for code in range(256)])
    table = np.random.default_rng(seed).random(256) * 0.7**sizes
    code, fitness = 0, np.inf
    while True:
        step = min((code | 1 << j for j in range(8)), key=lambda c: table[c] if c else np.inf)
        if table[step] >= fitness:
            break
        code, fitness = step, table[step]
    outcome, _ = run("forward", Space(8), lambda masks, _: table[masks @ 2 ** np.arange(8)], 80)
    assert outcome.best.fitness == fitness


@pytest.mark.parametrize("useful", [[4990, 4993, 4996, 4999], [4999, 4900]])
def test_forward_follows_the_filter_when_features_outnumber_the_budget(useful):
    space = Space(5000, filters=lambda: np.arange(5000.0)[None])
    outcome, _ = run("forward", space, lambda masks, _: 1 - masks[:, useful].mean(axis=1), 200)
    assert set(np.flatnonzero(outcome.best.mask)) == set(useful)


def chc_batches(fitness, count):
    proposals = resolve("chc", {"population": 2})(Space(100), np.random.default_rng(0), 10**6)
    batches = [next(proposals)]
    while len(batches) < count:
        batches.append(proposals.send(fitness(batches[-1])))
    return batches


def test_chc_exchanges_exactly_half_of_the_differing_bits():
    parents, children = chc_batches(lambda batch: np.ones(len(batch)), 2)
    assert np.array_equal(parents.sum(axis=0), children.sum(axis=0))
    assert (parents[:, None] ^ children).sum(axis=2).min() == (parents[0] ^ parents[1]).sum() // 2


def test_chc_lowers_its_threshold_while_nothing_improves_and_then_restarts_from_the_best():
    parents, *later = chc_batches(lambda batch: np.ones(len(batch)), 30)
    half = (parents[0] ^ parents[1]).sum() // 2
    matings = min(half, 26)  # at the thresholds from 100 / 4 down to 0 that are below `half`
    assert [len(batch) for batch in later[: matings + 1]] == [2] * matings + [1]
    assert (later[matings][0] ^ parents[0]).sum() == 35

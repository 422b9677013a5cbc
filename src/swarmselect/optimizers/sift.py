"""Sift: breed subsets from the filters' best features, guided by a linear model of the fitness.

The steps are those of docs/sift.md; breeding.py has steps 4 and 5. Features are numbered here from
the filters' best down. A *row* holds one candidate: its subset as a bit set, and then its
parameter levels. `left` is the share of the budget that is not yet spent.
"""

import math

import numpy as np
from numpy.random import Generator

from swarmselect.arrays import Floats, Ints
from swarmselect.core.search import Proposals
from swarmselect.core.space import Space
from swarmselect.jit import kernel_across
from swarmselect.optimizers import bitsets
from swarmselect.optimizers.bitsets import flip, has, list_differences, list_members, n_words, ones
from swarmselect.optimizers.breeding import breed
from swarmselect.optimizers.controls import exhaustive
from swarmselect.optimizers.seen_rows import empty_table, is_new

_SMALLEST_BATCH, _LARGEST_BATCH = 4, 64
_FAVOURITES = 24  # draws favour the best half, quarter, ... of the features, down to about so many

# Step 1, the start.
_TOP_SIZES = frozenset(3**power // 2**power for power in range(12))  # 1, 2, 3, 5, 7, ... 86
_RANDOM_BATCHES = 3
_LARGEST_RANDOM_SUBSET = 30

# Step 2, the pool.
_LAST_POOL_SIZE = 6
_GAP_SLOPE = 0.3  # two members differ by this share of their features, times the budget left ...
_GAPLESS_END = 0.2  # ... before this last part of it

# Step 3, the worth.
_WINDOW = 128  # the model is fitted to this many of the latest candidates
_RIDGE = 2.3  # the weight, in candidates, of the filters' opinion of a feature
_SWEEPS = 4  # of coordinate descent, for each batch
_RANK_SCALE = 3.3  # gives the squared ranks a variance of about 1
# The filters' opinion: the worth falls from 0.11 for their best feature, and is negative from the
# 24th on.
_PRIOR_SCALE, _PRIOR_OFFSET, _PRIOR_COST = 1.2, 8, 0.04


def sift(space: Space, rng: Generator, budget: int) -> Proposals:
    """Search near the best distinct subsets so far, and never propose a candidate twice."""
    if _covers(budget, space):
        yield from exhaustive(space, rng, budget)
        return
    n, words = space.n_features, n_words(space.n_features)
    batch = min(max(math.isqrt(budget // 4), _SMALLEST_BATCH), _LARGEST_BATCH)
    halvings = max((n // _FAVOURITES).bit_length(), 1)
    order, places = _joint_ranking(space.rankings)

    first = _first_rows(space, places, _RANDOM_BATCHES * batch, halvings, rng)
    seen = empty_table(budget + len(first))
    first = first[[is_new(row, seen, True) for row in first]][:budget]
    rows, fitness = np.zeros((budget, first.shape[1]), np.int64), np.zeros(budget)
    start, end = 0, len(first)  # of the rows that wait to be scored
    rows[:end] = first
    prior = _PRIOR_SCALE / (_PRIOR_OFFSET + np.arange(n)) - _PRIOR_COST
    worth, pool = prior.copy(), np.zeros(0, np.int64)
    while start < end:
        new, latest = rows[start:end], slice(max(end - _WINDOW, 0), end)
        fitness[start:end] = yield space.encode(bitsets.unpacked(new, order), new[:, words:])
        left = 1 - end / budget
        pool = np.concatenate([np.arange(start, end), pool])  # of equals, the newer wins
        pool = pool[fitness[pool].argsort(kind="stable")]
        size = _LAST_POOL_SIZE + round((2 * batch - _LAST_POOL_SIZE) * left * left)
        pool = _distinct(rows, pool, words, size, _GAP_SLOPE * (left - _GAPLESS_END))
        _fit(worth, prior, rows[latest], fitness[latest], rows[pool[0]])
        children, limits = rows[end : end + batch], (space.n_levels, space.max_features, halvings)
        start, end = end, end + breed(children, rows[pool], worth, *limits, left, seen, rng)


def _covers(budget: int, space: Space) -> bool:
    """Whether the budget covers every candidate."""
    count = 0
    for size in range(1, space.max_features + 1):
        count += math.comb(space.n_features, size) * math.prod(space.n_levels.tolist())
        if count > budget:
            return False
    return True


def _joint_ranking(rankings: Ints) -> tuple[Ints, Ints]:
    """The features by their best place under any filter, and in that order each filter's places.

    A feature's mean place counts too, a quarter as much as its best.
    """
    places = np.empty_like(rankings)
    np.put_along_axis(places, rankings, np.arange(rankings.shape[1]), axis=1)
    order = np.argsort(4 * len(places) * places.min(axis=0) + places.sum(axis=0), kind="stable")
    return order, places[:, order]


def _first_rows(space: Space, places: Ints, n_random: int, halvings: int, rng: Generator) -> Ints:
    """Step 1: each filter's best few and all features, then small random subsets."""
    n, cap = space.n_features, space.max_features
    sizes = np.array(sorted({min(size, cap) for size in _TOP_SIZES} | {cap}))
    tops = (places < sizes[:, None, None]).reshape(-1, n)
    most = min(cap, _LARGEST_RANDOM_SUBSET)
    picks = rng.integers(n >> rng.integers(halvings, size=(n_random, most)))
    used = np.arange(most) <= rng.integers(most, size=(n_random, 1))
    drawn = np.zeros((n_random, n), bool)
    drawn[used.nonzero()[0], picks[used]] = True
    levels = rng.integers(space.n_levels, size=(len(tops) + n_random, len(space.n_levels)))
    levels[: len(tops)] = space.n_levels // 2
    return np.hstack([bitsets.packed(np.vstack([tops, drawn])), levels])


@kernel_across(bitsets)
def _distinct(rows: Ints, ranked: Ints, words: int, size: int, gap: float) -> Ints:
    """Step 2: the best `size` of `ranked` that differ from each better one by the share `gap`."""
    kept = 0
    for row in ranked:
        for better in range(kept):
            differing = total = 0
            for word in range(words):
                ours, theirs = rows[row, word], rows[ranked[better], word]
                differing += ones(ours ^ theirs)
                total += ones(ours) + ones(theirs)
            if differing < gap * total:
                break
        else:
            ranked[kept] = row
            kept += 1
            if kept == size:
                break
    return ranked[:kept]


@kernel_across(bitsets)
def _fit(worth: Floats, prior: Floats, rows: Ints, fitness: Floats, best: Ints) -> None:
    """Step 3: move each feature's `worth` towards the ridge regression of the rows' squared ranks.

    A row is described by where it differs from the best one, which keeps the problem sparse.
    """
    n_rows, n = len(rows), len(worth)
    residuals, found = np.empty(n_rows), np.empty(max(n, n_rows), np.int64)
    differing = np.zeros((n, n_words(n_rows)), np.int64)  # for each feature, a set of rows
    for row in range(n_rows):
        rank = 0
        for other in range(n_rows):
            rank += fitness[other] >= fitness[row]
        residuals[row] = _RANK_SCALE * rank * rank / (n_rows * n_rows)
        for i in range(list_differences(rows[row], best, n, found)):
            feature = found[i]
            flip(differing[feature], row)
            residuals[row] -= worth[feature] * (1 - 2 * has(best, feature))
    active, n_active = np.empty(n, np.int64), 0
    for feature in range(n):
        if list_members(differing[feature], n_rows, found):
            active[n_active] = feature
            n_active += 1
        else:
            worth[feature] = prior[feature]
    for _ in range(_SWEEPS):
        mean = residuals.sum() / n_rows
        for feature in active[:n_active]:
            count, total = list_members(differing[feature], n_rows, found), 0.0
            for i in range(count):
                total += residuals[found[i]] - mean
            sign = 1 - 2 * has(best, feature)
            step = (sign * total - _RIDGE * (worth[feature] - prior[feature])) / (count + _RIDGE)
            worth[feature] += step
            for i in range(count):
                residuals[found[i]] -= sign * step

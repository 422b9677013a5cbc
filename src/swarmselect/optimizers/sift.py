"""Sift: start from the filters' best features, then add, drop and swap around the best subsets."""

import math

import numpy as np
from numpy.random import Generator

from swarmselect.optimizers.controls import exhaustive
from swarmselect.search import Proposals
from swarmselect.space import Space

_BATCH = 16


def sift(space: Space, rng: Generator, budget: int) -> Proposals:
    """Search near the best subsets so far, and never propose a candidate twice."""
    if _fits(space, budget):
        yield from exhaustive(space, rng, budget)
        return
    n, cap, top = space.n_features, space.max_features, space.n_levels - 1
    sizes = sorted({min(round(1.5**power), cap) for power in range(12)})
    fresh = list(
        dict.fromkeys(
            (frozenset(order[:size].tolist()), tuple((top // 2).tolist()))
            for size in sizes
            for order in space.rankings
        )
    )
    seen, best = set(fresh), []
    while True:
        masks = np.zeros((len(fresh), n), bool)
        for mask, (subset, _) in zip(masks, fresh, strict=True):
            mask[list(subset)] = True
        told = yield space.encode(masks, np.array([levels for _, levels in fresh], np.int64))
        best = sorted([*zip(told, fresh, strict=True), *best], key=lambda pair: pair[0])[:_BATCH]
        fresh, misses = [], 0
        while len(fresh) < _BATCH and len(seen) < budget:
            subset, levels = best[int(len(best) * rng.random() ** 2)][1]
            for _ in range(1 + misses // 8):
                move = rng.integers(4 if len(top) else 3)
                if move in (0, 1) and subset:
                    subset = subset - {sorted(subset)[rng.integers(len(subset))]}
                if move in (1, 2):
                    subset = subset | {int(space.rankings[0][int(n * rng.random() ** 2)])}
                if move == 3:
                    step = np.rint(rng.normal(size=len(top)) * (1 + top / 6)).astype(int)
                    levels = tuple(((levels + step) % space.n_levels).tolist())
            misses += 1
            if 0 < len(subset) <= cap and (subset, levels) not in seen:
                seen.add((subset, levels))
                fresh.append((subset, levels))
                misses = 0
            elif misses > 400:
                break
        if not fresh:
            return


def _fits(space: Space, budget: int) -> bool:
    """Whether the budget covers every candidate."""
    count = 0
    for size in range(1, space.max_features + 1):
        count += math.comb(space.n_features, size) * math.prod(space.n_levels.tolist())
        if count > budget:
            return False
    return True

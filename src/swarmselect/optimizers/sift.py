"""Sift: breed subsets from the filters' best features, guided by a linear model of the fitness.

docs/sift.md explains the method. Features are numbered here from the filters' best down. A *row*
holds one candidate: its subset, at 64 features to a word, and then its parameter levels.
"""

import math

import numpy as np
from numpy.random import Generator

from swarmselect.arrays import Bits, Floats, Ints
from swarmselect.core.search import Proposals
from swarmselect.core.space import Space
from swarmselect.jit import inlined, kernel
from swarmselect.optimizers.controls import exhaustive
from swarmselect.private import trailing_zeros

_WINDOW = 128  # the model is fitted to this many of the latest candidates
_RIDGE = 2.3  # the weight, in candidates, of the filters' opinion of a feature
_SWEEPS = 4  # of coordinate descent, for each batch
_DRAFTS = 2  # the model picks each child from this many
_STALE = 64  # after this many drafts for one child were scored before, any new one will do
_PATIENCE = 500  # and after this many the batch ends


def sift(space: Space, rng: Generator, budget: int) -> Proposals:
    """Search near the best distinct subsets so far, and never propose a candidate twice."""
    if _covers(budget, space):
        yield from exhaustive(space, rng, budget)
        return
    n, words = space.n_features, _words(space.n_features)
    batch = min(max(math.isqrt(budget // 4), 4), 64)
    places = np.empty_like(space.rankings)
    np.put_along_axis(places, space.rankings, np.arange(n), axis=1)
    order = np.argsort(4 * len(places) * places.min(axis=0) + places.sum(axis=0), kind="stable")
    halvings = max((n // 24).bit_length(), 1)  # draws favour the best half, quarter, ... of order

    first = _first_rows(space, places[:, order], 3 * batch, halvings, rng)
    seen = np.zeros(2 << (budget + len(first)).bit_length(), np.int64)
    first = first[[_is_new(row, seen, True) for row in first]][:budget]
    rows, fitness = np.zeros((budget, first.shape[1]), np.int64), np.zeros(budget)
    start, end = 0, len(first)
    rows[:end] = first
    prior = 1.2 / (8 + np.arange(n)) - 0.04
    worth, pool = prior.copy(), np.zeros(0, np.int64)
    while start < end:
        new, window = rows[start:end], slice(max(end - _WINDOW, 0), end)
        fitness[start:end] = yield space.encode(_masks(new, order), new[:, words:])
        left = 1 - end / budget
        pool = np.concatenate([np.arange(start, end), pool])  # of equals, the newer wins
        pool = pool[fitness[pool].argsort(kind="stable")]
        size = 6 + round((2 * batch - 6) * left * left)
        pool = _distinct(rows, pool, words, size, 0.3 * (left - 0.2))
        _fit(worth, prior, rows[window], fitness[window], rows[pool[0]])
        children, limits = rows[end : end + batch], (space.max_features, halvings)
        bred = _breed(children, rows[pool], worth, space.n_levels, *limits, left, seen, rng)
        start, end = end, end + bred


def _covers(budget: int, space: Space) -> bool:
    """Whether the budget covers every candidate."""
    count = 0
    for size in range(1, space.max_features + 1):
        count += math.comb(space.n_features, size) * math.prod(space.n_levels.tolist())
        if count > budget:
            return False
    return True


def _first_rows(space: Space, places: Ints, n_random: int, halvings: int, rng: Generator) -> Ints:
    """Each filter's best 1, 2, 3, 5, ... and all features, then small random subsets."""
    n, cap = space.n_features, space.max_features
    sizes = np.array(sorted({min(3**power // 2**power, cap) for power in range(12)} | {cap}))
    tops = (places < sizes[:, None, None]).reshape(-1, n)
    masks = np.zeros((len(tops) + n_random, 64 * _words(n)), bool)
    masks[: len(tops), :n] = tops
    most = min(cap, 30)
    picks = rng.integers(n >> rng.integers(halvings, size=(n_random, most)))
    used = np.arange(most) <= rng.integers(most, size=(n_random, 1))
    masks[len(tops) + used.nonzero()[0], picks[used]] = True
    levels = rng.integers(space.n_levels, size=(len(masks), len(space.n_levels)))
    levels[: len(tops)] = space.n_levels // 2
    return np.hstack([np.packbits(masks, axis=1, bitorder="little").view("<i8"), levels])


@kernel
def _distinct(rows: Ints, ranked: Ints, words: int, size: int, gap: float) -> Ints:
    """The best `size` of `ranked` that differ from each better one by `gap` of their features."""
    kept = 0
    for row in ranked:
        for better in range(kept):
            differing = total = 0
            for word in range(words):
                ours, theirs = rows[row, word], rows[ranked[better], word]
                differing += _ones(ours ^ theirs)
                total += _ones(ours) + _ones(theirs)
            if differing < gap * total:
                break
        else:
            ranked[kept] = row
            kept += 1
            if kept == size:
                break
    return ranked[:kept]


@kernel
def _fit(worth: Floats, prior: Floats, rows: Ints, fitness: Floats, best: Ints) -> None:
    """Move each feature's `worth` towards the ridge regression of the rows' squared ranks.

    A row is described by where it differs from the best one, which keeps the problem sparse.
    """
    n_rows, n = len(rows), len(worth)
    residuals, found = np.empty(n_rows), np.empty(max(n, n_rows), np.int64)
    differing = np.zeros((n, _words(n_rows)), np.int64)  # for each feature, a set of rows
    for row in range(n_rows):
        rank = 0
        for other in range(n_rows):
            rank += fitness[other] >= fitness[row]
        residuals[row] = 3.3 * rank * rank / (n_rows * n_rows)  # its variance is about 1
        for word in range(_words(n)):
            for i in range(_list(rows[row, word] ^ best[word], word, found, 0)):
                feature = found[i]
                _flip(differing[feature], row)
                residuals[row] -= worth[feature] * (1 - 2 * _has(best, feature))
    active, n_active = np.empty(n, np.int64), 0
    for feature in range(n):
        if _members(differing[feature], n_rows, found):
            active[n_active] = feature
            n_active += 1
        else:
            worth[feature] = prior[feature]
    for _ in range(_SWEEPS):
        mean = residuals.sum() / n_rows
        for feature in active[:n_active]:
            count, total = _members(differing[feature], n_rows, found), 0.0
            for i in range(count):
                total += residuals[found[i]] - mean
            sign = 1 - 2 * _has(best, feature)
            step = (sign * total - _RIDGE * (worth[feature] - prior[feature])) / (count + _RIDGE)
            worth[feature] += step
            for i in range(count):
                residuals[found[i]] -= sign * step


@kernel
def _breed(
    children: Ints,
    pool: Ints,
    worth: Floats,
    n_levels: Ints,
    cap: int,
    halvings: int,
    left: float,
    seen: Ints,
    rng: Generator,
) -> int:
    """Fill `children` with new candidates. Gives their number, which is less if none is found."""
    n = len(worth)
    subsets, sizes = np.empty((len(pool), n), np.int64), np.empty(len(pool), np.int64)
    for parent in range(len(pool)):
        sizes[parent] = _members(pool[parent], n, subsets[parent])
    draft, subset = np.empty(pool.shape[1], np.int64), np.empty(n, np.int64)
    for child in range(len(children)):
        tuning = len(n_levels) > 0 and rng.random() < 0.25
        drafts, misses, top = 1 if tuning else _DRAFTS, 0, -np.inf
        while drafts:
            if misses == _PATIENCE:
                return child
            parent = _below(len(pool) * rng.random(), rng)
            mate = _below(len(pool) * rng.random(), rng)
            _copy(pool[parent], draft)
            moves = misses // 4  # reach further where the neighbourhood is used up
            if tuning or (len(n_levels) > 0 and misses > 8):
                _shift_levels(draft[_words(n) :], n_levels, rng)
            elif parent != mate and rng.random() < 0.5:
                _cross(draft, pool[mate], worth, subset, rng)
                moves += rng.random() < 0.4
            else:
                reach = (0.16 + 0.7 * left) * sizes[parent]
                moves += int(1.3 + reach * rng.random() * rng.random())
            size = _members(draft, n, subset)
            draws, depth = (3, halvings) if misses < _STALE else (1, 1)
            while moves > 0 or not 0 < size <= cap:
                moves -= 1
                move = rng.random()  # drop below 0.45, add above 0.58, and swap in between
                if size >= cap or (size and move < 0.58):
                    size = _drop(draft, subset, size, worth, draws, rng)
                if size == 0 or (size < cap and move > 0.45):
                    pick = _newcomer(draft, subsets, sizes, worth, depth, draws, rng)
                    if pick >= 0:
                        _flip(draft, pick)
                        subset[size] = pick
                        size += 1
            if not _is_new(draft, seen, False):
                misses += 1
                continue
            drafts = drafts - 1 if misses < _STALE else 0
            promise = 0.0
            for i in range(size):
                promise += worth[subset[i]]
            if promise > top:
                top = promise
                _copy(draft, children[child])
        _is_new(children[child], seen, True)
    return len(children)


@inlined
def _shift_levels(levels: Ints, n_levels: Ints, rng: Generator) -> None:
    """Move most parameters, by up to the whole range or a half, ... or a sixteenth of it."""
    for i in range(len(levels)):
        if rng.random() < 0.6:
            reach = 1 + (n_levels[i] >> _below(5, rng))
            levels[i] = (levels[i] + _below(2 * reach + 1, rng) - reach) % n_levels[i]


@inlined
def _cross(row: Ints, mate: Ints, worth: Floats, found: Ints, rng: Generator) -> None:
    """Keep what both have, and what one has with a chance that grows with its worth."""
    for word in range(_words(len(worth))):
        for i in range(_list(row[word] ^ mate[word], word, found, 0)):
            if (rng.random() < 0.4 + 2 * worth[found[i]]) != _has(row, found[i]):
                _flip(row, found[i])


@inlined
def _drop(row: Ints, subset: Ints, size: int, worth: Floats, draws: int, rng: Generator) -> int:
    """Remove the least worthy of a few members. Gives the new size."""
    worst = _below(size, rng)
    for _ in range(draws - 1):
        other = _below(size, rng)
        if worth[subset[other]] < worth[subset[worst]]:
            worst = other
    _flip(row, subset[worst])
    subset[worst] = subset[size - 1]
    return size - 1


@inlined
def _newcomer(
    row: Ints, subsets: Ints, sizes: Ints, worth: Floats, halvings: int, draws: int, rng: Generator
) -> int:
    """The worthiest of a few features drawn from the pool or the ranking; -1 if `row` has all."""
    best = -1
    for _ in range(1 + _below(draws + 1, rng)):
        if rng.random() < 0.27:
            donor = _below(len(sizes), rng)
            feature = subsets[donor, _below(sizes[donor], rng)]
        else:
            feature = _below(len(worth) >> _below(halvings, rng), rng)
        if not _has(row, feature) and (best < 0 or worth[feature] > worth[best]):
            best = feature
    return best


@kernel
def _is_new(row: Ints, seen: Ints, remember: bool) -> bool:
    """Look the row's 64-bit hash up in an open-addressed table."""
    key = 0x1B03738712FAD5C9  # no likely first word cancels it: a key of 0 marks an empty slot
    for word in row:
        key ^= word
        for _ in range(2):
            key *= 0x2545F4914F6CDD1D
            key ^= key >> 32 & 0xFFFFFFFF
    slot = key & (len(seen) - 1)
    while seen[slot] and seen[slot] != key:
        slot = (slot + 1) & (len(seen) - 1)
    is_new = seen[slot] != key
    if remember:
        seen[slot] = key
    return is_new


@kernel
def _masks(rows: Ints, order: Ints) -> Bits:
    """The rows' subsets, in the space's own numbering."""
    masks, found = np.zeros((len(rows), len(order)), np.bool_), np.empty(len(order), np.int64)
    for row in range(len(rows)):
        for i in range(_members(rows[row], len(order), found)):
            masks[row, order[found[i]]] = True
    return masks


@inlined
def _members(bits: Ints, n: int, found: Ints) -> int:
    """Write the members of a set of numbers below `n` to `found`, and count them."""
    count = 0
    for word in range(_words(n)):
        count = _list(bits[word], word, found, count)
    return count


@inlined
def _list(bits: int, word: int, found: Ints, count: int) -> int:
    """Append one word's members to the `count` in `found`. Gives the new count."""
    while bits:
        found[count] = 64 * word + trailing_zeros(bits)
        count += 1
        bits &= bits - 1
    return count


@inlined
def _ones(bits: int) -> int:
    count = 0
    while bits:
        count += 1
        bits &= bits - 1
    return count


@kernel
def _words(n: int) -> int:
    return (n + 63) >> 6


@inlined
def _has(bits: Ints, member: int) -> int:
    return bits[member >> 6] >> (member & 63) & 1


@inlined
def _flip(bits: Ints, member: int) -> None:
    bits[member >> 6] ^= 1 << (member & 63)


@inlined
def _copy(source: Ints, target: Ints) -> None:
    for i in range(len(source)):  # slice assignment takes seconds to compile
        target[i] = source[i]


@inlined
def _below(limit: float, rng: Generator) -> int:
    return int(limit * rng.random())

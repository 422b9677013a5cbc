"""How sift makes new candidates from its pool: steps 4 and 5 of docs/sift.md.

sift.py says what a row is. A *draft* is a row that may become a child, and a *miss* is a draft that
was scored before.
"""

import numpy as np
from numpy.random import Generator

from swarmselect.arrays import Floats, Ints
from swarmselect.jit import inlined, kernel_across
from swarmselect.optimizers import bitsets, seen_rows
from swarmselect.optimizers.bitsets import copy, flip, has, list_differences, list_members, n_words
from swarmselect.optimizers.seen_rows import is_new

_DRAFTS = 2  # the worth picks each child from this many

# Crossing two parents.
_CROSS_CHANCE = 0.5
_INHERIT_CHANCE, _INHERIT_SLOPE = 0.4, 2  # for a feature that one parent has, and per unit of worth
_MOVE_AFTER_CROSS_CHANCE = 0.4

# Moves, each of which drops, adds or swaps a feature.
_FEWEST_MOVES = 1.3  # before rounding down
_LAST_REACH, _REACH_SLOPE = 0.16, 0.7  # the most further moves per feature, and per budget left
_ADD_ABOVE, _DROP_BELOW = 0.45, 0.58  # for one uniform draw; between the two, both happen
_TOURNAMENT = 3  # the worth picks the feature to move from about this many
_DONOR_CHANCE = 0.27  # that a new feature comes from the pool, and not from the ranking

# Tuning the model's parameters.
_TUNE_CHANCE = 0.25
_SHIFT_CHANCE = 0.6  # for each parameter
_SHIFT_SCALES = 5  # a shift spans the whole range, or a half, ... or a sixteenth of it

# Where a neighbourhood is used up, by the misses for one child.
_MISSES_PER_MOVE = 4  # so many add a move
_MISSES_TO_TUNE = 8  # beyond these, the parameters shift
_MISSES_TO_GIVE_IN = 64  # from these on the worth is ignored, and any new draft will do
_MISSES_TO_GIVE_UP = 500  # and these end the batch


@kernel_across(bitsets, seen_rows)
def breed(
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
        sizes[parent] = list_members(pool[parent], n, subsets[parent])
    draft, subset = np.empty(pool.shape[1], np.int64), np.empty(n, np.int64)
    for child in range(len(children)):
        tuning = len(n_levels) > 0 and rng.random() < _TUNE_CHANCE
        drafts, misses, top = 1 if tuning else _DRAFTS, 0, -np.inf
        while drafts:
            if misses == _MISSES_TO_GIVE_UP:
                return child
            parent = _below(len(pool) * rng.random(), rng)  # better ones more often
            mate = _below(len(pool) * rng.random(), rng)
            copy(pool[parent], draft)
            moves = misses // _MISSES_PER_MOVE
            if tuning or (len(n_levels) > 0 and misses > _MISSES_TO_TUNE):
                _shift_levels(draft[n_words(n) :], n_levels, rng)
            elif parent != mate and rng.random() < _CROSS_CHANCE:
                _cross(draft, pool[mate], worth, subset, rng)
                moves += rng.random() < _MOVE_AFTER_CROSS_CHANCE
            else:
                reach = (_LAST_REACH + _REACH_SLOPE * left) * sizes[parent]
                moves += int(_FEWEST_MOVES + reach * rng.random() * rng.random())
            size = list_members(draft, n, subset)
            choosy = misses < _MISSES_TO_GIVE_IN
            draws, depth = (_TOURNAMENT, halvings) if choosy else (1, 1)
            while moves > 0 or not 0 < size <= cap:
                moves -= 1
                move = rng.random()
                if size >= cap or (size and move < _DROP_BELOW):
                    size = _drop(draft, subset, size, worth, draws, rng)
                if size == 0 or (size < cap and move > _ADD_ABOVE):
                    pick = _newcomer(draft, subsets, sizes, worth, depth, draws, rng)
                    if pick >= 0:
                        flip(draft, pick)
                        subset[size] = pick
                        size += 1
            if not is_new(draft, seen, False):
                misses += 1
                continue
            drafts = drafts - 1 if choosy else 0
            promise = 0.0
            for i in range(size):
                promise += worth[subset[i]]
            if promise > top:
                top = promise
                copy(draft, children[child])
        is_new(children[child], seen, True)
    return len(children)


@inlined
def _shift_levels(levels: Ints, n_levels: Ints, rng: Generator) -> None:
    for i in range(len(levels)):
        if rng.random() < _SHIFT_CHANCE:
            reach = 1 + (n_levels[i] >> _below(_SHIFT_SCALES, rng))
            levels[i] = (levels[i] + _below(2 * reach + 1, rng) - reach) % n_levels[i]


@inlined
def _cross(row: Ints, mate: Ints, worth: Floats, found: Ints, rng: Generator) -> None:
    """Keep what both have, and what one has with a chance that grows with its worth."""
    for i in range(list_differences(row, mate, len(worth), found)):
        feature = found[i]
        if (rng.random() < _INHERIT_CHANCE + _INHERIT_SLOPE * worth[feature]) != has(row, feature):
            flip(row, feature)


@inlined
def _drop(row: Ints, subset: Ints, size: int, worth: Floats, draws: int, rng: Generator) -> int:
    """Remove the least worthy of a few members. Gives the new size."""
    worst = _below(size, rng)
    for _ in range(draws - 1):
        other = _below(size, rng)
        if worth[subset[other]] < worth[subset[worst]]:
            worst = other
    flip(row, subset[worst])
    subset[worst] = subset[size - 1]
    return size - 1


@inlined
def _newcomer(
    row: Ints, subsets: Ints, sizes: Ints, worth: Floats, halvings: int, draws: int, rng: Generator
) -> int:
    """The worthiest of a few features drawn from the pool or the ranking; -1 if `row` has all."""
    best = -1
    for _ in range(1 + _below(draws + 1, rng)):
        if rng.random() < _DONOR_CHANCE:
            donor = _below(len(sizes), rng)
            feature = subsets[donor, _below(sizes[donor], rng)]
        else:
            feature = _below(len(worth) >> _below(halvings, rng), rng)
        if not has(row, feature) and (best < 0 or worth[feature] > worth[best]):
            best = feature
    return best


@inlined
def _below(limit: float, rng: Generator) -> int:
    return int(limit * rng.random())

"""Sets of small numbers as arrays of 64-bit words, for compiled code."""

import numpy as np

from swarmselect.arrays import Bits, Ints
from swarmselect.jit import inlined, kernel
from swarmselect.private import trailing_zeros


def packed(masks: Bits) -> Ints:
    """The set of each mask's true places."""
    padded = np.zeros((len(masks), 64 * n_words(masks.shape[1])), bool)
    padded[:, : masks.shape[1]] = masks
    return np.packbits(padded, axis=1, bitorder="little").view("<i8")


@kernel
def unpacked(sets: Ints, places: Ints) -> Bits:
    """A mask for each set, in which member i stands at `places[i]`."""
    masks, found = np.zeros((len(sets), len(places)), np.bool_), np.empty(len(places), np.int64)
    for row in range(len(sets)):
        for i in range(list_members(sets[row], len(places), found)):
            masks[row, places[found[i]]] = True
    return masks


@kernel
def n_words(n: int) -> int:
    """The length of a set of numbers below `n`."""
    return (n + 63) >> 6


@inlined
def list_members(bits: Ints, n: int, found: Ints) -> int:
    """Write the members of a set of numbers below `n` to `found`, and count them."""
    count = 0
    for word in range(n_words(n)):
        count = _append(bits[word], word, found, count)
    return count


@inlined
def list_differences(ours: Ints, theirs: Ints, n: int, found: Ints) -> int:
    """Write the numbers below `n` that just one of two sets has to `found`, and count them."""
    count = 0
    for word in range(n_words(n)):
        count = _append(ours[word] ^ theirs[word], word, found, count)
    return count


@inlined
def ones(word: int) -> int:
    count = 0
    while word:
        count += 1
        word &= word - 1
    return count


@inlined
def has(bits: Ints, member: int) -> int:
    return bits[member >> 6] >> (member & 63) & 1


@inlined
def flip(bits: Ints, member: int) -> None:
    bits[member >> 6] ^= 1 << (member & 63)


@inlined
def copy(source: Ints, target: Ints) -> None:
    for i in range(len(source)):  # slice assignment takes seconds to compile
        target[i] = source[i]


@inlined
def _append(bits: int, word: int, found: Ints, count: int) -> int:
    """Append one word's members to the `count` in `found`. Gives the new count."""
    while bits:
        found[count] = 64 * word + trailing_zeros(bits)
        count += 1
        bits &= bits - 1
    return count

"""A table of the rows seen so far, for compiled code. It keeps their 64-bit hashes."""

import numpy as np

from swarmselect.arrays import Ints
from swarmselect.jit import kernel

_START = 0x1B03738712FAD5C9  # no likely first word cancels it: a hash of 0 marks an empty slot
_MULTIPLIER = 0x2545F4914F6CDD1D


def empty_table(n_rows: int) -> Ints:
    """An open-addressed table that so many rows leave at least half empty."""
    return np.zeros(2 << n_rows.bit_length(), np.int64)


@kernel
def is_new(row: Ints, table: Ints, remember: bool) -> bool:
    """Whether the table lacks the row. If `remember`, it has it afterwards."""
    key = _START
    for word in row:
        key ^= word
        for _ in range(2):
            key *= _MULTIPLIER
            key ^= key >> 32 & 0xFFFFFFFF
    slot = key & (len(table) - 1)
    while table[slot] and table[slot] != key:
        slot = (slot + 1) & (len(table) - 1)
    lacks = table[slot] != key
    if remember:
        table[slot] = key
    return lacks

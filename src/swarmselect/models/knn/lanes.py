"""Each lane's smallest values, kept in order without a branch."""

from typing import Any

import numpy as np

from swarmselect.jit import helper
from swarmselect.models.simd import LANES, load, maximum, minimum, splat, store

FAR = 0x7F800000  # the bits of infinity
SLOTS = 5  # of a sorted list, that `merge` holds in registers


@helper
def clear(best: Any) -> None:
    for slot in range(len(best) // LANES):
        store(best, slot * LANES, splat(np.int32(FAR)))


@helper
def _order(a: Any, b: Any) -> Any:
    return minimum(a, b), maximum(a, b)


@helper
def merge(values: Any, count: int, best: Any, spare: Any) -> None:
    """Merge `count` vectors into `best`, which holds each lane's smallest in ascending order."""
    for part in range(len(best) // (SLOTS * LANES)):
        top = best[part * SLOTS * LANES :]
        a, b, c = load(top, 0), load(top, LANES), load(top, 2 * LANES)
        d, e = load(top, 3 * LANES), load(top, 4 * LANES)
        for i in range(count):
            a, rest = _order(a, load(values, i * LANES))
            b, rest = _order(b, rest)
            c, rest = _order(c, rest)
            d, rest = _order(d, rest)
            e, rest = _order(e, rest)
            store(spare, i * LANES, rest)
        kept = (a, b, c, d, e)
        for slot in range(SLOTS):
            store(top, slot * LANES, kept[slot])
        values = spare

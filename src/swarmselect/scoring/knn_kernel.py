"""The neighbour search: a block of 16 test rows, one in each lane, against tiles of training rows.

Distances are squared and in float32. They are never negative, so their bits order them as integers
do, and one routine keeps the smallest distances and the smallest row numbers alike.
"""

from typing import Any

import numpy as np

from swarmselect.jit import inlined, kernel
from swarmselect.scoring.knn_lanes import repeat, sqrt
from swarmselect.scoring.simd import (
    LANES,
    bits,
    fma,
    load,
    maximum,
    minimum,
    splat,
    store,
    view,
    where,
)

TILE = 8  # training rows whose distances grow side by side in registers
LEAF = 16  # tiles in a bounding box
_ROUNDING = 2.0**-24
_TIE_32 = 4e-5  # the widest relative gap that float32 may call a tie
_TIE_64 = 1e-10  # the same for float64
_NOISE_64 = 1e-14  # a relative gap that is a tie even among whole numbers
_FAR = 0x7F800000  # the bits of infinity
_NEARER = -(2**31)  # added to the number of a row that is nearer than the k-th, to put it first
_WARM_UP = 64  # tiles that are nearly always worth keeping, so that a test would only cost time


@inlined
def _aligned(vectors: int) -> Any:
    spare = np.empty((vectors + 1) * LANES, np.int32)
    return spare[-np.int64(spare.ctypes.data) // 4 % LANES :]


@inlined
def _add_square(total: Any, gap: Any) -> Any:
    return fma(gap, gap, total)


@inlined
def _tile_distances(tiles: Any, tile: int, queries: Any, block: int, features: Any) -> Any:
    a = b = c = d = e = f = g = h = splat(np.float32(0))
    width = tiles.shape[1]
    for feature in features:
        query = load(queries, (block * width + feature) * LANES)
        at = (tile * width + feature) * TILE
        a = _add_square(a, query - repeat(tiles, at))
        b = _add_square(b, query - repeat(tiles, at + 1))
        c = _add_square(c, query - repeat(tiles, at + 2))
        d = _add_square(d, query - repeat(tiles, at + 3))
        e = _add_square(e, query - repeat(tiles, at + 4))
        f = _add_square(f, query - repeat(tiles, at + 5))
        g = _add_square(g, query - repeat(tiles, at + 6))
        h = _add_square(h, query - repeat(tiles, at + 7))
    return a, b, c, d, e, f, g, h


@inlined
def _box_distance(boxes: Any, leaf: int, queries: Any, block: int, features: Any) -> Any:
    """At most the distance to any row of the leaf, rounding included."""
    total = splat(np.float32(0))
    for feature in features:
        query = load(queries, (block * boxes.shape[1] + feature) * LANES)
        inside = minimum(maximum(query, boxes[leaf, feature, 0]), boxes[leaf, feature, 1])
        total = _add_square(total, query - inside)
    return total


@inlined
def _doubt(distance: Any, blur: Any, width: int) -> Any:
    """How far apart float32 can put two equal distances. `blur` is the rounding of the inputs."""
    return distance * ((2 * width + 12) * _ROUNDING) + blur * (sqrt(distance) + blur)


@inlined
def _reach(best: Any, k: int, blur: Any, width: int) -> Any:
    """The distance beyond which no row is a neighbour, if k rows are as near as `best` says."""
    distance = view(load(best, (k - 1) * LANES), np.float32)
    return view(distance + _doubt(distance, blur, width), np.int32)


@inlined
def _order(a: Any, b: Any) -> Any:
    return minimum(a, b), maximum(a, b)


@inlined
def _keep_smallest(values: Any, count: int, best: Any, k: int) -> None:
    """In each lane, the k smallest of `count` vectors in ascending order. Reads three more."""
    for slot in range(k):
        store(best, slot * LANES, splat(np.int32(_FAR)))
    for extra in range(3):
        store(values, (count + extra) * LANES, splat(np.int32(_FAR)))
    for i in range((count + 3) // 4):
        at = 4 * i * LANES
        a, b = load(values, at), load(values, at + LANES)
        c, d = load(values, at + 2 * LANES), load(values, at + 3 * LANES)
        for slot in range(k):
            kept, a = _order(load(best, slot * LANES), a)
            kept, b = _order(kept, b)
            kept, c = _order(kept, c)
            kept, d = _order(kept, d)
            store(best, slot * LANES, kept)


@inlined
def _exact_distance(exact: Any, a: int, b: int, features: Any) -> float:
    total = 0.0
    for feature in features:
        gap = exact[a, feature] - exact[b, feature]
        total += gap * gap
    return total


@inlined
def _insert(best: Any, start: int, stop: int, step: int, value: Any) -> None:
    """Put a value into an ascending run, whose largest drops out."""
    at = stop - step
    if value < best[at]:
        while at > start and best[at - step] > value:
            best[at] = best[at - step]
            at -= step
        best[at] = value


@inlined
def _settle(
    exact: Any, row: int, features: Any, unit: float, keys: Any, count: int, best: Any, k: int,
    lane: int, scratch: Any,
) -> None:  # fmt: skip
    """Choose again, in float64, among the rows that float32 could not tell from the k-th."""
    first, stop = lane, k * LANES + lane
    while best[first] < 0:
        first += LANES
    total = 0.0
    for at in range(first, stop, LANES):
        total += _exact_distance(exact, row, best[at], features)
    if total == 0:  # the earliest of them are copies of the test row
        return
    wanted = (stop - first) // LANES
    for slot in range(wanted):
        scratch[slot] = np.inf
        best[first + slot * LANES] = _FAR
    for i in range(count):
        key = keys[i * LANES + lane]
        if 0 <= key < _FAR:
            scratch[k + i] = _exact_distance(exact, row, key, features)
            _insert(scratch, 0, wanted, 1, scratch[k + i])
    last = scratch[wanted - 1]
    margin = min(last * _TIE_64, max(unit, last * _NOISE_64))
    for i in range(count):
        key = keys[i * LANES + lane]
        if 0 <= key < _FAR and scratch[k + i] <= last + margin:
            _insert(best, first, stop, LANES, key + _NEARER * (scratch[k + i] < last - margin))


@inlined
def _vote(best: Any, k: int, labels: Any) -> None:
    """Put the most frequent label of the rows in `best`, the lowest among equals, in its front."""
    for at in range(k * LANES):
        best[at] = labels[best[at] & ~_NEARER]
    winner = most = splat(np.int32(0))
    for slot in range(k):
        label, votes = load(best, slot * LANES), splat(np.int32(0))
        for other in range(slot, k):
            votes = where(load(best, other * LANES) == label, votes + 1, votes)
        winner = where(votes > most, label, where(votes == most, minimum(label, winner), winner))
        most = maximum(votes, most)
    store(best, 0, winner)


@kernel
def search(
    masks: Any, start: int, stop: int, k: int, labels: Any, targets: Any, out: Any, exact: Any,
    units: Any, tiles: Any, rows: Any, members: Any, boxes: Any, queries: Any, lanes: Any,
) -> None:  # fmt: skip
    """For each mask and the blocks from `start` to `stop`, write the neighbours' vote to `out`.

    With `targets`, write their mean. `knn.Layout` describes the arguments from `exact` on.
    """
    chosen = np.empty(masks.shape[1], np.uint32)
    best = _aligned(k)
    distances, keys = _aligned(len(rows) + 3), _aligned(len(rows) + 3)
    found = np.empty(len(rows), np.int32)
    near_tiles = np.empty(len(tiles), np.int32)
    scratch = np.empty(k + len(rows))
    leaves = max(len(boxes), 1)
    leaf_size = LEAF if len(boxes) else len(tiles)
    for m in range(len(masks)):
        width = 0
        for column in range(masks.shape[1]):
            chosen[width] = column
            width += masks[m, column]
        features = chosen[:width]
        for block in range(start, stop):
            norm = splat(np.float32(0))
            for feature in features:
                norm = _add_square(norm, load(queries, (block * masks.shape[1] + feature) * LANES))
            blur = sqrt(norm) * (8 * _ROUNDING) + 2.0**-50
            split_bit = load(lanes, (block * 4 + 2) * LANES)
            splits = 0
            for lane in range(LANES):
                splits |= lanes[block, 2, lane]
            group, home = lanes[block, 3, 0], lanes[block, 3, 1]

            # The k-th smallest of the tiles' minima bounds the k-th distance from above.
            reach = splat(np.int32(_FAR))
            for slot in range(k):
                store(best, slot * LANES, reach)
            kept = 0
            for step in range(leaves):
                leaf = home + (step + 1) // 2 * (1 if step % 2 else -1)
                leaf += leaves * ((leaf < 0) - (leaf >= leaves))
                if step:
                    reach = _reach(best, k, blur, width)
                    gap = _box_distance(boxes, leaf, queries, block, features)
                    if not bits(view(gap, np.int32) <= reach):
                        continue
                for tile in range(leaf * leaf_size, min((leaf + 1) * leaf_size, len(tiles))):
                    at = group * members.shape[1] + tile * TILE
                    trained = 0
                    for i in range(TILE):
                        trained |= members[group, np.uint64(tile * TILE + i)]
                    if not trained & splits:
                        continue
                    values = _tile_distances(tiles, tile, queries, block, features)
                    least = splat(np.int32(_FAR))
                    for i in range(TILE):
                        allowed = (repeat(members, at + i) & split_bit) != 0
                        value = where(allowed, view(values[i], np.int32), _FAR)
                        store(distances, (kept * TILE + i) * LANES, value)
                        least = minimum(least, value)
                    if kept < _WARM_UP or bits(least <= reach):
                        near_tiles[kept] = tile
                        kept += 1
                        for slot in range(k):
                            smaller, least = _order(load(best, slot * LANES), least)
                            store(best, slot * LANES, smaller)
                        if kept >= _WARM_UP:
                            reach = _reach(best, k, blur, width)

            reach = _reach(best, k, blur, width)
            count = 0
            for j in range(kept):
                first = np.int64(near_tiles[j]) * TILE
                for i in range(TILE):
                    value = load(distances, (j * TILE + i) * LANES)
                    store(distances, count * LANES, value)
                    found[np.uint64(count)] = first + i
                    count += bits(value <= reach) != 0
            _keep_smallest(distances, count, best, k)

            # Take the rows that are surely nearer than the k-th, then the earliest of its equals.
            kth = view(load(best, (k - 1) * LANES), np.float32)
            doubt = _doubt(kth, blur, width)
            low, high = kth - doubt, kth + doubt
            within = splat(np.int32(0))
            for i in range(count):
                distance = view(load(distances, i * LANES), np.float32)
                row = repeat(rows, found[i])
                key = where(distance < low, row | _NEARER, row)
                store(keys, i * LANES, where(distance <= high, key, _FAR))
                within = where(distance <= high, within + 1, within)
            _keep_smallest(keys, count, best, k)
            unsure = bits(within > k) & bits(doubt > minimum(kth * _TIE_32, units[0]))
            if unsure:
                for lane in range(LANES):
                    if unsure >> lane & 1:
                        own = lanes[block, 0, lane]
                        _settle(exact, own, features, units[1], keys, count, best, k, lane, scratch)

            if targets is None:
                _vote(best, k, labels)
                for lane in range(LANES):
                    out[m, lanes[block, 1, lane]] = best[lane]
            else:
                for lane in range(LANES):
                    total = 0.0
                    for slot in range(k):
                        total += targets[best[slot * LANES + lane] & ~_NEARER]
                    out[m, lanes[block, 1, lane]] = total / k

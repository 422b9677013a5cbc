"""The neighbour search: blocks of 16 test rows, one in each lane, against tiles of training rows.

Distances are squared and in float32. They are never negative, so their bits order them as integers
do, and one routine keeps the smallest distances and the smallest row numbers alike.
"""

from typing import Any, NamedTuple

import numpy as np

from swarmselect.jit import helper, inlined, kernel_across
from swarmselect.models import simd
from swarmselect.models.knn import answers, lanes, tiles
from swarmselect.models.knn.lanes import FAR, SLOTS, clear, merge
from swarmselect.models.knn.tiles import LEAF, PAIR, TIE_64, TILE, Layout, exact_distance
from swarmselect.models.simd import (
    LANES,
    bits,
    columns,
    item,
    load,
    minimum,
    splat,
    store,
    view,
    where,
)

_ROUNDING = 2.0**-24
_TIE_32 = 4e-5  # the widest relative gap that float32 may call a tie
_WHOLE = 0.25  # the widest absolute gap, so that distances between whole numbers stay apart
_NOISE_64 = 1e-14  # a relative gap that is a tie even so
_NEARER = -(2**31)  # added to the number of a row that is nearer than the k-th, to put it first
_ROWS = simd.SUMS // 2  # of a tile, whose distances to both blocks grow in registers
_MIRROR_WIDTH = 8  # features from which fetching a distance is cheaper than computing it


class _Work(NamedTuple):
    """Working memory. The first axis of the first five is the block of the pair."""

    best: Any  # each lane's smallest values so far
    strip: Any  # distances to the tiles of one leaf
    minima: Any  # the smallest of each of those tiles
    near: Any  # distances to the rows that may be a neighbour in some lane
    found: Any  # the numbers of those rows
    visited: Any  # the tiles in `strip`
    spare: Any
    mirror: Any  # distances that a later block will need
    exact: Any  # float64 distances


@helper
def _add_square(total: Any, gap: Any) -> Any:
    return simd.fma(gap, gap, total)


@helper
def _square(block: int, earlier: int) -> int:
    """Where the mirror holds the distances from an earlier block to the rows of a block."""
    return (block * (block - 1) // 2 + earlier) * LANES * LANES


@helper
def _reaches(box: Any, pair: Any, side: int, features: Any, reach: Any) -> int:
    """The lanes for which a row in the box could be within reach."""
    total = splat(np.float32(0))
    for feature in features:
        query = load(pair, feature * PAIR + side * LANES)
        inside = minimum(simd.maximum(query, box[feature, 0]), box[feature, 1])
        total = _add_square(total, query - inside)
    return bits(view(total, np.int32) <= reach)


@helper
def _blur(pair: Any, side: int, features: Any) -> Any:
    """Bounds what rounding the inputs to float32 does to the test rows' distances."""
    norm = splat(np.float32(0))
    for feature in features:
        norm = _add_square(norm, load(pair, feature * PAIR + side * LANES))
    return simd.sqrt(norm) * (8 * _ROUNDING) + 2.0**-50


@helper
def _kth(best: Any, k: int, blur: Any, width: int) -> Any:
    """The k-th distance, and how far from it float32 can put an equal one."""
    kth = view(load(best, (k - 1) * LANES), np.float32)
    return kth, kth * ((2 * width + 12) * _ROUNDING) + blur * (simd.sqrt(kth) + blur)


@helper
def _record(values: Any, members: Any, first: int, bit: Any, strip: Any, least: Any) -> Any:
    """Store the distances to a tile's rows from `first` on. Return the least of them and `least`.

    A distance is infinite where the lane's split lacks the row.
    """
    for i in range(len(values)):
        value = where((item(members, first + i) & bit) != 0, view(values[i], np.int32), FAR)
        store(strip, (first + i) * LANES, value)
        least = minimum(least, value)
    return least


@helper
def _measure(pair: Any, tile: Any, first: int, features: Any) -> Any:
    """The distances from each block of a pair to a tile's next `_ROWS` rows."""
    left = right = simd.zeros(_ROWS)
    for feature in features:
        at = feature * TILE + first
        left = simd.add_squares(left, load(pair, feature * PAIR), tile, at)
        right = simd.add_squares(right, load(pair, feature * PAIR + LANES), tile, at)
    return left, right


@helper
def _scan(data: Any, work: Any, p: int, start: int, leaf: int, features: Any, reach: Any) -> int:
    """Put the distances from pair `p` to a leaf's tiles in the strip, and count those tiles."""
    pair, members, size = data.queries[p], data.members[data.pairs[p, 0]], len(work.visited)
    splits, split_bits = data.pairs[p, 1], data.lanes[p, 2]
    mirror, mirrored = work.mirror, data.symmetric and len(features) >= _MIRROR_WIDTH
    kept = 0
    for tile in range(leaf * size, min((leaf + 1) * size, len(data.tiles))):
        used = members[np.uint64(tile)]
        if not used[TILE] & splits:
            continue
        block, half, at = tile // 2, tile % 2 * TILE, np.uint64(kept)
        a = b = splat(np.int32(FAR))
        if mirrored and 2 * start <= block < 2 * p:
            known = columns(mirror, _square(2 * p, block) + half, LANES)
            a = _record(known, used, 0, load(split_bits, 0), work.strip[0, at], a)
            known = columns(mirror, _square(2 * p + 1, block) + half, LANES)
            b = _record(known, used, 0, load(split_bits, LANES), work.strip[1, at], b)
        else:
            for first in range(0, TILE, _ROWS):
                left, right = _measure(pair, data.tiles[np.uint64(tile)], first, features)
                if mirrored and block > 2 * p + 1:
                    for i in range(_ROWS):
                        row = (half + first + i) * LANES
                        store(mirror, _square(block, 2 * p) + row, left[i])
                        store(mirror, _square(block, 2 * p + 1) + row, right[i])
                a = _record(left, used, first, load(split_bits, 0), work.strip[0, at], a)
                b = _record(right, used, first, load(split_bits, LANES), work.strip[1, at], b)
        store(work.minima[0], kept * LANES, a)
        store(work.minima[1], kept * LANES, b)
        work.visited[kept] = tile
        if bits(a <= reach[0]) | bits(b <= reach[1]):
            kept += 1
    return kept


@helper
def _collect(rows: Any, work: Any, side: int, kept: int, reach: Any, count: int) -> int:
    """Append the strip's rows that are within reach of some lane. Branches would cost more."""
    strip, near, found, spare = work.strip[side], work.near[side], work.found[side], work.spare
    hits = 0
    for j in range(kept):
        spare[np.uint64(hits)] = j
        hits += bits(load(work.minima[side], j * LANES) <= reach) != 0
    for j in spare[:hits]:
        first = item(work.visited, j) * TILE
        for i in range(TILE):
            value = load(strip, (j * TILE + i) * LANES)
            store(near, count * LANES, value)
            found[np.uint64(count)] = item(rows, first + i)
            count += bits(value <= reach) != 0
    return count


@helper
def _choose(work: Any, side: int, count: int, k: int, blur: Any, width: int, scale: float) -> int:
    """Put in `best` the rows that are surely nearer than the k-th, then its earliest equals.

    Return the lanes in which float32 is too coarse to say what is equal.
    """
    near, best = work.near[side], work.best[side]
    clear(best)
    merge(near, count, best, work.spare)
    kth, doubt = _kth(best, k, blur, width)
    within = splat(np.int32(0))
    for i in range(count):
        distance, row = view(load(near, i * LANES), np.float32), splat(work.found[side, i])
        key = where(distance < kth - doubt, row | _NEARER, row)
        store(near, i * LANES, where(distance <= kth + doubt, key, FAR))
        within = where(distance <= kth + doubt, within + 1, within)
    clear(best)
    merge(near, count, best, work.spare)
    return bits(within > k) & bits(doubt > minimum(kth * _TIE_32, _WHOLE * scale**2))


@helper
def _insert(best: Any, value: Any) -> None:
    """Put a value into an ascending array, whose largest drops out."""
    at = len(best) - 1
    if value < best[at]:
        while at and best[at - 1] > value:
            best[at] = best[at - 1]
            at -= 1
        best[at] = value


@helper
def _settle(data: Any, row: int, features: Any, keys: Any, best: Any, scratch: Any) -> None:
    """Choose again, in float64, among the rows that float32 could not tell from the k-th."""
    while best[0] < 0:
        best = best[1:]
    total = 0.0
    for other in best:
        total += exact_distance(data, row, other, features)
    if total == 0:  # the earliest of them are copies of the test row
        return
    distances, smallest = scratch[: len(keys)], scratch[len(keys) : len(keys) + len(best)]
    for slot in range(len(best)):
        smallest[slot], best[slot] = np.inf, FAR
    for i in range(len(keys)):
        if 0 <= keys[i] < FAR:
            distances[i] = exact_distance(data, row, keys[i], features)
            _insert(smallest, distances[i])
    kth = smallest[-1]
    margin = min(kth * TIE_64, max(_WHOLE * data.exact_scale**2, kth * _NOISE_64))
    for i in range(len(keys)):
        if 0 <= keys[i] < FAR and distances[i] <= kth + margin:
            _insert(best, keys[i] + _NEARER * (distances[i] < kth - margin))


@helper
def _find(data: Any, work: Any, p: int, start: int, features: Any, k: int) -> None:
    """Put the neighbours of pair `p` in `work.best`."""
    pair, width = data.queries[p], len(features)
    blur = _blur(pair, 0, features), _blur(pair, 1, features)
    reach, counts = (splat(np.int32(FAR)), splat(np.int32(FAR))), (0, 0)
    clear(work.best[0])
    clear(work.best[1])
    leaves = -(-len(data.tiles) // len(work.visited))
    for step in range(leaves):  # outwards from the pair's own leaf
        leaf = data.pairs[p, 2] + (step + 1) // 2 * (1 if step % 2 else -1)
        leaf += leaves * ((leaf < 0) - (leaf >= leaves))
        if len(data.boxes) and not (
            _reaches(data.boxes[leaf], pair, 0, features, reach[0])
            | _reaches(data.boxes[leaf], pair, 1, features, reach[1])
        ):
            continue
        kept = _scan(data, work, p, start, leaf, features, reach)
        for side in range(2 if kept else 0):
            # The k-th smallest of the tiles' minima bounds the k-th distance from above.
            merge(work.minima[side], kept, work.best[side], work.spare)
            kth, doubt = _kth(work.best[side], k, blur[side], width)
            limit = view(kth + doubt, np.int32)
            count = _collect(data.rows, work, side, kept, limit, counts[0])
            reach, counts = (reach[1], limit), (counts[1], count)  # in order again after both
    for side in range(2):
        unsure = _choose(work, side, counts[side], k, blur[side], width, data.scale)
        for lane in range(LANES if unsure else 0):
            if unsure >> lane & 1:
                keys = work.near[side, lane : counts[side] * LANES : LANES]
                best = work.best[side, lane : k * LANES : LANES]
                _settle(
                    data, data.lanes[p, 0, side * LANES + lane], features, keys, best, work.exact
                )
        for slot in range(k):
            store(work.best[side], slot * LANES, load(work.best[side], slot * LANES) & ~_NEARER)


@inlined
def _vectors(parts: int, count: int) -> Any:
    spare = np.empty((parts * count + 1) * LANES, np.int32)
    aligned = spare[-np.int64(spare.ctypes.data) // 4 % LANES :]
    return aligned[: parts * count * LANES].reshape(parts, count * LANES)


@kernel_across(answers, lanes, tiles, simd)
def search(
    start: int,
    stop: int,
    masks: Any,
    k: int,
    by_distance: bool,
    labels: Any,
    targets: Any,
    out: Any,
    *layout: Any,
) -> None:
    """For each mask and these pairs of blocks, write what the neighbours answer."""
    data = Layout(*layout)
    rows, n_tiles = len(data.rows), len(data.tiles)
    leaf = LEAF if len(data.boxes) else n_tiles if n_tiles <= 256 else 32
    mirror = _vectors(1, _square(2 * len(data.pairs), 0) // LANES * data.symmetric + 1)
    work = _Work(
        _vectors(2, -(-k // SLOTS) * SLOTS),
        _vectors(2, leaf * TILE).reshape(2, leaf, TILE * LANES),
        _vectors(2, leaf),
        _vectors(2, rows),
        np.empty((2, rows), np.int32),
        np.empty(leaf, np.int32),
        _vectors(1, rows)[0],
        mirror[0].view(np.float32),
        np.empty(rows + k),
    )
    tally = np.empty(labels.max() + 1 if by_distance else 0)
    poll = answers.Poll(by_distance, labels, np.empty(k, np.uint32), np.ones(k), tally)
    chosen = np.empty(masks.shape[1], np.uint32)
    for m in range(len(masks)):
        width = 0
        for feature in range(masks.shape[1]):
            chosen[width] = feature
            width += masks[m, feature]
        features = chosen[:width]
        for p in range(start, stop):
            _find(data, work, p, start, features, k)
            answers.write(data, p, features, work.best, poll, targets, out[m])

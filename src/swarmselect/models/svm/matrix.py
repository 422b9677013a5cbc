"""One candidate's RBF kernel matrix, which serves every split and every pair of classes.

It holds 1 - K in float32. The multipliers of an SVM sum to zero, so the constant changes no
solution, and a small gamma keeps its digits. Rows are computed in strips of 16, on first use.
"""

import math
from typing import Any, NamedTuple

import numpy as np

from swarmselect.jit import inlined, routine
from swarmselect.models import simd
from swarmselect.models.simd import LANES, SUMS, fma, item, load, splat, store, view

_SINGLE_REACH = 32  # float32 blurs a feature that extends over more kernel widths than this
_MERGED_UP_TO = 64  # features: on more, equal rows are too rare to look for
_POWER_SERIES = tuple(math.log(2) ** n / math.factorial(n) for n in range(7, 0, -1))  # of 2^r - 1
_FARTHEST = 100  # distance, which keeps K clear of float32's slow subnormal numbers
_ROUNDER = 1.5 * 2**23  # adding this to a float32 leaves the nearest integer in its low bits


class Table(NamedTuple):
    """The data, with the rows of each class together."""

    columns: Any  # float64 (feature, row)
    centres: Any  # of each feature's range
    reaches: Any  # half of each feature's range
    labels: Any


class Points(NamedTuple):
    """The rows that differ under a mask, in their features or their class."""

    features: Any  # the selected ones that are not constant
    hashes: Any  # of each row
    buckets: Any  # a hash table of rows, a power of two long
    of_row: Any  # the point that each row is
    rows: Any  # the first row of each point
    starts: Any  # the first point of each class, and then the number of points


class Matrix(NamedTuple):
    """1 - K between points, and the coordinates to compute it from."""

    values: Any
    ready: Any  # whether each strip is computed
    single: Any  # float32 (strip, feature, lane), centred and in units of the kernel's width
    double: Any  # float64 (strip, feature, lane), for features that reach too far for float32
    shape: Any  # one record of SHAPE


SHAPE = np.dtype(
    [(name, np.int64) for name in ("strips", "stride", "n_single", "n_double")] + [("scale", float)]
)


@routine
def merge(table: Table, mask: Any, points: Points) -> int:
    """Find the points under `mask`, and return how many features vary."""
    simd.never_inline()
    columns, labels, hashes, buckets = table.columns, table.labels, points.hashes, points.buckets
    n_features = 0
    for feature in range(len(mask)):
        points.features[n_features] = feature
        n_features += mask[feature] & (table.reaches[feature] > 0)
    is_narrow = n_features <= _MERGED_UP_TO
    for row in range(len(labels)):
        hashes[row] = labels[row] if is_narrow else row
    for n in range(n_features if is_narrow else 0):
        for start in range(0, len(labels), LANES):
            digits = view(load(columns, points.features[n] * columns.shape[1] + start), np.int64)
            store(hashes, start, load(hashes, start) * 31 + digits + (digits >> 32))

    for bucket in range(len(buckets)):
        buckets[bucket] = -1
    n_points = 0
    for row in range(len(labels)):
        bucket = (hashes[row] * 0x5851F42D4C957F2D >> 40) & (len(buckets) - 1)
        while buckets[bucket] >= 0 and not _same(table, points, n_features, row, buckets[bucket]):
            bucket = (bucket + 1) & (len(buckets) - 1)
        if buckets[bucket] < 0:
            buckets[bucket] = points.rows[n_points] = row
            points.of_row[row] = n_points
            n_points += 1
        else:
            points.of_row[row] = points.of_row[buckets[bucket]]
        points.starts[labels[row] + 1] = n_points
    return n_features


@inlined
def _same(table: Table, points: Points, n_features: int, a: int, b: int) -> bool:
    if points.hashes[a] != points.hashes[b] or table.labels[a] != table.labels[b]:
        return False
    for n in range(n_features):
        if table.columns[points.features[n], a] != table.columns[points.features[n], b]:
            return False
    return True


@routine
def place(table: Table, points: Points, n_features: int, gamma: float, matrix: Matrix) -> None:
    """Lay out the points' coordinates, and mark the whole matrix as not yet computed."""
    simd.never_inline()
    n_points, shape = points.starts[-1], matrix.shape[0]
    shape.strips = (n_points + LANES - 1) // LANES
    shape.stride = (shape.strips | 1) * LANES  # odd, so that a column spreads over the cache
    shape.scale = scale = math.sqrt(gamma) / math.sqrt(math.log(2))  # so K = 2^-distance
    n_double = 0
    for n in range(n_features):
        n_double += table.reaches[points.features[n]] * scale > _SINGLE_REACH
    shape.n_single, shape.n_double = n_features - n_double, n_double
    for point in range(n_points, shape.strips * LANES):
        points.rows[point] = 0

    for strip in range(shape.strips):
        matrix.ready[strip] = False

    single = double = 0
    for n in range(n_features):
        feature = points.features[n]
        is_double = table.reaches[feature] * scale > _SINGLE_REACH
        column, centre = feature * table.columns.shape[1], table.centres[feature]
        for first in range(0, n_points, LANES):
            if n_points == len(table.labels):
                x = load(table.columns, column + first)
            else:
                x = simd.gather(table.columns, column, load(points.rows, first))
            if is_double:
                store(matrix.double, first * n_double + double * LANES, x)
            else:
                z = simd.convert((x - centre) * scale, np.float32)
                store(matrix.single, first * (n_features - n_double) + single * LANES, z)
        double += is_double
        single += not is_double


@inlined
def row_of(matrix: Matrix, point: int) -> int:
    """Where a point's row starts in `matrix.values`."""
    if not matrix.ready[np.uint64(point >> 4)]:
        _fill(matrix, point >> 4)
    return point * matrix.shape[0].stride


@routine
def _fill(matrix: Matrix, strip: int) -> None:
    """Compute a strip square by square, mirroring those that other strips already have."""
    simd.never_inline()
    values, stride = matrix.values, matrix.shape[0].stride
    for other in range(matrix.shape[0].strips):
        corner = (strip * stride + other) * LANES
        if matrix.ready[other]:
            for first in (0, 8):
                known = simd.columns(values, (other * stride + strip) * LANES + first, stride)
                for lane in range(8):
                    store(values, corner + (first + lane) * stride, known[lane])
            continue
        _single_distances(matrix, strip, other, corner)
        for lane in range(LANES):
            at = corner + lane * stride
            distance = load(values, at)
            if matrix.shape[0].n_double:
                distance += _double_distances(matrix, strip, lane, other)
            store(values, at, _one_minus_kernel(distance))
    matrix.ready[strip] = True


@inlined
def _single_distances(matrix: Matrix, strip: int, other: int, corner: int) -> None:
    """Squared distances between two strips, as many rows at a time as stay in registers."""
    z, size, stride = matrix.single, matrix.shape[0].n_single * LANES, matrix.shape[0].stride
    for first in range(0, LANES, SUMS):
        sums, offset = simd.zeros(SUMS), 0
        while offset < size:  # LLVM would unroll a `for`, and run out of AVX2's registers
            x = load(z, other * size + offset)
            sums = simd.add_squares(sums, x, z, strip * size + offset + first)
            offset += LANES
        for lane in range(SUMS):
            store(matrix.values, corner + (first + lane) * stride, sums[lane])


@inlined
def _double_distances(matrix: Matrix, strip: int, lane: int, other: int) -> Any:
    z, size = matrix.double, matrix.shape[0].n_double * LANES
    sums = splat(0.0)
    for offset in range(0, size, LANES):
        difference = load(z, other * size + offset) - item(z, strip * size + offset + lane)
        difference *= matrix.shape[0].scale
        sums = fma(difference, difference, sums)
    return simd.convert(sums, np.float32)


@inlined
def kernel_values(matrix: Matrix, point: int, strip: int) -> Any:
    """K itself between a point and a strip, computed anew."""
    z, size = matrix.single, matrix.shape[0].n_single * LANES
    own, lane = point >> 4, point & 15
    sums = simd.zeros(1)
    for offset in range(0, size, LANES):
        sums = simd.add_squares(sums, load(z, strip * size + offset), z, own * size + offset + lane)
    distance = sums[0] + _double_distances(matrix, own, lane, strip)
    power, excess = _half_to_the(simd.minimum(distance, _FARTHEST))
    return power + excess


@inlined
def _one_minus_kernel(distance: Any) -> Any:
    """1 - 2^-distance, to float32's relative precision however small the distance."""
    power, excess = _half_to_the(simd.minimum(distance, 30))
    return (1 - power) - excess


@inlined
def _half_to_the(distance: Any) -> Any:
    """2^-distance, as the sum of the nearest power of two and an excess."""
    rounded = _ROUNDER - distance
    rest = (_ROUNDER - rounded) - distance  # 2^-distance = power * 2^rest, with |rest| <= 1/2
    power = view((view(rounded, np.int32) + 127) << 23, np.float32)
    series = splat(np.float32(_POWER_SERIES[0]))
    for coefficient in _POWER_SERIES[1:]:
        series = fma(series, rest, coefficient)
    return power, power * rest * series

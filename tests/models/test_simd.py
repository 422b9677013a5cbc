import numba
import numpy as np

from swarmselect.models import simd
from swarmselect.models.simd import LANES, load, store, view
from swarmselect.models.svm.matrix import _one_minus_kernel

A, B = np.random.default_rng(0).normal(size=(2, LANES)).astype(np.float32)


def lane_by_lane(function, *arrays, dtype=np.float32):
    """A function of two vectors, applied along two arrays."""
    compiled, out = numba.njit(function), np.empty(len(arrays[0]), dtype)

    @numba.njit
    def apply(a, b, out):
        for start in range(0, len(a), LANES):
            store(out, start, compiled(load(a, start), load(b, start)))

    apply(*arrays, out)
    return out


def test_arithmetic_has_numpys_bits():
    def formula(a, b):
        return (a + b) * a / (b - 3) - 0.1

    np.testing.assert_array_equal(lane_by_lane(formula, A, B), formula(A, B))


def test_integer_operations_on_a_floats_bits():
    ours = lane_by_lane(
        lambda a, b: (view(a, np.int32) >> 3) & -16 | simd.lane_numbers() << 1, A, B, dtype=np.int32
    )
    np.testing.assert_array_equal(ours, (A.view(np.int32) >> 3) & -16 | np.arange(LANES) << 1)


def test_fma_rounds_once():
    ours = lane_by_lane(lambda a, b: simd.fma(a, b, 0 - a * b), A, B)
    np.testing.assert_array_equal(ours, A.astype(float) * B - A * B)


def test_a_comparison_survives_as_bits():
    def choose(a, b):
        chosen = simd.from_bits(simd.bits(a < 0))
        return simd.where(chosen, simd.minimum(a, b), simd.maximum(a, b))

    expected = np.where(A < 0, np.minimum(A, B), np.maximum(A, B))
    np.testing.assert_array_equal(lane_by_lane(choose, A, B), expected)


def test_reductions():
    @numba.njit
    def reduce(array):
        a = load(array, 0)
        return simd.smallest(a), simd.largest(a), simd.total(a)

    halves = A.reshape(2, 2, 2, 2).sum(axis=0).sum(axis=0).sum(axis=0).sum()
    assert reduce(A) == (A.min(), A.max(), halves)


def test_gather_item_and_convert():
    @numba.njit
    def pick(array, offsets, out):
        store(out, 0, simd.convert(simd.gather(array, 3, load(offsets, 0)), np.float32))
        return simd.item(array, 7)

    array, offsets, out = np.arange(40) / 7, np.arange(LANES)[::-1] * 2, np.empty_like(A)
    assert pick(array, offsets, out) == 1
    np.testing.assert_array_equal(out, array[3 + offsets].astype(np.float32))


def test_columns_transposes_sixteen_rows():
    @numba.njit
    def transpose(matrix, out):
        for i, column in enumerate(simd.columns(matrix, 48 + 5, 48)):
            store(out, i * LANES, column)

    matrix = np.arange(32 * 48, dtype=np.float32).reshape(32, 48)
    out = np.empty((8, LANES), np.float32)
    transpose(matrix, out)
    np.testing.assert_array_equal(out, matrix[1:17, 5:13].T)


def test_add_squares_serves_each_sum_its_own_scalar():
    @numba.njit
    def twice(a, b, out):
        sums = simd.add_squares(simd.zeros(3), load(a, 0), b, 2)
        for i, total in enumerate(simd.add_squares(sums, load(a, 0), b, 7)):
            store(out, i * LANES, total)

    out = np.empty((3, LANES), np.float32)
    twice(A, B, out)
    np.testing.assert_allclose(out, (A - B[2:5, None]) ** 2 + (A - B[7:10, None]) ** 2, rtol=2e-7)


def test_the_svms_exponential_is_accurate_at_every_scale():
    distances = np.geomspace(1e-20, 1e6, 4000, dtype=np.float32)
    ours = lane_by_lane(lambda a, _: _one_minus_kernel(a), distances, distances)
    np.testing.assert_allclose(ours, -np.expm1(-np.log(2) * distances.astype(float)), rtol=3e-7)

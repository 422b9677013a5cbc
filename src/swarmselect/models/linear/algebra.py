"""Products of float32 or float64 matrices, summed in an order that does not depend on the CPU.

Matrices are C-contiguous, and the part of a row in use is a whole number of vectors.
"""

from typing import Any

import numpy as np
from numba import types
from numba.extending import intrinsic
from numpy.typing import NDArray

from swarmselect.jit import helper, inlined, routine
from swarmselect.models import simd
from swarmselect.models.simd import LANES, fma, item, load, splat, store, total

# What `products` computes. Numba would compile it anew for Python's True and for its False.
LOWER, WHOLE = np.True_, np.False_
_STRETCH = 64 * LANES  # of long rows at a time, which keeps them in the cache
_CACHE_LINE = 64


@intrinsic
def keep_compact(_: Any) -> Any:
    """Neither inline the calling function nor unroll its loops, which only slows compilation."""

    def emit(context: Any, builder: Any, signature: Any, values: Any) -> None:
        builder.function.attributes.add("noinline")
        builder.function.attributes.add("optsize")

    return types.void(), emit


def aligned(rows: int, width: int, dtype: Any = np.float64) -> NDArray:
    """A matrix of zeros that starts on a cache line, where vectors load twice as fast."""
    room = np.zeros(rows * width + LANES, dtype)
    start = -room.ctypes.data % _CACHE_LINE // room.itemsize
    return room[start : start + rows * width].reshape(rows, width)


def padded(size: Any) -> Any:
    """The next whole number of vectors."""
    return (size + LANES - 1) // LANES * LANES


whole_vectors = inlined(padded)


@helper
def zero(like: Any) -> Any:
    """A vector of zeros of an array's type."""
    return splat(like.dtype.type(0))


@routine
def combine(
    factors: Any, rows: Any, picks: Any, first: int, width: int, out: Any, n_out: int
) -> None:
    """`out[:n_out, :width] = factors[:n_out, :len(picks)] @ rows[picks, first:][:, :width]`."""
    keep_compact()
    stride, bulk = rows.shape[1], width - width % (3 * LANES)
    for start in range(0, bulk, 3 * LANES):
        for k in range(n_out):
            a = b = c = zero(rows)
            for j in range(len(picks)):
                factor, at = factors[k, j], item(picks, j) * stride + first + start
                a = fma(load(rows, at), factor, a)
                b = fma(load(rows, at + LANES), factor, b)
                c = fma(load(rows, at + 2 * LANES), factor, c)
            store(out, k * out.shape[1] + start, a)
            store(out, k * out.shape[1] + start + LANES, b)
            store(out, k * out.shape[1] + start + 2 * LANES, c)
    for start in range(bulk, width, LANES):
        for k in range(n_out):
            a = zero(rows)
            for j in range(len(picks)):
                a = fma(load(rows, item(picks, j) * stride + first + start), factors[k, j], a)
            store(out, k * out.shape[1] + start, a)


@routine
def products(a: Any, n_a: int, b: Any, n_b: int, width: int, lower: bool, out: Any) -> None:
    """`out[:n_a, :n_b] = a[:n_a, :width] @ b[:n_b, :width].T`, or only its `lower` triangle."""
    keep_compact()
    for begin in range(0, width, _STRETCH):
        end = min(begin + _STRETCH, width)
        for j in range(0, n_b, 4):
            count = min(n_b - j, 4)
            four = (
                j * b.shape[1],
                min(j + 1, n_b - 1) * b.shape[1],
                min(j + 2, n_b - 1) * b.shape[1],
                min(j + 3, n_b - 1) * b.shape[1],
            )
            for i in range(j if lower else 0, n_a, 2):
                upper = under = (zero(a), zero(a), zero(a), zero(a))
                row, at = i * a.shape[1], i * out.shape[1] + j
                if i + 1 < n_a:
                    for start in range(begin, end, LANES):
                        upper = _add_four(upper, load(a, row + start), b, four, start)
                        under = _add_four(under, load(a, row + a.shape[1] + start), b, four, start)
                    _put_four(under, count, begin > 0, out, at + out.shape[1])
                else:
                    for start in range(begin, end, LANES):
                        upper = _add_four(upper, load(a, row + start), b, four, start)
                _put_four(upper, count, begin > 0, out, at)


@helper
def _add_four(sums: Any, x: Any, b: Any, four: Any, start: int) -> Any:
    return (
        fma(x, load(b, four[0] + start), sums[0]),
        fma(x, load(b, four[1] + start), sums[1]),
        fma(x, load(b, four[2] + start), sums[2]),
        fma(x, load(b, four[3] + start), sums[3]),
    )


@helper
def _put_four(sums: Any, count: int, adds: bool, out: Any, at: int) -> None:
    totals = total(sums[0]), total(sums[1]), total(sums[2]), total(sums[3])
    for n in range(4):
        if n < count:
            out.flat[at + n] = item(out, at + n) + totals[n] if adds else totals[n]


@routine
def invert(matrix: Any, size: int) -> float:
    """Turn the lower triangle of a positive definite matrix into its whole inverse.

    This is Gauss-Jordan elimination. It returns the least pivot.
    """
    keep_compact()
    stride, width, least = matrix.shape[1], whole_vectors(size), np.inf
    for i in range(size):
        for j in range(i):
            matrix[j, i] = matrix[i, j]
        for j in range(size, width):
            matrix[i, j] = 0
    for j in range(size):
        pivot = item(matrix, j * stride + j)
        least = min(least, pivot)
        own = j - j % LANES  # the vector that holds column j
        is_own = simd.from_bits(1 << j % LANES)
        for start in range(0, width, LANES):
            if start != own:
                row = load(matrix, j * stride + start) / pivot
                for i in range(size):
                    at = i * stride + start
                    store(matrix, at, fma(row, -item(matrix, i * stride + j), load(matrix, at)))
                store(matrix, j * stride + start, row)
        row = simd.where(is_own, 1, load(matrix, j * stride + own)) / pivot
        for i in range(size):
            others = simd.where(is_own, 0, load(matrix, i * stride + own))
            store(matrix, i * stride + own, fma(row, -item(matrix, i * stride + j), others))
        store(matrix, j * stride + own, row)
    return least

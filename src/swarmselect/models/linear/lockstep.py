"""Sixteen small symmetric systems at once, one in each lane of a vector.

A matrix is its lower triangle, row after row, with a vector for each entry. Smaller systems are
padded with zeros, which changes no bit of their solutions: an unknown whose diagonal entry is
zero comes out as zero.
"""

from typing import Any

from swarmselect.arrays import Floats
from swarmselect.jit import helper, routine
from swarmselect.models import simd
from swarmselect.models.simd import LANES, fma, load, splat, store, where

_LEAST_PIVOT = 1e-13  # as a share of its diagonal entry: anything less is rounding
_NEGLIGIBLE = 1e-15  # an entry beside the diagonal, as a share of the two on it
_NOISE = 1e-20  # or as a share of the trace
_MOST_SWEEPS = 30


@helper
def entry(i: int, j: int) -> int:
    """The number of entry (i, j) in a triangle, for j <= i."""
    return (i * (i + 1) >> 1) + j


@helper
def _get(array: Floats, n: int) -> Any:
    return load(array, n * LANES)


@helper
def _set(array: Floats, n: int, vector: Any) -> None:
    store(array, n * LANES, vector)


@routine
def trace(matrix: Floats, size: int) -> Any:
    sums = splat(0.0)
    for i in range(size):
        sums += _get(matrix, entry(i, i))
    return sums


@routine
def factorise(matrix: Floats, size: int, shift: Any, factor: Floats) -> int:
    """Cholesky's factor of `matrix + shift * I`, with reciprocals on its diagonal.

    It returns a bit for each lane in which that sum is not positive definite. There, the factor
    has zeros for each column that depends on earlier ones.
    """
    simd.never_inline()
    failed = 0
    for j in range(size):
        own = entry(j, 0)
        diagonal = _get(matrix, own + j)
        pivot = diagonal + shift
        for k in range(j):
            pivot = fma(0 - _get(factor, own + k), _get(factor, own + k), pivot)
        is_kept = (diagonal > 0) & (pivot > diagonal * _LEAST_PIVOT)
        failed |= simd.bits(diagonal > 0) & ~simd.bits(is_kept)
        reciprocal = where(is_kept, 1 / simd.sqrt(pivot), 0)
        _set(factor, own + j, reciprocal)
        for i in range(j + 1, size, 2):  # two rows at a time, which share their loads
            upper, under = entry(i, 0), entry(min(i + 1, size - 1), 0)
            a = b = splat(0.0)
            for k in range(j):
                a = fma(_get(factor, own + k), _get(factor, upper + k), a)
                b = fma(_get(factor, own + k), _get(factor, under + k), b)
            _set(factor, upper + j, (_get(matrix, upper + j) - a) * reciprocal)
            _set(factor, under + j, (_get(matrix, under + j) - b) * reciprocal)
    return failed


@routine
def substitute(factor: Floats, size: int, x: Floats) -> None:
    """Turn a right-hand side into the solution."""
    simd.never_inline()
    for i in range(size):
        known = splat(0.0)
        for k in range(i):
            known = fma(_get(factor, entry(i, k)), _get(x, k), known)
        _set(x, i, (_get(x, i) - known) * _get(factor, entry(i, i)))
    for i in range(size - 1, -1, -1):
        solution = _get(x, i) * _get(factor, entry(i, i))
        _set(x, i, solution)
        for k in range(i):
            _set(x, k, fma(_get(factor, entry(i, k)), 0 - solution, _get(x, k)))


@routine
def mirror(factor: Floats, size: int, matrix: Floats) -> None:
    """Give a factor L its true diagonal, and write L.T @ L, which has the eigenvalues of L @ L.T.

    Dependent columns have become zeros in it, so it can be factorised where L @ L.T cannot. The
    pseudo-inverse of L @ L.T is L @ inverse(L.T @ L) @ inverse(L.T @ L) @ L.T.
    """
    simd.never_inline()
    for i in range(size):
        reciprocal = _get(factor, entry(i, i))
        _set(factor, entry(i, i), where(reciprocal > 0, 1 / reciprocal, 0))
    for i in range(size):
        for j in range(i + 1):
            sums = splat(0.0)
            for k in range(i, size):
                sums = fma(_get(factor, entry(k, i)), _get(factor, entry(k, j)), sums)
            _set(matrix, entry(i, j), sums)


@routine
def solve_mirrored(factor: Floats, mirrored: Floats, size: int, x: Floats) -> None:
    """Turn a right-hand side into the shortest solution, given the mirror's own factor."""
    simd.never_inline()
    for i in range(size):
        sums = splat(0.0)
        for k in range(i, size):
            sums = fma(_get(factor, entry(k, i)), _get(x, k), sums)
        _set(x, i, sums)
    for _ in range(2):
        substitute(mirrored, size, x)
    for i in range(size - 1, -1, -1):
        sums = splat(0.0)
        for k in range(i + 1):
            sums = fma(_get(factor, entry(i, k)), _get(x, k), sums)
        _set(x, i, sums)


@routine
def diagonalise(matrix: Floats, size: int, axes: Floats) -> int:
    """Jacobi's method: leave the eigenvalues on the diagonal, and the eigenvectors in `axes`.

    It returns a bit for each lane that has not converged.
    """
    simd.never_inline()
    noise = trace(matrix, size) * _NOISE
    for i in range(size):
        for j in range(size):
            _set(axes, i * size + j, splat(1.0 if i == j else 0.0))
    turned = 0
    for _ in range(_MOST_SWEEPS):
        turned = 0
        for i in range(size):
            for j in range(i):
                turned |= _turn(matrix, size, axes, i, j, noise)
        if not turned:
            break
    return turned


@helper
def _turn(matrix: Floats, size: int, axes: Floats, i: int, j: int, noise: Any) -> int:
    """Rotate axes i and j so that entry (i, j) vanishes, in the lanes where it matters."""
    a, b = _get(matrix, entry(i, i)), _get(matrix, entry(j, j))
    beside = _get(matrix, entry(i, j))
    matters = beside * beside > simd.maximum(a * b * _NEGLIGIBLE**2, noise * noise)
    if not simd.bits(matters):
        return 0
    cotangent = (b - a) / (beside * 2)  # of twice the angle
    root = simd.sqrt(fma(cotangent, cotangent, 1))
    tangent = where(matters, 1 / where(cotangent < 0, cotangent - root, cotangent + root), 0)
    cosine = 1 / simd.sqrt(fma(tangent, tangent, 1))
    sine = tangent * cosine
    for k in range(size):
        _rotate(axes, i * size + k, j * size + k, cosine, sine)
        _rotate(matrix, entry(max(i, k), min(i, k)), entry(max(j, k), min(j, k)), cosine, sine)
    _set(matrix, entry(i, i), a - tangent * beside)
    _set(matrix, entry(j, j), b + tangent * beside)
    _set(matrix, entry(i, j), where(matters, 0, beside))
    return simd.bits(matters)


@helper
def _rotate(array: Floats, first: int, second: int, cosine: Any, sine: Any) -> None:
    x, y = _get(array, first), _get(array, second)
    _set(array, first, fma(x, cosine, 0 - y * sine))
    _set(array, second, fma(y, cosine, x * sine))


@routine
def pseudo_solve(
    matrix: Floats, size: int, axes: Floats, floor: Any, share: float, x: Floats, spare: Floats
) -> None:
    """After `diagonalise`, turn a right-hand side into the shortest solution.

    Eigenvalues up to `floor`, or up to a `share` of the largest, count as zero.
    """
    simd.never_inline()
    cut = floor
    for i in range(size):
        cut = simd.maximum(cut, _get(matrix, entry(i, i)) * share)
    for i in range(size):
        along, value = splat(0.0), _get(matrix, entry(i, i))
        for k in range(size):
            along = fma(_get(axes, i * size + k), _get(x, k), along)
        _set(spare, i, where(value > cut, along / value, 0))
    for k in range(size):
        sums = splat(0.0)
        for i in range(size):
            sums = fma(_get(axes, i * size + k), _get(spare, i), sums)
        _set(x, k, sums)

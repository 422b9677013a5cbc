"""exp and log from arithmetic alone. The last bit of libm's and of NumPy's depends on the CPU."""

import math
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from swarmselect.arrays import Floats
from swarmselect.jit import helper, kernel_across
from swarmselect.models import simd
from swarmselect.models.simd import LANES, fma, load, splat, store, view, where

_LOG_2 = math.log(2)
_LOG_2_REST = 2.3190468138462996e-17  # what a float64 leaves out of log 2
_MANTISSA_BITS = 52
_ROOT_OF_HALF = int(np.float64(math.sqrt(0.5)).view(np.int64))
_LOG_SERIES = tuple(2 / n for n in range(21, 0, -2))  # of 2 artanh(s) / s, in s^2


def _exponential(real: Any, integer: Any, terms: int, floor: float) -> Any:
    """exp of a vector of one float type, none of it positive. It is zero below `floor`."""
    digits, bias = np.finfo(real).nmant, np.finfo(real).maxexp - 1
    rounder = 1.5 * 2**digits  # adding this leaves the nearest integer in the low bits
    series = tuple(1 / math.factorial(n) for n in reversed(range(terms)))

    def exp(x: Any) -> Any:
        bounded = simd.maximum(x, floor)
        rounded = fma(bounded, 1 / _LOG_2, rounder)
        twos = rounded - rounder
        rest = fma(twos, -_LOG_2_REST, fma(twos, -_LOG_2, bounded))
        result = splat(real(series[0]))
        for coefficient in series[1:]:
            result = fma(result, rest, coefficient)
        return where(x < floor, 0, result * view((view(rounded, integer) + bias) << digits, real))

    return helper(exp)


exp32 = _exponential(np.float32, np.int32, terms=7, floor=-50.0)
exp64 = _exponential(np.float64, np.int64, terms=14, floor=-708.0)


@helper
def log64(x: Any) -> Any:
    """log of a float64 vector of positive, normal numbers."""
    twos = (view(x, np.int64) - _ROOT_OF_HALF) >> _MANTISSA_BITS
    near_one = view(view(x, np.int64) - (twos << _MANTISSA_BITS), np.float64)
    s = (near_one - 1) / (near_one + 1)
    result = splat(_LOG_SERIES[0])
    for coefficient in _LOG_SERIES[1:]:
        result = fma(result, s * s, coefficient)
    rounder = splat(1.5 * 2.0**_MANTISSA_BITS)
    return fma(view(view(rounder, np.int64) + twos, np.float64) - rounder, _LOG_2, result * s)


def log(values: ArrayLike) -> Floats:
    """`np.log` of numbers that are zero, or positive and normal."""
    values = np.asarray(values, np.float64)
    logs = np.append(values, np.ones(LANES))
    _take_logs(logs)
    return logs[: values.size].reshape(values.shape)


def softmax(scores: Floats) -> Floats:
    """Probabilities along the last axis, in proportion to the exp of the scores."""
    shares = np.empty(scores.size + LANES)
    _softmax(np.ascontiguousarray(scores).reshape(-1, scores.shape[-1]), shares)
    return shares[: scores.size].reshape(scores.shape)


@kernel_across(simd)
def _take_logs(values: Floats) -> None:
    for start in range(0, len(values) - LANES, LANES):
        x = load(values, start)
        store(values, start, where(x > 0, log64(x), -np.inf))


@kernel_across(simd)
def _softmax(scores: Floats, shares: Floats) -> None:
    n_rows, n_classes = scores.shape
    for row in range(n_rows):
        best = scores[row, 0]
        for k in range(1, n_classes):
            best = max(best, scores[row, k])
        for k in range(n_classes):
            shares[row * n_classes + k] = scores[row, k] - best
    for start in range(0, scores.size, LANES):
        store(shares, start, exp64(load(shares, start)))
    for start in range(0, scores.size, n_classes):
        total = 0.0
        for k in range(n_classes):
            total += shares[start + k]
        for k in range(n_classes):
            shares[start + k] /= total

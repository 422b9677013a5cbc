"""How kernels are compiled, cached and spread over threads."""

from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from typing import Any

import numba

_OPTIONS = {"nogil": True, "error_model": "numpy"}  # never fastmath: it depends on the CPU

# A helper of kernels. Numba's cache notices only edits to a kernel's own file, so keep both there.
inlined = numba.njit(forceinline=True, no_cpython_wrapper=True, no_cfunc_wrapper=True, **_OPTIONS)


def kernel(function: Callable[..., Any]) -> Any:
    """Compile on first use, and keep the code beside the source or in the user's cache folder."""
    try:
        return numba.njit(cache=True, **_OPTIONS)(function)
    except RuntimeError:  # neither can be written
        return numba.njit(**_OPTIONS)(function)


def spread(work: Callable[[Any], Any], tasks: Sequence[Any], threads: int) -> list[Any]:
    """`work` on each task, in order. Kernels release the interpreter lock, so threads suffice."""
    if threads == 1 or len(tasks) == 1:
        return [work(task) for task in tasks]
    with ThreadPoolExecutor(threads) as pool:
        return list(pool.map(work, tasks))

"""How kernels are compiled, cached and spread over threads."""

import inspect
import sys
import zlib
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from types import ModuleType
from typing import Any

import numba
from numba.core import event

_OPTIONS = {"nogil": True, "error_model": "numpy"}  # never fastmath: it depends on the CPU

_HELPER = {"no_cpython_wrapper": True, "no_cfunc_wrapper": True, **_OPTIONS}

# Helpers of kernels. The last two cannot allocate, so they count no references: slices are free.
inlined = numba.njit(forceinline=True, **_HELPER)
helper = numba.njit(forceinline=True, _nrt=False, **_HELPER)
routine = numba.njit(forceinline=False, _nrt=False, **_HELPER)  # too long to inline


class _Notice(event.Listener):
    """Explains the wait, once in a process. Loading a kernel from the cache raises no event."""

    def __init__(self) -> None:
        self.kernels: set[Callable[..., Any]] = set()
        self._given = False

    def on_start(self, compilation: event.Event) -> None:
        if not self._given and compilation.data["dispatcher"].py_func in self.kernels:
            self._given = True
            print("swarmselect: compiling for this CPU, on first use only...", file=sys.stderr)

    def on_end(self, compilation: event.Event) -> None:
        pass


_NOTICE = _Notice()
event.register("numba:compile", _NOTICE)


def kernel(function: Callable[..., Any]) -> Any:
    """Compile on first use, and keep the code beside the source or in the user's cache folder."""
    _NOTICE.kernels.add(function)
    try:
        return numba.njit(cache=True, **_OPTIONS)(function)
    except RuntimeError:  # neither can be written
        return numba.njit(**_OPTIONS)(function)


def kernel_across(*modules: ModuleType) -> Callable[[Callable[..., Any]], Any]:
    """`kernel`, with helpers in other files, whose edits Numba's cache would not notice."""
    checksum = zlib.crc32(b"".join(Path(inspect.getfile(m)).read_bytes() for m in modules))

    def decorate(function: Callable[..., Any]) -> Any:
        function.__qualname__ += f"_{checksum:x}"  # which names the cache's files
        return kernel(function)

    return decorate


def spread(work: Callable[[Any], Any], tasks: Sequence[Any], threads: int) -> list[Any]:
    """`work` on each task, in order. Kernels release the interpreter lock, so threads suffice."""
    if threads == 1 or len(tasks) == 1:
        return [work(task) for task in tasks]
    with ThreadPoolExecutor(threads) as pool:
        return list(pool.map(work, tasks))

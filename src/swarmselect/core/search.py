"""The one search loop: the budget, the memory of scored candidates and the best so far."""

import math
from collections.abc import Callable, Generator
from dataclasses import dataclass, field
from typing import Any

import numpy as np
from numpy.typing import NDArray

from swarmselect.arrays import Bits, Floats, Ints
from swarmselect.core.space import Space
from swarmselect.errors import InputError

# What an optimizer returns: it yields one row and is sent a float, or many and is sent an array.
Proposals = Generator[NDArray, Any, None]
Optimizer = Callable[[Space, np.random.Generator, int], Proposals]
# The fitness, to be minimised, of each non-empty mask at its parameter levels.
Fitness = Callable[[Bits, Ints], Floats]


@dataclass
class Outcome:
    """The best candidate of a search, and the (evaluation, fitness) improvements that led to it."""

    mask: Bits
    levels: Ints
    fitness: float = math.inf
    evaluations: int = 0
    history: list[tuple[int, float]] = field(default_factory=list)


def search(
    optimizer: Optimizer,
    space: Space,
    fitness: Fitness,
    budget: int,
    rng: np.random.Generator,
    progress: Callable[[Outcome], None] | None = None,
) -> Outcome:
    """Run `optimizer` until it returns or has proposed `budget` candidates, repeats included."""
    judge = _Judge(space, fitness)
    best = judge.best
    proposals = optimizer(space, rng, budget)
    if not isinstance(proposals, Generator):
        raise InputError("The optimizer must be a generator: `fitness = yield candidates`.")
    told: float | Floats | None = None
    while best.evaluations < budget:
        try:
            rows = np.asarray(proposals.send(told))
        except StopIteration:
            break
        _check(rows, space)
        told = judge.one(rows) if rows.ndim == 1 else judge.many(rows[: budget - best.evaluations])
        if progress:
            progress(best)
    if not best.history:
        raise InputError(
            f"None of the {best.evaluations} candidates selected a feature and could be scored. "
            "Allow more evaluations."
        )
    return best


def _check(rows: NDArray, space: Space) -> None:
    kind = rows.dtype.kind
    width = space.n_bits if kind == "b" else space.n_genes
    if kind not in "bfiu" or rows.ndim not in (1, 2) or rows.shape[-1] != width or not rows.size:
        raise InputError(
            f"The optimizer proposed an array of {rows.dtype} with shape {rows.shape}. It must "
            f"yield one or more rows of space.n_bits ({space.n_bits}) booleans or space.n_genes "
            f"({space.n_genes}) numbers."
        )


class _Judge:
    """Gives each row its fitness, scoring a candidate only the first time that it is seen."""

    def __init__(self, space: Space, fitness: Fitness) -> None:
        self.space = space
        self.fitness = fitness
        self.best = Outcome(np.zeros(space.n_features, bool), np.zeros(0, np.int64))
        self.memory: dict[bytes, float] = {}  # by packed mask and levels; inf if the model failed
        self.empty = np.packbits(self.best.mask).tobytes()
        self.worst = 1.0  # told for an empty mask or a failure: no better than any fitness seen

    def one(self, row: NDArray) -> float:
        """A short cut for optimizers that move one individual at a time."""
        if self.space.parameters:
            return float(self.many(row[None])[0])
        mask = self.space.masks(row)
        key = np.packbits(mask).tobytes()
        if key not in self.memory and key != self.empty:
            self._score({key: 0}, mask[None], np.empty((1, 0), np.int64))
        self.best.evaluations += 1
        return min(self.memory.get(key, math.inf), self.worst)

    def many(self, rows: NDArray) -> Floats:
        masks = self.space.masks(rows)
        packed = np.packbits(masks, axis=1)
        if self.space.parameters:
            levels = self.space.levels(rows)
            packed = np.hstack([packed, np.ascontiguousarray(levels).view(np.uint8)])
        else:
            levels = np.empty((len(rows), 0), np.int64)
        keys = np.ascontiguousarray(packed).view(f"V{packed.shape[1]}").ravel().tolist()
        memory = self.memory
        new: dict[bytes, int] = {}
        for row, key in enumerate(keys):
            if key not in memory and not key.startswith(self.empty):
                new.setdefault(key, row)
        if new:
            self._score(new, masks, levels)
        self.best.evaluations += len(keys)
        return np.minimum([memory.get(key, math.inf) for key in keys], self.worst)

    def _score(self, new: dict[bytes, int], masks: Bits, levels: Ints) -> None:
        if len(new) < len(masks):
            rows = np.array(list(new.values()))
            masks, levels = masks.take(rows, axis=0), levels.take(rows, axis=0)
        best = self.best
        values = self.fitness(masks, levels).tolist()
        for position, ((key, row), value) in enumerate(zip(new.items(), values, strict=True)):
            if not math.isfinite(value):
                self.memory[key] = math.inf
                continue
            self.memory[key] = value
            if value > self.worst:
                self.worst = value
            if value < best.fitness:
                best.mask, best.levels = masks[position].copy(), levels[position].copy()
                best.fitness = value
                best.history.append((best.evaluations + row + 1, value))

"""The one search loop: it keeps the budget, and scores each candidate once."""

import math
import time
from collections.abc import Callable, Generator
from typing import Any

import numpy as np
from numpy.typing import NDArray

from swarmselect.arrays import Bits, Floats, Ints
from swarmselect.core.archive import Archive
from swarmselect.core.objective import Objective
from swarmselect.core.space import Space
from swarmselect.errors import InputError

# What an optimizer returns: it yields one row and is sent a float, or many and is sent an array.
Proposals = Generator[NDArray, Any]
Optimizer = Callable[[Space, np.random.Generator, int], Proposals]
# The score of each non-empty mask at its parameter levels.
Scores = Callable[[Bits, Ints], Floats]
# Called whenever the archive has grown.
Progress = Callable[[Archive], None]

_PAUSE_SECONDS = 0.3  # a kernel cannot be interrupted, so a batch is scored in parts this long


class Unscored(InputError):
    """No candidate of a search has a score."""


def search(
    optimizer: Optimizer,
    space: Space,
    scores: Scores,
    budget: int,
    rng: np.random.Generator,
    progress: Progress | None = None,
    objective: Objective | None = None,
) -> Archive:
    """Run `optimizer` until it returns or has proposed `budget` candidates, repeats included.

    Without an objective, the scores are the fitness.
    """
    return Judge(space, scores, objective, progress).run(optimizer, budget, rng)


class Judge:
    """Gives each row its fitness, and keeps what it has scored in `archive`."""

    def __init__(
        self,
        space: Space,
        scores: Scores,
        objective: Objective | None = None,
        progress: Progress | None = None,
    ) -> None:
        self.space, self.archive = space, Archive(space.n_features)
        self._scores, self._objective, self._progress = scores, objective, progress
        self._empty = bytes(-(-space.n_features // 8))
        self._no_levels = np.empty((1, 0), np.int64)
        self._part = 8  # candidates scored in one call

    def run(self, optimizer: Optimizer, budget: int, rng: np.random.Generator) -> Archive:
        """Let an optimizer propose up to `budget` more candidates."""
        space, archive = self.space, self.archive
        end, proposals = archive.evaluations + budget, optimizer(space, rng, budget)
        if not isinstance(proposals, Generator):
            raise InputError("The optimizer must be a generator: `fitness = yield candidates`.")
        told: float | Floats | None = None
        while archive.evaluations < end:
            try:
                rows = np.asarray(proposals.send(told))
            except StopIteration:
                break
            _check(rows, space)
            told = (
                self.one(rows) if rows.ndim == 1 else self.many(rows[: end - archive.evaluations])
            )
        if not archive.fitness:
            raise InputError(
                f"None of the {archive.evaluations} candidates selected a feature. "
                "Allow more evaluations."
            )
        if not archive.history:
            raise Unscored("No subset could be scored.")
        return archive

    def one(self, row: NDArray) -> Any:
        """A short cut for optimizers that move one individual at a time."""
        space, archive = self.space, self.archive
        if space.parameters or space.told_apart:
            told = self.many(row[None])[0]
            return told if space.told_apart else float(told)
        masks = space.masks(row)[None]
        key = np.packbits(masks).tobytes()
        if key not in archive.fitness and key != self._empty:
            self._score([key], [0], masks, self._no_levels)
        archive.evaluations += 1
        if self._progress:
            self._report(masks)
        return min(archive.fitness.get(key, math.inf), archive.worst)

    def many(self, rows: NDArray) -> Floats:
        """An empty mask or a failure is told a fitness no better than any seen."""
        space, archive = self.space, self.archive
        masks = space.masks(rows)
        levels = space.levels(rows) if space.parameters else np.empty((len(rows), 0), np.int64)
        keys, known = archive.keys(masks, levels), archive.fitness
        new: dict[bytes, int] = {}
        for row, key in enumerate(keys):
            if key not in known and not key.startswith(self._empty):
                new.setdefault(key, row)
        if len(new) > self._part // 4:
            self._score_in_parts(list(new), list(new.values()), masks, levels)
        elif new:  # so few that they need no clock
            self._score(list(new), list(new.values()), masks, levels)
        archive.evaluations += len(keys)
        if self._progress:
            self._report(masks)
        if space.told_apart:
            return self._loss_and_size(keys, masks)
        return np.minimum([known.get(key, math.inf) for key in keys], archive.worst)

    def _score_in_parts(
        self, keys: list[bytes], rows: list[int], masks: Bits, levels: Ints
    ) -> None:
        while keys:
            size, start = self._part, time.perf_counter()
            self._score(keys[:size], rows[:size], masks, levels)
            pace = min(size, len(keys)) / (time.perf_counter() - start + 1e-9)
            self._part = max(min(int(pace * _PAUSE_SECONDS), 16 * size, 2**20), 1)
            keys, rows = keys[size:], rows[size:]
            if keys and self._progress:
                self._report(masks[:0])

    def _score(self, keys: list[bytes], rows: list[int], masks: Bits, levels: Ints) -> None:
        if len(rows) < len(masks):
            places = np.array(rows)
            masks, levels = masks.take(places, axis=0), levels.take(places, axis=0)
        scores = self._scores(masks, levels)
        fitness = self._objective(scores, masks) if self._objective else scores
        self.archive.add(keys, rows, fitness, scores)

    def _loss_and_size(self, keys: list[bytes], masks: Bits) -> Floats:
        scores = np.array([self.archive.scores.get(key, np.nan) for key in keys])
        losses = self._objective.loss(scores) if self._objective else scores
        is_scored = np.isfinite(losses)
        worst = max(2 * self.archive.worst, losses.max(where=is_scored, initial=0))
        return np.where(
            is_scored[:, None], np.column_stack([losses, masks.mean(axis=1)]), [worst, 1]
        )

    def _report(self, masks: Bits) -> None:
        assert self._progress
        self.archive.latest = masks
        self._progress(self.archive)


def _check(rows: NDArray, space: Space) -> None:
    kind = rows.dtype.kind
    width = space.n_bits if kind == "b" else space.n_genes
    if kind not in "bfiu" or rows.ndim not in (1, 2) or rows.shape[-1] != width or not rows.size:
        raise InputError(
            f"The optimizer proposed an array of {rows.dtype} with shape {rows.shape}. It must "
            f"yield one or more rows of space.n_bits ({space.n_bits}) booleans or space.n_genes "
            f"({space.n_genes}) numbers."
        )

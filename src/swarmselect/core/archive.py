"""Every candidate that a search has scored."""

import math
from dataclasses import dataclass

import numpy as np

from swarmselect.arrays import Bits, Floats, Ints


@dataclass(frozen=True)
class Candidate:
    """A subset at some levels of the model's parameters, and what it achieved."""

    mask: Bits
    levels: Ints
    fitness: float
    score: float

    @property
    def size(self) -> int:
        return int(self.mask.sum())


class Archive:
    """Candidates are kept under keys: the packed mask, followed by the levels.

    One on which the model failed has an infinite fitness.
    """

    def __init__(self, n_features: int) -> None:
        self.fitness: dict[bytes, float] = {}
        self.scores: dict[bytes, float] = {}
        self.evaluations = 0  # candidates proposed, with repeats and empty ones
        self.history: list[tuple[int, float]] = []  # the (evaluation, fitness) of each new best
        self.worst = 1.0  # no better than any finite fitness
        self.latest = np.zeros((0, n_features), bool)  # the masks that were proposed last
        self._n_features, self._best, self._lowest = n_features, b"", math.inf
        self._width = -(-n_features // 8)  # of a packed mask

    @staticmethod
    def keys(masks: Bits, levels: Ints) -> list[bytes]:
        packed = np.packbits(masks, axis=1)
        if levels.shape[1]:
            packed = np.hstack([packed, np.ascontiguousarray(levels).view(np.uint8)])
        return np.ascontiguousarray(packed).view(f"V{packed.shape[1]}").ravel().tolist()

    def add(self, keys: list[bytes], rows: list[int], fitness: Floats, scores: Floats) -> None:
        """Keep new candidates, each proposed so many `rows` after the evaluations so far."""
        for key, row, value, score in zip(keys, rows, fitness.tolist(), scores.tolist()):  # noqa: B905
            self.scores[key] = score
            if not math.isfinite(value):
                self.fitness[key] = math.inf
                continue
            self.fitness[key] = value
            if value > self.worst:
                self.worst = value
            if value < self._lowest:
                self._best, self._lowest = key, value
                self.history.append((self.evaluations + row + 1, value))

    @property
    def best(self) -> Candidate:
        """The first candidate that reached the lowest fitness."""
        return self._candidate(self._best)

    def find(self, mask: Bits, levels: Ints) -> Candidate:
        """A candidate that has been scored."""
        return self._candidate(self.keys(mask[None], levels[None])[0])

    def candidates(self) -> list[Candidate]:
        """All that have a score, in the order in which they got it."""
        return [self._candidate(key) for key, value in self.fitness.items() if value < math.inf]

    def front(self) -> list[Candidate]:
        """The best candidate of each size that was tried, smallest first."""
        keys, fitness = list(self.fitness), np.array(list(self.fitness.values()))
        packed = np.frombuffer(b"".join(keys), np.uint8).reshape(len(keys), -1)
        sizes = np.bitwise_count(packed[:, : self._width]).sum(axis=1)
        ranked = fitness.argsort(kind="stable")[: np.isfinite(fitness).sum()]
        firsts = np.unique(sizes[ranked], return_index=True)[1]
        return [self._candidate(keys[at]) for at in ranked[firsts]]

    def _candidate(self, key: bytes) -> Candidate:
        width = self._width
        mask = np.unpackbits(np.frombuffer(key[:width], np.uint8), count=self._n_features)
        levels = np.frombuffer(key[width:], np.int64).copy()
        return Candidate(mask.astype(bool), levels, self.fitness[key], self.scores[key])

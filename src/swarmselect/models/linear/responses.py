"""From a model's scores for each class to what it says of the test rows."""

from abc import ABC, abstractmethod
from collections.abc import Callable
from functools import cached_property
from typing import Any, ClassVar, NamedTuple

import numpy as np
from numpy.typing import NDArray

from swarmselect.arrays import Bits, Floats, Ints
from swarmselect.jit import routine, spread
from swarmselect.models import elementary, simd
from swarmselect.models.linear.algebra import zero
from swarmselect.models.linear.fold_table import FoldTable, Subsets
from swarmselect.models.simd import LANES, load, store, where

_HELD_COEFFICIENTS = 1 << 18


class Classes(NamedTuple):
    """The classes that each fold trains on. Scores have a row for each, in this order."""

    codes: Ints  # (fold, place)
    counts: Ints  # of each fold


class Answers(NamedTuple):
    """Where a batch's results go. The one that is not asked for has no rows."""

    labels: NDArray[np.int32]  # (mask, test row)
    scores: Floats  # (mask, test row, class)


class Scoring(ABC):
    """A model that gives each test row a score for each class, or one value for a quantity.

    Results have one row for each mask and one column for each test row, split after split.
    """

    thread_work: ClassVar[int] = 1 << 25  # training values x classes that are worth a thread

    def __init__(self, table: FoldTable, n_classes: int, threads: int = 1) -> None:
        """`n_classes` is 0 for a quantity."""
        self.table, self.n_classes, self.threads = table, n_classes, threads

    def predict(self, masks: Bits) -> NDArray:
        """The class with the highest score, the first of equals; or the quantity."""
        if not self.n_classes:
            return self.scores(masks)[:, :, 0]
        labels = np.empty((len(masks), self.table.n_tested), np.int32)
        self._fill(masks, Answers(labels, np.empty((0, 0, 0))))
        return labels

    def scores(self, masks: Bits) -> Floats:
        """(mask, test row, class). A class that a fold does not train on scores minus infinity."""
        scores = np.empty((len(masks), self.table.n_tested, self.n_classes or 1))
        if self.classes.counts.min() < self.n_classes:
            scores.fill(-np.inf)
        self._fill(masks, Answers(np.empty((0, 0), np.int32), scores))
        return scores

    def decisions(self, masks: Bits) -> Floats:
        """As `decision_function` gives them: for two classes, only the second's lead."""
        scores = self.scores(masks)
        return scores[:, :, 1] - scores[:, :, 0] if self.n_classes == 2 else scores

    def probabilities(self, masks: Bits) -> Floats:
        """For the models whose scores are log probabilities, but for a constant."""
        return elementary.softmax(self.scores(masks))

    @cached_property
    def classes(self) -> Classes:
        codes = np.zeros((self.table.n_folds, self.n_classes or 1), np.int64)
        counts = np.ones(self.table.n_folds, np.int64)
        for fold, targets in enumerate(self.table.targets if self.n_classes else []):
            present = np.flatnonzero(np.bincount(targets))
            codes[fold, : len(present)], counts[fold] = present, len(present)
        return Classes(codes, counts)

    def members(self, fold: int) -> Bits:
        """(class of the fold, training row): whether the row has the class."""
        codes = self.classes.codes[fold, : self.classes.counts[fold]]
        return codes[:, None] == self.table.targets[fold]

    @abstractmethod
    def _answer(self, subsets: Subsets, answers: Answers) -> None:
        """Fit each subset on each fold, and `report` the scores of the fold's test rows."""

    def _fill(self, masks: Bits, answers: Answers) -> None:
        def work(subsets: Subsets, part: slice) -> None:
            self._answer(subsets, Answers(answers.labels[part], answers.scores[part]))

        self.in_parts(masks, work)

    def in_parts(self, masks: Bits, work: Callable[[Subsets, slice], None]) -> None:
        """Do the work for a slice of the masks at a time, on as many threads as pay."""
        selected = np.count_nonzero(masks) * self.table.n_folds * (self.n_classes or 1)
        threads = min(self.threads, selected * self.table.stride // self.thread_work) or 1
        size = -(-len(masks) // max(threads, selected // _HELD_COEFFICIENTS)) or 1
        parts = [slice(at, at + size) for at in range(0, len(masks), size)]
        spread(lambda part: work(Subsets.of(masks[part], self.table.width), part), parts, threads)


@routine
def report(scores: Any, codes: Ints, answers: Answers, mask: int, start: int, stop: int) -> None:
    """Write a piece's scores, (class, test row), into the answers. It spoils `scores`."""
    if answers.scores.shape[2] == 1:  # a quantity, for which the copy is quicker this way
        values = answers.scores[mask, start:stop]
        for first in range(0, stop - start - LANES + 1, LANES):
            store(values, first, load(scores, first))
        for row in range((stop - start) // LANES * LANES, stop - start):
            values[row, 0] = scores[0, row]
        return
    if len(answers.scores):
        out = answers.scores[mask, start:stop]
        for k in range(len(codes)):
            code = np.uint64(codes[k])  # unsigned, or each use would check for a negative index
            for row in range(stop - start):
                out[row, code] = scores[k, row]
        return
    for first in range(0, stop - start, LANES):
        best, winner = load(scores, first), zero(scores) + codes[0]
        for k in range(1, len(codes)):
            score = load(scores, k * scores.shape[1] + first)
            best, winner = simd.maximum(score, best), where(score > best, codes[k], winner)
        store(scores, first, winner)
    labels = answers.labels[mask, start:stop]
    for row in range(stop - start):
        labels[row] = np.int32(scores[0, row])

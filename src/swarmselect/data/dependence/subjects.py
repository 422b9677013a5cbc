"""Features that name the person, animal or thing on which several rows were measured."""

from dataclasses import dataclass

import numpy as np
import pandas as pd

from swarmselect.arrays import Bits, Floats, Ints
from swarmselect.data.dependence.cells import (
    Cells,
    equal_neighbours,
    level_means,
    ranks,
    standardised,
)
from swarmselect.data.dependence.findings import Suspect
from swarmselect.data.dependence.likeness import SURPRISE
from swarmselect.data.dependence.serials import NEARLY_ALL

FEWEST = 8  # values; a column with fewer is an ordinary category
SURELY_MANY = 20  # values; so many that each fix the target are no ordinary category
SAMPLE = 5_000  # rows, on which all features are screened at once
SHORTLIST = 10  # features, which are then examined in full


@dataclass(frozen=True)
class Levels:
    """How the rows that share a value of one feature resemble each other."""

    position: int
    rows: Ints  # those that count
    codes: Ints  # their values, numbered from low to high
    explained: float  # the share of the target's variance that lies between the values
    fixes_target: bool
    is_arbitrary: bool  # close values mean nothing, as with names

    @property
    def count(self) -> int:
        return int(self.codes.max()) + 1


def find_subjects(cells: Cells, usable: Bits, groups: Ints | None) -> int | None:
    """The feature with many arbitrary values, each of which has one target."""
    # A feature with about as many values as there are classes is the target in other words.
    fewest = SURELY_MANY if cells.is_regression else max(SURELY_MANY, 2 * len(np.unique(cells.y)))
    sure = [
        levels
        for levels in _shortlist(cells, usable, groups)
        if levels.is_arbitrary and levels.fixes_target and levels.count >= fewest
    ]
    if not sure:
        return None
    # A subject's own traits qualify too, so prefer the finest, and then the most like a label.
    best = max(sure, key=lambda s: (s.count, cells.is_text[s.position], cells.is_whole[s.position]))
    return best.position


def possible_subjects(
    cells: Cells, usable: Bits, groups: Ints | None, in_time: bool
) -> list[Suspect]:
    """The feature, if any, that may name subjects. The finest stands for their other traits.

    With folds in time, to learn from a subject's past is fair, unless its target never changes.
    """
    shortlist = _shortlist(cells, usable & cells.is_whole, groups)
    for levels in sorted(shortlist, key=lambda levels: -levels.count):
        if (levels.fixes_target or not in_time) and (evidence := _evidence(cells, usable, levels)):
            reason = (
                f"Column {cells.name(levels.position)} may name subjects, since its {levels.count} "
                f"values account for {levels.explained:.0%} of the target's variance {evidence}: "
                "name it with --groups to test on new subjects, or leave it out with --ignore."
            )
            return [Suspect(levels.position, reason)]
    return []


def _evidence(cells: Cells, usable: Bits, levels: Levels) -> str | None:
    """What sets these levels apart from those of an ordinary strong feature."""
    if levels.is_arbitrary and levels.explained >= 0.9:
        return "and follow no order"
    sizes = np.bincount(levels.codes)
    is_many, is_planned = levels.count >= SURELY_MANY, sizes.var() < (sizes.mean() - 1) / 4
    if levels.is_arbitrary and levels.explained >= 0.6 and is_many and is_planned:
        return "and have about as many rows each"
    if levels.fixes_target and not cells.is_regression and sizes.mean() >= 2:
        # Numbers may be given out class by class. A measurement would have rare extremes.
        ends = np.r_[sizes[: len(sizes) // 5], sizes[-(len(sizes) // 5) :]]
        if is_planned or (is_many and ends.mean() > 0.6 * sizes.mean()):
            return "and have no rare extremes"
    others = usable & ~cells.is_text & (cells.n_levels >= FEWEST)
    others[levels.position] = False
    if others.any():
        series = ranks(cells.columns[np.ix_(np.flatnonzero(others)[: SHORTLIST * 2], levels.rows)])
        shares = [
            _shares(one[None], levels.codes, cells.is_text[levels.position]) for one in series
        ]
        if (typical := np.median([explained - by_order for explained, by_order in shares])) >= 0.5:
            return f"and {typical:.0%} of a typical feature's"
    return None


def _shortlist(cells: Cells, usable: Bits, groups: Ints | None) -> list[Levels]:
    """The features with many repeated values whose rows have alike targets beyond chance."""
    repeats = (cells.n_levels >= FEWEST) & (cells.n_levels <= NEARLY_ALL * cells.n_known)
    positions = np.flatnonzero(usable & repeats & (cells.n_known >= 0.8 * len(cells)))
    if not len(positions):
        return []
    sample = cells.sample(SAMPLE)
    is_pair, order = equal_neighbours(sample.columns[positions])
    if cells.is_regression:
        unlike = np.square(np.diff(sample.target[0, order]))
    else:
        unlike = np.diff(sample.y[order]) != 0
    unlikeness = ((unlike * is_pair).sum(axis=1) + 1) / (is_pair.sum(axis=1) + 1)
    best = positions[np.argsort(unlikeness, kind="stable")[:SHORTLIST]]
    found = (_levels(cells, int(position), groups, len(positions)) for position in best)
    return [levels for levels in found if levels]


def _levels(cells: Cells, position: int, groups: Ints | None, n_tried: int) -> Levels | None:
    values = cells.columns[position]
    rows = np.flatnonzero(~np.isnan(values))
    codes = pd.factorize(values[rows], sort=True)[0]
    if groups is not None:  # likeness within a group is dealt with already
        is_first = ~pd.Index(codes * len(cells) + groups[rows]).duplicated()
        rows, codes = rows[is_first], codes[is_first]
    sizes = np.bincount(codes)
    if len(sizes) > NEARLY_ALL * len(rows) or sizes.max() > len(rows) / 3:
        return None
    explained, by_order = _shares(cells.target[:, rows], codes, cells.is_text[position])
    if explained < 0.2 or _surprise(cells, rows, sizes, explained) < SURPRISE + np.log(n_tried):
        return None
    fixes_target = explained >= (0.9999 if cells.is_regression else 0.98)
    return Levels(position, rows, codes, explained, fixes_target, by_order < explained / 2)


def _shares(parts: Floats, codes: Ints, is_text: bool) -> tuple[float, float]:
    """The share of the variance that lies between levels, less what chance would put there, and
    the share that levels have in common with the next higher one.
    """
    parts = standardised(parts)
    if not parts.any():
        return 0.0, 0.0
    means = level_means(parts, codes)
    within = np.square(parts - means[:, codes]).sum() / (len(codes) - means.shape[1])
    common = means.var(axis=1).sum() - np.square(np.diff(means)).sum(axis=0).mean() / 2
    return float(1 - within), 0.0 if is_text else max(0.0, float(common))


def _surprise(cells: Cells, rows: Ints, sizes: Ints, explained: float) -> float:
    """Roughly, minus the log of the chance that unrelated levels explain so much."""
    repeats = len(rows) - len(sizes)
    # Rows that nearly all have one target agree by chance, however many they are.
    shares = np.unique(cells.y[rows], return_counts=True)[1] / len(rows)
    return float(repeats * explained**2 * min(1, -np.log(np.square(shares).sum())))

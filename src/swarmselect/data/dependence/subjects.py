"""Features that name the person, animal or thing on which several rows were measured."""

from dataclasses import dataclass

import numpy as np
import pandas as pd

from swarmselect.arrays import Bits, Floats, Ints
from swarmselect.data.dependence.cells import Cells, level_means, ranks, standardised
from swarmselect.data.dependence.findings import Suspect

FEWEST = 8  # values; a column with fewer is an ordinary category
SURELY_MANY = 20  # values; so many that each fix the target are no ordinary category
SAMPLE = 5_000  # rows, on which all features are screened at once
SHORTLIST = 10  # features, which are then examined in full
SURPRISE = 9.0  # chance may give such likeness once in e**9, about 8,000, tables


@dataclass(frozen=True)
class Levels:
    """How the rows that share a value of one feature resemble each other."""

    position: int
    rows: Ints  # those that count
    codes: Ints  # their values, numbered from low to high
    explained: float  # the share of the target's variance that lies between the values
    is_arbitrary: bool  # close values mean nothing, as with names

    @property
    def count(self) -> int:
        return int(self.codes.max()) + 1


def find_subjects(cells: Cells, usable: Bits, groups: Ints | None) -> int | None:
    """The feature with many arbitrary values, each of which has one target."""
    whole_target = 0.9999 if cells.is_regression else 0.98
    sure = [
        (levels.count, cells.is_text[levels.position], cells.is_whole[levels.position], levels)
        for levels in _shortlist(cells, usable, groups)
        if levels.is_arbitrary and levels.count >= SURELY_MANY and levels.explained >= whole_target
    ]
    return max(sure, key=lambda entry: entry[:3])[3].position if sure else None


def possible_subjects(cells: Cells, usable: Bits, groups: Ints | None) -> list[Suspect]:
    """The feature, if any, that may name subjects. The finest stands for those that it fixes."""
    shortlist = _shortlist(cells, usable & cells.is_whole, groups)
    for levels in sorted(shortlist, key=lambda levels: -levels.count):
        if evidence := _evidence(cells, usable, levels):
            reason = (
                f"Column {cells.name(levels.position)} may name subjects, since its {levels.count} "
                f"values account for {levels.explained:.0%} of the target's variance{evidence}: "
                "name it with --groups to test on new subjects, or leave it out with --ignore."
            )
            return [Suspect(levels.position, reason)]
    return []


def _evidence(cells: Cells, usable: Bits, levels: Levels) -> str | None:
    if not levels.is_arbitrary:
        # Numbers given out class by class. A measurement would have rare extremes.
        sizes = np.bincount(levels.codes)
        if levels.explained >= 0.98 and not cells.is_regression and sizes.var() < sizes.mean() / 2:
            return " and have about as many rows each"
        return None
    if levels.explained >= 0.9:
        return " in no order"
    others = usable & ~cells.is_text & (cells.n_levels >= FEWEST)
    others[levels.position] = False
    if others.any():
        series = ranks(cells.columns[np.ix_(np.flatnonzero(others)[:20], levels.rows)])
        shares = [_explained(standardised(one[None]), levels.codes) for one in series]
        if (typical := np.median(shares)) >= 0.5:
            return f" and {typical:.0%} of a typical feature's"
    return None


def _shortlist(cells: Cells, usable: Bits, groups: Ints | None) -> list[Levels]:
    """The features with many repeated values whose rows have alike targets beyond chance."""
    repeats = (cells.n_levels >= FEWEST) & (cells.n_levels <= 0.75 * cells.n_known)
    positions = np.flatnonzero(usable & repeats & (cells.n_known >= 0.8 * len(cells)))
    if not len(positions):
        return []
    sample = cells.sample(SAMPLE)
    columns = sample.columns[positions]
    order = np.argsort(columns, axis=1)
    is_pair = np.diff(np.take_along_axis(columns, order, axis=1)) == 0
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
    if len(sizes) > 0.75 * len(rows) or sizes.max() > len(rows) / 3:
        return None
    target = standardised(cells.target[:, rows])
    explained = _explained(target, codes)
    if explained < 0.2 or _surprise(cells, rows, sizes, explained) < SURPRISE + np.log(n_tried):
        return None
    means = standardised(level_means(target, codes))
    is_arbitrary = cells.is_text[position] or np.square(np.diff(means)).sum(axis=0).mean() > 1
    return Levels(position, rows, codes, explained, bool(is_arbitrary))


def _explained(parts: Floats, codes: Ints) -> float:
    """The share of the variance that lies between levels, less what chance would put there."""
    within = np.square(parts - level_means(parts, codes)[:, codes]).sum()
    return float(1 - within / (len(codes) - codes.max() - 1)) if parts.any() else 0.0


def _surprise(cells: Cells, rows: Ints, sizes: Ints, explained: float) -> float:
    """Roughly, minus the log of the chance that unrelated levels explain so much."""
    repeats = len(rows) - len(sizes)
    # Rows that nearly all have one target agree by chance, however many they are.
    shares = np.unique(cells.y[rows], return_counts=True)[1] / len(rows)
    return float(repeats * explained**2 * min(1, -np.log(np.square(shares).sum())))

"""Features that are the target again, in other words or other units."""

import numpy as np
import pandas as pd

from swarmselect.arrays import Bits, Floats
from swarmselect.data.dependence.cells import Cells, equal_neighbours, rank_correlation
from swarmselect.data.dependence.findings import Suspect
from swarmselect.data.dependence.likeness import SURPRISE
from swarmselect.data.dependence.subjects import FEWEST

SAMPLE = 500  # rows, on which all features are screened at once
SLIPS = 0.005  # the share of a class's rows in which a copy may differ, as after typing errors


def restated_targets(cells: Cells, usable: Bits) -> list[Suspect]:
    sample = cells.sample(SAMPLE)
    sample = sample.take(np.argsort(sample.y, kind="stable"))
    signs = {
        "is missing for one class and filled for the other": _missing_by_class,
        "has values of its own for each value of the target": _recoded,
    }
    if cells.is_regression:
        signs["cuts the target into bands"] = _banded
        signs["puts the rows in the same order as the target, or its reverse"] = _rescaled
    evidence = {
        int(position): sign
        for sign, find in signs.items()
        for position in find(cells, sample, usable)
    }
    return [
        Suspect(
            position,
            f"Column {cells.name(position)} {sign}, so it may be the target in another form: "
            "leave it out with --ignore, or name it with --groups if it tells subjects apart.",
        )
        for position, sign in sorted(evidence.items())
    ]


# Each test screens all features on a sample that is sorted by the target, then checks the few.


def _missing_by_class(cells: Cells, sample: Cells, usable: Bits) -> list[int]:
    sizes = np.unique(cells.y, return_counts=True)[1]
    if len(sizes) != 2:
        return []
    fits = (np.abs(cells.n_known[:, None] - sizes) <= 2 * SLIPS * len(cells)).any(axis=1)
    return [
        position
        for position in np.flatnonzero(usable & fits).tolist()
        if _gives_away(np.isnan(cells.columns[position]) / 1.0, cells.y, int(usable.sum()))
    ]


def _recoded(cells: Cells, sample: Cells, usable: Bits) -> list[int]:
    """A number must match the target one to one. Text may have several words for a class."""
    n_targets = len(np.unique(cells.y))
    most = np.where(cells.is_text, max(2 * n_targets, FEWEST - 1), n_targets)
    positions = np.flatnonzero(usable & (cells.n_levels >= n_targets) & (cells.n_levels <= most))
    mixed = sample.sample(SAMPLE)
    is_pair, order = equal_neighbours(mixed.columns[positions])
    clashes = (is_pair & (np.diff(mixed.y[order]) != 0)).sum(axis=1)
    suspicious = positions[is_pair.any(axis=1) & (clashes <= 8 * SLIPS * len(sample))]
    return [
        position
        for position in suspicious.tolist()
        if _gives_away(cells.columns[position], cells.y, int(usable.sum()))
    ]


def _banded(cells: Cells, sample: Cells, usable: Bits) -> list[int]:
    """Each value has a range of the target. A strong cause would leave gaps between the ranges."""
    edges = np.diff(sample.columns) != 0
    n_edges = edges.sum(axis=1)
    is_tight = edges @ np.diff(sample.y) < 0.1 * np.ptp(sample.y)
    # Rows that nearly all have one value could form bands by chance.
    is_spread = sample.columns[:, len(sample) // 10] != sample.columns[:, -len(sample) // 10]
    few = (n_edges >= 2) & (n_edges < sample.n_levels) & (n_edges <= len(sample) / 10)
    return np.flatnonzero(usable & few & is_tight & is_spread).tolist()


def _rescaled(cells: Cells, sample: Cells, usable: Bits) -> list[int]:
    steps = np.diff(sample.columns)[:, np.diff(sample.y) > 0]
    rises, falls = (steps > 0).sum(axis=1), (steps < 0).sum(axis=1)
    monotone = (np.minimum(rises, falls) <= 0.05 * (rises + falls)) & (rises + falls >= 10)
    return [
        position
        for position in np.flatnonzero(usable & ~cells.is_text & monotone).tolist()
        if abs(rank_correlation(cells.columns[position], cells.y)) >= 0.99
    ]


def _gives_away(values: Floats, y: Floats, n_tried: int) -> bool:
    """Whether the value tells the target in nearly all rows of every class, beyond chance."""
    known = ~np.isnan(values)
    if known.mean() < 0.5:
        return False
    levels, classes = pd.factorize(values[known])[0], pd.factorize(y[known])[0]
    sizes = np.bincount(classes)
    pairs, counts = np.unique(levels * len(sizes) + classes, return_counts=True)
    pairs = pairs[np.argsort(counts, kind="stable")]
    told = np.empty(levels.max() + 1, np.int64)
    told[pairs // len(sizes)] = pairs % len(sizes)  # the commonest class comes last
    hits = np.bincount(classes, told[levels] == classes)
    surprise = -np.log(sizes / sizes.sum())
    beyond_chance = hits @ surprise - surprise[told].sum() >= SURPRISE + np.log(n_tried)
    return bool(beyond_chance and (hits / sizes).mean() >= 1 - SLIPS)

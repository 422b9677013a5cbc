"""Features that are the target again, in other words or other units."""

import numpy as np
import pandas as pd

from swarmselect.arrays import Bits, Floats
from swarmselect.data.dependence.cells import Cells, ranks
from swarmselect.data.dependence.findings import Suspect

SAMPLE = 500  # rows, on which all features are screened at once
SLIPS = 0.02  # the share of a class's rows in which a copy may differ, as after typing errors
SURPRISE = 9.0  # chance may give a match once in e**9, about 8,000, tables
FEW_WORDS = 8  # a column with more could name subjects


def restated_targets(cells: Cells, usable: Bits) -> list[Suspect]:
    sample = cells.sample(SAMPLE)
    in_order = sample.take(np.argsort(sample.y, kind="stable"))
    steps, y_moves = np.diff(in_order.columns), np.diff(in_order.y) > 0
    rises, falls = (steps[:, y_moves] > 0).sum(axis=1), (steps[:, y_moves] < 0).sum(axis=1)
    strays = (np.abs(steps[:, ~y_moves]) > 0).sum(axis=1)  # changes where the target has none

    n_targets = len(np.unique(cells.y))
    coded = (cells.n_levels <= n_targets + 1) & (strays <= 4 * SLIPS * len(sample))
    worded = cells.is_text & (cells.n_levels < FEW_WORDS)
    worded &= _splits_classes(in_order, worded)
    evidence = {
        position: "has one or more values of its own for each value of the target"
        for position in np.flatnonzero(usable & (coded | worded) & (cells.n_levels >= n_targets))
        if _gives_away(cells.columns[position], cells.y, usable.sum())
    }
    if cells.is_regression:
        monotone = (np.minimum(rises, falls) <= 0.05 * (rises + falls)) & (rises + falls >= 10)
        for position in np.flatnonzero(usable & ~cells.is_text & monotone):
            if _ranks_agree(cells.columns[position], cells.y):
                evidence[position] = "puts the rows in the same order as the target, or its reverse"
    return [
        Suspect(
            int(position),
            f"Column {cells.name(position)} {text}, so it may be the target in another form: "
            "leave it out with --ignore unless it is known before the target is.",
        )
        for position, text in sorted(evidence.items())
    ]


def _splits_classes(sample: Cells, among: Bits) -> Bits:
    """A screen: the features whose commonest values each go with nearly one target."""
    passes = among.copy()
    if among.any():
        columns = sample.columns[among]
        holds = columns == np.sort(columns, axis=1)[:, [len(sample) // 4]]
        sums = holds @ sample.target.T
        lengths = holds @ np.square(sample.target).sum(axis=0)
        passes[among] = np.square(sums).sum(axis=1) >= 0.5 * holds.sum(axis=1) * lengths
    return passes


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


def _ranks_agree(values: Floats, y: Floats) -> bool:
    known = ~np.isnan(values)
    return bool(abs(np.corrcoef(ranks(np.array([values[known], y[known]])))[0, 1]) >= 0.99)

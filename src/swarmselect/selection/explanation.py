"""What each chosen column contributes, and which others could take its place."""

from dataclasses import replace
from itertools import combinations

import numpy as np

from swarmselect.arrays import Bits, Floats, Ints
from swarmselect.core.archive import Candidate
from swarmselect.core.preparation import Prepared
from swarmselect.selection.paths import Path

ALIKE = 0.8  # the correlation from which one column can stand in for another
MOST_STAND_INS = 3
_FITS = {True: 500, False: 40}  # to spend on the losses, by whether the model is compiled


def losses_without(path: Path, chosen: Candidate, dummy: Floats) -> Floats:
    """For each chosen feature, how much lower the score on the outer folds is without it.

    Where that takes many fits, it uses only the first folds.
    """
    if chosen.size == 1:
        return (path.scores([[chosen]] * len(dummy))[:, 0] - dummy).mean(keepdims=True)
    positions = np.arange(len(chosen.mask))
    others = [
        replace(chosen, mask=chosen.mask & (positions != at)) for at in positions[chosen.mask]
    ]
    n_folds = np.clip(_FITS[path.is_compiled] // chosen.size, 1, len(dummy))
    means = path.scores([[chosen, *others]] * n_folds).mean(axis=0)
    return means[0] - means[1:]


def stand_ins(prepared: Prepared, mask: Bits) -> list[Ints]:
    """For each chosen feature, the unchosen ones that correlate most with it, if closely.

    A category is as alike as its levels are on average to their closest column of the other.
    """
    unit = prepared.matrix - prepared.matrix.mean(axis=0)
    lengths = np.sqrt(np.einsum("ij,ij->j", unit, unit))
    unit /= np.where(lengths > 0, lengths, np.inf)
    columns = prepared.columns(mask)
    starts = np.searchsorted(prepared.owner, np.arange(prepared.n_features))
    closest = np.maximum.reduceat(np.abs(unit[:, columns].T @ unit), starts, axis=1)
    found = []
    for feature in np.flatnonzero(mask):
        likeness = np.where(mask, 0, closest[prepared.owner[columns] == feature].mean(axis=0))
        best = np.argsort(-likeness.round(9), kind="stable")[:MOST_STAND_INS]
        found.append(best[likeness[best] >= ALIKE])
    return found


def overlap(masks: Bits) -> float:
    """The mean Jaccard index of two subsets: 1 if all are equal, and 0 if none share a feature."""
    return float(np.mean([(a & b).sum() / (a | b).sum() for a, b in combinations(masks, 2)]))

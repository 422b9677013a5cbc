"""Each feature on its own, by the F statistic of an analysis of variance or a regression."""

from functools import partial

from swarmselect.arrays import Floats, Ints
from swarmselect.core.problem import Problem
from swarmselect.strategies.evidence import Evidence, best_first, product
from swarmselect.strategies.sizes import choose_size


def explained_variance(evidence: Evidence) -> Floats:
    """The share of each column's variance that the target explains, which ranks as F does."""
    columns, targets = evidence.weighted
    squares = product(targets.T, columns) ** 2
    if evidence.classes is None:
        return squares.mean(axis=0)
    return product(1 - evidence.class_shares[None], squares)[0]


def rank(evidence: Evidence, problem: Problem, most: int) -> list[Ints]:
    return [best_first(evidence.highest(explained_variance(evidence)))]


choose = partial(choose_size, rank)

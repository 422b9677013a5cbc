"""The default strategy, which chooses for the score on new rows. docs/auto.md has the method."""

from functools import partial

import numpy as np
from numpy.random import Generator

from swarmselect.arrays import Bits, Floats, Ints
from swarmselect.core.problem import Problem
from swarmselect.strategies.auto.elimination import eliminate
from swarmselect.strategies.auto.growth import grow
from swarmselect.strategies.auto.guide import guide_for, is_of_trees
from swarmselect.strategies.evidence import Evidence
from swarmselect.strategies.sizes import choose_size, subsets_of

_LEAST_PRICE = 1e-3  # of the mean price, so that a free feature has a gain for its price too


def rank(evidence: Evidence, problem: Problem, most: int) -> list[Ints]:
    """The features by their gain and, if they differ in cost, also by their gain for the cost."""
    prices = _prices(evidence, problem)
    by_price = [] if prices is None else [_order(evidence, problem, most, prices)]
    return [_order(evidence, problem, most, None), *by_price]


choose = partial(choose_size, rank)


def propose(problem: Problem, rng: Generator) -> list[Bits]:
    """A subset of each offered size, smallest first, for a caller that validates them itself.

    The model is never fitted.
    """
    return list(subsets_of(rank, int(rng.integers(2**31)), problem))


def _order(evidence: Evidence, problem: Problem, most: int, prices: Floats | None) -> Ints:
    if is_of_trees(problem.model):
        return eliminate(evidence, prices)
    return grow(evidence, guide_for(problem.model, evidence), most, prices)


def _prices(evidence: Evidence, problem: Problem) -> Floats | None:
    costs = problem.setup.costs
    if costs is None or not np.ptp(costs):
        return None
    return np.maximum(costs / costs.mean(), _LEAST_PRICE)[evidence.features]

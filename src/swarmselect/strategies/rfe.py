"""Recursive feature elimination (Guyon et al. 2002) with a strongly penalised ridge regression."""

from functools import partial

import numpy as np
from sklearn.linear_model import ridge_regression

from swarmselect.arrays import Ints
from swarmselect.core.problem import Problem
from swarmselect.strategies.evidence import Evidence, best_first
from swarmselect.strategies.sizes import choose_size

_PENALTY = 100  # for standardised columns, as `Ridge` counts it
_ONE_BY_ONE = 40  # features, above which a share goes in each step
_SHARE_DROPPED = 0.2


def rank(evidence: Evidence, problem: Problem, most: int) -> list[Ints]:
    """The reverse of the order in which the features of the smallest coefficients are dropped."""
    columns, targets = evidence.weighted
    order, left = np.arange(evidence.n_features), evidence.n_features
    while left > 1:
        is_left = np.isin(evidence.owner, order[:left])
        fitted = ridge_regression(columns[:, is_left], targets, _PENALTY / len(columns))
        sizes = np.zeros(len(is_left))
        sizes[is_left] = (np.atleast_2d(fitted) ** 2).sum(axis=0)
        merits = evidence.total(sizes)
        merits[evidence.keep] = np.inf
        order[:left] = order[best_first(merits[order[:left]])]
        left -= int(left * _SHARE_DROPPED) if left > _ONE_BY_ONE else 1
    return [order]


choose = partial(choose_size, rank)

"""Minimum redundancy, maximum relevance: Ding and Peng's (2005) F-test correlation quotient."""

from functools import partial

import numpy as np

from swarmselect.arrays import Ints
from swarmselect.core.problem import Problem
from swarmselect.strategies.evidence import Evidence, best_first, product
from swarmselect.strategies.f_test import explained_variance
from swarmselect.strategies.sizes import choose_size

_LEAST_CORRELATION = 1e-3  # which keeps the quotient finite


def rank(evidence: Evidence, problem: Problem, most: int) -> list[Ints]:
    """Next comes the feature with the highest F for its mean correlation with those before it."""
    columns, share = evidence.weighted[0], explained_variance(evidence)
    relevance = evidence.highest(share / np.maximum(1 - share, 1e-12))  # F, but for a factor
    redundancy, order = np.zeros(evidence.n_features), list[int]()
    while len(order) < min(most, evidence.n_features):
        merits = relevance / (redundancy if order else 1)
        merits[order] = -np.inf
        kept = evidence.keep[len(order) :]
        order.append(kept[0] if len(kept) else best_first(merits)[0])
        correlations = np.abs(product(columns[:, evidence.columns(order[-1])].T, columns))
        redundancy += np.maximum(evidence.highest(correlations.max(axis=0)), _LEAST_CORRELATION)
    return [np.array(order)]


choose = partial(choose_size, rank)

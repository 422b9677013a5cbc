"""The order in which the lasso takes features in as its penalty falls."""

import warnings
from functools import partial

import numpy as np
from sklearn.exceptions import ConvergenceWarning
from sklearn.linear_model import MultiTaskLasso

from swarmselect.arrays import Ints
from swarmselect.core.problem import Problem
from swarmselect.strategies.evidence import Evidence
from swarmselect.strategies.sizes import choose_size

_PENALTIES = np.geomspace(1, 1e-3, 50)[1:]  # as shares of the least that leaves no feature in


def rank(evidence: Evidence, problem: Problem, most: int) -> list[Ints]:
    """Classes are fitted as one indicator each, which all take a column in together.

    Features that enter in one step go by their coefficients, and those that never do by how
    they correlate with the last residuals.
    """
    columns, targets = map(np.asfortranarray, evidence.weighted)
    pull = np.linalg.norm(columns.T @ targets, axis=1)
    model = MultiTaskLasso(fit_intercept=False, warm_start=True, tol=1e-3, max_iter=200)
    entered, strength = np.full(evidence.n_features, np.inf), np.zeros(evidence.n_features)
    for step, alpha in enumerate(_PENALTIES * (pull.max() or 1) / len(columns)):
        with warnings.catch_warnings(action="ignore", category=ConvergenceWarning):
            model.set_params(alpha=alpha).fit(columns, targets)
        sizes = evidence.total((model.coef_**2).sum(axis=0))
        is_new = (sizes > 0) & np.isinf(entered)
        entered[is_new], strength[is_new] = step, sizes[is_new]
        if np.isfinite(entered).sum() >= min(most, len(columns)):
            break
    pull = np.linalg.norm(columns.T @ (targets - columns @ model.coef_.T), axis=1)
    strength = np.where(np.isinf(entered), evidence.highest(pull), strength)
    return [np.lexsort([-strength.round(10), entered])]


choose = partial(choose_size, rank)

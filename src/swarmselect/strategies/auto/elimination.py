"""The order of the features for a model of trees, which can use what neighbours cannot see."""

import numpy as np
from sklearn.ensemble import ExtraTreesClassifier, ExtraTreesRegressor

from swarmselect.arrays import Floats, Ints
from swarmselect.strategies.evidence import Evidence, best_first

_TREES = {"n_estimators": 25, "max_features": 0.3, "min_samples_leaf": 2, "random_state": 0}
_MOST_ROWS = 3_000
_SHARE_KEPT = 0.5  # in each round
_LAST_ROUND = 12  # features, or fewer


def eliminate(evidence: Evidence, prices: Floats | None) -> Ints:
    """The reverse of the order in which random trees find the features least worth their price."""
    rows = slice(_MOST_ROWS)  # the evidence is shuffled
    trees = (ExtraTreesRegressor if evidence.classes is None else ExtraTreesClassifier)(**_TREES)
    y = evidence.targets.squeeze() if evidence.classes is None else evidence.classes
    others = np.setdiff1d(np.arange(evidence.n_features), evidence.keep)
    left = len(others)
    while left > 1:
        is_left = np.isin(evidence.owner, np.append(evidence.keep, others[:left]))
        trees.fit(evidence.matrix[rows, is_left], y[rows], evidence.weights[rows])
        importances = np.zeros(len(is_left))
        importances[is_left] = trees.feature_importances_
        merits = evidence.total(importances) / (1 if prices is None else prices)
        others[:left] = others[best_first(merits[others[:left]])]
        left = int(left * _SHARE_KEPT) if left > _LAST_ROUND else 0
    return others

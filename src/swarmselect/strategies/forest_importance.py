"""The features by how much they lower the impurity in a random forest (Breiman 2001)."""

from functools import partial

from sklearn.ensemble import RandomForestClassifier, RandomForestRegressor

from swarmselect.arrays import Ints
from swarmselect.core.problem import Problem
from swarmselect.strategies.evidence import Evidence, best_first
from swarmselect.strategies.sizes import choose_size


def rank(evidence: Evidence, problem: Problem, most: int) -> list[Ints]:
    """The evidence's rows are shuffled by the search's seed, so the forest's own can be fixed."""
    options = {"random_state": 0, "n_jobs": problem.setup.threads}
    if evidence.classes is None:
        forest = RandomForestRegressor(max_features=1 / 3, **options)
        forest.fit(evidence.matrix, evidence.targets.squeeze(), evidence.weights)
    else:
        forest = RandomForestClassifier(**options)
        forest.fit(evidence.matrix, evidence.classes, evidence.weights)
    return [best_first(evidence.total(forest.feature_importances_))]


choose = partial(choose_size, rank)

"""The features by how much they lower the impurity in a random forest (Breiman 2001)."""

from functools import partial

from sklearn.ensemble import RandomForestClassifier, RandomForestRegressor

from swarmselect.arrays import Ints
from swarmselect.core.problem import Problem
from swarmselect.strategies.evidence import Evidence, best_first
from swarmselect.strategies.sizes import choose_size


def rank(evidence: Evidence, problem: Problem, most: int) -> list[Ints]:
    """The evidence's rows are shuffled by the search's seed, so the forest's own can be fixed."""
    if evidence.classes is None:
        forest, y = RandomForestRegressor(max_features=1 / 3), evidence.targets
    else:
        forest, y = RandomForestClassifier(), evidence.classes[:, None]
    forest.set_params(random_state=0, n_jobs=problem.setup.threads)
    forest.fit(evidence.matrix, y[:, 0] if y.shape[1] == 1 else y, evidence.weights)
    return [best_first(evidence.total(forest.feature_importances_))]


choose = partial(choose_size, rank)

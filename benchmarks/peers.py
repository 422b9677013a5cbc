"""What one evaluation costs in other selectors, found by timing a few and then stopping them."""

import contextlib
import logging
import tempfile
import time
import warnings

import numpy as np
from sklearn.feature_selection import SequentialFeatureSelector
from sklearn.model_selection import cross_val_score

ENOUGH = 0.08  # CPU seconds after which a peer stops at the end of an evaluation
TOO_LONG = 1.0  # and after which it stops at the end of a fold


class Stop(BaseException):
    """Not an Exception, which scikit-learn would take for a failed fit."""


class Stopwatch:
    """The accuracy scorer. It times from its first call on, so a peer's set-up is not counted."""

    def __init__(self, n_folds):
        self.n_folds, self.times = n_folds, []

    def __call__(self, model, X, y):
        score = model.score(X, y)
        self.times.append((time.process_time(), time.perf_counter()))
        spent, folds = self.times[-1][0] - self.times[0][0], len(self.times) - 1
        if spent > TOO_LONG or (spent > ENOUGH and folds % self.n_folds == 0):
            raise Stop
        return score

    def per_evaluation(self):
        return np.subtract(self.times[-1], self.times[0]) / (len(self.times) - 1) * self.n_folds


def genetic(model, X, y, **options):
    from sklearn_genetic import GAFeatureSelectionCV

    GAFeatureSelectionCV(model, verbose=False, **options).fit(X, y)


def niapy(model, X, y, **options):
    from niapy.algorithms.basic import ParticleSwarmOptimization
    from niapy.problems import Problem
    from niapy.task import Task

    class Selection(Problem):
        def _evaluate(self, position):
            return _error(model, X, y, position > 0.5, options)

    ParticleSwarmOptimization(seed=0).run(Task(Selection(X.shape[1], 0, 1), max_evals=1000))


def pyswarms(model, X, y, **options):
    from pyswarms.discrete import BinaryPSO

    swarm = BinaryPSO(20, X.shape[1], {"c1": 0.5, "c2": 0.5, "w": 0.9, "k": 20, "p": 2})
    swarm.optimize(
        lambda rows: np.array([_error(model, X, y, row == 1, options) for row in rows]),
        iters=50,
        verbose=False,
    )


def sequential(model, X, y, **options):
    SequentialFeatureSelector(model, **options).fit(X, y)


def _error(model, X, y, mask, options):
    return 1 - cross_val_score(model, X[:, mask], y, **options).mean() if mask.any() else 1.0


PEERS = {"sklearn-genetic-opt": genetic, "niapy": niapy, "pyswarms": pyswarms, "SFS": sequential}


def cost(peer, model, X, y, cv):
    """The CPU and wall seconds of one evaluation."""
    watch = Stopwatch(cv.get_n_splits())
    np.random.seed(0)
    logging.disable()
    with (
        tempfile.TemporaryDirectory() as scratch,
        contextlib.chdir(scratch),  # pyswarms writes report.log
        warnings.catch_warnings(action="ignore"),
        contextlib.suppress(Stop),
    ):
        PEERS[peer](model, X, y, cv=cv, scoring=watch)
    return watch.per_evaluation()

import numpy as np
import pandas as pd
import pytest

from swarmselect.core.space import Space
from swarmselect.optimizers import resolve
from swarmselect.runs.entrants import iteration_at
from swarmselect.runs.study import Entrant


def iterations(optimizer, *evaluations, **settings):
    entrant = Entrant(optimizer=optimizer, settings=settings)
    return iteration_at(entrant, pd.Series(evaluations)).tolist()


def test_an_iteration_of_sos_costs_four_evaluations_an_organism():
    assert iterations("sos", 1, 10, 11, 50, 51, population=10) == [0, 0, 1, 1, 2]


def test_the_crossover_of_bqoxefo_counts():
    assert iterations("bqoxefo", 29, 30, population=10) == [1, 2]


@pytest.mark.parametrize("name", ["ga", "pso", "bscso", "stoa-ga", "de", "woa", "cso"])
def test_iterations_follow_the_batches_that_are_proposed(name):
    rng = np.random.default_rng(0)
    proposals = resolve(name, {"population": 10})(Space(12), rng, 200)
    sizes = [len(next(proposals))]
    for _ in range(4):
        sizes.append(len(proposals.send(rng.random(sizes[-1]))))
    assert iterations(name, *np.cumsum(sizes), population=10) == [0, 1, 2, 3, 4]


@pytest.mark.parametrize("name", ["sift", "forward", "random", "chc", "mine.py:search"])
def test_there_is_no_iteration_without_a_steady_population(name):
    assert np.isnan(iterations(name, 50)).all()

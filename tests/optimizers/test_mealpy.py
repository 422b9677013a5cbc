"""The bridge to mealpy. All but the first two tests need mealpy, which is no dependency of ours."""

import sys
import threading

import numpy as np
import pytest

from swarmselect.core.search import search
from swarmselect.core.space import Space
from swarmselect.errors import InputError
from swarmselect.optimizers import resolve
from swarmselect.optimizers.mealpy_bridge import _as_generator


def test_without_mealpy_the_error_says_how_to_install_it(monkeypatch):
    monkeypatch.setitem(sys.modules, "mealpy", None)
    with pytest.raises(InputError, match="pip install --no-deps mealpy"):
        resolve("mealpy:OriginalWOA")


def test_a_loop_that_calls_its_objective_becomes_a_generator():
    def solve(objective):
        raise ValueError(objective([1]) + objective([2]))

    threads = threading.active_count()
    whole, cut = _as_generator(solve), _as_generator(solve)
    assert [next(whole), whole.send(10.0), next(cut)] == [[1], [2], [1]]
    with pytest.raises(ValueError, match="30"):
        whole.send(20.0)
    cut.close()
    assert threading.active_count() == threads


def run(name, seed=0, **settings):
    def distance(masks, _):
        return (masks != (np.arange(30) % 3 == 0)).mean(axis=1)

    return search(resolve(name, settings), Space(30), distance, 600, np.random.default_rng(seed))


@pytest.mark.parametrize("name", ["OriginalGWO", "OriginalSOS", "JADE"])
def test_it_keeps_our_budget_and_seeds(name):
    """SOS costs four evaluations an individual, and JADE draws from NumPy's global stream."""
    pytest.importorskip("mealpy")
    state = np.random.get_state()[1].copy()
    first, again, other = (run(f"mealpy:{name}", seed, population=10) for seed in (0, 0, 1))
    assert first.evaluations == 600
    assert first.history == again.history != other.history
    assert first.best.fitness < run("random").best.fitness
    assert np.array_equal(np.random.get_state()[1], state)


@pytest.mark.parametrize(
    ("name", "settings", "message"),
    [
        ("OriginalWAO", {}, "unknown mealpy optimizer.*OriginalWOA"),
        ("OriginalDE", {"cr": 7}, "refuses its settings"),
        ("OriginalDE", {"rc": 0.5}, "unknown setting 'rc'"),
    ],
)
def test_a_slip_is_named(name, settings, message):
    pytest.importorskip("mealpy")
    with pytest.raises(InputError, match=message):
        run(f"mealpy:{name}", **settings)

"""Any optimizer of the mealpy library, under our budget and seeds.

mealpy calls the objective itself, where our optimizers yield. So it runs in a thread, whose
objective hands each position over and waits for its fitness.
"""

import math
from collections.abc import Callable
from queue import SimpleQueue
from threading import Thread
from typing import TYPE_CHECKING

import numpy as np
from numpy.random import Generator

from swarmselect.arrays import Floats
from swarmselect.core.search import Proposals
from swarmselect.core.space import Space
from swarmselect.errors import InputError
from swarmselect.optimizers.common import Population, iterations
from swarmselect.schema import check_choice

if TYPE_CHECKING:
    from mealpy import Optimizer

_FEWEST_EPOCHS, _MOST_EPOCHS = 2, 100_000  # what mealpy takes


class _Finished(BaseException):
    """Ends mealpy's loop from inside its objective, past any `except Exception`."""


def find_algorithm(name: str) -> type:
    """mealpy's class of that name, such as `OriginalWOA`."""
    try:
        import mealpy
    except ImportError:
        raise InputError(
            f"The optimizer mealpy:{name} needs mealpy. Install it with `pip install --no-deps "
            "mealpy`, since it asks for an older NumPy than it needs."
        ) from None
    classes = mealpy.get_all_optimizers(verbose=False)
    check_choice("mealpy optimizer", name, classes)
    return classes[name]


def mealpy(
    space: Space,
    rng: Generator,
    budget: int,
    *,
    algorithm: str,
    population: Population = 30,
    **parameters: object,
) -> Proposals:
    """Other settings go to the algorithm's class. Its schedule is stretched to span the budget."""
    algorithm_class, seed = find_algorithm(algorithm), int(rng.integers(2**32))
    from mealpy import FloatVar

    def solver(epochs: int) -> Optimizer:
        epochs = min(max(epochs, _FEWEST_EPOCHS), _MOST_EPOCHS)
        try:
            built = algorithm_class(epoch=epochs, pop_size=population, **parameters)
        except (TypeError, ValueError) as error:
            raise InputError(f"mealpy:{algorithm} refuses its settings: {error}") from None
        for name in parameters:  # mealpy itself takes any name
            check_choice("setting", name, built.get_parameters(), f"mealpy:{algorithm}")
        return built

    def solve(objective: Callable[[Floats], float], epochs: int) -> None:
        bounds = FloatVar(lb=[0.0] * space.n_genes, ub=[1.0] * space.n_genes)
        problem = {"obj_func": objective, "bounds": bounds, "minmax": "min", "log_to": None}
        state = np.random.get_state()
        np.random.seed(seed)  # some algorithms draw from the global stream
        try:
            solver(epochs).solve(problem, seed=seed)
        finally:
            np.random.set_state(state)

    # An epoch's cost depends on the algorithm, so a rehearsal on noise counts it.
    calls, epochs = 0, max(iterations(budget, population), 1)

    def noise(_: Floats) -> float:
        nonlocal calls
        calls += 1
        return rng.random()

    solve(noise, epochs)
    epochs = math.ceil(epochs * (budget - population) / max(calls - population, 1))
    yield from _as_generator(lambda objective: solve(objective, epochs))


def _as_generator(solve: Callable[[Callable[[Floats], float]], None]) -> Proposals:
    """Yield each position that `solve` asks its objective about, and raise what it raises."""
    positions: SimpleQueue[Floats | BaseException] = SimpleQueue()
    answers: SimpleQueue[float | None] = SimpleQueue()

    def objective(position: Floats) -> float:
        positions.put(np.array(position, float))
        if (fitness := answers.get()) is None:
            raise _Finished
        return fitness

    def work() -> None:
        try:
            solve(objective)
            raise _Finished
        except BaseException as ending:
            positions.put(ending)

    thread = Thread(target=work, daemon=True)  # an interrupted search must not hold up the exit
    thread.start()
    try:
        while not isinstance(position := positions.get(), BaseException):
            answers.put((yield position))
    finally:
        answers.put(None)
        thread.join()
    if not isinstance(position, _Finished):
        raise position

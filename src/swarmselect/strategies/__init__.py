"""The strategies by name. Running an optimizer is one; those listed here need the data."""

import importlib
from collections.abc import Callable, Mapping
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Any, NamedTuple

from numpy.random import Generator

from swarmselect import optimizers
from swarmselect.core.search import Optimizer, Progress
from swarmselect.errors import InputError
from swarmselect.strategies.strategy import Outcome, Strategy

if TYPE_CHECKING:
    from swarmselect.core.problem import Problem

__all__ = ["DEFAULT", "STRATEGIES", "Outcome", "Strategy", "find_strategy"]


class Listed(NamedTuple):
    title: str
    module: str  # in this folder, with a function `choose`


DEFAULT = "auto"
STRATEGIES = {
    "auto": Listed("Auto", "auto"),
    "f-test": Listed("F-test", "f_test"),
    "mrmr": Listed("mRMR", "mrmr"),
    "lasso": Listed("Lasso", "lasso"),
    "rfe": Listed("RFE", "rfe"),
    "forest-importance": Listed("Forest importance", "forest_importance"),
}


def find_strategy(
    choice: str | Callable[..., Any],
    settings: Mapping[str, Any] | None = None,
    limited: bool = True,
) -> Strategy:
    """The strategy of this name, or the one that runs this optimizer.

    An optimizer that is not `limited` passes over the cap on features, as a yardstick may.
    """
    if isinstance(choice, str) and choice in STRATEGIES:
        if settings:
            raise InputError(f"{choice} has no setting {next(iter(settings))!r}. It has none.")
        module, source = (
            STRATEGIES[choice].module,
            Path(__file__).parent / STRATEGIES[choice].module,
        )
        source = source / "__init__.py" if source.is_dir() else source.with_suffix(".py")
        return Strategy(partial(_choose_with, module), f"{choice}()", source)
    optimizer = optimizers.resolve(choice, settings)
    run = partial(_search_with, optimizer, limited)
    return Strategy(run, optimizer.identity, optimizer.source, optimizer.settings)


def _choose_with(module: str, *arguments: Any) -> Outcome:
    """The module is imported only now, since planning a workflow needs just its name."""
    return importlib.import_module(f"{__name__}.{module}").choose(*arguments)


def _search_with(
    optimizer: Optimizer,
    limited: bool,
    problem: Problem,
    budget: int,
    rng: Generator,
    progress: Progress | None,
) -> Outcome:
    archive = problem.judge(progress, limited).run(optimizer, budget, rng)
    return Outcome(archive, archive.best)

"""From a selector's parameters and data to its Problem."""

from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING, Any

import numpy as np
from joblib import effective_n_jobs
from scipy import sparse
from sklearn.base import BaseEstimator

from swarmselect.arrays import Floats, Split
from swarmselect.core.examined import Examined, examine_rows
from swarmselect.core.problem import Problem, Setup, combination_for
from swarmselect.core.rows import Rows
from swarmselect.core.scorer import holds_numbers
from swarmselect.data.frames import date_columns, typed_features
from swarmselect.errors import InputError, notify
from swarmselect.metrics import DEFAULTS, OWN_SCORE, Metric, find_metric
from swarmselect.models import checked_name, model_of
from swarmselect.models.model import Grid, Model
from swarmselect.models.named import most_neighbors, named_model, seeded
from swarmselect.models.narrowing import narrow
from swarmselect.selection import inputs
from swarmselect.selection.folds import folds, is_a_number, own_folds, parts_groups, seeded_splitter

if TYPE_CHECKING:
    from swarmselect.selection.selector import SwarmSelector


def pose(
    selector: SwarmSelector, X: Any, y: Any, groups: Any, weights: Any, seed: int
) -> tuple[Problem, Examined]:
    """The problem, and which of X's columns are its features."""
    estimator, n_rows = "knn" if selector.estimator is None else selector.estimator, X.shape[0]
    is_named = isinstance(estimator, str)
    estimator = checked_name(estimator) if is_named else estimator
    names = list(getattr(X, "columns", range(X.shape[1])))
    features = X if sparse.issparse(X) else typed_features(X)
    y = inputs.as_target(y, n_rows)
    metric = None if selector.scoring is None else find_metric(selector.scoring)
    rows = Rows(
        features,
        y,
        inputs.task_for(estimator, y, metric),
        inputs.as_groups(groups, n_rows),
        weights=inputs.as_weights(weights, n_rows),
        given=None if is_named else X,
    )
    metric = _suited(metric, rows)
    keep, costs = (
        inputs.positions(selector.keep, names, "keep"),
        inputs.as_costs(selector.costs, names),
    )
    table = _examined(rows, X, keep, find_time=is_a_number(selector.cv))
    rows = table.rows
    if is_a_number(selector.cv):
        splits = own_folds(selector.cv, rows, seed)
    else:
        splits = folds(seeded_splitter(selector.cv, seed), False, X, y, groups)
        if rows.groups is not None and parts_groups(splits, rows.groups):
            notify("The given cv puts those rows on both sides of a split. It is used as it is.")
    if rows.weights is not None:
        splits = _without_weightless(splits, rows.weights)

    if not is_named:
        estimator = seeded(estimator, seed)
        if len(table.usable) < len(names):
            narrow(estimator, names, table.widen(np.ones(len(table.usable), bool)))
    setup = Setup(
        _model(estimator, _grid(selector.param_space, seed), rows, metric, splits, seed),
        metric,
        size_weight=selector.size_weight,
        max_features=selector.max_features,
        keep=table.places(keep),
        costs=None if costs is None else costs[table.usable],
        threads=1 if selector.n_jobs is None else effective_n_jobs(selector.n_jobs),
    )
    if rows.weights is not None and not setup.model.takes_weights:
        notify(
            f"{type(setup.model.final).__name__} takes no weights, so only the metric gets them."
        )
    if not is_named:
        rows, setup = inputs.least_altered(rows, setup, splits[0])
    if setup.model.is_compiled:
        rows, splits = _renumbered(rows, splits)
    combination = combination_for(rows, splits, metric) if is_a_number(selector.cv) else "mean"
    if all(len(test) == 1 for _, test in splits):
        combination = "pooled"
    return Problem(rows, splits, setup, combination), table


def _suited(metric: Metric | None, rows: Rows) -> Metric:
    if not rows.task:
        return metric or OWN_SCORE
    classes = np.unique(rows.y) if rows.task == "classification" else np.empty(0)
    return (metric or find_metric(DEFAULTS[rows.task])).suited(rows.task, classes, "y")


def _examined(rows: Rows, X: Any, keep: list[int], find_time: bool) -> Examined:
    if sparse.issparse(X) or not rows.task:
        return Examined.as_declared(rows)
    dates = [] if holds_numbers(X) else date_columns(X)
    table = examine_rows(rows, dates, find_time=find_time, keep=keep)
    for suspect in table.suspects:
        notify(f"{suspect.reason} If it is a leak, drop it from X or pass it as groups.")
    return table


def _model(
    estimator: BaseEstimator | str,
    grid: Grid | None,
    rows: Rows,
    metric: Metric,
    splits: list[Split],
    seed: int,
) -> Model:
    if isinstance(estimator, str):
        assert rows.task
        model = named_model(
            estimator, rows.task, metric, seed, neighbors=most_neighbors(splits), grid=grid
        )
        if estimator == "linear" and sparse.issparse(rows.features):  # centring would fill it
            model = model_of(model.twin({"standardscaler__with_mean": False}), grid)
    else:
        model = model_of(estimator, grid)
    model.twin({name: values[0] for name, values in model.grid.items()})  # checks the names
    return model


def _grid(param_space: Any, seed: int) -> Grid | None:
    if param_space is None:
        return None
    if not isinstance(param_space, Mapping):
        raise InputError("param_space is a dict from a parameter's name to the list of its values.")
    grid = {}
    for name, values in param_space.items():
        is_list = isinstance(values, Sequence | np.ndarray) and not isinstance(values, str)
        if not (is_list and len(values)):
            raise InputError(f"param_space[{name!r}] must be a list of values, not {values!r}.")
        listed = values.tolist() if isinstance(values, np.ndarray) else values
        grid[name] = [seeded(v, seed) if isinstance(v, BaseEstimator) else v for v in listed]
    return grid


def _renumbered(rows: Rows, splits: list[Split]) -> tuple[Rows, list[Split]]:
    """The same splits of shuffled rows. A kernel settles ties by the rows' numbers, and in a
    table that is sorted by class those would all go to the first class."""
    order = np.random.default_rng(0).permutation(len(rows))
    numbers = np.argsort(order)
    return rows.take(order), [(numbers[train], numbers[test]) for train, test in splits]


def _without_weightless(splits: list[Split], weights: Floats) -> list[Split]:
    """A row of weight 0 is as good as absent, also for a model that takes no weights."""
    counts = weights > 0
    kept = [(train[counts[train]], test[counts[test]]) for train, test in splits]
    if not (kept := [split for split in kept if all(map(len, split))]):
        raise InputError("No split has both training and test rows with a weight above 0.")
    return kept

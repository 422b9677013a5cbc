"""One search over the candidates of a scorer, with the selector's fitness."""

import math
import warnings
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import NDArray
from sklearn.base import is_classifier
from sklearn.dummy import DummyClassifier, DummyRegressor
from sklearn.metrics import get_scorer
from sklearn.neighbors import KNeighborsClassifier, KNeighborsRegressor
from sklearn.tree import DecisionTreeClassifier, DecisionTreeRegressor

from swarmselect.arrays import Bits, Floats, Ints, Split
from swarmselect.core.filters import relevance
from swarmselect.core.objective import weighted
from swarmselect.core.preparation import Prepared
from swarmselect.core.scorer import Scorer
from swarmselect.core.search import Optimizer, Outcome, search
from swarmselect.core.space import Space
from swarmselect.errors import InputError

NEIGHBORS = 5
_STRATA = 5  # classes that stand in for a quantity, where filters and samples need classes


@dataclass(frozen=True)
class Choice:
    """The outcome of a search, with the score and the parameters of its best candidate."""

    outcome: Outcome
    score: float
    parameters: dict[str, Any]


def choose(
    scorer: Scorer,
    space: Space,
    columns: Callable[[Bits], Bits],
    optimizer: Optimizer,
    budget: int,
    size_weight: float,
    rng: np.random.Generator,
    progress: Callable[[Outcome], None] | None = None,
) -> Choice:
    """Search `space`. `columns` turns its masks into masks over the scorer's columns."""
    objective, unit = weighted(space.n_features, size_weight), _loss_unit(scorer)
    score_of: dict[float, float] = {}  # of the first candidate that reached each fitness
    tried = False

    def fitness(masks: Bits, levels: Ints) -> Floats:
        nonlocal tried
        scores, tried = scorer(columns(masks), levels), True
        values = objective(scores if unit is None else 1 + scores / unit, masks)
        best = np.where(np.isfinite(values), values, np.inf).argmin()
        if math.isfinite(values[best]):
            score_of.setdefault(float(values[best]), float(scores[best]))
        return values

    try:
        outcome = search(optimizer, space, fitness, budget, rng, progress)
    except InputError:
        if score_of or not tried:
            raise
        cause = scorer.error or "the metric is undefined on a fold. Use fewer folds or another."
        raise InputError(f"No subset could be scored: {cause}") from scorer.error
    return Choice(outcome, score_of[outcome.fitness], space.values(outcome.levels))


def nearest_neighbors(splits: list[Split], is_regression: bool) -> Any:
    """The default model: 5-NN, or fewer neighbours where a fold has fewer training rows."""
    kind = KNeighborsRegressor if is_regression else KNeighborsClassifier
    return kind(min(NEIGHBORS, *(len(train) for train, _ in splits)))


def filter_scores(prepared: Prepared, y: NDArray, is_regression: bool) -> Floats:
    """What a search space offers its optimizer as the features' relevance."""
    return relevance(prepared, strata(y, is_regression))


def strata(y: NDArray, is_regression: bool) -> Ints:
    """The classes of the rows, or for a quantity the fifth of its values that each is in."""
    if is_regression:
        edges = np.quantile(y, np.arange(1, _STRATA) / _STRATA)
        y = np.searchsorted(edges, y) + np.searchsorted(edges, y, side="right")
    return pd.factorize(y, sort=True)[0]


def dummy_score(estimator: Any, y: Any, splits: list[Split], scoring: Any) -> float:
    """The score of always predicting the training rows' mean or commonest class."""
    dummy = DummyClassifier() if is_classifier(estimator) else DummyRegressor()
    return _quiet_score(dummy, np.zeros((len(y), 1)), y, splits, scoring)


def _loss_unit(scorer: Scorer) -> float | None:
    """A dummy model's loss, if the metric is a negated loss: 0 at best, and otherwise below."""
    scoring, y = scorer.scoring, scorer.y
    if scoring is None or (isinstance(scoring, str) and not scoring.startswith("neg_")):
        return None
    if callable(scoring):
        oracle = (
            DecisionTreeClassifier if is_classifier(scorer.estimator) else DecisionTreeRegressor
        )
        answers, rows = pd.factorize(y, sort=True)[0][:, None], np.arange(len(y))
        best = _quiet_score(oracle(), answers, y, [(rows, rows)], scoring)
    else:
        best = 0.0
    loss = -dummy_score(scorer.estimator, y, list(scorer.splits), scoring)
    return loss if 0 < loss < math.inf and abs(best) < 1e-6 * loss else None


def _quiet_score(model: Any, X: NDArray, y: Any, splits: list[Split], scoring: Any) -> float:
    scorer = Scorer(model, X, y, splits, get_scorer(scoring))
    with warnings.catch_warnings(action="ignore"):
        return float(scorer(np.ones((1, 1), bool), np.empty((1, 0), np.int64))[0])

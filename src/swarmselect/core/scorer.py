"""Scores of candidates by the fastest route that agrees with scikit-learn."""

from collections.abc import Sequence
from contextlib import suppress
from functools import cached_property, partial
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import NDArray
from scipy import sparse
from sklearn.base import BaseEstimator, is_classifier

from swarmselect.arrays import Bits, Floats, Ints, Split
from swarmselect.metrics import Metric, Response
from swarmselect.metrics.truth import BatchScore, Truth
from swarmselect.models import model_of
from swarmselect.models.compiled import Answer, Compiled, SumsSquares
from swarmselect.models.fallback import Fallback
from swarmselect.models.model import Mishaps, Model, Training, Unsupported
from swarmselect.models.weights import with_coded_class_weights

_KEPT_CELLS = 20_000_000  # of the matrices that the compiled models hold on to
_BATCH_CELLS = 1 << 20  # responses held at a time
_SMALLEST_BATCH = 16


class Scorer:
    """The score over `splits` of each non-empty mask at its levels of the model's grid.

    That is the mean of the splits' scores or, if they are `pooled`, one score of all their rows. A
    candidate on which the estimator fails scores NaN.
    """

    def __init__(
        self,
        model: Model,
        metric: Metric,
        X: Any,
        y: Any,
        splits: Sequence[Split],
        *,
        weights: Floats | None = None,
        pooled: bool = False,
        threads: int = 1,
        mishaps: Mishaps | None = None,
    ) -> None:
        self.model, self.metric, self.X, self.splits = model, metric, X, splits
        self.weights, self.threads, self.mishaps = weights, threads, mishaps or Mishaps()
        self._fallback = Fallback(model, X, y, splits, weights, threads, self.mishaps)
        self._codes, classes = _coded(y, is_classifier(model.estimator))
        self.truth = None
        if self._codes is not None:
            self.truth = Truth(self._codes, splits, classes, weights, pooled, metric.positive)
        self._is_pooled = pooled and self.truth is not None
        cells = sum(len(test) for _, test in splits)
        if "predict" not in metric.responses and classes is not None:
            cells *= len(classes)
        if not (model.grid or sparse.issparse(X)) and self._score_of_squares(model):
            cells = len(splits)
        self._batch = max(_BATCH_CELLS // cells, _SMALLEST_BATCH)
        self._per_candidate = self._per_candidate_grids()
        self._fixed = [c for c in range(len(model.grid)) if c not in self._per_candidate]
        self._routes: dict[tuple[int, ...], tuple[Compiled, BatchScore] | None] = {}
        self._room = _KEPT_CELLS

    def __call__(self, masks: Bits, levels: Ints) -> Floats:
        if not self._fixed and len(masks) <= self._batch:
            return self._score((), masks, levels)
        scores = np.empty(len(masks))
        alike: dict[tuple[int, ...], list[int]] = {}
        for row, key in enumerate(levels[:, self._fixed].tolist()):
            alike.setdefault(tuple(key), []).append(row)
        for key, rows in alike.items():
            for start in range(0, len(rows), self._batch):
                part = rows[start : start + self._batch]
                scores[part] = self._score(key, masks[part], levels[part])
        return scores

    def responses(self, mask: Bits, levels: Ints, response: Response = "predict") -> NDArray:
        """One candidate's responses for the test rows, as a Predictor gives them."""
        key = tuple(levels[self._fixed].tolist())
        with suppress(Unsupported):
            route = self._routes.get(key)
            is_ready = route and route[0].response == response
            compiled = (
                route[0] if route and is_ready else self._compiled(self._model(key), response)
            )
            return compiled(mask[None], **self._settings(levels[None]))[0]
        [found] = self._responses_of_twin(mask[None], levels[None], (response,))
        if found is None:
            raise self.mishaps.error or Unsupported
        return found

    def score_of_constants(self) -> float | None:
        """The score of predicting the training rows' commonest class or mean, if that is enough."""
        if self._codes is None or not self.truth or "predict" not in self.metric.responses:
            return None
        constants = []
        for train, _ in self.splits:
            y, weights = self._codes[train], None if self.weights is None else self.weights[train]
            is_class = len(self.truth.classes) > 0
            constants.append(
                np.bincount(y, weights).argmax() if is_class else np.average(y, 0, weights)
            )
        predictions = np.repeat(constants, [len(test) for _, test in self.splits])
        try:
            return float(
                self._batch_score("predict")(predictions.astype(self.truth.y.dtype)[None])[0]
            )
        except ValueError:  # the metric refuses such predictions
            return np.nan

    def _score(self, key: tuple[int, ...], masks: Bits, levels: Ints) -> Floats:
        """Candidates that differ only in settings which a compiled model takes one by one."""
        if key not in self._routes:
            self._routes[key] = None
            with suppress(Unsupported):
                compiled, _ = self._routes[key] = self._route(key)
                self._room -= compiled.cells if compiled.kept else 0
        if route := self._routes[key]:
            try:
                if self._per_candidate:
                    return route[1](route[0](masks, **self._settings(levels)))
                return route[1](route[0](masks))
            except Unsupported, ValueError:  # if the metric refuses some, the twin tells whose
                pass
        return self._scores_of_twin(masks, levels)

    def _route(self, key: tuple[int, ...]) -> tuple[Compiled, BatchScore]:
        """The compiled model, and what turns its responses into scores."""
        model = self._model(key)
        if score := self._score_of_squares(model):
            return self._compiled(model, "squared_errors"), score
        response = _first_of(self.metric.responses, model.final)
        if not self.metric.responses:
            raise Unsupported
        return self._compiled(model, response), self._batch_score(response)

    def _score_of_squares(self, model: Model) -> BatchScore | None:
        """The metric's score of the splits' squared errors, if those are all that it needs."""
        if self.truth and self.metric.of_squares and isinstance(model, SumsSquares):
            return None if len(self.truth.classes) else self.metric.of_squares(self.truth)
        return None

    def _scores_of_twin(self, masks: Bits, levels: Ints) -> Floats:
        if self._is_pooled and self.metric.responses:
            found = self._responses_of_twin(masks, levels, self.metric.responses)
            score = self._batch_score(_first_of(self.metric.responses, self.model.estimator))
            return np.array([np.nan if each is None else score(each[None])[0] for each in found])
        answers = self._fallback(masks, list(map(self._values, levels)), self.metric.scorer())
        return np.array([np.nan if scores is None else np.mean(scores) for scores in answers])

    def _responses_of_twin(
        self, masks: Bits, levels: Ints, responses: Sequence[Response]
    ) -> list[NDArray | None]:
        classes = self.truth.classes if self.truth else np.empty(0)
        question = partial(_respond, responses, classes)
        answers = self._fallback(masks, list(map(self._values, levels)), question)
        return [None if parts is None else np.concatenate(parts) for parts in answers]

    def _batch_score(self, response: Response) -> BatchScore:
        assert self.truth
        return self.metric.batch_score(self.truth, response)

    def _model(self, key: tuple[int, ...]) -> Model:
        if not key:
            return self.model
        return model_of(self.model.twin(self._values(key, self._fixed)), self.model.grid)

    def _compiled(self, model: Model, response: Answer) -> Compiled:
        if not model.is_compiled or not (
            response == "squared_errors" or hasattr(model.final, response)
        ):
            raise Unsupported
        if self._matrix is None or self._codes is None or not self.truth:
            raise Unsupported
        model = with_coded_class_weights(model, self.truth.classes)
        weights = self.weights if model.takes_weights else None
        rows = self._matrix, self._codes, len(self.truth.classes), self.splits, weights
        return Compiled(model, Training(*rows, self.threads, self.mishaps), response, self._room)

    def _per_candidate_grids(self) -> dict[int, tuple[str, NDArray]]:
        """The columns of levels whose settings the compiled model takes candidate by candidate."""
        model, grids = self.model, {}
        if any(f"{key}__" in model.prefix or key == "steps" for key in model.grid):
            return {}  # the grid replaces the model itself
        for column, (key, values) in enumerate(model.grid.items()):
            for name in model.per_candidate:
                if key == model.prefix + name and all(
                    map(model.accepted[type(model.final)][name], values)
                ):
                    has_text = any(isinstance(value, str) for value in values)
                    grids[column] = name, np.array(values, object if has_text else np.float64)
        return grids

    def _settings(self, levels: Ints) -> dict[str, NDArray]:
        return {name: grid[levels[:, at]] for at, (name, grid) in self._per_candidate.items()}

    def _values(self, levels: Any, columns: Sequence[int] | None = None) -> dict[str, Any]:
        named = list(self.model.grid.items())
        chosen = zip(columns or range(len(named)), levels, strict=True)
        return {named[column][0]: named[column][1][level] for column, level in chosen}

    @cached_property
    def _matrix(self) -> NDArray | None:
        """X as the compiled models take it."""
        if sparse.issparse(self.X):
            return self.X
        if not holds_numbers(self.X):
            return None
        X = self.X.to_numpy(np.float64, na_value=np.nan) if hasattr(self.X, "iloc") else self.X
        return np.asarray(X, np.float64)


def holds_numbers(X: Any) -> bool:
    """Whether X is a dense array or a DataFrame with nothing but numeric columns."""
    if isinstance(X, pd.DataFrame):
        return all(kind.kind in "biuf" for kind in set(X.dtypes))
    return isinstance(X, np.ndarray) and X.dtype.kind in "biuf"


def _coded(y: Any, has_classes: bool) -> tuple[NDArray | None, NDArray | None]:
    """Each row's quantity, or its place among the classes and those. None for another target."""
    y = np.asarray(y)
    if y.ndim != 1 or (y.dtype.kind == "f" and not np.isfinite(y).all()):
        return None, None
    if not has_classes:
        return (y.astype(np.float64) if y.dtype.kind in "iuf" else None), None
    is_text = y.dtype.kind in "UO" and all(isinstance(label, str) for label in set(y.tolist()))
    if not (is_text or y.dtype.kind in "iub" or (y.dtype.kind == "f" and not (y % 1).any())):
        return None, None
    classes, codes = np.unique(y, return_inverse=True)
    return codes, classes


def _first_of(responses: Sequence[Response], estimator: BaseEstimator) -> Response:
    """The response that scikit-learn would use."""
    known = [name for name in responses if hasattr(estimator, name)]
    return [*known, *responses, "predict"][0]


def _respond(
    responses: Sequence[Response],
    classes: NDArray,
    model: BaseEstimator,
    X: Any,
    *_: Any,
    **__: Any,
) -> NDArray:
    response = _first_of(responses, model)
    found = np.asarray(getattr(model, response)(X))
    if response == "predict" and len(classes):
        return np.searchsorted(classes, found).astype(np.int32)
    if response == "predict_proba":  # with a column also for a class that it has not seen
        full = np.zeros((len(found), len(classes)))
        full[:, np.searchsorted(classes, model.classes_)] = found
        return full
    return found

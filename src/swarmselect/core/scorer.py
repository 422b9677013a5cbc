"""Scores of candidates by the fastest route that agrees with scikit-learn."""

import warnings
from collections.abc import Mapping, Sequence
from functools import cached_property
from typing import Any

import numpy as np
import pandas as pd
from joblib import effective_n_jobs
from numpy.typing import NDArray
from sklearn.svm import SVC

from swarmselect.arrays import Bits, Floats, Ints, Split
from swarmselect.errors import InputError, Notice
from swarmselect.models.compiled import Compiled, Unsupported
from swarmselect.models.fallback import Fallback, configured
from swarmselect.models.recipes import ALLOWED, recognise

_KEPT_CELLS = 20_000_000  # of the matrices that the compiled scorers hold on to


class Scorer:
    """The mean score over `splits` of each non-empty mask at its levels of `parameters`."""

    def __init__(
        self,
        estimator: Any,
        X: Any,
        y: Any,
        splits: Sequence[Split],
        scoring: Any = None,
        parameters: Mapping[str, Sequence[Any]] | None = None,
        n_jobs: int | None = None,
    ) -> None:
        if not (scoring is None or isinstance(scoring, str) or callable(scoring)):
            raise InputError(f"scoring is the name of one metric or a scorer, not {scoring!r}.")
        self.estimator, self.X, self.y = estimator, X, y
        self.splits, self.scoring = splits, scoring
        self.parameters = dict(parameters or {})
        self.n_jobs = 1 if n_jobs is None else effective_n_jobs(n_jobs)
        self.capped = 0  # SVM solves that the iteration cap has ended
        self.error: Exception | None = None  # the first that made a candidate score NaN
        self._per_mask = self._svm_grids()
        self._fixed = [c for c in range(len(self.parameters)) if c not in self._per_mask]
        self._compiled: dict[tuple[int, ...], Compiled | None] = {}
        self._room = _KEPT_CELLS

    def __call__(self, masks: Bits, levels: Ints) -> Floats:
        scores = np.empty(len(masks))
        left: list[int] = []
        for key, rows in self._alike(levels).items():
            try:
                scores[rows] = self._score_compiled(key, masks[rows], levels[rows])
            except Unsupported:
                left.extend(np.arange(len(masks))[rows])
        if left:
            fallback, columns = self._fallback, range(len(self.parameters))
            fallback.capped = 0
            scores[left] = fallback(masks[left], [self._values(columns, levels[r]) for r in left])
            self.capped += fallback.capped
            self.error = fallback.error
        return scores

    def notify(self) -> None:
        """Say what has gone wrong so far, though the work went on."""
        if self.capped:
            message = f"The iteration cap ended {self.capped:,} SVM fits early. A smaller C helps."
            warnings.warn(message, Notice, stacklevel=3)
        if self.error:
            message = f"The model failed on some subsets, which have no score: {self.error}"
            warnings.warn(message, Notice, stacklevel=3)

    def _svm_grids(self) -> dict[int, tuple[str, NDArray]]:
        """The columns of levels for C and gamma, which the compiled SVM takes mask by mask."""
        recipe = recognise(self.estimator) if self.parameters else None
        if not recipe or type(recipe.model) is not SVC or recipe.prefix[:-2] in self.parameters:
            return {}
        grids = {}
        for column, (key, values) in enumerate(self.parameters.items()):
            for name in ("C", "gamma"):
                if key == recipe.prefix + name and all(map(ALLOWED[SVC][name], values)):
                    has_text = any(isinstance(value, str) for value in values)
                    grids[column] = name, np.array(values, object if has_text else np.float64)
        return grids if "steps" not in self.parameters else {}

    def _alike(self, levels: Ints) -> dict[tuple[int, ...], Any]:
        """The rows that one compiled scorer can serve, by the levels that they share."""
        if not self._fixed:
            return {(): slice(None)}
        rows: dict[tuple[int, ...], list[int]] = {}
        for row, key in enumerate(levels[:, self._fixed].tolist()):
            rows.setdefault(tuple(key), []).append(row)
        return rows

    def _values(self, columns: Sequence[int], levels: Any) -> dict[str, Any]:
        named = list(self.parameters.items())
        return {named[c][0]: named[c][1][level] for c, level in zip(columns, levels, strict=True)}

    def _score_compiled(self, key: tuple[int, ...], masks: Bits, levels: Ints) -> Floats:
        if key not in self._compiled:
            self._compiled[key] = None  # and stays so if this raises
            self._compiled[key] = self._compile(self._values(self._fixed, key))
        if not (compiled := self._compiled[key]):
            raise Unsupported
        settings = {name: grid[levels[:, at]] for at, (name, grid) in self._per_mask.items()}
        compiled.capped = 0
        scores = compiled(masks, **settings)
        self.capped += compiled.capped
        return scores

    def _compile(self, settings: dict[str, Any]) -> Compiled:
        recipe = recognise(configured(self.estimator, settings) if settings else self.estimator)
        if not (recipe and self._arrays):
            raise Unsupported
        X, y = self._arrays
        gammas = dict(self._per_mask.values()).get("gamma", np.empty(0)).tolist()
        compiled = Compiled(
            recipe, X, y, self.splits, self.scoring, self.n_jobs, gammas, self._room
        )
        self._room -= compiled.cells if compiled.kept else 0
        return compiled

    @cached_property
    def _arrays(self) -> tuple[NDArray, NDArray] | None:
        """The data as the compiled scorers take it: dense numbers and a single target."""
        if not holds_numbers(self.X):
            return None
        X = self.X.to_numpy(np.float64, na_value=np.nan) if hasattr(self.X, "iloc") else self.X
        y = np.asarray(self.y)
        return (np.asarray(X, np.float64), y) if y.ndim == 1 else None

    @cached_property
    def _fallback(self) -> Fallback:
        return Fallback(self.estimator, self.X, self.y, self.splits, self.scoring, self.n_jobs)


def holds_numbers(X: Any) -> bool:
    """Whether X is a dense array or a DataFrame with nothing but numeric columns."""
    if isinstance(X, pd.DataFrame):
        return all(kind.kind in "biuf" for kind in set(X.dtypes))
    return isinstance(X, np.ndarray) and X.dtype.kind in "biuf"

"""Choosing a model and a size on the outer folds, and estimating what that choice is worth."""

from typing import NamedTuple

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from swarmselect.arrays import Floats, Ints
from swarmselect.core.archive import Candidate
from swarmselect.metrics import Response
from swarmselect.selection.paths import Path, Progress
from swarmselect.selection.procedure import Procedure

TOLERANCE = 0.01  # one point
_LEAD = 0.005  # with all columns, from which a search for a slow model is worth its time
_ROUND_OFF = 1e-12


class Choice(NamedTuple):
    """A model, and the price of its subset. Without a price, the search's own subset."""

    path: Path
    rung: float | None

    def held_out(self) -> Floats:
        if self.rung is None:
            return self.path.own_choice
        return self.path.curve[:, self.path.rungs.searchsorted(self.rung)]

    def by_fold(self) -> list[Candidate]:
        return [self.path.at(outcome, self.rung) for outcome in self.path.by_fold]


class Assessment:
    """`choice` is made on all outer folds, so its scores on them are optimistic.

    The estimate is therefore from `without_fold`: for each fold, the choice that the others make.
    """

    def __init__(self, procedure: Procedure, progress: Progress) -> None:
        self.procedure = procedure
        paths = [Path(procedure, model, progress) for model in procedure.models]
        folds, first = np.arange(len(procedure.outer)), np.arange(len(procedure.names)) == 0
        self.dummy = np.array([paths[0].test(fold, first).dummy_score for fold in folds.tolist()])
        self._unit = float(-self.dummy.mean()) if procedure.metric.is_loss else 1.0
        self.tolerance = self._tolerance()
        voters = [np.delete(folds, fold) for fold in folds]

        self.paths = paths[:1]
        for path in paths[1:] if procedure.is_auto else ():
            if path.is_compiled or any(self._leads(path, some) for some in [folds, *voters]):
                self.paths.append(path)
        self.choice = self._choose(folds)
        self.without_fold = [self._choose(some) for some in voters]
        self.held_out = np.array([c.held_out()[fold] for fold, c in enumerate(self.without_fold)])
        self.final_search = self.choice.path.final(self.choice.rung)
        self.final = self.final_search.chosen
        self.on_all_features = {path.model: path.all_features for path in paths}
        self.choice.path.mishaps.notify()

    def predictions(self) -> NDArray:
        """Those that `held_out` scores: for the test rows of the outer folds, end to end."""
        return np.concatenate([self._respond(fold, "predict") for fold in range(len(self.dummy))])

    def class_scores(self) -> NDArray | None:
        """For the same rows, a score for each class that is higher where it is likelier.

        They are ranks within each fold, since the folds' models differ. None if a model has none.
        """
        parts = []
        for fold, choice in enumerate(self.without_fold):
            estimator = choice.path.setup.model.estimator
            response: Response = "predict_proba"
            if not hasattr(estimator, response):
                response = "decision_function"
            if not hasattr(estimator, response):
                return None
            scores = self._respond(fold, response)
            scores = np.column_stack([-scores, scores]) if scores.ndim == 1 else scores
            if scores.shape[1] != len(self.procedure.classes):
                return None
            parts.append(pd.DataFrame(scores).rank(pct=True).to_numpy())
        return np.concatenate(parts)

    def _respond(self, fold: int, response: Response) -> NDArray:
        choice = self.without_fold[fold]
        return choice.path.responses(fold, choice.by_fold()[fold], response)

    def _tolerance(self) -> float | None:
        """In the score's own unit. None leaves the size to the search."""
        settings = self.procedure.settings
        if settings.leaves_size_to_search():
            return None
        return self._unit * (TOLERANCE if settings.tolerance is None else settings.tolerance)

    def _best(self, path: Path, folds: Ints) -> float:
        scores = path.own_choice if self.tolerance is None else path.curve
        return float(scores[folds].mean(axis=0).max())

    def _leads(self, path: Path, folds: Ints) -> bool:
        best = max(self._best(other, folds) for other in self.paths)
        return float(path.all_features[folds].mean()) > best + _LEAD * self._unit

    def _choose(self, folds: Ints) -> Choice:
        """The model that reaches the best score, and its cheapest subset within the tolerance."""
        path = max(self.paths, key=lambda path: self._best(path, folds))
        if self.tolerance is None:
            return Choice(path, None)
        means = path.curve[folds].mean(axis=0)
        is_enough = means >= means.max() - self.tolerance - _ROUND_OFF
        return Choice(path, float(path.rungs[is_enough.argmax()]))

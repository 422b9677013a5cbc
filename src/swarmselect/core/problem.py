"""The only place where rows, splits, preparation, model, metric, space and objective meet."""

import math
import warnings
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any, Literal

import numpy as np
from numpy.typing import NDArray
from sklearn.base import BaseEstimator, is_classifier
from sklearn.dummy import DummyClassifier, DummyRegressor

from swarmselect.arrays import Bits, Floats, Ints, Split
from swarmselect.core import objective
from swarmselect.core.filters import mutual_information, relevance
from swarmselect.core.preparation import Coding, Preparation, Prepared, Scaling
from swarmselect.core.rows import Rows
from swarmselect.core.scorer import Scorer
from swarmselect.core.search import Judge, Progress, Scores
from swarmselect.core.space import Space
from swarmselect.errors import InputError
from swarmselect.metrics import Metric, Response
from swarmselect.models.model import Mishaps, Model

Formula = Literal["weighted", "mutual-information", "additive", "inverse-size"]
# How the splits' responses become one score: the mean of their scores, the score of all their
# rows together (for leave-one-out, where one row has no F1 or R²), or their highest score.
Combination = Literal["mean", "pooled", "best"]


def combination_for(rows: Rows, splits: Sequence[Split], metric: Metric) -> Combination:
    """Folds are pooled if one lacks a class, where guessing the other would score perfectly."""
    if rows.task != "classification" or metric.name == "accuracy":
        return "mean"
    n_classes = rows.strata.max() + 1
    is_short = any(len(np.unique(rows.strata[test])) < n_classes for _, test in splits)
    return "pooled" if is_short else "mean"


@dataclass(frozen=True)
class Setup:
    """All of a problem but its rows and splits."""

    model: Model
    metric: Metric
    scaling: Scaling = "robust"
    coding: Coding = "target"
    fills_gaps: bool = True  # false for a model that deals with gaps itself
    formula: Formula = "weighted"
    size_weight: float = 0.01
    max_features: int | None = None
    keep: tuple[int, ...] = ()  # the features that every subset has
    costs: Floats | None = None  # of each feature, in place of 1 in the size's penalty
    threads: int = 1

    def __post_init__(self) -> None:
        if self.max_features and len(self.keep) > self.max_features:
            raise InputError(
                f"{len(self.keep)} columns are to be kept, but at most {self.max_features} allowed."
            )


class Problem:
    """Scores subsets of some rows' features.

    The preparation learns from all rows, unless the problem `is_test`: then its one split tests on
    rows that no step may see, and the preparation learns from that split's training rows.
    """

    def __init__(
        self,
        rows: Rows,
        splits: Sequence[Split],
        setup: Setup,
        combination: Combination = "mean",
        is_test: bool = False,
    ) -> None:
        self.rows, self.splits, self.setup = rows, splits, setup
        self.combination, self.is_test = combination, is_test
        self.model, self.metric = setup.model, setup.metric
        self.n_features = rows.features.shape[1]
        self.mishaps = Mishaps()

    @classmethod
    def test(cls, rows: Rows, split: Split, setup: Setup) -> Problem:
        """The problem that gives held-out scores."""
        return cls(rows, [split], setup, is_test=True)

    @cached_property
    def preparation(self) -> Preparation:
        return self._learn()

    @cached_property
    def prepared(self) -> Prepared:
        """The finite matrix of all rows. The model sees it, unless it prepares `rows.given`."""
        if not self.is_test:
            return self.preparation.training
        preparation = self._learn()  # not kept, since it holds two copies of the training rows
        matrix = preparation.apply(self.rows.features)
        if preparation.uses_target:
            matrix[self.splits[0][0]] = preparation.training.matrix  # coded without their own
        return replace(preparation.training, matrix=matrix)

    @cached_property
    def model_input(self) -> Any:
        """The table that the model sees."""
        if self.rows.given is not None:
            return self.rows.given
        if self.setup.fills_gaps:
            return self.prepared.matrix
        return self.preparation.with_gaps(self.prepared.matrix, self.rows.features)

    def columns(self, masks: Bits) -> Bits:
        """Masks over features as masks over the columns of `model_input`."""
        return masks if self._is_uncoded else self.prepared.columns(masks)

    def space(self, limited: bool = True) -> Space:
        """A new space, for one search. Unless it is `limited`, the cap on features is off."""
        cap = self.setup.max_features if limited else None
        return Space(self.n_features, self.model.grid, cap, lambda: self.relevance, self.setup.keep)

    def judge(self, progress: Progress | None = None, limited: bool = True) -> Judge:
        """What scores the candidates of one search, and keeps them in a new archive."""
        return Judge(self.space(limited), self.scores, self.objective, progress)

    def scores(self, masks: Bits, levels: Ints) -> Floats:
        """The metric's score of each non-empty mask, at its levels of the model's grid."""
        return self._scores(masks if self._is_uncoded else self.columns(masks), levels)

    def fitness(self, masks: Bits, levels: Ints) -> Floats:
        return self.objective(self.scores(masks, levels), masks)

    def responses(self, mask: Bits, levels: Ints, response: Response = "predict") -> NDArray:
        """A candidate's responses for the test rows of the splits that its score is from."""
        return self.scorer_of(mask, levels).responses(self.columns(mask), levels, response)

    def scorer_of(self, mask: Bits, levels: Ints) -> Scorer:
        """The scorer that gives a candidate its score."""
        if len(self.scorers) == 1:
            return self.scorers[0]
        return max(
            self.scorers, key=lambda scorer: scorer(self.columns(mask)[None], levels[None])[0]
        )

    @cached_property
    def scorers(self) -> list[Scorer]:
        """One for all splits, or one for each if the best of them counts."""
        return self._scorers(self.model, self.model_input, self.mishaps, self.setup.threads)

    @cached_property
    def relevance(self) -> Floats:
        """Filter scores: a row per filter, higher for a better feature."""
        return relevance(self.prepared, self.rows.strata)

    @cached_property
    def dummy_score(self) -> float:
        """The score of always predicting the training rows' mean or commonest class."""
        with warnings.catch_warnings(action="ignore"):
            quick = [scorer.score_of_constants() for scorer in self.scorers]
        if known := [score for score in quick if score is not None]:
            return max(known)
        dummy = DummyClassifier() if is_classifier(self.model.estimator) else DummyRegressor()
        return self._quiet_score(dummy, np.zeros((len(self.rows), 1)))

    @cached_property
    def objective(self) -> objective.Objective:
        setup, weight = self.setup, self.setup.size_weight
        if setup.costs is not None:
            formula = objective.priced(setup.costs, weight)
        elif setup.formula == "mutual-information":
            is_holdout = len(self.splits) == 1
            known = self.splits[0][0] if is_holdout else np.arange(len(self.rows))
            information = mutual_information(self.prepared.take(known), self.rows.strata[known])
            formula = objective.informed(information, weight)
        else:
            formula = {
                "weighted": objective.weighted,
                "additive": objective.additive,
                "inverse-size": objective.inverse_size,
            }[setup.formula](self.n_features, weight)
        return replace(formula, unit=self._loss_unit())

    def check_failures(self) -> None:
        """Refuse the result of a search in which the model failed on most subsets."""
        mishaps = self.mishaps
        if mishaps.failed > mishaps.scored / 2:
            raise InputError(
                f"The model failed on {mishaps.failed:,} of {mishaps.scored:,} subsets: "
                f"{mishaps.error}"
            ) from mishaps.error

    @cached_property
    def _is_uncoded(self) -> bool:
        return self.rows.given is not None or len(self.prepared.owner) == self.n_features

    @cached_property
    def _scores(self) -> Scores:
        first, *others = scorers = self.scorers
        if not others:
            return first
        return lambda masks, levels: np.maximum.reduce([each(masks, levels) for each in scorers])

    def _learn(self) -> Preparation:
        known = self.rows.take(self.splits[0][0]) if self.is_test else self.rows
        return Preparation(known, self.setup.scaling, self.setup.coding)

    def _scorers(self, model: Model, X: Any, mishaps: Mishaps, threads: int) -> list[Scorer]:
        groups = [[split] for split in self.splits] if self.combination == "best" else [self.splits]
        return [
            Scorer(
                model,
                self.metric,
                X,
                self.rows.y,
                splits,
                weights=self.rows.weights,
                pooled=self.combination == "pooled",
                threads=threads,
                mishaps=mishaps,
            )
            for splits in groups
        ]

    def _quiet_score(self, estimator: BaseEstimator, X: NDArray) -> float:
        scorers = self._scorers(Model(estimator), X, Mishaps(), threads=1)
        with warnings.catch_warnings(action="ignore"):
            return max(
                float(s(np.ones((1, 1), bool), np.empty((1, 0), np.int64))[0]) for s in scorers
            )

    def _loss_unit(self) -> float | None:
        """The dummy's loss, if the score is a negated loss. Of a plain function, that is tested."""
        is_unknown = not self.metric.responses and self.rows.task is not None
        if not (self.metric.is_loss or is_unknown):
            return None
        loss = -self.dummy_score
        if not 0 < loss < math.inf:
            return None
        return loss if self.metric.is_loss or abs(self._perfect_score()) < 1e-6 * loss else None

    def _perfect_score(self) -> float:
        from sklearn.tree import DecisionTreeClassifier, DecisionTreeRegressor

        tree = DecisionTreeRegressor if self.rows.task == "regression" else DecisionTreeClassifier
        answers, rows = np.unique(self.rows.y, return_inverse=True)[1], np.arange(len(self.rows))
        return Problem(self.rows, [(rows, rows)], self.setup)._quiet_score(tree(), answers[:, None])

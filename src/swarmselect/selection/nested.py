"""Choosing a table's features, and estimating by nested cross-validation what they are worth."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

import numpy as np
from sklearn.metrics import get_scorer_names
from sklearn.svm import SVC

from swarmselect.arrays import Bits, Floats, Ints, Split
from swarmselect.core.preparation import Prepared, label_codes, prepare
from swarmselect.core.problem import random_stream
from swarmselect.core.scorer import Scorer
from swarmselect.core.search import Outcome
from swarmselect.core.space import Space
from swarmselect.core.splits import holdout, k_fold
from swarmselect.data.dataset import Dataset
from swarmselect.data.spelling import notify
from swarmselect.errors import InputError
from swarmselect.optimizers import resolve
from swarmselect.runs.study import Protocol
from swarmselect.selection.choice import (
    Choice,
    choose,
    dummy_score,
    filter_scores,
    nearest_neighbors,
    strata,
)
from swarmselect.selection.folds import notify_rare_classes
from swarmselect.selection.inputs import measures_quantities

FEWEST_ROWS = 10
INNER_FOLDS = 5
SEARCH_ROWS = {"knn": 3_000, "svm": 1_000}  # one search sees a sample of no more, by default
SCORED_ROWS = {"knn": 50_000, "svm": 10_000}  # and the whole procedure no more than these
_BINARY = ("f1", "precision", "recall", "jaccard", "average_precision", "roc_auc")
_EVERY_CLASS = ("roc_auc", "average_precision", "neg_log_loss")  # must be in each fold for these
_LOPSIDED = 0.8  # of the rows, in one class
_TUNING_SHARE = 0.2  # of the budget, to tune the SVM on all features

# Told the number of the search, from 0, and its best so far.
Progress = Callable[[int, Outcome], None]


@dataclass(frozen=True)
class Settings:
    """The options of `swarmselect select` that shape its result, and `jobs`, which does not."""

    model: str = "knn"
    optimizer: str = "sift"
    evaluations: int = 1000
    metric: str | None = None
    max_features: int | None = None
    size_weight: float = 0.01
    folds: int = 5
    sample: int | None = None
    seed: int = 0
    jobs: int = -1


@dataclass(frozen=True)
class Assessment:
    """The final choice, and for each outer fold the choice made without it and its scores."""

    metric: str
    final: Choice
    by_fold: list[Choice]
    held_out: Floats
    all_features: Floats
    dummy: Floats
    scored_rows: int
    search_rows: int
    capped: int


class Nested:
    """The outer folds of a data set, whose rows are shuffled and numbered so."""

    def __init__(self, dataset: Dataset, settings: Settings) -> None:
        self.settings, self.optimizer = settings, resolve(settings.optimizer)
        self.is_regression = dataset.target.dtype.kind == "f"
        self.grid = Protocol.model_validate({"model": settings.model}).parameters()
        self.search_rows = settings.sample or SEARCH_ROWS[settings.model]
        self.capped = 0
        y, self.metric = self._target(dataset)

        n_rows = len(y)
        order = self._stream("order").permutation(n_rows)
        order = order[self._sample(y[order], max(SCORED_ROWS[settings.model], self.search_rows))]
        self.y, self.features = y[order], dataset.features.take(order)
        self.groups = None if dataset.groups is None else label_codes(dataset.groups)[0][order]
        if self.groups is not None and len(np.unique(self.groups)) < 3:
            raise InputError("At least 3 groups are needed: to train, to search and to test on.")
        self.outer = self._folds(np.arange(len(order)), settings.folds)
        if not all(self._can_learn(self.y[train]) for train, _ in self.outer):
            raise InputError(
                f"Without one fold, {dataset.target.name!r} has a single class, from which the "
                "SVM cannot learn. Use knn, or add rows of the other classes."
            )

        if n_rows > self.search_rows:
            scored = "all" if len(order) == n_rows else f"a stratified sample of {len(order):,}"
            notify(
                f"Each search uses a stratified sample of {self.search_rows:,} of the {n_rows:,} "
                f"rows; --sample sets that. The held-out scores use {scored} rows."
            )
        if len(self.outer) < settings.folds:
            notify(f"The data allow only {len(self.outer)} folds, not {settings.folds}.")
        if not self.is_regression and dataset.target.value_counts().min() < len(self.outer):
            notify_rare_classes(dataset.target)

    def assess(self, progress: Progress) -> Assessment:
        """Search once without each outer fold and test on it, then once more on all rows."""
        everything = np.ones(self.features.shape[1], bool)
        by_fold, scores = [], []
        for number, split in enumerate(self.outer):
            choice, tuned = self._search(split[0], number, progress, tune_all=bool(self.grid))
            prepared = prepare(self.features, split[0])
            model = self._model([split])
            masks = np.array([choice.outcome.mask, everything])
            levels = np.array([choice.outcome.levels, tuned])
            held_out = self._held_out(model, prepared, split, masks, levels)
            scores.append([*held_out, dummy_score(model, self.y, [split], self.metric)])
            by_fold.append(choice)
        final, _ = self._search(np.arange(len(self.y)), len(self.outer), progress, tune_all=False)
        if self.capped:
            notify(f"The iteration cap ended {self.capped:,} SVM fits early.")
        held_out, all_features, dummy = np.transpose(scores)
        sizes = len(self.y), min(len(self.y), self.search_rows), self.capped
        return Assessment(self.metric, final, by_fold, held_out, all_features, dummy, *sizes)

    def _search(
        self, rows: Ints, number: int, progress: Progress, tune_all: bool
    ) -> tuple[Choice, Ints]:
        """The choice that these rows alone lead to, and the levels that suit all features."""
        settings = self.settings
        rows = rows[self._sample(self.y[rows], self.search_rows)]
        y, splits = self.y[rows], self._folds(rows, INNER_FOLDS)
        splits = [split for split in splits if self._can_learn(y[split[0]])] or splits
        prepared = prepare(self.features.take(rows), np.arange(len(rows)))
        scorer = self._scorer(self._model(splits), prepared, y, splits)

        def run(optimizer: Any, budget: int, cap: int | None, watch: Any = None) -> Choice:
            space = Space(
                prepared.n_features,
                self.grid,
                cap,
                lambda: filter_scores(prepared, y, self.is_regression),
            )
            rng = self._stream("search", number)
            return choose(
                scorer, space, prepared.columns, optimizer, budget, settings.size_weight, rng, watch
            )

        choice = run(
            self.optimizer,
            settings.evaluations,
            settings.max_features,
            lambda best: progress(number, best),
        )
        tuning = max(round(_TUNING_SHARE * settings.evaluations), 1)
        tuned = run(resolve("all-features"), tuning, None) if tune_all else choice
        self.capped += scorer.capped
        return choice, tuned.outcome.levels

    def _held_out(
        self, model: Any, prepared: Prepared, split: Split, masks: Bits, levels: Ints
    ) -> Floats:
        scorer = self._scorer(model, prepared, self.y, [split])
        scores = scorer(prepared.columns(masks), levels)
        self.capped += scorer.capped
        if not np.isfinite(scores).all():
            cause = scorer.error or "use fewer folds or another metric."
            raise InputError(f"A held-out fold has no {self.metric}: {cause}")
        return scores

    def _scorer(self, model: Any, prepared: Prepared, y: Any, splits: list[Split]) -> Scorer:
        return Scorer(model, prepared.matrix, y, splits, self.metric, self.grid, self.settings.jobs)

    def _model(self, splits: list[Split]) -> Any:
        return SVC() if self.grid else nearest_neighbors(splits, self.is_regression)

    def _can_learn(self, y: Any) -> bool:
        return not self.grid or np.ptp(y) > 0

    def _target(self, dataset: Dataset) -> tuple[Any, str]:
        """The target as numbers, and a metric that suits it."""
        metric = self.settings.metric or self._default_metric(dataset)
        name, n_rows = dataset.target.name, len(dataset.target)
        if n_rows < FEWEST_ROWS:
            raise InputError(f"At least {FEWEST_ROWS} rows are needed, and there are {n_rows}.")
        if metric not in get_scorer_names():
            raise InputError(
                f"Unknown metric {metric!r}. Use the name of a scikit-learn scorer, such as "
                "accuracy, balanced_accuracy, f1_macro, roc_auc, r2 or neg_mean_absolute_error."
            )
        if measures_quantities(metric) != self.is_regression:
            kind = "a quantity" if self.is_regression else "classes"
            raise InputError(
                f"{metric} does not suit {name!r}, which is read as {kind}. See --task."
            )
        if self.is_regression:
            if self.grid:
                raise InputError(f"The SVM needs classes, and {name!r} is a quantity. Use knn.")
            return dataset.target.to_numpy(), metric
        codes, classes = label_codes(dataset.target)
        if metric in _BINARY:
            if len(classes) > 2:
                raise InputError(
                    f"{metric} needs two classes, and {name!r} has {len(classes)}. "
                    "Use f1_macro or balanced_accuracy."
                )
            if metric != "roc_auc":
                notify(f"For {metric}, {classes[1]!r} is the positive class.")
        return codes, metric

    def _default_metric(self, dataset: Dataset) -> str:
        """Accuracy hardly tells subsets apart where one class has nearly all rows."""
        if self.is_regression:
            return "r2"
        share = dataset.target.value_counts(normalize=True).max()
        if share <= _LOPSIDED:
            return "accuracy"
        notify(f"One class has {share:.1%} of the rows, so the metric is balanced_accuracy.")
        return "balanced_accuracy"

    def _folds(self, rows: Ints, most: int) -> list[Split]:
        groups = None if self.groups is None else self.groups[rows]
        units = len(rows) // 2 if groups is None else len(np.unique(groups))
        classes = strata(self.y[rows], self.is_regression)
        if self.metric.startswith(_EVERY_CLASS):
            units = min(units, int(np.bincount(classes).min()))
        return k_fold(
            classes, max(min(most, units), 2), self._seed("folds"), groups, not self.is_regression
        )

    def _sample(self, y: Any, most: int) -> Ints:
        if len(y) <= most:
            return np.arange(len(y))
        classes = strata(y, self.is_regression)
        return holdout(classes, 1 - (most + 0.5) / len(y), self._seed("sample"))[0]

    def _stream(self, *purpose: object) -> np.random.Generator:
        return random_stream("select", self.settings.seed, *purpose)

    def _seed(self, purpose: str) -> int:
        return int(self._stream(purpose).integers(2**32))

"""How `select` samples, splits and searches a table."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np
from joblib import effective_n_jobs

from swarmselect.arrays import Floats, Ints, Split
from swarmselect.core.examined import NO_TIME, examine_table
from swarmselect.core.problem import Combination, Problem, Setup
from swarmselect.core.rows import Rows, label_codes
from swarmselect.core.splits import k_fold, leave_one_out, random_stream, sample, units
from swarmselect.data.dataset import Dataset
from swarmselect.data.layout import Names
from swarmselect.errors import InputError, notify
from swarmselect.metrics import DEFAULTS, Task, find_metric
from swarmselect.models.named import most_neighbors, named_model
from swarmselect.selection.folds import notify_rare_classes
from swarmselect.selection.inputs import as_costs
from swarmselect.selection.settings import AUTO, Settings

FEWEST_ROWS = 10
FOLDS = 5
WIDE_FOLDS = 10  # on a wide table the score still rises steeply with the rows trained on
SEARCH_ROWS, SCORED_ROWS = 3_000, 50_000  # the most that a search, and the whole procedure, sees
SVM_SEARCH_ROWS, SVM_SCORED_ROWS = 1_000, 10_000
_FOREST_ROWS = 1_000  # below which a forest does better than boosting
_UNEVEN = 1.5  # between the rates at which two classes are sampled, from which weights are due


class Procedure:
    """A table's rows, shuffled and numbered so, with their outer folds."""

    def __init__(self, dataset: Dataset, settings: Settings) -> None:
        if (n_rows := len(dataset.target)) < FEWEST_ROWS:
            raise InputError(f"At least {FEWEST_ROWS} rows are needed, and there are {n_rows}.")
        self.settings, self.target = settings, repr(dataset.target.name)
        task: Task = "regression" if dataset.target.dtype.kind == "f" else "classification"
        self.task = task
        self.classes = label_codes(dataset.target)[1] if task == "classification" else []
        metric = find_metric(settings.metric or DEFAULTS[task])
        self.metric = metric.for_codes(task, self.classes, self.target)

        self.table = examine_table(
            dataset, [*settings.trust, *settings.keep], settings.time != NO_TIME
        )
        self.names = Names(dataset.features.columns[self.table.usable].tolist())
        self.keep = tuple(sorted(set(map(self.names.find, settings.keep))))
        self.costs = self._costs(self.names)

        is_svm = settings.model == "svm"
        self.search_rows = settings.sample or (SVM_SEARCH_ROWS if is_svm else SEARCH_ROWS)
        most = max(SVM_SCORED_ROWS if is_svm else SCORED_ROWS, self.search_rows)
        order = self.stream("order").permutation(n_rows)
        self.rows = self._scored(self.table.rows, order, most)
        if self.rows.groups is not None and units(self.rows) < 3:
            raise InputError("At least 3 groups are needed: to train, to search and to test on.")
        self.is_wide = len(self.names) > len(self.rows)
        folds = settings.folds or (
            WIDE_FOLDS if self.is_wide and settings.is_automatic() else FOLDS
        )
        self.outer = self._folds(self.rows, folds)
        self.is_auto = settings.model == AUTO
        self.models = self._models()

        if n_rows > self.search_rows:
            scored = "all" if len(self.rows) == n_rows else f"a sample of {len(self.rows):,}"
            notify(
                f"Each search uses a sample of {self.search_rows:,} of the {n_rows:,} rows; "
                f"--sample sets that. The held-out scores use {scored} rows."
            )
        if len(self.outer) < folds:
            notify(f"The data allow only {len(self.outer)} folds, not {folds}.")
        if self.classes and dataset.target.value_counts().min() < len(self.outer):
            notify_rare_classes(dataset.target)

    def problem(self, rows: Ints, model: str) -> Problem:
        """What a search on these rows alone has to solve."""
        targets = replace(self.rows, features=None).take(rows)
        known = self.rows.take(rows[sample(targets, self.search_rows, self.seed("sample"))])
        combination: Combination = "mean"
        if self.settings.validation == "leave-one-out":
            splits, combination = leave_one_out(known), "pooled"
        else:
            splits = self._folds(known, FOLDS)
            splits = [split for split in splits if np.ptp(known.y[split[0]])] or splits
        return Problem(known, splits, self.setup(model, splits), combination)

    def setup(self, model: str, splits: Sequence[Split]) -> Setup:
        settings, seed = self.settings, self.seed("model")
        return Setup(
            named_model(model, self.task, self.metric, seed, neighbors=most_neighbors(splits)),
            self.metric,
            size_weight=Setup.size_weight if settings.size_weight is None else settings.size_weight,
            max_features=settings.max_features,
            keep=self.keep,
            costs=self.costs,
            threads=effective_n_jobs(settings.jobs or -1),
        )

    def stream(self, *purpose: object) -> np.random.Generator:
        return random_stream("select", self.settings.seed, *purpose)

    def seed(self, purpose: str) -> int:
        return int(self.stream(purpose).integers(2**32))

    def _models(self) -> list[str]:
        """The models to choose from, or the one that was named and then a yardstick for it."""
        if not self.is_auto:
            return list(dict.fromkeys([self.settings.model, "linear"]))
        if self.is_wide:  # where trees are slow, and behind a linear model
            return ["linear", "knn"]
        return ["linear", "knn", "forest" if len(self.rows) < _FOREST_ROWS else "boosting"]

    def _costs(self, names: Names) -> Floats | None:
        """Prices may also be given for columns that are no features."""
        if self.settings.costs is None:
            return None
        given = self.settings.costs.items()
        prices = {names[at]: price for name, price in given for at in names.matching(str(name))}
        return as_costs(prices, names)

    def _scored(self, rows: Rows, order: Ints, most: int) -> Rows:
        """A sample, in that order. Where it favours a rare class, weights restore the shares."""
        is_kept = np.isin(order, sample(rows, most, self.seed("sample")))
        sampled = rows.take(order[is_kept])
        rates = np.bincount(sampled.strata) / np.bincount(rows.strata) if self.classes else [1]
        if max(rates) > _UNEVEN * min(rates) and not self.metric.weighs_classes_equally:
            sampled = replace(sampled, weights=(min(rates) / np.array(rates))[sampled.strata])
        return sampled

    def _folds(self, rows: Rows, most: int) -> list[Split]:
        """Up to so many folds, without those in which the metric is undefined."""
        limit = len(rows) // 2 if rows.groups is None else units(rows)
        needs_every_class = "predict" not in self.metric.responses and bool(self.classes)
        if needs_every_class:
            limit = min(limit, int(np.bincount(rows.strata).min()))
        splits = k_fold(rows, max(min(most, limit), 2), self.seed("folds"))
        if needs_every_class:
            splits = [split for split in splits if np.ptp(rows.y[split[1]])]
        if len(splits) < (2 if rows is self.rows else 1):
            raise InputError(
                f"Too few folds have a {self.metric.name}. Use another metric, or add rows."
            )
        return splits

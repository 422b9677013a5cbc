"""How `select` samples, splits and searches a table."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np
import pandas as pd
from joblib import effective_n_jobs

from swarmselect.arrays import Floats, Ints, Split
from swarmselect.core.examined import NO_TIME, examine_table
from swarmselect.core.problem import Combination, Problem, Setup, combination_for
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

        self.table = examine_table(dataset, settings.trust, settings.time != NO_TIME, settings.keep)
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
        self.outer = self._outer_folds(folds)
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
        combination: Combination
        if self.settings.validation == "leave-one-out":
            splits, combination = leave_one_out(known), "pooled"
        else:
            n_folds = max(min(FOLDS, self._most_folds(known)), 2)
            splits = k_fold(known, n_folds, self.seed("folds"))
            splits = [split for split in splits if np.ptp(known.y[split[0]])] or splits
            combination = combination_for(known, splits, self.metric)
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

    def _outer_folds(self, most: int) -> list[Split]:
        """Each is scored on its own, so it needs the classes that the metric tells apart."""
        rows, limit = self.rows, self._most_folds(self.rows)
        needed, cause = 1, "There are too few different times"
        if self.classes and self.metric.name != "accuracy":
            needed = 2 if "predict" in self.metric.responses else len(self.classes)
            members = np.arange(len(rows)) if rows.groups is None else rows.groups
            sizes = pd.Series(members).groupby(rows.y).nunique().nlargest(needed)
            limit, name = min(limit, sizes.iloc[-1]), self.classes[sizes.index[-1]]
            cause = f"The class {name!r} of {self.target} has too few rows, subjects or later rows"
        splits = k_fold(rows, max(min(most, limit), 2), self.seed("folds"))
        splits = [split for split in splits if len(np.unique(rows.y[split[1]])) >= needed]
        if len(splits) < 2:
            raise InputError(f"{cause} to measure the {self.metric.title} on two folds.")
        return splits

    def _most_folds(self, rows: Rows) -> int:
        return len(rows) // 2 if rows.groups is None else units(rows)

"""What all entrants of one data set and seed share: the shuffle, the splits and the problem."""

from dataclasses import replace
from functools import cached_property

import numpy as np

from swarmselect.arrays import Split
from swarmselect.core.examined import NO_TIME, Examined, examine_table
from swarmselect.core.problem import Combination, Problem, Setup, combination_for
from swarmselect.core.rows import Rows, label_codes
from swarmselect.core.splits import holdout, k_fold, leave_one_out, random_stream
from swarmselect.data.dataset import Dataset
from swarmselect.errors import InputError
from swarmselect.metrics import find_metric
from swarmselect.models.named import named_model
from swarmselect.runs.protocol import Protocol
from swarmselect.runs.study import TableFile


class Trial:
    """`order` shuffles the table into `rows`. `outer` and `seen` count rows in that order.

    `problem` has the rows that a search may see, and `held_out` tests on the others.
    """

    def __init__(
        self,
        name: str,
        dataset: Dataset,
        protocol: Protocol,
        seed: int,
        file: TableFile | None = None,
    ) -> None:
        self.name, self.protocol, self.seed = name, protocol, seed
        self.feature_names = dataset.features.columns
        if protocol.dependence == "declared":
            self.table = Examined.as_declared(Rows.of(dataset))
        else:
            trusted, time = (file.trust, file.time) if file else ([], None)
            self.table = examine_table(dataset, trusted, find_time=time != NO_TIME)
        rng = random_stream(name, seed)
        self.order = rng.permutation(len(dataset.target))
        outer_seed, inner_seed = rng.integers(2**32, size=2).tolist()
        self.rows = self.table.rows.take(self.order)

        self.outer: Split | None = None
        if protocol.held_out:
            self.outer = holdout(self.rows, protocol.held_out, outer_seed)
        self.seen = self.outer[0] if self.outer else np.arange(len(self.rows))
        seen = self.rows.take(self.seen) if self.outer else self.rows
        splits, combination = self._validation(seen, inner_seed)
        self.problem = Problem(seen, splits, self._setup(dataset, inner_seed), combination)
        self._check_rows()

    @cached_property
    def held_out(self) -> Problem | None:
        return Problem.test(self.rows, self.outer, self.problem.setup) if self.outer else None

    def _validation(self, rows: Rows, seed: int) -> tuple[list[Split], Combination]:
        protocol = self.protocol
        if not protocol.by_subject:
            rows = replace(rows, groups=None)
        if protocol.validation == "leave-one-out":
            return leave_one_out(rows), "pooled"
        if protocol.validation == "k-fold":
            splits = k_fold(rows, protocol.folds, seed)
            return splits, combination_for(rows, splits, find_metric(protocol.metric))
        seeds = [(seed + repeat) % 2**32 for repeat in range(protocol.best_of)]
        return [holdout(rows, protocol.test_share, each) for each in seeds], "best"

    def _setup(self, dataset: Dataset, seed: int) -> Setup:
        protocol, task = self.protocol, self.rows.task
        assert task
        metric = find_metric(protocol.metric_for(task))
        class_names = label_codes(dataset.target)[1] if metric.is_binary else []
        metric = metric.for_codes(task, class_names, repr(dataset.target.name))
        model = named_model(
            protocol.model,
            task,
            metric,
            seed,
            neighbors=protocol.neighbors,
            settings=protocol.settings,
            grid=protocol.parameters(),
        )
        return Setup(
            model,
            metric,
            protocol.scaling,
            protocol.coding,
            formula=protocol.fitness,
            size_weight=protocol.size_weight,
            max_features=protocol.max_features,
        )

    def _check_rows(self) -> None:
        protocol, problem = self.protocol, self.problem
        if len(self.rows) > (most := problem.model.max_rows):
            raise InputError(
                f"A study of the {protocol.model_title()} takes at most {most:,} rows, "
                f"not {len(self.rows):,}."
            )
        k, fewest = protocol.neighbors, min(len(train) for train, _ in problem.splits)
        if protocol.model == "knn" and fewest < k:
            raise InputError(f"{k}-NN needs {k} training rows in each split, and one has {fewest}.")

"""What all optimizers of one data set and seed share: the splits, the matrix and the fitness."""

import hashlib
from collections.abc import Sequence
from typing import Any

import numpy as np

from swarmselect.arrays import Bits, Floats, Ints, Split
from swarmselect.core import objective
from swarmselect.core.filters import mutual_information, relevance
from swarmselect.core.preparation import label_codes, prepare
from swarmselect.core.space import Space
from swarmselect.core.splits import holdout, k_fold
from swarmselect.data.dataset import Dataset
from swarmselect.errors import InputError
from swarmselect.metrics.truth import Truth
from swarmselect.runs.study import Protocol


def random_stream(*identity: object) -> np.random.Generator:
    """Random numbers that depend on `identity` alone."""
    digest = hashlib.sha256("/".join(map(str, identity)).encode()).digest()
    return np.random.default_rng(int.from_bytes(digest))


class Problem:
    """One seeded view of a data set under a protocol. Its rows are shuffled, and numbered so."""

    def __init__(self, name: str, dataset: Dataset, protocol: Protocol, seed: int) -> None:
        self.name, self.protocol, self.seed = name, protocol, seed
        self.feature_names = dataset.features.columns
        self.parameters = protocol.parameters()
        self._grids = [np.array(values) for values in self.parameters.values()]
        rng = random_stream(name, seed)
        self.order = rng.permutation(len(dataset.target))
        outer_seed, inner_seed = rng.integers(2**32, size=2).tolist()
        self.y = label_codes(dataset.target)[0][self.order]
        groups = None if dataset.groups is None else label_codes(dataset.groups)[0][self.order]

        self.seen = np.arange(len(self.y))  # the rows that the search may see
        self.outer: Split | None = None
        if protocol.held_out:
            self.outer = holdout(self.y, protocol.held_out, outer_seed, groups)
            self.seen = self.outer[0]
        features = dataset.features.take(self.order)
        self.prepared = prepare(features, self.seen, scale=protocol.scaling == "min-max")

        self.X_seen, self.y_seen = self.prepared.matrix[self.seen], self.y[self.seen]
        subjects = groups[self.seen] if protocol.by_subject and groups is not None else None
        if protocol.validation == "holdout":
            self.splits = [holdout(self.y_seen, protocol.test_share, inner_seed, subjects)]
        else:
            self.splits = k_fold(self.y_seen, protocol.folds, inner_seed, subjects)
        self.predictor = self.model(self.X_seen, self.y_seen, self.splits)
        self.truth = Truth(self.y_seen, self.splits, n_classes=int(self.y.max()) + 1)
        self.objective = self._objective()

    def space(self, limited: bool = True) -> Space:
        """A new space, for one run. Unless it is `limited`, the cap on features is off."""
        return Space(
            self.prepared.n_features,
            self.parameters,
            self.protocol.max_features if limited else None,
            lambda: relevance(self.prepared.take(self.seen), self.y_seen),
        )

    def fitness(self, masks: Bits, levels: Ints) -> Floats:
        predictions = self.predict(masks, levels)
        return self.objective(self.truth.accuracy(predictions), masks)

    def predict(self, masks: Bits, levels: Ints, model: Any = None) -> Ints:
        """Each candidate's classes for the validation's test rows."""
        values = [grid[levels[:, column]] for column, grid in enumerate(self._grids)]
        return (model or self.predictor).predict(self.prepared.columns(masks), *values)

    def capped(self) -> int:
        """How many of the SVM's solves the iteration cap has ended so far."""
        return getattr(self.predictor, "capped", 0)

    def held_out_accuracy(self, mask: Bits, levels: Ints) -> float | None:
        """Train on all the rows that the search saw, and test on those that it did not."""
        if self.outer is None:
            return None
        model = self.model(self.prepared.matrix, self.y, [self.outer])
        prediction = self.predict(mask[None], levels[None], model)[0]
        return float(np.mean(prediction == self.y[self.outer[1]]))

    def model(self, X: Floats, y: Ints, splits: Sequence[Split]) -> Any:
        """Only the model in use is imported, so that a run depends on the other in no way."""
        if self.protocol.model == "svm":
            from swarmselect.models.svm.machine import MAX_ROWS, SupportVectors

            if len(X) > MAX_ROWS:
                raise InputError(f"An SVM study takes at most {MAX_ROWS:,} rows, not {len(X):,}.")
            return SupportVectors(X, y, splits)
        from swarmselect.models.knn.neighbors import Neighbors

        k, fewest = self.protocol.neighbors, min(len(train) for train, _ in splits)
        if fewest < k:
            raise InputError(f"{k}-NN needs {k} training rows in each split, and one has {fewest}.")
        return Neighbors(X, y, splits, k)

    def _objective(self) -> objective.Objective:
        weight = self.protocol.size_weight
        if self.protocol.fitness == "mutual-information":
            is_holdout = self.protocol.validation == "holdout"
            training = self.seen[self.splits[0][0]] if is_holdout else self.seen
            information = mutual_information(self.prepared.take(training), self.y[training])
            return objective.informed(information, weight)
        formulas = {
            "weighted": objective.weighted,
            "additive": objective.additive,
            "inverse-size": objective.inverse_size,
        }
        return formulas[self.protocol.fitness](self.prepared.n_features, weight)

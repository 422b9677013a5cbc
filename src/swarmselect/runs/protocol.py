"""How a study's runs split their data and judge a candidate."""

from typing import Annotated, Any, Literal, Self

from pydantic import Field, PositiveInt, field_validator, model_validator

from swarmselect import models
from swarmselect.metrics import DEFAULTS, Task, find_metric
from swarmselect.schema import Strict

Share = Annotated[float, Field(gt=0, lt=1)]


class Protocol(Strict):
    """The defaults are those of format 1, and must stay so: a stored study means what it meant."""

    model: str = "knn"  # a name from `swarmselect list`, package.module:Class or file.py:Class
    settings: dict[str, Any] = Field(default_factory=dict)  # of the model's estimator
    neighbors: PositiveInt = models.NEIGHBORS
    log2_C: tuple[float, float] = models.SVM_RANGES["C"]  # searched in steps of a quarter
    log2_gamma: tuple[float, float] = models.SVM_RANGES["gamma"]
    metric: str = "accuracy"  # the name of a scikit-learn scorer
    scaling: Literal["min-max", "robust", "raw"] = "min-max"
    coding: Literal["commonest", "target"] = "commonest"  # of a category with many levels
    dependence: Literal["declared", "detected"] = "declared"  # of rows: their groups and order
    validation: Literal["holdout", "k-fold", "leave-one-out"] = "k-fold"
    test_share: Share = 0.3  # of the holdout
    best_of: PositiveInt = 1  # holdouts, of which a candidate gets the highest score
    folds: int = Field(default=5, ge=2)
    by_subject: bool = True  # whether the validation keeps a subject's rows together
    held_out: Share | None = 0.3  # the share of rows, or of subjects, that no step sees
    fitness: Literal["weighted", "mutual-information", "additive", "inverse-size"] = "weighted"
    size_weight: float = Field(default=0.01, ge=0, lt=1)
    max_features: PositiveInt | None = None
    evaluations: PositiveInt = 1000
    diversity: bool = False  # whether the records follow the population's diversity

    @field_validator("model")
    @classmethod
    def _known_model(cls, name: str) -> str:
        return models.checked_name(name)

    @field_validator("metric")
    @classmethod
    def _known_metric(cls, name: str) -> str:
        return find_metric(name).name

    @model_validator(mode="after")
    def _ranges_ascend(self) -> Self:
        if any(low > high for low, high in (self.log2_C, self.log2_gamma)):
            raise ValueError("log2_C and log2_gamma are each [lowest, highest]")
        return self

    def unused(self) -> dict[str, str]:
        """The keys that have no effect, each with the setting that causes that."""
        owners = {
            "model": {"knn": ["neighbors"], "svm": ["log2_C", "log2_gamma"]},
            "validation": {"holdout": ["test_share", "best_of"], "k-fold": ["folds"]},
        }
        return {
            key: f"{setting}: {getattr(self, setting)}"
            for setting, choices in owners.items()
            for choice, keys in choices.items()
            for key in keys
            if choice != getattr(self, setting)
        }

    def parameters(self) -> dict[str, list[float]]:
        """The values that the search may give each of the model's parameters."""
        ranges = {"C": self.log2_C, "gamma": self.log2_gamma} if self.model == "svm" else {}
        return models.svm_grid({k: ends for k, ends in ranges.items() if k not in self.settings})

    def metric_for(self, task: Task) -> str:
        """Where the metric is an accuracy, a data set whose target is a quantity gets R²."""
        is_accuracy = self.metric in ("accuracy", "balanced_accuracy")
        return DEFAULTS[task] if task == "regression" and is_accuracy else self.metric

    def model_title(self, task: Task | None = None) -> str:
        """What prose calls the model on data sets of this task, by default the metric's."""
        return models.model_title(self.model, task or find_metric(self.metric).task, self.neighbors)

"""The options of `select` that shape its result, and `jobs`, which does not."""

from typing import Annotated, Any, Literal

import numpy as np
from pydantic import BeforeValidator, Field, PositiveInt, field_validator, model_validator

from swarmselect.errors import notify
from swarmselect.models import checked_name
from swarmselect.schema import Strict

AUTO = "auto"
EVALUATIONS = 1000


def _as_names(columns: Any) -> list[str]:
    """A DataFrame's labels may be numbers."""
    return (
        []
        if columns is None
        else [str(label) for label in np.atleast_1d(np.array(columns, object))]
    )


Columns = Annotated[list[str], BeforeValidator(_as_names)]
Prices = Annotated[
    dict[str, float], BeforeValidator(lambda prices: {str(k): v for k, v in dict(prices).items()})
]


class Settings(Strict):
    model: str = AUTO  # or k-NN, if an optimizer is named
    optimizer: Any = None
    evaluations: PositiveInt | None = None
    metric: str | None = None
    tolerance: float | None = Field(default=None, ge=0, lt=100)
    size_weight: float | None = Field(default=None, ge=0, lt=1)
    max_features: PositiveInt | None = None
    keep: Columns = Field(default_factory=list)
    costs: Prices | None = None
    trust: Columns = Field(default_factory=list)
    time: str | None = None
    validation: Literal["k-fold", "leave-one-out"] = "k-fold"
    folds: int | None = Field(default=None, ge=2)
    sample: PositiveInt | None = None
    seed: int = 0
    jobs: int | None = None

    @model_validator(mode="before")
    @classmethod
    def _default_model(cls, given: dict[str, Any]) -> dict[str, Any]:
        usual = AUTO if given.get("optimizer") in (None, AUTO) else "knn"
        return given | {"model": given.get("model") or usual}

    @field_validator("model")
    @classmethod
    def _known_model(cls, name: str) -> str:
        return AUTO if name.lower() == AUTO else checked_name(name)

    @field_validator("optimizer")
    @classmethod
    def _any_case(cls, optimizer: Any) -> Any:
        is_name = isinstance(optimizer, str) and ":" not in optimizer
        return optimizer.lower() if is_name else optimizer

    @field_validator("tolerance")
    @classmethod
    def _as_a_share(cls, tolerance: float | None) -> float | None:
        if tolerance is None or tolerance < 1:
            return tolerance
        notify(f"A tolerance of {tolerance:g} is read as so many points: {tolerance / 100:g}.")
        return tolerance / 100

    @property
    def budget(self) -> int:
        return self.evaluations or EVALUATIONS

    def is_automatic(self) -> bool:
        return self.optimizer in (None, AUTO)

    def needs_only_proposals(self) -> bool:
        """The outer folds choose the size, so `auto` need not score unless it is told how."""
        is_told = self.evaluations or self.size_weight is not None or self.validation != "k-fold"
        return self.is_automatic() and not is_told and self.costs is None

    def leaves_size_to_search(self) -> bool:
        """Whether the fitness decides the size, as it does for a named optimizer or size weight."""
        is_asked = not self.is_automatic() or self.size_weight is not None
        return is_asked and self.tolerance is None

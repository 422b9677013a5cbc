"""A model that is trained on chosen features, and responds to new rows."""

from collections.abc import Mapping
from typing import Any

import pandas as pd
from numpy.typing import NDArray

from swarmselect.core.preparation import Preparation
from swarmselect.core.problem import Setup
from swarmselect.core.rows import Rows
from swarmselect.metrics import Response
from swarmselect.models.fallback import capped, fitted


class Fitted:
    """`estimator` is the model's twin, fitted on all rows as a search prepares them."""

    def __init__(self, rows: Rows, setup: Setup, parameters: Mapping[str, Any]) -> None:
        self.preparation = Preparation(rows, setup.scaling, setup.coding)
        estimator = capped(setup.model.twin(parameters))
        self.estimator = fitted(estimator, self.preparation.training.matrix, rows.y, rows.weights)

    def respond(self, features: pd.DataFrame, response: Response = "predict") -> NDArray:
        return getattr(self.estimator, response)(self.preparation.apply(features))

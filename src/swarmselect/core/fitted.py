"""A model that is trained on chosen features, and responds to new rows."""

from collections.abc import Mapping
from typing import Any

import numpy as np
from numpy.typing import NDArray

from swarmselect.arrays import Bits
from swarmselect.core.problem import Problem, Setup
from swarmselect.core.rows import Rows
from swarmselect.metrics import Response
from swarmselect.models.fallback import fitted, for_subset
from swarmselect.private import take


class Fitted:
    """`estimator` is the scikit-learn one, fitted on all `rows` as a search would fit it."""

    def __init__(self, rows: Rows, setup: Setup, mask: Bits, parameters: Mapping[str, Any]) -> None:
        problem = Problem(rows, [], setup)
        X, columns = problem.model_input, problem.columns(mask)
        self._columns, self._fills_gaps = np.flatnonzero(columns), setup.fills_gaps
        self.preparation = problem.preparation if rows.given is None else None
        estimator = for_subset(setup.model, parameters, X, columns)
        self.estimator = fitted(estimator, take(X, self._columns, axis=1), rows.y, rows.weights)

    def respond(self, table: Any, response: Response = "predict") -> NDArray:
        """`table` has all features: typed ones if there is a preparation, and else as given."""
        X = table
        if self.preparation:
            X = self.preparation.apply(table)
            X = X if self._fills_gaps else self.preparation.with_gaps(X, table)
        return getattr(self.estimator, response)(take(X, self._columns, axis=1))

import pandas as pd
import pytest

from swarmselect.core.problem import Problem, Setup
from swarmselect.core.rows import Rows
from swarmselect.core.splits import k_fold
from swarmselect.metrics import find_metric
from swarmselect.models.named import named_model


@pytest.fixture
def problem_of():
    """Makes a k-NN problem of three folds. A target of floats is a quantity."""

    def make(X, y, metric="accuracy", **known):
        task = "regression" if y.dtype.kind == "f" else "classification"
        metric = find_metric("r2" if task == "regression" else metric)
        rows = Rows(pd.DataFrame(X), y, task, **known)
        return Problem(rows, k_fold(rows, 3, 0), Setup(named_model("knn", task, metric, 0), metric))

    return make

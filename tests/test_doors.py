"""The selector, `select`, `compare` and a study are doors onto one engine."""

import json

import numpy as np
import pandas as pd
import pytest
from sklearn.metrics import get_scorer_names
from sklearn.model_selection import LeaveOneOut
from typer.testing import CliRunner

from swarmselect import SwarmSelector
from swarmselect.cli import app
from swarmselect.metrics import find_metric
from swarmselect.runs import own_tables
from swarmselect.runs.runner import run
from swarmselect.runs.study import TableFile, load_study
from swarmselect.runs.trial import Trial

pytestmark = pytest.mark.filterwarnings("ignore::swarmselect.errors.Notice")


def table(is_quantity):
    rng = np.random.default_rng(0)
    price, dose = rng.uniform(10, 90, 30).round(2), rng.normal(size=30)
    frame = pd.DataFrame(
        {
            "price": [f"${value:.2f}" for value in price],
            "dose": np.where(np.arange(30) == 4, np.nan, dose),
            "colour": rng.choice(["red", "green", "blue"], 30),
        }
    )
    y = price / 25 + dose + rng.normal(0, 0.5, 30)
    return frame.assign(y=y if is_quantity else np.where(y > 2.3, "ill", "well"))


@pytest.mark.parametrize(
    ("model", "metric"),
    [
        ("bayes", "f1"),
        ("linear", "neg_mean_absolute_error"),
        ("sklearn.neighbors:NearestCentroid", "balanced_accuracy"),
    ],
)
def test_each_door_gives_the_same_subset_and_score(model, metric, tmp_path):
    """Leave-one-out gives all doors the same splits."""
    frame, file = table("error" in metric), str(tmp_path / "table.csv")
    frame.to_csv(file, index=False)

    selector = SwarmSelector(model, optimizer="exhaustive", scoring=metric, cv=LeaveOneOut())
    selector.fit(frame.drop(columns="y"), frame.y)
    expected = selector.get_feature_names_out().tolist(), pytest.approx(selector.best_score_)

    options = ["--model", model, "--metric", metric, "--validation", "leave-one-out"]
    options += ["--optimizer", "exhaustive", "--folds", "2", "--jobs", "1", "--json"]
    printed = CliRunner().invoke(app, ["select", file, "--target", "y", *options]).stdout
    assert (json.loads(printed)["selected"], json.loads(printed)["search_score"]) == expected

    entry = TableFile(path=file, target="y")
    protocol = {"model": model, "metric": metric, "validation": "leave-one-out", "held_out": None}
    own_tables.set_up(tmp_path / "compared", [entry], ["exhaustive"], 1, protocol)
    study = load_study(tmp_path / "compared" / own_tables.STUDY)
    trial = Trial("table", own_tables.read_file(entry), study.protocol, 0, entry)
    record = run(study, trial, "exhaustive")
    assert (record["selected"].split(";"), record["score"]) == expected
    assert record["metric"] == metric


@pytest.mark.parametrize("name", get_scorer_names())
def test_every_scorer_is_a_metric_that_knows_its_task_and_direction(name):
    metric = find_metric(name)
    is_for_quantities = any(word in name for word in ("r2", "variance", "error", "deviance"))
    assert metric.task == ("regression" if is_for_quantities else "classification")
    assert metric.is_loss == name.startswith("neg_")
    assert metric.responses and "_" not in metric.title

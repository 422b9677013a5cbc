import numpy as np
import pandas as pd
import pytest

from swarmselect.runs.records import KEY, Results


def _made_up(study, **columns):
    """Results of a study, with each given column a function of (label, data set, seed)."""
    rows = []
    for dataset in study.datasets:
        for label in study.optimizers:
            for seed in range(study.n_runs(label, dataset)):
                row = {"dataset": dataset, "optimizer": label, "seed": seed, "n_features": 20}
                row |= {"fitness": 0.1, "accuracy": 0.9, "held_out_accuracy": np.nan}
                row |= {"n_selected": 5}
                row |= {name: value(label, dataset, seed) for name, value in columns.items()}
                row |= {"score": row["accuracy"], "held_out_score": row["held_out_accuracy"]}
                rows.append({"history": [[1, row["fitness"]]], "metric": "accuracy"} | row)
    runs = pd.DataFrame(rows)
    datasets = pd.DataFrame({"title": study.datasets, "features": 20}, index=study.datasets)
    return Results(study, runs, runs[KEY], datasets)


@pytest.fixture(scope="session")
def made_up():
    return _made_up

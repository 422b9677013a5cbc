"""The optimum entrant against brute force with scikit-learn."""

import itertools

import numpy as np
import pandas as pd
import pytest
from sklearn.metrics import mutual_info_score
from sklearn.neighbors import KNeighborsClassifier
from sklearn.preprocessing import KBinsDiscretizer, minmax_scale

from swarmselect.data.dataset import Dataset
from swarmselect.runs.runner import run
from swarmselect.runs.study import load_study
from swarmselect.runs.trial import Trial

NAME, WIDTH = "seeds", 7  # a catalogued name, from which the study takes the number of subsets


def information(X, y):
    bins = KBinsDiscretizer(10, encode="ordinal", strategy="uniform").fit_transform(X)
    return np.array([mutual_info_score(y, column) for column in bins.T])


@pytest.mark.parametrize("seed", [0, 1])
@pytest.mark.parametrize(
    ("name", "k", "scaled", "formula"),
    [
        ("sand-cat", 5, True, lambda error, share, i: 0.98 * error + 0.01 * (share + 1 - i)),
        ("bpso", 5, False, lambda error, share, _: 0.99 * error + 0.01 * share),
        ("electric-fish", 3, True, lambda error, share, _: 0.8 * error + 0.2 * share),
    ],
)
def test_the_optimum_is_the_best_of_all_subsets(name, k, scaled, formula, seed):
    rng = np.random.default_rng(seed)
    y = np.arange(120) % 3
    X = (rng.normal(size=(120, WIDTH)) + y[:, None] * rng.random(WIDTH)) * rng.uniform(1, 4, WIDTH)
    study = load_study(name)
    dataset = Dataset(pd.DataFrame(X).add_prefix("x"), pd.Series(y).astype(str))
    trial = Trial(NAME, dataset, study.protocol, seed)
    record = run(study, trial, "optimum")

    X = minmax_scale(X) if scaled else X
    train, test = (trial.order[rows] for rows in trial.problem.splits[0])
    relevance, fitness = information(X[train], y[train]), {}
    for marks in itertools.product(".x", repeat=WIDTH):
        if (mask := np.array(marks) == "x").any():
            model = KNeighborsClassifier(k).fit(X[train][:, mask], y[train])
            error = 1 - model.score(X[test][:, mask], y[test])
            fitness["".join(marks)] = formula(error, mask.mean(), relevance[mask].mean())
    assert record["evaluations"] == len(fitness)
    assert record["fitness"] == pytest.approx(min(fitness.values()), abs=1e-11)
    assert record["fitness"] == pytest.approx(fitness[record["mask"]], abs=1e-11)

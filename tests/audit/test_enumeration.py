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


def test_best_of_ten_takes_the_highest_accuracy_of_ten_fixed_splits():
    rng = np.random.default_rng(0)
    y = np.arange(120) % 3
    X = rng.normal(size=(120, WIDTH)) + y[:, None] * rng.random(WIDTH)
    dataset = Dataset(pd.DataFrame(X).add_prefix("x"), pd.Series(y).astype(str))
    trial = Trial(NAME, dataset, load_study("electric-fish-best-of-10").protocol, 0)
    splits = [[trial.order[rows] for rows in split] for split in trial.problem.splits]
    assert len({frozenset(test) for _, test in splits}) == 10
    assert {(len(train), len(test)) for train, test in splits} == {(84, 36)}

    masks, expected = np.tril(np.ones((WIDTH, WIDTH), bool))[1:], []
    for mask in masks:
        kept, model = minmax_scale(X)[:, mask], KNeighborsClassifier(3)
        best = max(model.fit(kept[a], y[a]).score(kept[b], y[b]) for a, b in splits)
        expected.append(1 - (0.8 * best + 0.2 * (1 - mask.mean())))
    levels = np.empty((len(masks), 0), np.int64)
    assert trial.problem.fitness(masks, levels) == pytest.approx(expected, abs=1e-11)

from dataclasses import replace

import numpy as np
import pandas as pd
import pytest
from sklearn.metrics import mutual_info_score
from sklearn.model_selection import cross_val_score
from sklearn.neighbors import KNeighborsClassifier

from swarmselect.core import objective
from swarmselect.datasets.sources import load
from swarmselect.runs.records import TIMES, read_table, write_table
from swarmselect.runs.runner import run
from swarmselect.runs.study import Study, load_study
from swarmselect.runs.trial import Trial


@pytest.fixture(scope="module")
def wine():
    return load("wine")


def record(dataset, entrant, label="a", seed=0, **protocol):
    study = Study(
        name="s",
        title="S",
        datasets=["wine"],
        protocol={"evaluations": 100} | protocol,
        optimizers={label: entrant},
    )
    trial = Trial("wine", dataset, study.protocol, seed)
    result = run(study, trial, label)
    return trial, {key: value for key, value in result.items() if key not in TIMES}


@pytest.mark.parametrize(
    ("formula", "expected"),
    [
        (objective.informed(np.array([0.6, 0.2, *[0.9] * 8]), 0.01), 0.106),
        (objective.weighted(10, 0.01), 0.101),
        (objective.weighted(10, 0.2), 1 - 0.88),
        (objective.additive(10, 0.8), 1 - (0.9 + 0.8 * 0.8)),
        (objective.inverse_size(10, 0.2), 1 - (0.8 * 0.9 + 0.2 * 5)),
    ],
)
def test_fitness_for_a_tenth_of_errors_and_two_of_ten_features(formula, expected):
    assert formula(np.array([0.9]), np.arange(10)[None] < 2) == pytest.approx([expected])


@pytest.mark.parametrize("seed", range(3))
def test_a_record_is_what_scikit_learn_gives_for_its_subset(wine, seed):
    settings = {"validation": "holdout", "fitness": "mutual-information"}
    trial, result = record(wine, {"optimizer": "pbscso"}, seed=seed, **settings)
    table = wine.features[result["selected"].split(";")].to_numpy()[trial.order]
    y, (seen, held_out) = wine.target.to_numpy()[trial.order], trial.outer
    X = (table - table[seen].min(axis=0)) / np.ptp(table[seen], axis=0)
    accuracy = cross_val_score(
        KNeighborsClassifier(), X[seen], y[seen], cv=trial.problem.splits
    ).mean()
    model = KNeighborsClassifier().fit(X[seen], y[seen])
    train = seen[trial.problem.splits[0][0]]
    information = [
        mutual_info_score(y[train], np.digitize(x + 1e-11, np.histogram_bin_edges(x, 10)[1:-1]))
        for x in X[train].T
    ]
    fitness = 0.98 * (1 - accuracy) + 0.01 * X.shape[1] / 13 + 0.01 * (1 - np.mean(information))
    assert result["accuracy"] == pytest.approx(accuracy)
    assert result["held_out_accuracy"] == pytest.approx(model.score(X[held_out], y[held_out]))
    assert result["fitness"] == result["history"][-1][1] == pytest.approx(fitness)
    assert np.trace(result["confusion"]) / np.sum(result["confusion"]) == pytest.approx(accuracy)


def test_a_run_follows_the_resolved_optimizer_and_the_seed_but_not_the_label(wine):
    spelt_out = {"optimizer": "bscso", "settings": {"schedule": "printed", "guided": True}}
    _, first = record(wine, {"optimizer": "pbscso"})
    assert record(wine, spelt_out, label="b")[1] == first | {"optimizer": "b"}
    assert record(wine, spelt_out, seed=1)[1]["history"] != first["history"]


def test_a_cap_on_features_binds_the_searches_and_not_the_reference(wine):
    assert record(wine, {"optimizer": "ga"}, max_features=2)[1]["n_selected"] <= 2
    assert record(wine, {"optimizer": "all-features"}, max_features=2)[1]["n_selected"] == 13


def test_subjects_stay_whole_in_both_splits(wine):
    subjects = pd.Series(np.arange(178) // 4).astype(str)
    trial, _ = record(replace(wine, groups=subjects), {"optimizer": "ga"})
    of_row = subjects.to_numpy()[trial.order]
    inner = [(trial.seen[train], trial.seen[test]) for train, test in trial.problem.splits]
    for train, test in [trial.outer, *inner]:
        assert not set(of_row[train]) & set(of_row[test])


@pytest.mark.parametrize("name", ["runs.csv", "runs.csv.gz"])
def test_records_come_back_exactly(wine, tmp_path, name):
    odd = wine.features.set_axis([f'=NA,"é"\n{i}' for i in range(13)], axis=1)
    _, result = record(replace(wine, features=odd), {"optimizer": "pso"}, label="007", model="svm")
    write_table(pd.DataFrame([result]), tmp_path / name)
    assert read_table(tmp_path / name).to_dict("records") == [result]
    assert result["selected"].startswith("'=")


@pytest.mark.parametrize("seed", [0, 2])
def test_auto_passes_over_a_size_that_won_by_the_order_of_tied_rows(mirror, seed):
    """On these splits, the validation favours one or two categories, where k-NN only guesses."""
    study = load_study("arena-ordinary")
    trial = Trial("german-credit", load("german-credit", mirror), study.protocol, seed)
    result = run(study, trial, "auto")
    assert result["score"] > result["dummy_score"] + 0.05
    assert result["held_out_score"] > result["held_out_dummy_score"] + 0.05

"""Held-out rows have no say in a run, neither by their features nor by their labels."""

from dataclasses import replace

import numpy as np
import pandas as pd
import pytest

from swarmselect.analysis.claims.definitions import load_papers
from swarmselect.data.dataset import Dataset
from swarmselect.runs import trial as trial_module
from swarmselect.runs.runner import run
from swarmselect.runs.study import Entrant, load_study
from swarmselect.runs.trial import Trial

STUDIES = [paper.held_out for paper in load_papers().values()]
OUTCOME = ["mask", "parameters", "fitness", "accuracy", "history"]


def toy(grouped):
    """Thirty subjects of five rows, with gaps and a category column."""
    rng = np.random.default_rng(0)
    subjects = np.arange(150) // 5
    y = subjects % 3
    values = rng.normal(size=(150, 8)) + y[:, None] * np.linspace(0, 1, 8)
    features = pd.DataFrame(np.where(rng.random(values.shape) < 0.1, np.nan, values)).add_prefix(
        "x"
    )
    features["kind"] = pd.Categorical(rng.choice(["b", "c"], 150), categories=["a", "b", "c"])
    groups = pd.Series(subjects).astype(str) if grouped else None
    return Dataset(features, pd.Series(y).astype(str), groups)


def spoiled(dataset, rows, relabelled):
    """The data with wild values in `rows`, and other classes in `relabelled`."""
    rng = np.random.default_rng(1)
    features, target = dataset.features.copy(), dataset.target.copy()
    wild = rng.normal(500, 1000, (len(rows), 8))
    features.iloc[rows, :8] = np.where(rng.random(wild.shape) < 0.2, np.nan, wild)
    features.loc[rows, "kind"] = "a"
    target[relabelled] = ((target[relabelled].astype(int) + 1) % 3).astype(str)
    return replace(dataset, features=features, target=target)


def small(name):
    """The study with a small budget, and with an entrant that uses the filter rankings."""
    study = load_study(name)
    protocol = study.protocol.model_copy(update={"evaluations": 80})
    entrants = study.optimizers | {"forward": Entrant(optimizer="forward")}
    return study.model_copy(update={"protocol": protocol, "optimizers": entrants})


def records(study, trial):
    return pd.DataFrame([run(study, trial, label) for label in study.optimizers])


def assert_only_the_held_out_score_moves(study, before, after):
    np.testing.assert_array_equal(before.outer[1], after.outer[1])
    first, second = records(study, before), records(study, after)
    pd.testing.assert_frame_equal(first[OUTCOME], second[OUTCOME], check_exact=True)
    assert (first.held_out_accuracy != second.held_out_accuracy).any()


@pytest.mark.parametrize("name", STUDIES)
def test_held_out_subjects_change_no_run(name):
    study, dataset = small(name), toy(grouped=True)
    before = Trial("toy", dataset, study.protocol, 0)
    held, seen = before.order[before.outer[1]], before.order[before.seen]
    assert not set(dataset.groups[held]) & set(dataset.groups[seen])
    # Subjects are stratified by their commonest class, so two rows of five may change theirs.
    changed = spoiled(dataset, held, held[held % 5 < 2])
    assert_only_the_held_out_score_moves(study, before, Trial("toy", changed, study.protocol, 0))


@pytest.mark.parametrize("name", STUDIES)
def test_given_the_split_no_held_out_label_matters(name, monkeypatch):
    study, dataset = small(name), toy(grouped=False)
    before = Trial("toy", dataset, study.protocol, 1)
    held, holdout = before.order[before.outer[1]], trial_module.holdout

    def same_outer_split(y, *arguments):
        return before.outer if len(y) == len(before.rows) else holdout(y, *arguments)

    monkeypatch.setattr(trial_module, "holdout", same_outer_split)
    after = Trial("toy", spoiled(dataset, held, held), study.protocol, 1)
    assert_only_the_held_out_score_moves(study, before, after)


def test_the_same_change_to_seen_rows_does_show():
    study, dataset = small(STUDIES[0]), toy(grouped=False)
    before = Trial("toy", dataset, study.protocol, 0)
    rows = before.order[before.seen[:3]]
    after = Trial("toy", spoiled(dataset, rows, rows[:0]), study.protocol, 0)
    assert (records(study, before)["mask"] != records(study, after)["mask"]).any()

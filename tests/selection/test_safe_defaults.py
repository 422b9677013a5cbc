"""Tables that mislead a careless tool. tests/dependence has those whose rows are dependent."""

import numpy as np
import pandas as pd
import pytest
from typer.testing import CliRunner

from swarmselect import SwarmSelector, select
from swarmselect.cli import app
from swarmselect.core.preparation import Preparation
from swarmselect.core.rows import Rows
from swarmselect.core.splits import holdout, k_fold, sample
from swarmselect.errors import InputError, Notice

pytestmark = pytest.mark.filterwarnings("ignore::swarmselect.errors.Notice")
SEEDS = range(3)


def noise(rng, n_rows, n_columns):
    prefix = rng.choice(["x", "Maß ", "col_"])
    return pd.DataFrame(rng.normal(size=(n_rows, n_columns)).round(3)).add_prefix(prefix)


@pytest.mark.parametrize("seed", SEEDS)
def test_a_few_wild_values_remove_no_true_column(seed):
    rng = np.random.default_rng(seed)
    frame = noise(rng, rng.integers(300, 600), 8)
    y = frame.iloc[:, :3].sum(axis=1) > 0
    frame.iloc[rng.integers(300, size=seed + 1), seed] = rng.choice([9999, -1e6], seed + 1)
    selector = SwarmSelector(random_state=seed).fit(frame, y)
    assert selector.get_support(indices=True).tolist() == [0, 1, 2]


def test_without_wild_values_robust_scaling_is_min_max():
    rows = Rows(noise(np.random.default_rng(0), 200, 20), np.zeros(200), "regression")
    robust, plain = (Preparation(rows, how).training.matrix for how in ("robust", "min-max"))
    np.testing.assert_array_equal(robust, plain)


@pytest.mark.parametrize(("seed", "predicts"), [(0, True), (1, True), (2, False)])
def test_many_levels_are_coded_from_training_rows(seed, predicts):
    rng = np.random.default_rng(seed)
    n_levels = rng.integers(50, 100)
    level = rng.integers(n_levels, size=30 * n_levels)
    risk = rng.choice([0.1, 0.9], n_levels)[level] if predicts else 0.5
    frame = noise(rng, len(level), 2).assign(
        area=[f"A{each}" for each in level], y=rng.random(len(level)) < risk
    )
    found = select(frame, "y", model="linear", jobs=1)
    assert found.held_out_score == pytest.approx(0.9 if predicts else 0.5, abs=0.04)
    assert found.result["search_score"] == pytest.approx(found.held_out_score, abs=0.04)


@pytest.mark.parametrize("seed", SEEDS)
def test_a_sample_keeps_a_rare_classs_rows(seed):
    rng = np.random.default_rng(seed)
    y = rng.permutation(np.repeat([0, 1, 2], [20_000, 5_000, rare := rng.integers(2, 150)]))
    counts = np.bincount(y[sample(Rows(None, y, "classification"), 3000, seed)])
    assert (counts.sum(), counts[2]) == (3000, rare)
    assert counts[0] / counts[1] == pytest.approx(4, abs=0.02)


def test_the_columns_of_a_rare_class_are_found():
    rng = np.random.default_rng(0)
    frame, rare = noise(rng, 12_000, 6), rng.choice(12_000, 60, replace=False)
    frame.iloc[rare, :3] += 2
    found = select(frame.assign(y=frame.index.isin(rare)), "y", model="linear", jobs=1)
    assert found.selected[:3] == frame.columns[:3].tolist() and found.held_out_score > 0.9
    assert (found.metric, found.result["dummy_score"]) == ("balanced_accuracy", 0.5)


@pytest.mark.parametrize("seed", SEEDS)
def test_the_majority_does_not_hide_a_true_column_from_the_selector(seed):
    rng = np.random.default_rng(seed)
    frame = noise(rng, 800, 5).assign(junk=rng.integers(2, size=800))
    y = frame.iloc[:, seed] + rng.normal(0, 1.3, 800) > 0.9
    selector = SwarmSelector(random_state=seed).fit(frame, y)
    assert selector.support_[seed] and selector.best_score_ > selector.dummy_score_ + 0.05


def test_ties_do_not_go_to_the_class_that_a_table_is_sorted_by():
    rng = np.random.default_rng(0)
    X = rng.integers(2, size=(400, 4))
    y = X[:, 0] ^ X[:, 1] ^ (rng.random(400) < 0.1)
    selector = SwarmSelector(random_state=0).fit(X[y.argsort()], np.sort(y))
    assert selector.support_[:2].all() and selector.best_score_ > 0.85


@pytest.mark.parametrize("seed", SEEDS)
@pytest.mark.parametrize("is_grouped", [False, True])
def test_every_split_of_a_series_tests_on_later_rows(seed, is_grouped):
    rng = np.random.default_rng(seed)
    time = rng.integers(80, size=300).astype(float)
    groups = rng.integers(12, size=300) if is_grouped else None
    rows = Rows(None, rng.normal(size=300), "regression", groups, time)
    splits = [holdout(rows, 0.3, seed), *k_fold(rows, 5, seed)]
    assert len(splits) == 6
    for train, test in splits:
        assert time[train].max() < time[test].min()
        assert not is_grouped or not set(groups[train]) & set(groups[test])


def test_random_walks_show_no_skill():
    walks = noise(np.random.default_rng(0), 400, 6).cumsum()
    found = select(walks, walks.columns[0], model="knn", jobs=1)
    assert found.held_out_score < 0 and repr(found).startswith("These columns are not shown")
    assert select(walks, walks.columns[0], model="knn", time="none", jobs=1).held_out_score > 0.8


def test_a_possible_leak_stops_the_commands_and_warns_the_selector(tmp_path):
    frame = noise(np.random.default_rng(0), 100, 3).assign(y=np.arange(100) % 2)
    frame["outcome"] = np.where(frame.y, "died", "lived")
    frame.to_csv(tmp_path / "leak.csv", index=False)
    for command in ("select", "compare"):
        arguments = [command, tmp_path / "leak.csv", "--target", "y", "--out", tmp_path / "out"]
        done = CliRunner().invoke(app, list(map(str, arguments)))
        assert done.exit_code == 1
        assert all(word in done.output for word in ("'outcome'", "--ignore", "--trust"))
    with pytest.raises(InputError, match="'outcome'"):
        select(frame, "y")
    assert select(frame, "y", trust="outcome", model="bayes", jobs=1).selected == ["outcome"]
    with pytest.warns(Notice, match="'outcome'"):
        SwarmSelector().fit(frame.drop(columns="y"), frame.y)


def test_a_fold_without_the_rare_class_lifts_no_score():
    rng = np.random.default_rng(0)
    frame, site = noise(rng, 240, 4), np.arange(240) // 20
    found = select(frame.assign(site=site, y=site < 2), "y", groups="site", model="knn", jobs=1)
    assert found.result["dummy_score"] == 0.5 and found.held_out_score < 0.6
    selector = SwarmSelector(random_state=0).fit(frame, site < 2, groups=site)
    assert selector.dummy_score_ == 0.5 and selector.best_score_ < 0.65


def test_a_column_to_keep_still_keeps_subjects_together():
    rng = np.random.default_rng(0)
    subject = np.arange(300) // 10
    frame = noise(rng, 300, 3).assign(mrn=[f"S{each}" for each in subject], y=subject % 2)
    found = select(frame, "y", keep="mrn", model="knn", jobs=1)
    assert "mrn" in found.selected and found.held_out_score < 0.7


@pytest.mark.parametrize(("price", "cap"), [(0, None), (1000, None), (1000, 3)])
def test_the_columns_that_matter_are_bought_at_any_price(price, cap):
    frame = pd.DataFrame(np.random.default_rng(0).normal(size=(300, 22)))
    costs = pd.Series([price] * 2 + [1] * 20)
    frame["y"] = frame[0] + frame[1] > 0
    found = select(frame, "y", costs=costs, max_features=cap, model="linear", jobs=1)
    assert found.selected == ["0", "1"]

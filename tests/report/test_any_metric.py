# ruff: noqa: RUF001
"""Reports of studies whose metric is not accuracy, or differs from one data set to the next."""

import re

import pytest

from swarmselect.report.contents import contents
from swarmselect.report.facts import study_facts
from swarmselect.report.markup import Bold
from swarmselect.report.study_report import TABLES, write_tables
from swarmselect.runs.study import Study

pytestmark = pytest.mark.filterwarnings("error")

MAE = "neg_mean_absolute_error"
LOSSES = {"ga": 0.2, "pso": 0.3, "random": 0.2004}


def own(datasets, runs=8, **protocol):
    entrants = {label: {"optimizer": label} for label in LOSSES}
    given = {"name": "own", "title": "Own", "proposed": "ga", "optimizers": entrants}
    return Study.model_validate(given | {"datasets": datasets, "runs": runs, "protocol": protocol})


def loss(dataset, label, seed):
    return LOSSES[label] + seed / 1000 + (seed % 2 - 0.5) * (label == "pso") / 100


def table(results, name):
    item = contents(results.study).tables[name]
    return TABLES[item.kind](results, item)


@pytest.mark.parametrize(
    ("unit", "best"),
    [(1e-12, "3.035e−13"), (0.01, "0.003035"), (1e6, "303500"), (1e12, "3.035e11")],
)
def test_an_error_is_positive_and_lower_is_better_in_any_unit(invent, unit, best):
    results = invent(own(["a"], metric=MAE), loss, metrics={"a": (MAE, unit)})
    held_out = table(results, "held-out")
    assert held_out.numbers.ga[0] == pytest.approx(0.3035 * unit, rel=1e-9, abs=0)
    assert held_out.numbers["(dummy)"][0] == unit
    assert [cell for cell in held_out.shown.iloc[0] if isinstance(cell, Bold)] == [Bold(best)]
    assert "Lower held-out mean absolute error is better" in held_out.note
    tests = table(results, "held-out-tests").numbers.set_index("rival")
    assert tests.winner["pso"] == "+"
    assert tests.low["pso"] < tests["mean"]["pso"] < tests.high["pso"] < 0
    assert tests["mean"]["pso"] == pytest.approx(-0.1 * unit, rel=1e-9, abs=0)
    assert table(results, "held-out-ranks").numbers.optimizer[:3].tolist() == [
        "ga",
        "random",
        "pso",
    ]


def test_errors_in_unlike_units_are_not_averaged_and_get_the_sign_test(invent):
    units = {name: (MAE, 10.0**power) for power, name in enumerate("abcdefg", -3)}
    results = invent(own(list(units), metric=MAE), loss, metrics=units)
    assert table(results, "held-out").numbers.dataset.tolist() == list(units)
    ranks = table(results, "held-out-ranks")
    assert ranks.numbers["mean"].isna().all()
    assert ranks.numbers.p.dropna().tolist() == [2 / 2**7] * 2
    assert ranks.facts["summary"].startswith("By the sign test across the data sets, GA's held-out")
    assert study_facts(results)["ga-held-out"].startswith("0.0003035 (A), 0.003035 (B)")


def test_classes_and_quantities_are_averaged_apart(invent):
    quantities = dict.fromkeys("bd", ("r2", None))
    results = invent(own(list("abcd"), model="linear"), loss, metrics=quantities)
    held_out = table(results, "held-out")
    averages = held_out.numbers[held_out.numbers.dataset == "(all)"]
    assert averages.set_index("metric")["(dummy)"].to_dict() == {"accuracy": 0.5, "r2": 0}
    assert held_out.shown["GA"].tolist()[:2] == [Bold("69.65"), Bold("0.6965")]
    overview = table(results, "overview").shown.columns
    assert {"Held-out accuracy (%)", "Held-out R²", "Fitness, R²"} <= set(overview)
    assert table(results, "held-out-rates").numbers.dataset.unique().tolist() == ["a", "c"]
    facts = study_facts(results)
    assert facts["model"] == "logistic regression and ridge regression"
    assert facts["metric"] == "accuracy for classes and R² for quantities"
    assert facts["proposed-held-out"] == "69.65% (accuracy) and 0.6965 (R²)"


def test_a_study_of_quantities_never_speaks_of_accuracy(invent, tmp_path):
    study = own(["a", "b"], model="tree", metric="r2", validation="leave-one-out")
    write_tables(invent(study, loss), contents(study), tmp_path)
    tables = {path.name: path.read_text() for path in tmp_path.glob("results/own/tables/*")}
    assert not [name for name, text in tables.items() if re.search("ccuracy|lassifier", text)]
    assert all(
        words in tables["protocol.csv"] for words in ("decision tree", "R²", "leave-one-out")
    )


def test_rates_stand_beside_the_searched_metric_and_the_dummy(invent):
    results = invent(own(["a"], metric="f1_macro"), loss)
    rates = table(results, "held-out-rates")
    ga = rates.numbers.set_index("optimizer").loc["ga"]
    assert (ga.metric, ga.positive) == ("f1_macro", "R")
    assert [ga.score, ga.f1, ga.sensitivity, ga.specificity] == pytest.approx(
        [0.6965, 16 / 28, 0.8, 0.8]
    )
    assert "Held-out macro F1 (%)" in rates.shown
    for name in ("overview", "held-out-ranks", "held-out-rates"):
        assert table(results, name).shown["Optimizer"].iloc[-1] == "Dummy"
    assert "Dummy" in table(results, "score").shown
    assert "Dummy" not in table(results, "accuracy").shown  # the records have its F1 only
    assert study_facts(results)["baseline"].endswith("is 50.00%.")


def test_a_study_of_accuracy_keeps_its_names(invent):
    results = invent(own(["a", "b"]), loss)
    assert "score" not in contents(results.study).tables
    assert "held_out_accuracy" in table(results, "overview").numbers
    assert list(table(results, "accuracy").numbers)[:3] == ["dataset", "statistic", "ga"]
    assert study_facts(results)["ga-accuracy"] == "79.65%"


def test_each_sentence_names_its_test(invent):
    results = invent(own(["a"]), loss)
    tests = {"wilcoxon": "Wilcoxon's test within", "ranks": "Wilcoxon's test across"}
    tests |= {"held-out-tests": "corrected t-test within", "held-out-ranks": "test across"}
    for name, words in tests.items():
        assert words in table(results, name).facts["summary"]

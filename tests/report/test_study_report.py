import re

import numpy as np
import pandas as pd
import pytest

from swarmselect.errors import InputError
from swarmselect.report.contents import REPORTS, contents
from swarmselect.report.facts import recommendation
from swarmselect.report.study_report import FIGURES, TABLES, write_report
from swarmselect.runs.study import Study, load_study

# The selectors' arenas all ask for the same outputs, so one stands for them.
PAPERS = sorted(path.stem for path in REPORTS.glob("[a-z]*.yaml") if not path.match("arena-*"))
PAPERS.append("arena-regression")
pytestmark = pytest.mark.filterwarnings("error", "ignore::swarmselect.errors.Notice")


def packaged(name, **changes):
    study = load_study(name).model_copy(update=changes)
    return study, contents(study, REPORTS / f"{name}.yaml")


def table(results, listed, name):
    item = listed.tables[name]
    return TABLES[item.kind](results, item)


def own(optimizers, **keys):
    given = {"name": "own", "title": "Own", "datasets": ["iris"], "optimizers": optimizers}
    return Study.model_validate(given | keys)


def typeset_all(typeset, root):
    files = sorted(path.relative_to(root) for path in root.glob("results/**/*.tex"))
    return typeset("".join(rf"\input{{{path}}}" for path in files if "tabular" not in path.name))


@pytest.mark.parametrize("name", PAPERS)
def test_a_reduced_paper_study_gives_every_output(name, invent, typeset, tmp_path):
    datasets = load_study(name).datasets
    study, listed = packaged(name, datasets=datasets[-1:], left_out=datasets[:-1], runs=2)
    write_report(invent(study), listed, tmp_path)
    assert {path.stem for path in tmp_path.glob("results/*/tables/*.csv")} == set(listed.tables)
    assert {path.stem for path in tmp_path.glob("figures/*/*.png")} == set(listed.figures)
    assert not any(re.search(r"\bnan\b", path.read_text()) for path in tmp_path.rglob("*.tex"))
    typeset_all(typeset, tmp_path)


ODD_TITLE = {"optimizer": "mine.py:search", "title": "_$\\bad{$ 50% 中 {{ x }} " * 3}
OWN_STUDIES = {
    "one of everything": own({"mine": ODD_TITLE}, runs=1, proposed="mine"),
    "only a control": own({"random": {"optimizer": "random", "role": "control"}}, runs=2),
    "labels like columns, and missing runs": own(
        {
            "dataset": ODD_TITLE,
            "value": {"optimizer": "ga", "title": "Data set", "runs": 1},
            "feature": {"optimizer": "ga", "title": "Data set", "up_to_features": 5},
            "absent": {"optimizer": "ga", "up_to_features": 1},
        },
        datasets=["iris", "wine"],
        runs=3,
        proposed="feature",
    ),
}


@pytest.mark.parametrize("study", OWN_STUDIES.values(), ids=OWN_STUDIES)
def test_a_users_study_with_any_text_is_reported(study, invent, typeset, tmp_path):
    features = ["fat_% (cm²)", "=SUM(A1)", "体重", "Δ$x$", "very_long_" * 9]
    results = invent(study, features=features, title=lambda name: f"[{name}] #1 & ~ β")
    write_report(results, contents(study), tmp_path)
    typeset_all(typeset, tmp_path)
    written = pd.read_csv(tmp_path / "results/own/tables/frequencies.csv").iloc[:, 1]
    assert {name.removeprefix("'") for name in written} == set(features)


def test_a_maximised_fitness_is_shown_as_the_paper_does(invent):
    study, listed = packaged("electric-fish", datasets=["iris"], runs=3)
    losses = {"bqoxefo": 0.1, "efo": 0.1, "osa": 0.3}
    results = invent(study, lambda _, label, seed: losses.get(label, 0.2) + seed / 100)
    numbers = table(results, listed, "table-2").numbers.set_index("statistic")
    assert numbers.bqoxefo[["mean", "std", "best"]].tolist() == pytest.approx([0.89, 0.01, 0.9])
    assert numbers.loc["rank", ["bqoxefo", "efo", "pso", "osa"]].tolist() == [1, 1, 3, 5]
    item = listed.figures["figure-1"]
    curve = FIGURES[item.kind](results, item).figure.axes[0].lines[0].get_ydata()
    assert (curve[0], curve[-1]) == pytest.approx((0.5, 0.89))


@pytest.mark.parametrize(("runs", "winners"), [(10, "+-=++"), (6, "????+"), (5, "?????")])
def test_winners_follow_holm_with_controls_apart(invent, runs, winners):
    study, listed = packaged("electric-fish", datasets=["iris"], runs=runs)
    losses = {"bqoxefo": 0.2, "osa": 0.1, "pso": 0.2}
    results = invent(study, lambda _, label, seed: losses.get(label, 0.3))
    tests = table(results, listed, "wilcoxon").numbers.set_index("rival")
    assert "".join(tests.winner) == winners
    assert tests.h_plus["efo"] == tests.h_minus["osa"] == runs * (runs + 1) / 2
    assert tests.p_holm[["efo", "random"]].tolist() == [4 * 2 / 2**runs, 2 / 2**runs]


def test_ranks_leave_controls_out_and_admit_too_few_data_sets(invent):
    study, listed = packaged("electric-fish", runs=2)
    losses = {"random": 0.0, "bqoxefo": 0.1}
    ranks = table(invent(study, lambda _, label, seed: losses.get(label, 0.2)), listed, "ranks")
    mean_rank = ranks.numbers.set_index("optimizer").mean_rank
    assert mean_rank[["bqoxefo", "efo"]].tolist() == [1, 3.5]
    assert np.isnan(mean_rank["random"])
    assert "too few data sets (5)" in ranks.facts["summary"]


def test_gains_are_paired_percentage_points(invent):
    study, listed = packaged("bpso", datasets=["sonar"], runs=3)
    results = invent(study, lambda _, label, seed: 0.3 - (label == "vbpso") * (seed + 1) / 100)
    gains = table(results, listed, "gains").numbers.set_index(["dataset", "optimizer"])
    margin = 4.303 / 3**0.5
    ours = gains.loc[("sonar", "vbpso"), ["printed", "mean", "low", "high"]].tolist()
    assert ours == pytest.approx([17.15, 2, 2 - margin, 2 + margin], abs=1e-3)
    assert gains["mean"]["glass"].isna().all()


def test_an_ablation_credits_the_change_that_helps(invent):
    study, listed = packaged("electric-fish", datasets=["iris", "wine"])
    with_qox = {"bqoxefo", "qox-only", "no-bounds", "no-sine"}
    results = invent(study, lambda _, label, seed: 0.2 - 0.05 * (label in with_qox))
    numbers = table(results, listed, "ablation").numbers
    assert numbers.gain.tolist() == pytest.approx([0.05, 0, 0, 0.05, 0, 0, 0.05])
    assert numbers.better.tolist() == [2, 0, 0, 2, 0, 0, 2]


def test_convergence_iteration_and_diagnosis(invent):
    """The invented runs last improve at evaluation 21, which opens iteration 2 of 10 cats."""
    study, listed = packaged("sand-cat", datasets=["wine"], runs=2)
    assert table(invent(study), listed, "table-2").numbers.bscso.tolist() == [2]
    study, listed = packaged("sooty-tern-recurrence")
    facts = table(invent(study), listed, "diagnosis").facts
    assert (facts["stoa-ga-sensitivity"], facts["stoa-ga-specificity"]) == ("25.00%", "90.00%")
    assert table(invent(study), listed, "features").facts["always"] == "f0"


def test_figures_of_merit_keep_the_reserved_sets_apart(invent):
    study, listed = packaged("arena", datasets=["wdbc", "sonar", "musk1"], runs=2)
    ours = {"wdbc": 0.1, "sonar": 0.2, "musk1": 0.3}
    results = invent(study, lambda name, label, _: ours[name] if label == study.proposed else 0.2)
    merit = table(results, listed, "merit").numbers.set_index("group")
    assert merit.as_good.tolist() == [2, 0]
    assert merit.budget_share.tolist() == [21 / study.protocol.evaluations, np.inf]
    assert merit.held_out.tolist() == pytest.approx([0.75, 0.6])


def test_the_recommendation_follows_the_results(invent):
    entrants = {name: {"optimizer": name} for name in ("ga", "pso", "chc")}
    study = own(entrants, datasets=list("abcdefg"), proposed="ga", runs=2)
    results = invent(study, lambda _, label, seed: 0.1 if label == "pso" else 0.2)
    assert recommendation(results).startswith("Use PSO.")
    assert "too few" in recommendation(invent(own(entrants)))


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("tables: {t: {kind: summary, measure: fitness, lables: [ga], caption: c}}", "lables"),
        ("tables: {t: {kind: summary, measure: fitness, labels: [gaa], caption: c}}", "from ga"),
        ("figures: {f: {kind: pie, caption: c}}", "curves"),
        ("tables: {fitness: {kind: datasets, caption: c}}", "standard output"),
    ],
)
def test_a_faulty_report_file_is_refused(tmp_path, text, message):
    (tmp_path / "own.yaml").write_text(text)
    with pytest.raises(InputError, match=message):
        contents(own({"ga": {"optimizer": "ga"}}), tmp_path / "own.yaml")

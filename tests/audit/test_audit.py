"""Controls, optima and optimism on made-up records, and the files that show them."""

import io
import re

import numpy as np
import pandas as pd
import pytest
from scipy import stats

from swarmselect.analysis.claims.definitions import load_papers
from swarmselect.analysis.optimism import held_out_tests, optimism
from swarmselect.analysis.yardsticks import against_random, optimum_hits, outcomes
from swarmselect.report.audit.audit_report import write_audit
from swarmselect.report.audit.claim_tables import write_claims
from swarmselect.report.audit.scope import Audit
from swarmselect.runs.config import Config
from swarmselect.runs.study import load_study

PAPERS = load_papers()
STUDIES = [name for paper in PAPERS.values() for name in paper.studies()]


def test_random_search_is_compared_on_the_seeds_that_it_has(made_up):
    def fitness(label, _, seed):
        return {"stoa-ga": 0.08, "sho": 0.13}.get(label, 0.1) + (seed >= 10)

    def size(label, *_):
        return 2 if label == "stoa-ga" else 5

    results = made_up(load_study("sooty-tern"), fitness=fitness, n_selected=size)
    table = against_random(results).set_index("optimizer")
    assert table.loc["stoa-ga"].tolist() == pytest.approx([10, 0.02, 0, -3, 16, 0, 0])
    assert table.loc["sho"].tolist() == pytest.approx([10, -0.03, 0, 0, 0, 0, 16])
    assert table.undecided["ga"] == 16


def test_a_hit_is_the_optimum_of_the_run_s_own_split(made_up):
    def fitness(label, _, seed):
        return seed / 100 + 1e-6 * (label == "efo" and seed >= 3)

    hits = optimum_hits(made_up(load_study("electric-fish"), fitness=fitness))
    assert set(hits.dataset) == {"iris", "wine"}
    found = hits.groupby("optimizer").found.sum()
    assert (found["efo"], found["random"]) == (6, 20)


def test_optimism_and_its_tests_match_their_formulas(made_up):
    leads = np.random.default_rng(0).normal(0.05, 0.02, 10)

    def held_out(label, _, seed):
        return 0.8 - leads[seed] * (label == "sbpso")

    results = made_up(load_study("bpso-held-out"), held_out_accuracy=held_out)
    gaps = optimism(results).set_index("optimizer").optimism
    assert (gaps["vbpso"], gaps["sbpso"]) == pytest.approx((0.1, 0.1 + leads.mean()))
    tests = held_out_tests(results).set_index(["dataset", "rival"]).loc["wine"]
    p = 2 * stats.t.sf(leads.mean() / np.sqrt((1 / 10 + 3 / 7) * leads.var(ddof=1)), 9)
    assert (tests.p["sbpso"], tests.p_holm["sbpso"]) == pytest.approx((p, 2 * p))
    assert outcomes(tests) == {"better": 1, "undecided": 2, "worse": 0}


@pytest.fixture(scope="module")
def build(made_up, tmp_path_factory):
    def outputs(studies, **config):
        root, rng = tmp_path_factory.mktemp("audit"), np.random.default_rng(0)
        noisy = dict.fromkeys(["fitness", "accuracy", "held_out_accuracy"], lambda *_: rng.random())
        chosen = Config(studies=studies, **config).load_studies()
        audit = Audit(PAPERS, {name: made_up(s, **noisy) for name, s in chosen.items()}, root)
        write_claims(audit)
        write_audit(audit)
        text = (root / "results/audit/facts.tex").read_text()
        facts = dict(re.findall(r"setfact\{audit\}\{(.*?)\}\{(.*)\}", text))
        files = {str(path.relative_to(root)): path.read_bytes() for path in root.rglob("*.*")}
        return pd.read_csv(root / "results/claims.csv", index_col="claim"), facts, files

    return outputs


@pytest.fixture(scope="module")
def whole(build):
    return build(STUDIES, reduce={"runs": 6})


def test_every_testable_claim_is_judged_and_marked_as_reduced(whole):
    claims, facts, files = whole
    header = b"claim,study,statement,paper_value,our_value,verdict,support,basis,readings,"
    assert files["results/claims.csv"].startswith(header)
    assert " ".join(claims.index[claims.verdict == "untestable"]) == "B7 B8 B9 C10 C12 D5 D7"
    assert claims.basis[claims.verdict != "untestable"].str.startswith("reduced run").all()
    assert (facts["claims"], facts["not-run"]) == ("48", "0")
    for topic in ("verdicts", "ranks", "headlines", "controls", "optima", "readings", "optimism"):
        assert "reduced run" in facts[f"bpso-{topic}"]
    floats = [name for name in files if re.search(r"(?<!facts)(?<!tabular)\.tex$", name)]
    assert all(b"reduced run" in files[name] for name in floats)


def test_every_count_is_split_by_basis(whole):
    claims, facts, files = whole
    assert " ".join(claims.index[claims.rests_on == "paper"]) == "A1 A2 A16"
    table = pd.read_csv(io.BytesIO(files["results/audit/tables/verdicts.csv"]))
    totals = table[table.study == "all"].set_index("rests_on")
    for (basis, verdict), count in claims.groupby(["rests_on", "verdict"]).size().items():
        assert totals.loc[basis, verdict] == count
    assert re.match(r"Of the 3 claims .* own data .* Of the 45 claims", facts["verdicts"])


@pytest.mark.parametrize(
    ("studies", "config", "judged"),
    [
        (["bpso"], {"skip_datasets": ["glass"]}, "C1 C2 C3 C7 C8 C9"),
        (["sooty-tern"], {"reduce": {"datasets": ["divorce"], "runs": 1}}, "B3"),
        (STUDIES, {"reduce": {"datasets": ["wine"], "runs": 1, "evaluations": 5}}, "A16"),
    ],
)
def test_a_partial_run_has_every_output_and_says_what_it_lacks(
    build, whole, studies, config, judged
):
    claims, facts, files = build(studies, **config)
    assert (facts.keys(), files.keys()) == (whole[1].keys(), whole[2].keys())
    assert list(claims.index[~claims.verdict.isin(["not run", "untestable"])]) == judged.split()
    assert "leaves out" in facts["scale"]
    assert not any(re.search(rb"\bnan\b", files[name]) for name in files if name.endswith(".tex"))


def test_the_same_records_give_the_same_bytes(build):
    first, second = (build(["bpso", "bpso-held-out"], reduce={"runs": 6})[2] for _ in range(2))
    assert first == second

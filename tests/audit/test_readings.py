"""How the verdicts under several readings become one, on made-up records."""

import pytest

from swarmselect.analysis.claims.definitions import Paper, load_papers
from swarmselect.analysis.claims.readings import Readings, laid_over
from swarmselect.report.audit.reading_tables import rank_facts
from swarmselect.report.audit.scope import Audit
from swarmselect.report.audit.verdict_sentences import verdict_facts
from swarmselect.runs.study import Study, load_study

PAPERS = load_papers()
ENTRANTS = {"new": {"optimizer": "pbscso"}, "old": {"optimizer": "ga"}}
LEADS = {"holds": lambda _: 1, "fails": lambda _: -1, "open": lambda seed: (-1) ** seed}


def toy(name="toy", **changes):
    given = {"name": name, "title": name, "datasets": ["iris", "wine"], "optimizers": ENTRANTS}
    return Study.model_validate(given | {"runs": 10, "proposed": "new"} | changes)


@pytest.fixture
def audited(made_up):
    """A claim that new beats old, with one reading of old for each outcome after the first."""

    def of(*outcomes, **last_reading):
        def runs(study, outcome):
            def fitness(label, _, seed):
                return 0.1 + (0.01 * LEADS[outcome](seed) if label == "old" else 0)

            return made_up(study, fitness=fitness)

        results, readings = {"toy": runs(toy(), outcomes[0])}, {}
        for number, outcome in enumerate(outcomes[1:], 1):
            name, size = f"r{number}", last_reading if number == len(outcomes) - 1 else {}
            readings[name] = {"title": f"reading {number}", "study": name, "labels": ["old"]}
            if outcome:
                study = toy(name, optimizers={"old": ENTRANTS["old"]}, proposed=None, **size)
                results[name] = runs(study, outcome)
        check = {"kind": "rank", "of": "new", "measure": "fitness", "alone": True}
        claims = {"X1": {"statement": "It wins.", "paper": "yes", "checks": [check]}}
        paper = Paper(
            title="Toy", study=toy(), claims=claims, readings=readings, headlines={"X1": "it wins"}
        )
        return Audit({"toy": paper}, results, None)

    return of


@pytest.mark.parametrize(
    ("outcomes", "verdict", "readings", "holds_under"),
    [
        ("holds fails fails", "reproduced", "1 of 3", ""),
        ("holds open holds", "reproduced", "2 of 3", "reading 2"),
        ("fails fails holds", "depends on reading", "1 of 3", "reading 2"),
        ("fails holds open", "depends on reading", "1 of 3", "reading 1"),
        ("open holds holds", "depends on reading", "2 of 3", "reading 1; reading 2"),
        ("open fails fails", "inconclusive", "0 of 3", ""),
        ("open open fails", "inconclusive", "0 of 3", ""),
        ("fails fails open", "inconclusive", "0 of 3", ""),
        ("fails fails fails", "not reproduced", "0 of 3", ""),
        ("fails", "not reproduced", "0 of 1", ""),
    ],
)
def test_the_rule(audited, outcomes, verdict, readings, holds_under):
    claim = audited(*outcomes.split()).claims.iloc[0]
    assert (claim.verdict, claim.readings, claim.holds_under) == (verdict, readings, holds_under)
    assert not claim.awaits


@pytest.mark.parametrize("trial", ["holds", "fails", None])
@pytest.mark.parametrize("size", [{"runs": 9}, {"datasets": ["wine"]}])
def test_a_reading_that_is_small_or_absent_decides_nothing(audited, trial, size):
    audit = audited("fails", "fails", trial, **size)
    claim = audit.claims.iloc[0]
    assert (claim.verdict, claim.readings, claim.awaits) == ("inconclusive", "0 of 2", "reading 2")
    assert "awaiting the others: it wins (X1)" in verdict_facts(audit)["toy-headlines"]
    assert rank_facts(audit)["toy-ranks"] == (
        "Under all 2 readings that have run in full, new ranks 2nd of 2 by mean fitness. "
        "Still to run in full: reading 2."
    )
    assert audited("fails", "holds", trial, **size).claims.verdict[0] == "depends on reading"


def test_ranks_and_headlines_follow_the_readings(audited):
    audit = audited("fails", "holds")
    ranks = audit.readings["toy"].ranks[["reading", "fitness", "first_on", "leader"]]
    assert ranks.to_numpy().tolist() == [["default", 2, 0, "old"], ["r1", 1, 2, "new"]]
    assert "ranks 1st to 2nd of 2" in rank_facts(audit)["toy-ranks"]
    headlines = [
        verdict_facts(audited(*outcomes.split()))["toy-headlines"]
        for outcomes in ("holds holds", "holds fails", "fails holds", "fails fails")
    ]
    assert headlines == [
        "Reproduced under every reading: it wins (X1).",
        "Reproduced under our default reading: it wins (X1).",
        "Reproduced only under another reading: it wins (X1; reading 1).",
        "Not reproduced under any reading: it wins (X1).",
    ]


def test_readings_of_one_study_count_alone_and_together_and_only_where_they_bear(made_up):
    def rivals_lead(label, *_):
        return 0.05 if label in ("ga", "bgwo") else 0.1

    paper = PAPERS["sand-cat"]
    paper = paper.model_copy(
        update={"claims": {key: paper.claims[key] for key in ("A1", "A11", "A15")}}
    )
    results = {
        "sand-cat": made_up(paper.study, fitness=rivals_lead),
        "sand-cat-rivals": made_up(load_study("sand-cat-rivals"), fitness=lambda *_: 0.2),
    }
    readings = Readings(paper, results)
    under = readings.by_reading.set_index(["claim", "reading"]).our_value
    assert list(under["A1"].index) == ["default", "sand-cat-shifted"]
    assert " ".join(under["A15"].index) == "default sand-cat-shifted generational-ga no-elite-ga"
    assert (under["A11", "bgwo1"], under["A11", "sand-cat-rivals"]) == (
        "rank 2 (tied)",
        "rank 1 (tied)",
    )


def test_a_reading_of_the_test_takes_the_same_runs(made_up):
    def fitness(label, _, seed):  # a steady lead that is small beside the splits' spread
        return seed / 20 + (0 if label == "bqoxefo" else 0.001)

    paper = PAPERS["electric-fish"]
    table = Readings(paper, {"electric-fish": made_up(paper.study, fitness=fitness)}).by_reading
    assert table.claim[table.reading == "rank-sum"].tolist() == ["D6"]
    verdicts = table[table.claim == "D6"].set_index("reading").verdict
    assert (verdicts["default"], verdicts["rank-sum"]) == ("reproduced", "not reproduced")


def test_a_reading_with_another_protocol_borrows_no_runs(made_up):
    parent = made_up(load_study("bpso"))
    for name, borrows in (("bpso-min-max", False), ("bpso-as-worded", True)):
        other = laid_over(parent, made_up(load_study(name)), PAPERS["bpso"].readings[name].labels)
        assert ("random" in set(other.runs.optimizer)) == borrows

import pytest

from swarmselect.analysis.claims.definitions import load_paper, load_papers
from swarmselect.errors import InputError
from swarmselect.runs.papers import CLAIMS
from swarmselect.runs.study import load_study

PAPERS = load_papers()


def test_the_papers_make_48_claims():
    counts = {"A": 16, "B": 13, "C": 12, "D": 7}
    expected = [f"{letter}{n + 1}" for letter, count in counts.items() for n in range(count)]
    assert [name for paper in PAPERS.values() for name in paper.claims] == expected


@pytest.mark.parametrize("paper", PAPERS.values(), ids=PAPERS)
def test_a_held_out_study_differs_only_in_its_rows(paper):
    study, parent = load_study(paper.held_out), paper.study
    assert study.protocol == parent.protocol.model_copy(update={"held_out": 0.3})
    compared = [
        {label: s.optimizers[label] for label in s.labels("compared")} for s in (study, parent)
    ]
    assert compared[0] == compared[1]


@pytest.mark.parametrize("paper", PAPERS.values(), ids=PAPERS)
def test_a_reading_changes_either_its_entrants_or_the_protocol(paper):
    for study in map(load_study, paper.claim_studies()[1:]):
        same = {
            entrant == paper.study.optimizers[label] for label, entrant in study.optimizers.items()
        }
        assert same == {study.protocol != paper.study.protocol}
        assert (study.datasets, study.runs) == (paper.study.datasets, paper.study.runs)


@pytest.mark.parametrize(
    ("right", "wrong", "message"),
    [
        ("of: vbpso", "of: vbsp", "at claims.C2: unknown label 'vbsp'"),
        ("[glass]", "[zoo]", "at claims.C4: unknown data set 'zoo'"),
        ("over: average", "ovr: average", "unknown key 'ovr'"),
        ("over: average", "after: [5]", "needs the measure fitness"),
        ("kind: quoted", "kind: quotes", "claims.C1.checks.0"),
        ("  C11: VBPSO is", "  C13: VBPSO is", "unknown claim 'C13'"),
        ("paper: rank 1", "paper: rank 1\n    untestable: why", "either `checks` or"),
        ("bpso-min-max:", "arena:", "must extend bpso"),
        ("max: scaled features", "max: {title: x}", "either a `study`"),
        ("max: scaled features", "max: {title: x, study: bpso-min-max, labels: [ga]}", "'ga'"),
        ("held_out: bpso-held-out", "held_out: bpso-min-max", "holds no rows out"),
    ],
)
def test_a_slip_is_named(tmp_path, right, wrong, message):
    path = tmp_path / "bpso.yaml"
    path.write_text((CLAIMS / path.name).read_text().replace(right, wrong))
    with pytest.raises(InputError, match=message):
        load_paper(path)

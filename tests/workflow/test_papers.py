"""A paper is one folder. .ci/check-wheel builds the example from the installed package."""

import re
import shutil
from pathlib import Path

import pytest

from swarmselect.analysis.claims.definitions import load_paper
from swarmselect.errors import InputError
from swarmselect.files import PROJECT
from swarmselect.replication.own_work import OwnWork
from swarmselect.runs.config import Config
from swarmselect.runs.study import load_study

EXAMPLE = PROJECT / "examples/hill-climbing"


@pytest.fixture
def paper(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    return shutil.copytree(EXAMPLE, Path("mine"), ignore=shutil.ignore_patterns("__pycache__"))


@pytest.mark.parametrize("name", ["mine", "./mine/", "mine/study.yaml"])
def test_a_paper_is_named_for_its_folder_and_brings_its_studies(paper, name):
    assert list(Config(studies=[name]).load_studies()) == ["mine", "climbing-in-the-arena"]


def test_a_plain_study_yaml_keeps_its_name_and_its_folder_is_no_paper(paper):
    for name in ("claims.yaml", "chapter.tex"):
        (paper / name).unlink()
    assert list(Config(studies=["mine/study.yaml"]).load_studies()) == ["study"]
    with pytest.raises(InputError, match="mine is no paper's folder"):
        load_study("mine")


def test_a_reading_is_a_further_study_that_extends_the_paper(paper):
    claims = paper / "claims.yaml"
    claims.write_text(claims.read_text().replace("readings:", "readings:\n  raw: raw features"))
    with pytest.raises(InputError, match="raw must extend mine, from studies/"):
        load_paper(claims)
    (paper / "studies/raw.yaml").write_text("extends: ../study.yaml\nprotocol: {scaling: raw}")
    assert load_paper(claims).claim_studies() == ["mine", "raw"]


@pytest.mark.parametrize(("working", "place"), [(".", "mine/"), ("mine", "own/mine/")])
def test_an_archive_gets_the_whole_folder_under_its_name(paper, working, place, monkeypatch):
    expected = {place + path.relative_to(paper).as_posix() for path in paper.rglob("*.*")}
    config = Config(studies=[str(paper.resolve())])
    monkeypatch.chdir(working)
    studies = {path: load_study(path) for path in config.study_files()}
    ours = {"config/studies/arena.yaml": PROJECT / "config/studies/arena.yaml"}
    assert OwnWork(studies, ours).members().keys() == expected


def test_a_fifth_paper_is_audited_apart_from_the_four(users_folder):
    settings = ["--config", f"studies=[bpso, {EXAMPLE}]", "pdf=false"]
    output = users_folder.run("--dry-run", "--quiet", "host", *settings)
    inputs = dict(re.findall(r"rule (check_claims\S*):\n +input: (.*)", output))
    assert {rule: set(re.findall("results/(.*?)/", text)) for rule, text in inputs.items()} == {
        "check_claims": {"bpso"},
        "check_claims_hill-climbing-audit": {"hill-climbing", "climbing-in-the-arena"},
    }

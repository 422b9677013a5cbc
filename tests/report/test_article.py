"""The article's sources, the conditions behind its sentences, and what `publish` refuses."""

import re
from dataclasses import replace

import pytest

from swarmselect.errors import InputError
from swarmselect.files import PROJECT
from swarmselect.replication import publish
from swarmselect.report.article import outcomes
from swarmselect.report.article.evidence import Evidence
from swarmselect.report.article.parts import write_article
from swarmselect.runs.papers import published_folders
from swarmselect.runs.records import read_results
from swarmselect.runs.study import packaged_studies

SOURCES = "".join(
    re.sub(r"(?m)^%.*", "", path.read_text("utf-8")) for path in PROJECT.glob("paper/article/*.tex")
)


def published(*names):
    return {name: read_results(folder) for name, folder in published_folders(names).items()}


def with_perfect(results, label):
    """The results with no error in any run of one optimizer."""
    runs = results.runs.copy()
    runs.loc[runs.optimizer == label, ["fitness", "accuracy", "score"]] = [0.0, 1.0, 1.0]
    return replace(results, runs=runs)


def test_every_checked_sentence_has_a_condition_and_every_condition_a_sentence():
    names = [name for name, _ in outcomes.sentences()]
    assert len(names) == SOURCES.count("\\checked{")
    assert set(names) == outcomes.CONDITIONS.keys()


def test_the_published_records_bear_out_every_sentence_and_give_every_number(tmp_path):
    facts = write_article(published(*packaged_studies()), tmp_path)
    assert {key: mark for key, mark in facts.items() if key.startswith("doubt")} == {}
    cited, optional = (
        set(re.findall(rf"\\{x}\{{([\w-]+)\}}", SOURCES)) for x in ("found", "iffound")
    )
    assert {
        key for key in cited - optional - facts.keys() if "sooty-tern-place" not in key
    } == set()


def test_a_run_without_a_study_leaves_its_sentences_unchecked():
    evidence = Evidence(published("bpso"))
    marks = outcomes.doubts(evidence)
    assert set(marks.values()) == {outcomes.UNCHECKED}
    assert outcomes.CONDITIONS.keys() - marks.keys() == {"swarm-v-not-best"}
    assert outcomes.falsified(evidence) == []


def test_publish_names_the_sentence_that_new_records_falsify_and_writes_nothing(
    tmp_path, monkeypatch
):
    """The sentence is about the published parent study too, which is not among the new ones."""
    [reading] = published("bpso-as-worded").values()
    monkeypatch.setattr(
        publish, "packaged_studies", lambda: ["bpso", "bpso-as-worded", "bpso-min-max"]
    )
    monkeypatch.setattr(publish, "gather", lambda *_: with_perfect(reading, "sbpso"))
    with pytest.raises(
        InputError, match=r"paper/article/bpso.tex:\d+: If we run the rule as worded"
    ):
        publish.publish([reading.study], tmp_path / "results", tmp_path / "published")
    assert not list(tmp_path.iterdir())
    monkeypatch.setattr(publish, "gather", lambda *_: reading)
    publish.publish([reading.study], tmp_path / "results", tmp_path / "published")
    assert (tmp_path / "published/bpso-as-worded/runs.csv.gz").exists()


def test_only_the_figures_of_the_article_and_the_readme_are_committed():
    shown = set(re.findall(r"\]\((figures/.*?)\)", (PROJECT / "README.md").read_text("utf-8")))
    shown |= set(re.findall(r"includegraphics\{(figures/[\w/.-]+)\}", SOURCES))
    for study, names in re.findall(r"\\plots\{([\w-]+)\}\{(.*?)\}", SOURCES):
        shown |= {f"figures/{study}/{name}.pdf" for name in names.split(",")}
    if not (rules := PROJECT / ".gitignore").exists():
        pytest.skip("an archive has no git")
    assert set(re.findall(r"(?m)^!/(figures/.*)", rules.read_text())) == shown

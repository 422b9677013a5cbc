"""Publishing, verifying, rebuilding from published records, and the archive."""

import gzip
import hashlib
import shutil

import pandas as pd
import pytest

from swarmselect.files import PROJECT, has_tex

pytestmark = pytest.mark.xdist_group("replication")


@pytest.fixture(scope="module")
def published(new_project, undisturbed):
    project = new_project(undisturbed)
    project.edit("config", studies=["config/first.yaml"], pdf=has_tex())
    project.run("all")
    project.run("publish")
    return project


def tables(root):
    return {path.name: path.read_bytes() for path in (root / "results/first/tables").iterdir()}


def test_a_small_study_leaves_the_committed_report_alone(published):
    assert (published / "paper/report.pdf").read_bytes() == (
        PROJECT / "paper/report.pdf"
    ).read_bytes()
    assert (published / "build/partial/paper/report.pdf").exists() == has_tex()


def test_a_second_call_does_nothing(published):
    assert "Nothing to be done" in published.run("all")


def test_a_stale_or_reduced_run_is_not_published(finished):
    assert "reduced" in finished.run("publish", "--config", "reduce={runs: 2}", fails=True)
    finished.append_comment("src/swarmselect/core/search.py")
    assert "stale" in finished.run("publish", fails=True)
    assert not (finished / "data/published").exists()


def test_a_users_study_cannot_replace_a_published_one_of_its_name(finished):
    shutil.copy(finished / "config/first.yaml", finished / "config/bpso.yaml")
    output = finished.run("publish", "--config", "studies=[config/bpso.yaml]", fails=True)
    assert "would replace the packaged bpso" in output


def test_published_records_alone_give_the_same_report(published, fresh):
    shutil.copytree(published / "data/published", fresh / "data/published")
    shutil.copy(published / "config/config.yaml", fresh / "config")
    fresh.run("from_published")
    rebuilt = fresh / "build/from_published"
    assert len(tables(rebuilt)) > 10
    assert tables(rebuilt) == tables(published)
    figure, report = "figures/first/convergence.pdf", "paper/report.pdf"
    assert (rebuilt / figure).read_bytes() == (published / figure).read_bytes()
    if has_tex():
        assert (rebuilt / report).read_bytes() == (
            published / "build/partial" / report
        ).read_bytes()
    assert not fresh.records()
    assert not (fresh / "data/prepared").exists()


def test_committed_figures_do_not_make_a_new_clone_look_finished(published, new_project):
    clone = new_project(published)
    for folder in ("results", "data/prepared", ".snakemake"):
        shutil.rmtree(clone / folder)
    assert "run_searches" in clone.run("all", "--dry-run")


def test_verify_fails_on_an_altered_record_outside_its_sample(published, new_project):
    project = new_project(published)
    path = project / "data/published/first/runs.csv.gz"
    runs = pd.read_csv(path, dtype=str, keep_default_na=False)
    runs.loc[[2, 7], "held_out_accuracy"] = "0.123"
    path.write_bytes(gzip.compress(runs.to_csv(index=False).encode()))
    output = project.run("verify", "--config", "verify_runs=1", fails=True)
    assert "2 runs are different" in output
    assert "another held_out_accuracy" in output


def test_the_archive_is_reproducible_and_stands_alone(published, new_project, tmp_path):
    project = new_project(published)
    project.run("archive")
    built = (project / "build/swarmselect.zip").read_bytes()
    moved = new_project(project)
    moved.run("archive")
    assert (moved / "build/swarmselect.zip").read_bytes() == built

    unpacked = project.unpack(tmp_path)
    for line in (unpacked / "SHA256SUMS").read_text().splitlines():
        checksum, name = line.split("  ", 1)
        assert hashlib.sha256((unpacked / name).read_bytes()).hexdigest() == checksum
    assert "Forina" in (unpacked / "data/CREDITS.md").read_text()
    assert "prepare_dataset" not in unpacked.run("verify")
    assert len(pd.read_csv(unpacked / "build/verify.csv")) == 12
    assert tables(unpacked) == tables(published)


def test_snakemakes_own_report_has_what_a_partial_run_made(published):
    both = "studies=[config/first.yaml, config/second.yaml]"
    published.run("--report", "build/report.html", "--config", both)
    page = (published / "build/report.html").read_text()
    assert all(text in page for text in ("convergence.png", "wilcoxon.csv", "Final fitness"))
    assert not (published / "figures/second").exists()

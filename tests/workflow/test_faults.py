"""Faults stop the workflow with a plain message, and lose nothing."""

import os
import resource
import shutil
import signal
import time

import pytest

FIRST = "results/first/runs.csv"


@pytest.mark.parametrize("moment", ["results/first/records/*/*", FIRST])
def test_after_a_kill_the_results_are_the_same(fresh, undisturbed, moment):
    process = fresh.start("first", start_new_session=True)
    while process.poll() is None and not any(fresh.folder.glob(moment)):
        time.sleep(0.002)
    os.killpg(process.pid, signal.SIGKILL)
    process.communicate()
    kept = fresh.records()

    assert "--unlock" in fresh.run(FIRST, "--forcerun", "gather_runs", fails=True)
    fresh.run("--unlock")
    fresh.run()
    assert fresh.runs() == undisturbed.runs()
    assert kept.items() <= fresh.records().items()


def test_after_a_full_disk_the_results_are_the_same(fresh, finished):
    def limit_file_size():
        resource.setrlimit(resource.RLIMIT_FSIZE, (12_000, 12_000))

    for project in fresh, finished:
        project.edit("first", runs=20)
    finished.run(FIRST)
    fresh.run("datasets")
    assert "File too large" in fresh.run(FIRST, fails=True, preexec_fn=limit_file_size)
    assert not (fresh / FIRST).exists()
    assert not list(fresh.folder.rglob(".partial-*"))
    kept = fresh.records()
    fresh.run(FIRST)
    assert fresh.runs() == finished.runs()
    assert kept and kept.items() <= fresh.records().items()


@pytest.fixture
def uci(fresh, empty_server):
    """A server that has no files in UCI's place, and a second study that needs one."""
    fresh.edit("config", uci_server=empty_server)
    fresh.edit("second", datasets=["wine", "heart"])


def test_a_missing_data_set_stops_all_searches_until_it_is_left_out(fresh, uci, undisturbed):
    output = fresh.run(fails=True)
    assert all(word in output for word in ("heart", "https://", "mirror", "skip_datasets=[heart]"))
    assert not fresh.records()
    assert not list(fresh.folder.glob("data/*/heart*"))

    fresh.run("results/second/runs.csv", "--config", "skip_datasets=[heart]")
    assert fresh.runs("second") == undisturbed.runs("second")
    assert "heart" in (fresh / "results/second/study.json").read_text()


def test_missing_tex_is_known_before_any_job(fresh, tmp_path):
    for program in ("bash", "which"):
        (tmp_path / program).symlink_to(shutil.which(program))
    fresh.environment["PATH"] = str(tmp_path)
    assert "texlive-latex-recommended" in fresh.run("all", fails=True)
    assert not (fresh / "data").exists()
    assert "build_paper" not in fresh.run("--dry-run", "--config", "pdf=false")


def test_a_misspelt_config_key_is_refused_without_a_traceback(fresh):
    output = fresh.run("--config", "skip_dataset=[wine]", fails=True)
    assert "unknown key 'skip_dataset'" in output
    assert "skip_datasets" in output
    assert "Traceback" not in output

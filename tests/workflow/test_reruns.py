"""A change reruns what depends on it, and nothing else."""

import re
import shutil

import pandas as pd
from sklearn.datasets import load_wine

NOTHING = "Nothing to be done"


def written_since(project, before):
    """The (study, label) of each record file that is new or rewritten."""
    changed = [path for path, when in project.records().items() if before.get(path) != when]
    return {(path.parts[1], path.name.split(".")[0]) for path in changed}


def test_a_moved_folder_with_new_dates_and_no_metadata_is_not_stale(finished):
    for pattern in ("src/swarmselect/optimizers/*.py", "scripts/*.py", "config/*.yaml"):
        for path in finished.folder.glob(pattern):
            path.touch()
    assert NOTHING in finished.run()
    shutil.rmtree(finished / ".snakemake")
    assert NOTHING in finished.run()


def test_editing_an_optimizer_reruns_only_its_runs(finished):
    before = finished.records()
    finished.append_comment("src/swarmselect/optimizers/grey_wolf.py")
    finished.run()
    assert written_since(finished, before) == {("first", "wolves"), ("second", "wolves")}


def test_a_figure_is_drawn_again_if_it_or_its_code_changes(finished):
    name = "figures/second/convergence.png"
    finished.run(name)
    drawn = (finished / name).read_bytes()
    (finished / name).write_bytes(b"another run's, which git put back")
    finished.run(name)
    assert (finished / name).read_bytes() == drawn
    assert NOTHING in finished.run(name)

    finished.append_comment("src/swarmselect/report/style.py")
    planned = finished.run(name, "--dry-run")
    assert "report_study_second" in planned
    assert "run_searches" not in planned


def test_a_papers_protocol_runs_on_a_users_table(fresh):
    load_wine(as_frame=True).frame.to_csv(fresh / "config/own.csv", index=False)
    files = {"own": {"path": "own.csv", "target": "target"}}
    fresh.edit("third", extends="bpso", datasets=["own"], files=files, runs=2)
    fresh.run("third", "--config", "studies=[config/third.yaml]")
    labels = pd.read_csv(fresh / "results/third/tables/overview.csv").optimizer
    assert set(labels) == {"sbpso", "vbpso", "lbpso", "all-features", "random", "(dummy)"}


def test_a_changed_setting_reruns_its_study_alone_even_without_metadata(finished, undisturbed):
    before = finished.records()
    shutil.rmtree(finished / ".snakemake")
    finished.edit("first", protocol={"evaluations": 40})
    finished.run()
    assert written_since(finished, before) == {("first", "cats"), ("first", "wolves")}
    assert set(pd.read_csv(finished / "results/first/runs.csv").evaluations) == {40}

    before = finished.records()
    shutil.rmtree(finished / ".snakemake")
    finished.edit("first", protocol={"evaluations": 60})
    finished.run()
    assert finished.runs() == undisturbed.runs()
    assert finished.records() == before


def test_a_damaged_record_is_made_again(finished, undisturbed):
    path = next(finished.folder.glob("results/first/records/iris/cats.*"))
    path.write_bytes(path.read_bytes()[:-40])
    before = finished.records()
    finished.run()
    assert written_since(finished, before) == {("first", "cats")}
    assert finished.runs() == undisturbed.runs()


def test_a_studys_target_touches_no_other_study(fresh, undisturbed):
    fresh.run("second", "--cores", "1")
    assert fresh.runs("second") == undisturbed.runs("second")
    assert (fresh / "results/second/tables/wilcoxon.csv").exists()
    assert not (fresh / "results/first").exists()
    assert [path.name.split(".")[0] for path in (fresh / "data/prepared").iterdir()] == ["wine"]


def test_a_reduced_run_cannot_overwrite_the_full_one(finished, undisturbed):
    finished.run("build/reduced/results/first/runs.csv", "--config", "reduce={runs: 1}")
    assert finished.runs() == undisturbed.runs()
    assert len(pd.read_csv(finished / "build/reduced/results/first/runs.csv")) == 4


def test_reading_the_workflow_writes_nothing(finished):
    def files():
        found = finished.folder.glob("[!.s]*/**/*")  # but Snakemake's own, and compiled code
        return {path: path.stat().st_mtime_ns for path in found}

    finished.edit("first", protocol={"evaluations": 40})
    next(finished.folder.glob("results/second/records/wine/cats.*")).unlink()
    before = files()
    assert re.search(r"^run_searches +2$", finished.run("--dry-run", "tables"), re.M)
    assert "report_study_first" in finished.run("--list-rules")
    assert files() == before

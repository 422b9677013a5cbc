"""`compare` and `run`, through the real workflow. The tests share one comparison."""

import csv
import shutil
import subprocess

import pandas as pd
import pytest
import yaml
from sklearn.datasets import load_wine
from typer.testing import CliRunner

from swarmselect.cli import app
from swarmselect.files import PROJECT, has_tex
from swarmselect.runs import own_tables

pytestmark = pytest.mark.xdist_group("compare")

TABLE = "=my wine_50% {a} $x$.csv"
NAMES = {"alcohol": "=1+1", "flavanoids": "fat_% (cm²)", "hue": r"\input{a} #&"}
COMPARE = ["compare", TABLE, "--target", "target", "--optimizers", "annealing.py:anneal"]
COMPARE += ["--runs", "3", "--evaluations", "30"]


def call(folder, *arguments, exit_code=0):
    with pytest.MonkeyPatch.context() as patch:
        patch.chdir(folder)
        done = CliRunner().invoke(app, arguments, catch_exceptions=False)
    assert done.exit_code == exit_code, done.output
    return done.output


def with_inputs(folder):
    frame = load_wine(as_frame=True).frame.rename(columns=NAMES)
    frame[[*NAMES.values(), "ash", "proline", "target"]].to_csv(folder / TABLE, index=False)
    shutil.copy(PROJECT / "examples/annealing.py", folder)
    return folder


def runs(folder, study="comparison"):
    return pd.read_csv(folder / f"results/{study}/runs.csv")


def written(folder, pattern):
    return {path: path.stat().st_mtime_ns for path in folder.glob(pattern)}


@pytest.fixture(scope="module")
def compared(tmp_path_factory):
    folder = with_inputs(tmp_path_factory.mktemp("a folder"))
    return folder, call(folder, *COMPARE)


@pytest.fixture
def copy(compared, tmp_path):
    return shutil.copytree(compared[0], tmp_path / "copy")


def test_each_optimizer_runs_each_seed_and_is_scored_on_held_out_rows(compared):
    folder, printed = compared
    found = runs(folder / "comparison")
    assert found["optimizer"].tolist() == ["anneal"] * 3 + ["all-features"] * 3
    assert found["seed"].tolist() == [0, 1, 2] * 2
    assert found["evaluations"].tolist() == [30] * 3 + [1] * 3
    held_out = found["held_out_accuracy"]
    assert (held_out * 54).tolist() == pytest.approx((held_out * 54).round())  # 30% of 178 rows
    assert set(found["metric"]) == {"balanced_accuracy"}
    lines = printed.split("\n")
    assert f"{found['held_out_score'][:3].mean():.1%}" in next(x for x in lines if "anneal" in x)
    assert "33.3%" in next(line for line in lines if "no features" in line)
    assert (folder / "comparison/figures/comparison/convergence.png").exists()


def test_no_table_has_a_formula(compared):
    cells = {
        cell
        for path in compared[0].glob("comparison/results/comparison/**/*.csv")
        for row in csv.reader(path.read_text("utf-8").splitlines())
        for cell in row
    }
    assert {"'=1+1", "fat_% (cm²)"} <= cells
    assert {cell for cell in cells if cell.startswith("=")} <= {"="}  # a test's outcome


@pytest.mark.skipif(not (has_tex() and shutil.which("pdftotext")), reason="needs TeX and poppler")
def test_the_report_and_its_plots_show_names_as_typed(compared):
    def text(name):
        command = ["pdftotext", compared[0] / "comparison" / name, "-"]
        return "".join(subprocess.check_output(command, encoding="utf-8").split())

    report = text("paper/report.pdf").replace("²", "2")
    for name in ("=1+1", "fat_%(cm2)", r"\input{a}#&", "=mywine_50%{a}$x$"):
        assert name in report
    assert "=mywine_50%{a}$x$" in text("figures/comparison/convergence.pdf")


def test_resuming_keeps_finished_runs_and_gives_the_same_result(compared, copy):
    [lost] = copy.glob("comparison/results/comparison/records/*/anneal.*")
    lost.unlink()
    (copy / "comparison/results/comparison/runs.csv").unlink()
    kept = written(copy, "comparison/results/comparison/records/*/all-features.*")
    call(copy, *COMPARE)
    assert lost.exists()
    assert kept and kept.items() <= written(copy, "**/*.csv").items()
    pd.testing.assert_frame_equal(runs(copy / "comparison"), runs(compared[0] / "comparison"))


def test_an_edited_study_is_kept_and_can_be_run(copy):
    study = copy / "comparison/comparison.yaml"
    edited = study.read_text("utf-8").replace("runs: 3", "runs: 2")
    study.write_text(edited, "utf-8")
    assert "has been edited, and is kept" in call(copy, *COMPARE, exit_code=1)
    assert study.read_text("utf-8") == edited
    rerun = ["run", "--configfile", "comparison.config.yaml", "--", "results/comparison/runs.csv"]
    call(study.parent, *rerun)
    assert runs(study.parent)["seed"].tolist() == [0, 1] * 2


def test_run_takes_the_example_study_and_writes_into_the_current_folder(tmp_path):
    examples = shutil.copytree(PROJECT / "examples", tmp_path / "examples")
    before, work = written(examples, "*.*"), tmp_path / "work"
    work.mkdir()
    call(
        work,
        *("run", "build/quick/results/annealing/runs.csv", "--configfile=config/quick.yaml"),
        *("--config", "studies=[../examples/annealing.yaml]"),
    )
    study = yaml.safe_load((examples / "annealing.yaml").read_text())
    assert set(runs(work / "build/quick", "annealing")["optimizer"]) == set(study["optimizers"])
    assert sorted(tmp_path.iterdir()) == [examples, work]
    assert written(examples, "*.*") == before
    assert not (PROJECT / "build/quick/results/annealing").exists()


def test_codes_that_look_like_a_quantity_can_be_classes(tmp_path):
    codes = [100 + 7 * (row % 25) for row in range(200)]
    frame = pd.DataFrame({"a": [code + row % 3 for row, code in enumerate(codes)], "code": codes})
    frame.to_csv(tmp_path / "codes.csv", index=False)
    command = ["compare", "codes.csv", "--target", "code", "--optimizers", "random", "--runs", "1"]
    call(tmp_path, *command, "--task", "classification", "--trust", "a")
    assert pd.read_csv(tmp_path / "comparison/results/comparison/datasets.csv").classes[0] == 25


def test_a_failure_of_the_workflow_is_the_commands(tmp_path):
    call(tmp_path, "run", "--config", "studies=[nothing]", exit_code=1)


@pytest.mark.parametrize(
    ("options", "message"),
    [
        (["--target", "nothing"], "no column 'nothing'"),
        (["--target", "ash", "--metric", "accuracy"], "read as a quantity"),
        (["--model", "svn"], "Unknown model"),
        (["--optimizers", "gaa"], "Unknown optimizer"),
        (["--optimizers", "annealing.py:cool"], "no function 'cool'"),
        (["--optimizers", "all-features"], "at least one optimizer"),
        (["--out", TABLE], "is a file"),
        (["--out", "."], "would overwrite paper"),
    ],
)
def test_bad_input_is_refused_before_anything_is_written(tmp_path, options, message):
    (tmp_path / "paper").mkdir()
    (tmp_path / "paper/report.pdf").write_text("mine")
    assert message in call(with_inputs(tmp_path), *COMPARE, *options, exit_code=1)
    assert not list(tmp_path.glob("**/comparison*"))


def test_a_second_comparison_in_one_folder_is_refused(tmp_path):
    with own_tables.claimed(tmp_path / "comparison"):
        assert "Another comparison is running" in call(with_inputs(tmp_path), *COMPARE, exit_code=1)

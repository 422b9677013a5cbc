import json

import numpy as np
import pandas as pd
import pytest
from typer.testing import CliRunner

from swarmselect.cli import app
from swarmselect.cli.select.output import FILES
from swarmselect.optimizers import NAMES

ODD = "fat_% (cm²) $x$ [b]"


@pytest.fixture
def frame():
    rng = np.random.default_rng(0)
    frame = pd.DataFrame(
        {
            "id": np.arange(1, 121),
            ODD: (rng.choice([1, 9], 120) + rng.random(120)).round(2),
            "noise": rng.normal(size=120).round(2),
            "=colour": rng.choice(["red", "green", "=blue"], 120),
            "ward": np.repeat(list("abcdefgh"), 15),
        }
    )
    frame["state"] = np.where((frame["=colour"] == "green") ^ (frame[ODD] > 5), "ill", "well")
    frame.loc[3, "noise"] = np.nan
    return frame


@pytest.fixture
def file(frame, tmp_path):
    frame.to_csv(tmp_path / "table.csv", index=False)
    return tmp_path / "table.csv"


def run(file, *options, target="state"):
    arguments = ["select", file, "--target", target, "--evaluations", "40"]
    arguments += ["--optimizer", "forward" if "svm" in options else "exhaustive", *options]
    return CliRunner().invoke(app, list(map(str, arguments)), catch_exceptions=False)


def result(file, *options, **named):
    done = run(file, "--json", *options, **named)
    assert done.exit_code == 0, done.output
    return json.loads(done.stdout)


def test_json_has_the_users_names_and_the_held_out_score(file):
    found = result(file)
    assert found["rows"] == 120
    assert found["selected"] == [ODD, "=colour"]
    assert found["frequencies"] == {ODD: 1, "noise": 0, "=colour": 1, "ward": 0}
    assert found["held_out_score"] == found["search_score"] == 1 > found["all_features_score"]
    assert found["notices"] == ["Left out for only identifying rows: 'id'."]


def test_text_shows_progress_notices_columns_and_scores(file):
    done = run(file)
    assert "Notice: Left out for only identifying rows" in done.stderr
    assert "without fold 5 of 5" in done.stderr
    assert f"{ODD}  5 of 5" in done.stdout
    assert "with 5-NN" in done.stdout and " s left" in done.stderr
    assert done.stdout.index("Selected columns  1.000 +/- 0.000") < done.stdout.index("optimistic")


def test_every_way_of_saving_gives_the_same_result(frame, file, tmp_path):
    frame = frame.rename(columns={"=colour": "colour"}).replace("=blue", "blue")
    frame.to_csv(file, index=False)
    frame.to_csv(tmp_path / "a.tsv", sep="\t", index=False, na_rep="?")
    german = frame.to_csv(sep=";", decimal=",", index=False, na_rep="NA")
    (tmp_path / "b.csv").write_text(f"My study\n\n{german}\n\n", encoding="utf-8-sig")
    frame.to_excel(tmp_path / "c.xlsx", index=False)
    frame.astype({"colour": "category"}).to_parquet(tmp_path / "d.parquet")
    expected = result(file) | {"notices": None}
    for name in ("a.tsv", "b.csv", "c.xlsx", "d.parquet"):
        assert result(tmp_path / name) | {"notices": None} == expected


def test_options(file):
    found = result(
        file,
        *("--model", "svm", "--optimizer", "stoa-ga", "--metric", "f1", "--max-features", 1),
        *("--groups", "ward", "--ignore", "noise", "--folds", 3),
    )
    assert list(found["frequencies"]) == [ODD, "=colour"]
    assert (len(found["selected"]), found["folds"], found["groups"]) == (1, 3, "ward")
    assert list(found["parameters"]) == ["C", "gamma"]
    assert "For f1, 'well' is the positive class." in found["notices"]


def test_one_seed_one_result(file):
    assert result(file, "--jobs", 1) == result(file, "--jobs", 2)
    assert result(file, "--seed", 1)["all_features_by_fold"] != result(file)["all_features_by_fold"]


def test_an_optimizer_from_the_users_file(file, tmp_path):
    (tmp_path / "mine.py").write_text(
        "import numpy as np\n"
        "def second(space, rng, budget):\n"
        "    yield np.arange(space.n_bits) == 1\n"
    )
    assert result(file, "--optimizer", f"{tmp_path}/mine.py:second")["selected"] == ["noise"]


def test_regression(frame, file):
    frame.assign(state=2.5 * frame[ODD] + frame["id"] % 3 / 3).to_csv(file, index=False)
    found = result(file)
    assert (found["selected"], found["metric"]) == ([ODD], "r2")
    assert found["held_out_score"] > 0.99
    assert -0.5 < result(file, "--metric", "neg_mean_absolute_error")["held_out_score"] < 0


def test_a_rare_class_gets_one_notice(frame, file):
    frame.loc[0, "state"] = "unsure"
    frame.drop(columns="id").to_csv(file, index=False)
    [notice] = result(file)["notices"]
    assert "'unsure', has 1 of the 120 rows" in notice


@pytest.mark.parametrize(
    ("rare", "options"), [(3, ["--metric", "roc_auc"]), (2, ["--model", "svm"])]
)
def test_a_rare_class_works_where_a_fold_needs_both_classes(frame, file, rare, options):
    frame.assign(state=np.where(frame.index < rare, "ill", "well")).to_csv(file, index=False)
    assert result(file, *options)["folds"] == rare


def test_copied_rows_do_not_turn_noise_into_accuracy(file):
    noise = pd.DataFrame(np.random.default_rng(0).normal(size=(100, 8))).add_prefix("x")
    pd.concat([noise.assign(state=noise.index % 2)] * 5).to_csv(file, index=False)
    found = result(file)
    assert found["held_out_score"] < 0.65
    assert found["rows"] == 500
    assert found["notices"][0].startswith("400 of 500 rows repeat an earlier row")


def test_out_writes_the_table_the_result_and_plots(frame, file, tmp_path):
    out = tmp_path / "new" / "out"
    found = result(file, "--out", out)
    assert sorted(path.name for path in out.iterdir()) == sorted(FILES)
    assert json.loads((out / "result.json").read_text()) == found
    expected = frame[[ODD, "=colour", "state"]].replace("=blue", "'=blue")
    expected = expected.rename(columns={"=colour": "'=colour"})
    pd.testing.assert_frame_equal(pd.read_csv(out / "selected.csv"), expected)
    assert pd.read_csv(out / "scores.csv")["held_out_score"].tolist() == found["held_out_by_fold"]

    before = (out / "selected.csv").read_bytes()
    done = run(out / "selected.csv", "--out", out)
    assert done.exit_code == 1 and "would overwrite the input" in done.output
    assert (out / "selected.csv").read_bytes() == before
    assert result(file, "--out", out, "--seed", 1) == json.loads((out / "result.json").read_text())


def test_out_keeps_files_that_are_not_its_own(file, tmp_path):
    (tmp_path / "scores.csv").write_text("mine")
    assert "would overwrite" in run(file, "--out", tmp_path).output
    assert "is a file" in run(file, "--out", tmp_path / "scores.csv").output
    assert "Cannot write" in run(file, "--out", tmp_path / "scores.csv" / "below").output
    assert (tmp_path / "scores.csv").read_text() == "mine"


@pytest.mark.parametrize(
    ("change", "options", "message"),
    [
        (lambda f: f.rename(columns={"state": "x"}), [], "state"),
        (lambda f: f.assign(state="ill"), [], "two classes"),
        (lambda f: f[["id", "state"]], [], "no column is left"),
        (lambda f: f.assign(noise=f["noise"].fillna(np.inf)), [], "noise"),
        (lambda f: f.head(8), [], "At least 10 rows"),
        (lambda f: f.head(30), ["--groups", "ward"], "At least 3 groups"),
        (lambda f: f.assign(state=f["noise"] ** 2), ["--model", "lda"], "needs classes"),
        (
            lambda f: f.assign(state=f.index == 0),
            ["--model", "svm"],
            "class 'true' of 'state' has too few",
        ),
        (lambda f: f.assign(state=f["ward"]), ["--metric", "f1"], "needs two classes"),
        (lambda f: f, ["--metric", "r2"], "does not suit"),
        (lambda f: f, ["--metric", "acc"], "Unknown metric"),
        (lambda f: f, ["--optimizer", "gaa"], "Unknown optimizer"),
        (lambda f: f, ["--ignore", "nose"], "nose"),
    ],
)
def test_bad_input_gets_a_plain_message(frame, file, change, options, message):
    change(frame).to_csv(file, index=False)
    done = run(file, *options)
    assert done.exit_code == 1
    assert message in done.output.strip().splitlines()[-1]


@pytest.mark.parametrize("content", [None, b"", b"\x89PNG\0\xff", b"a,state\n1,x\n2,y,3,4\n5,x\n"])
def test_an_unreadable_file_gets_a_plain_message(tmp_path, content):
    if content is not None:
        (tmp_path / "bad.csv").write_bytes(content)
    done = run(tmp_path / "bad.csv")
    assert done.exit_code == 1
    assert "bad.csv" in done.output


def test_list():
    words = CliRunner().invoke(app, ["list"]).stdout.split()
    assert {*NAMES, "wdbc", "sand-cat"} <= set(words)


def test_negative_amounts_are_written_as_they_came(frame, tmp_path):
    frame[ODD] = frame[ODD].map("-${:.2f}".format)
    frame.to_csv(tmp_path / "debts.csv", index=False)
    result(tmp_path / "debts.csv", "--out", tmp_path / "out")
    written = pd.read_csv(tmp_path / "out" / "selected.csv")
    assert written[ODD].tolist() == frame[ODD].tolist()
    assert set(written["'=colour"]) == {"red", "green", "'=blue"}

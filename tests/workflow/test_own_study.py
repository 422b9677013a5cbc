"""A study of a user's own, with its table, optimizer and model outside the working folder."""

import shutil

import pandas as pd
import pytest
import yaml
from sklearn.datasets import load_iris

from swarmselect.datasets.catalogue import catalogue

FILES = {
    "code/mine.py": """
from shares import SHARE

def guess(space, rng, budget):
    while True:
        yield rng.random(space.n_bits) < SHARE
""",
    "code/shares.py": "SHARE = 0.5",
    "models/stump.py": """
from sklearn.tree import DecisionTreeClassifier
from depths import DEPTH

def Stump():
    return DecisionTreeClassifier(max_depth=DEPTH, random_state=0)
""",
    "models/depths.py": "DEPTH = 1",
    "base.yaml": "protocol: {model: 'models/stump.py:Stump', evaluations: 5, folds: 2}",
}
RUNS = "results/own/runs.csv"


@pytest.fixture
def lab(tmp_path):
    lab = tmp_path / "lab"
    for name, text in FILES.items():
        (lab / name).parent.mkdir(parents=True, exist_ok=True)
        (lab / name).write_text(text)
    load_iris(as_frame=True).frame.to_csv(lab / "flowers.csv", index=False)
    study = {
        "extends": "base.yaml",
        "datasets": ["flowers"],
        "files": {"flowers": {"path": str(lab / "flowers.csv"), "target": "target"}},
        "runs": 2,
        "optimizers": {"mine": {"optimizer": "code/mine.py:guess"}, "ga": {"optimizer": "ga"}},
    }
    (lab / "own.yaml").write_text(yaml.safe_dump(study))
    return lab


def run(project, *targets, **options):
    return project.run(*targets, "--config", "studies=[../lab/own.yaml]", "pdf=false", **options)


def test_an_edited_helper_redoes_its_runs_and_the_archive_reruns_the_study(
    users_folder, lab, tmp_path
):
    def changed_by(helper, text):
        before = pd.read_csv(users_folder / RUNS)
        (lab / helper).write_text(text)
        run(users_folder, RUNS)
        after = pd.read_csv(users_folder / RUNS)
        return set(after.optimizer[after.fingerprint != before.fingerprint]), after

    run(users_folder, RUNS)
    labels, runs = changed_by("code/shares.py", "SHARE = 2")
    assert labels == {"mine"}
    assert set(runs.query("optimizer == 'mine'").n_selected) == {4}
    assert runs.score.max() < 0.7  # one split tells two of the three classes
    labels, runs = changed_by("models/depths.py", "DEPTH = 10")
    assert labels == {"mine", "ga"}
    assert runs.score.min() > 0.8

    assert "make the target `publish`" in run(users_folder, "archive", fails=True)
    run(users_folder, "publish")
    assert "flowers.csv" in run(users_folder, "archive")
    unpacked = users_folder.unpack(tmp_path)
    (lab / "code/shares.py").write_text("SHARE = 0.25")
    assert "changed after it was published" in run(users_folder, "archive", fails=True)

    shutil.rmtree(lab)
    shutil.rmtree(unpacked / "results")
    assert "own: 4 identical" in unpacked.run("verify", RUNS)
    assert unpacked.runs("own") == users_folder.runs("own")


def test_a_table_without_a_licence_is_archived_as_its_address(
    users_folder, mirror, empty_server, tmp_path
):
    study = {"datasets": ["iris", "colon"], "runs": 1, "protocol": {"evaluations": 5}}
    study["optimizers"] = {"a": {"optimizer": "random"}}
    (users_folder / "wide.yaml").write_text(yaml.safe_dump(study))
    settings = ["--config", "studies=[wide.yaml]", "pdf=false", f"mirror={mirror}"]
    for target in ("results/wide/runs.csv", "publish", "archive"):
        users_folder.run(target, *settings)

    unpacked, colon = users_folder.unpack(tmp_path), catalogue()["colon"]
    assert [path.name[:4] for path in (unpacked / "data/prepared").iterdir()] == ["iris"]
    assert f"{colon.url} | {colon.checksum}" in (unpacked / "data/CREDITS.md").read_text()
    output = unpacked.run("verify", "--config", f"uci_server={empty_server}")
    assert "wide: skipped on colon" in output
    assert "wide: 1 identical" in output
    assert "wide: 2 identical" in unpacked.run("verify", "--config", f"mirror={mirror}")

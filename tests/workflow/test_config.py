"""The configuration's keys, and where its outputs go."""

import pytest
from typer.testing import CliRunner

from swarmselect.cli import app
from swarmselect.errors import InputError
from swarmselect.files import PROJECT
from swarmselect.runs.config import Config
from swarmselect.schema import read_yaml

DEFAULT = read_yaml(PROJECT / "config/config.yaml")["studies"]
OWN = str(PROJECT / "examples/annealing.yaml")


@pytest.mark.parametrize(
    ("settings", "root"),
    [
        ({"studies": DEFAULT}, ""),
        ({"studies": [*DEFAULT, OWN]}, ""),
        ({"studies": DEFAULT[:-1]}, "build/partial/"),
        ({"studies": ["bpso"]}, "build/partial/"),
        ({"studies": [OWN]}, "build/partial/"),
        ({"studies": [OWN], "output": str(PROJECT)}, "build/partial/"),
        ({"studies": [OWN], "output": "mine"}, "mine/"),
    ],
)
def test_only_the_full_set_writes_the_committed_report(settings, root, monkeypatch):
    monkeypatch.chdir(PROJECT)
    assert Config(**settings).summary_root() == root


def test_in_a_users_folder_any_set_writes_the_report(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    assert Config(studies=[OWN]).summary_root() == ""


def test_a_users_study_cannot_replace_the_figures_of_its_namesake(tmp_path, monkeypatch):
    (path := tmp_path / "bpso.yaml").write_text("extends: bpso")
    monkeypatch.chdir(PROJECT)
    with pytest.raises(InputError, match="would replace the packaged bpso"):
        Config(studies=[str(path)]).load_studies()
    assert list(Config(studies=[str(path)], output="mine").load_studies()) == ["bpso"]


def test_the_help_names_every_config_key():
    words = CliRunner().invoke(app, ["run", "--help"]).output.split()
    assert set(Config.model_fields) <= set(words)

"""What release 0.1.0 stored still opens. release-0.1.0/ holds a study and its archive's data/."""

import shutil
from pathlib import Path

from swarmselect.files import PROJECT
from swarmselect.replication.verify import DIFFERENT, verify
from swarmselect.runs.plan import prepared_path
from swarmselect.runs.published import published_folder
from swarmselect.runs.records import read_results
from swarmselect.runs.study import load_study


def test_the_data_and_runs_of_its_archive_open_and_verify(tmp_path, monkeypatch):
    shutil.copytree(Path(__file__).with_name("release-0.1.0"), tmp_path, dirs_exist_ok=True)
    shutil.copy(PROJECT / "examples/annealing.py", tmp_path)
    monkeypatch.chdir(tmp_path)
    study, results = load_study("stored.yaml"), read_results(published_folder("stored"))
    assert results.study == study
    assert prepared_path(study, "iris").exists()
    assert list(results.runs.score) == list(results.runs.accuracy)
    verdicts = verify(results, ["iris"], sample_size=4, seed=0).verdict
    assert len(verdicts) == 4
    assert DIFFERENT not in set(verdicts)

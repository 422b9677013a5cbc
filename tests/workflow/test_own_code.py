"""A user's optimizer may import helpers, wherever the working folder is."""

import subprocess
import sys

import pytest

OPTIMIZER = """
import own_helper

def search(space, rng, budget, *, early=own_helper.VALUE):
    import own_late_helper
    yield own_late_helper.VALUE
"""


@pytest.fixture
def folders(tmp_path):
    for name in ("a", "b"):
        (tmp_path / name).mkdir()
        (tmp_path / name / "mine.py").write_text(OPTIMIZER)
        for helper in ("own_helper.py", "own_late_helper.py"):
            (tmp_path / name / helper).write_text(f"VALUE = {name!r}")
    return tmp_path


def test_two_folders_with_helpers_of_one_name_each_get_their_own(folders):
    program = """
from swarmselect.optimizers import resolve
for name in "aba":
    optimizer = resolve(f"{name}/mine.py:search")
    print(optimizer.settings["early"], next(optimizer(None, None, 1)))
"""
    output = subprocess.check_output([sys.executable, "-c", program], cwd=folders, text=True)
    assert output.split() == list("aabbaa")

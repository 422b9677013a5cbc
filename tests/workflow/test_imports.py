"""What a result depends on is found by following imports."""

import subprocess
import sys

import pytest

from swarmselect import models
from swarmselect.files import PACKAGE, PROJECT
from swarmselect.runs.imports import with_imports


def names(source, folder):
    return {
        path.relative_to(folder).as_posix()
        for path in with_imports(source)
        if path.is_relative_to(folder)
    }


def test_every_form_of_import_is_followed_but_no_library(tmp_path):
    files = {
        "main.py": """
import numpy, a
from kit.b import something
from typing import TYPE_CHECKING
if TYPE_CHECKING:
    import typed
def later():
    try:
        import absent
    except ImportError:
        import lazy as other
text = "import quoted"
""",
        "a.py": "import main",
        "kit/__init__.py": "from . import c",
        "kit/b.py": "from .deep.d import *",
        "kit/c.py": "",
        "kit/deep/d.py": "from .. import e",
        "kit/e.py": "not Python at all",
        "lazy.py": "",
    }
    unused = dict.fromkeys(["typed.py", "quoted.py", "kit/unused.py"], "")
    for name, text in (files | unused).items():
        (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / name).write_text(text)
    assert with_imports(tmp_path / "main.py") == {tmp_path / name for name in files}


def test_a_helper_on_the_search_path_is_followed(tmp_path, monkeypatch):
    (tmp_path / "shelf").mkdir()
    (tmp_path / "shelf/shelved_helper.py").write_text("")
    (tmp_path / "main.py").write_text("import shelved_helper")
    monkeypatch.syspath_prepend(tmp_path / "shelf")
    assert names(tmp_path / "main.py", tmp_path) == {"main.py", "shelf/shelved_helper.py"}


def test_no_module_that_python_loads_is_missed():
    program = """
import sys, swarmselect.runs.runner
print(*(m.__file__ for name, m in sys.modules.items() if name.startswith("swarmselect")), sep="\\n")
"""
    loaded = subprocess.check_output([sys.executable, "-c", program], text=True).splitlines()
    found = with_imports(PACKAGE / "runs/runner.py")
    assert len(loaded) > 5
    assert set(loaded) <= set(map(str, found))


def test_a_search_depends_on_no_report_and_on_no_optimizer_but_its_own():
    found = names(PACKAGE / "runs/runner.py", PACKAGE)
    assert "core/search.py" in found
    assert not [name for name in found if name.startswith(("report/", "analysis/", "cli/"))]
    assert {name for name in found if name.startswith("optimizers/")} == {
        "optimizers/__init__.py",
        "optimizers/resolved.py",
    }


@pytest.mark.parametrize(
    ("model", "others"), [("knn", ["svm", "linear"]), ("svm", ["knn/kernel", "linear"])]
)
def test_a_search_depends_on_no_model_but_its_own(model, others):
    found = with_imports(PACKAGE / "runs/runner.py", *models.sources(model))
    paths = " ".join(path.as_posix() for path in found)
    assert f"models/{model}/" in paths
    assert not [name for name in others if f"models/{name}" in paths]


def test_a_table_depends_on_the_statistics():
    assert "analysis/significance.py" in names(PROJECT / "scripts/report_study.py", PACKAGE)

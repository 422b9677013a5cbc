"""Runs the examples of the README and the manual, each page in order in an empty folder.

- A ```python block is run. A block whose first line is `# name.py` or `# name.yaml` is saved so.
- A line that starts with `swarmselect`, in any other block or indented, is run. `compare` gets a
  small budget, and `run` only plans its jobs.
- A table that a command names and the page did not write is wine, with the target named to suit.
"""

import re
import shlex
from pathlib import Path

import pytest
from sklearn.datasets import load_wine
from typer.testing import CliRunner

from swarmselect.cli import app
from swarmselect.files import PROJECT

PAGES = ["README.md", "docs/own-data.md", "docs/python-api.md", "docs/own-optimizer.md"]
EXAMPLE = re.compile(r"^```(\w*)\n(.*?)^```|^ {4}(swarmselect [^\n]*)", re.MULTILINE | re.DOTALL)
SHORTENED = {"compare": ["--runs", "2", "--evaluations", "30"], "run": ["--dry-run"]}


@pytest.mark.parametrize("page", PAGES)
def test_examples(page, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    namespace, examples = {}, 0
    for language, block, indented in EXAMPLE.findall((PROJECT / page).read_text("utf-8")):
        if name := re.match(r"# (\w+\.(?:py|yaml))\n", block):
            Path(name[1]).write_text(block, "utf-8")
        if language == "python":
            exec(compile(block, page, "exec"), namespace)
            examples += 1
        for line in re.findall(
            r"^(?:\$ )?swarmselect (.*)", block.replace("\\\n", "") or indented, re.M
        ):
            run(shlex.split(line, comments=True))
            examples += 1
    assert examples


def run(arguments):
    for table in (word for word in arguments if word.endswith(".csv") and not Path(word).exists()):
        target = arguments[arguments.index("--target") + 1]
        load_wine(as_frame=True).frame.rename(columns={"target": target}).to_csv(table, index=False)
    arguments += SHORTENED.get(arguments[0], [])
    done = CliRunner().invoke(app, arguments, catch_exceptions=False)
    assert done.exit_code == 0, f"{shlex.join(arguments)}\n{done.output}"

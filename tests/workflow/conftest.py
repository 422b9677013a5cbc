"""A copy of the project with two tiny studies, on which the tests run the real workflow."""

import os
import shutil
import subprocess
import sys
import threading
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from zipfile import ZipFile

import pytest
import yaml

from swarmselect.files import PACKAGE, PROJECT

PARTS = ["Snakefile", "config", "paper", "profiles", "scripts", "src", "workflow"]
RUNS = ["results/first/runs.csv", "results/second/runs.csv"]
STUDY = {
    "datasets": ["wine", "iris"],
    "runs": 3,
    "protocol": {"evaluations": 60},
    "proposed": "cats",
    "optimizers": {"cats": {"optimizer": "pbscso"}, "wolves": {"optimizer": "bgwo"}},
}


class Project:
    def __init__(self, folder, *options):
        self.folder, self.options = folder, options
        self.environment = {k: v for k, v in os.environ.items() if k != "SWARMSELECT_MIRROR"}

    def __truediv__(self, name):
        return self.folder / name

    def start(self, *arguments, **options):
        return subprocess.Popen(
            [sys.executable, "-m", "snakemake", *self.options, "--cores", "2", *arguments],
            cwd=self.folder,
            env=self.environment,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            text=True,
            **options,
        )

    def run(self, *arguments, fails=False, **options):
        """Snakemake's output. Without arguments, it makes both studies' runs.csv."""
        process = self.start(*(arguments or RUNS), **options)
        output = process.communicate()[0]
        assert (process.returncode != 0) == fails, output
        return output

    def unpack(self, folder):
        """The project that the archive holds."""
        with ZipFile(self / "build/swarmselect.zip") as archive:
            archive.extractall(folder)
        package = folder / "swarmselect/src/swarmselect"
        for source in package.rglob("*.py"):  # with their dates, the compiled kernels stay valid
            shutil.copystat(PACKAGE / source.relative_to(package), source)
        for cache in PACKAGE.rglob("__pycache__"):
            shutil.copytree(cache, package / cache.relative_to(PACKAGE))
        return Project(folder / "swarmselect")

    def edit(self, name, **changes):
        """Replace keys of a YAML file in config/."""
        path = self / f"config/{name}.yaml"
        content = yaml.safe_load(path.read_text()) if path.exists() else {}
        path.write_text(yaml.safe_dump(content | changes, sort_keys=False))

    def append_comment(self, name):
        with (self / name).open("a") as file:
            file.write("# edited\n")

    def records(self):
        """When each record file was written."""
        files = self.folder.glob("results/*/records/*/[!.]*.csv")
        return {path.relative_to(self.folder): path.stat().st_mtime_ns for path in files}

    def runs(self, study="first"):
        return (self / f"results/{study}/runs.csv").read_text()


@pytest.fixture(scope="session")
def new_project(tmp_path_factory):
    def make(copy_of=None):
        project = Project(tmp_path_factory.mktemp("project") / "a folder")
        if copy_of:
            shutil.copytree(copy_of.folder, project.folder)
            return project
        project.folder.mkdir()
        for part in PARTS:
            copy = shutil.copytree if (PROJECT / part).is_dir() else shutil.copy
            copy(PROJECT / part, project / part)
        project.edit("first", **STUDY)
        project.edit("second", **STUDY | {"datasets": ["wine"]})
        project.edit("config", studies=["config/first.yaml", "config/second.yaml"])
        return project

    return make


@pytest.fixture(scope="session")
def undisturbed(new_project):
    """The finished project. Tests change only copies of it."""
    project = new_project()
    project.run()
    return project


@pytest.fixture
def users_folder(tmp_path):
    """An empty working folder, in which the workflow runs as `swarmselect run` runs it."""
    (tmp_path / "work").mkdir()
    return Project(tmp_path / "work", "--snakefile", PROJECT / "Snakefile")


@pytest.fixture
def fresh(new_project):
    return new_project()


@pytest.fixture
def finished(new_project, undisturbed):
    return new_project(undisturbed)


@pytest.fixture
def empty_server(tmp_path_factory):
    """The address of a loopback server that answers every request with 404."""
    handler = partial(SimpleHTTPRequestHandler, directory=tmp_path_factory.mktemp("nothing"))
    with ThreadingHTTPServer(("127.0.0.1", 0), handler) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        yield f"http://127.0.0.1:{server.server_port}"
        server.shutdown()

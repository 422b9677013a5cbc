"""The checked configuration, and the helpers that the rules share."""

import re
from itertools import product
from pathlib import Path

from snakemake.exceptions import WorkflowError

from swarmselect.errors import InputError
from swarmselect.files import PROJECT
from swarmselect.runs import fingerprints, plan, stamps
from swarmselect.runs.config import Config
from swarmselect.runs.papers import PaperFiles
from swarmselect.runs.published import published_folder
from swarmselect.runs.study import study_name

try:
    CONFIG = Config.checked(config, "config")
    STUDIES = CONFIG.load_studies()
    JOBS = {name: plan.jobs(study) for name, study in STUDIES.items()}
    MIRROR = CONFIG.mirror_folder()
except InputError as error:
    sys.exit(str(error))

PAPER_FILES = {
    study_name(path): PaperFiles.of(path)
    for path in CONFIG.study_files()
    if study_name(path) in STUDIES
}
ROOT = CONFIG.root()
SUMMARY_ROOT = CONFIG.summary_root()
PUBLISHED_ROOT = "build/from_published/"
RULE_ENDINGS = {PUBLISHED_ROOT: "_from_published", ROOT: ""}  # of a rule that serves one root
ALL_CORES = os.cpu_count()  # Snakemake lowers it to --cores
TABLE_SUFFIXES = ["csv", "tex", "tabular.tex", "rst"]
RESULT_FILES = ["study.json", "datasets.csv", "timings.csv", "runs.csv"]


wildcard_constraints:
    study="|".join(map(re.escape, STUDIES)),
    root="|".join(map(re.escape, [ROOT, SUMMARY_ROOT, PUBLISHED_ROOT])),


class Stamp:
    """Reruns a job when its code or settings have changed, or its outputs have been altered.

    `content` gives, for a job's wildcards, all that the job is made from besides its input files.
    A rule names `check` as input, `path` as the output `stamp`, and `made_from` as a parameter.
    The job's script writes the stamp; see runs/stamps.py.
    """

    def __init__(self, path, content):
        self.path, self._content = path, content

    def made_from(self, wildcards):
        return fingerprints.digest(self._content(wildcards))

    def check(self, wildcards):
        path = self.path.format(**dict(wildcards.items()))
        if workflow.is_main_process and not stamps.is_current(Path(path), self.made_from(wildcards)):
            workflow.dag.forcefiles.add(path)  # what --forcerun does
        return []


def code(script):
    """A hash of a file in scripts/ and of all that it imports."""
    return fingerprints.of_code(PROJECT / "scripts" / script)


def texts(*patterns):
    """A hash of the project's files that match the patterns."""
    return fingerprints.of_files(path for pattern in patterns for path in PROJECT.glob(pattern))


def only(root):
    """The constraint that leaves the wildcard `root` one value, which may be empty."""
    return re.escape(root) or "(?:)"


def summary_root(root):
    """Where the PDFs and the audit go, for the studies under `root`."""
    return SUMMARY_ROOT if root == ROOT else root


def studies_root(root):
    """The reverse of `summary_root`."""
    return ROOT if root == SUMMARY_ROOT else root


def target_name(study):
    """The name by which one study is asked for."""
    name = study.replace("-", "_")
    if workflow.is_rule(name):
        sys.exit(f"config, at studies: the name {study} is taken by a rule. Rename the file.")
    return name


def result_files(root, study):
    return [f"{root}results/{study}/{name}" for name in RESULT_FILES]

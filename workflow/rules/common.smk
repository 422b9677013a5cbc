"""The checked configuration, and the helpers that the rules share."""

import re
import time
from pathlib import Path

from snakemake.exceptions import WorkflowError

from swarmselect.runs.config import Config
from swarmselect.errors import InputError
from swarmselect.files import PACKAGE, PROJECT, write_text
from swarmselect.runs import fingerprints, plan

try:
    CONFIG = Config.checked(config, "config")
    STUDIES = CONFIG.load_studies()
    JOBS = {name: plan.jobs(study) for name, study in STUDIES.items()}
    MIRROR = CONFIG.mirror_folder()
except InputError as error:
    sys.exit(str(error))

ROOT = CONFIG.root()
PUBLISHED_ROOT = "build/from_published/"
ALL_CORES = os.cpu_count()  # Snakemake lowers it to --cores
RESULT_FILES = ["study.json", "datasets.csv", "timings.csv", "runs.csv"]


wildcard_constraints:
    study="|".join(map(re.escape, STUDIES)),
    root="|".join(map(re.escape, [ROOT, PUBLISHED_ROOT])),


def stamp(name, *content, force=False):
    """A file that is touched only when `content` changes, for a rule to take as input.

    It makes settings and source files count by their content, so that a change is noticed even
    without .snakemake/, and moving the folder is no change.
    """
    path, digest = Path(f"{ROOT}results/.stamps", name), fingerprints.digest(*content)
    is_current = path.exists() and path.read_text().startswith(digest)
    if workflow.is_main_process and (force or not is_current):
        # Snakemake overlooks a small input that is newer but unchanged.
        write_text(path, digest + f" {time.time()}" * force)
    return str(path)


def replaced(pattern, witness):
    """Whether committed outputs are newer than a file of the same job, as after `git restore`."""
    witness = Path(ROOT, witness)
    limit = witness.stat().st_mtime + 2 if witness.exists() else float("inf")
    return any(path.stat().st_mtime > limit for path in Path(ROOT).glob(pattern))


def sources(*patterns):
    """A hash of the package's and the project's files that match the patterns."""
    folders = (PACKAGE, PROJECT)
    matches = (path for folder in folders for pattern in patterns for path in folder.glob(pattern))
    return fingerprints.of_files(path for path in matches if path.is_file())


def result_files(root, study):
    return [f"{root}results/{study}/{name}" for name in RESULT_FILES]

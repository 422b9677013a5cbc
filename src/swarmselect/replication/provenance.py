"""Which code, libraries and hardware produced something."""

import os
import platform
import subprocess
from importlib.metadata import version
from typing import Any

from llvmlite.binding import get_host_cpu_name

from swarmselect.files import PROJECT

LIBRARIES = ("matplotlib", "numba", "numpy", "pandas", "scikit-learn", "scipy", "snakemake")


def provenance() -> dict[str, Any]:
    return {
        "commit": _commit(),
        "python": platform.python_version(),
        "libraries": {name: version(name) for name in LIBRARIES},
        "system": f"{platform.system()} {platform.machine()}",
        "cpu": get_host_cpu_name(),
        "cores": os.cpu_count(),
    }


def _commit() -> str | None:
    """The checkout's commit, marked if its code or settings have been edited since."""
    if not (PROJECT / ".git").exists():
        return None
    edits = _git("status", "--porcelain", "--untracked-files=no", "--", "src", "config")
    return _git("rev-parse", "HEAD") + ("-edited" if edits else "")


def _git(*arguments: str) -> str:
    done = subprocess.run(["git", *arguments], cwd=PROJECT, capture_output=True, text=True)
    return done.stdout.strip()

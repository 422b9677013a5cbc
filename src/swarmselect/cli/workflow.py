"""`swarmselect run`: the packaged workflow."""

import subprocess
import sys
from collections.abc import Sequence
from pathlib import Path

import typer

from swarmselect.files import PROJECT


def run_workflow(context: typer.Context) -> None:
    """Run the replication workflow in the current folder. Arguments go to Snakemake.

    A path under config/ or workflow/ that this folder lacks means the packaged file, so
    `swarmselect run --configfile config/quick.yaml` is the reduced replication.
    """
    raise typer.Exit(snakemake([_packaged(argument) for argument in context.args]))


def snakemake(arguments: Sequence[str], folder: Path = Path()) -> int:
    """Run the workflow in `folder`, on all cores unless the arguments say otherwise."""
    command = [sys.executable, "-m", "snakemake", "--cores", "all"]
    command += ["--snakefile", str(PROJECT / "Snakefile"), *arguments]
    return subprocess.run(command, cwd=folder).returncode


def _packaged(argument: str) -> str:
    is_ours = argument.startswith(("config/", "workflow/")) and (PROJECT / argument).exists()
    return str(PROJECT / argument) if is_ours and not Path(argument).exists() else argument

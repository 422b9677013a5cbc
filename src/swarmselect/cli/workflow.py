"""`swarmselect run`: the packaged workflow."""

import subprocess
import sys
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path

import typer

from swarmselect.files import PROJECT

# Leaves the arguments, `--` included, for Snakemake to parse.
PASS_ON = {
    "allow_extra_args": True,
    "ignore_unknown_options": True,
    "allow_interspersed_args": False,
}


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
    process = subprocess.Popen(command, cwd=folder)
    while True:
        with suppress(KeyboardInterrupt):  # Snakemake gets Ctrl-C too, and needs time to unlock
            return process.wait()


def _packaged(argument: str) -> str:
    option, equals, path = argument.rpartition("=")
    is_ours = path.startswith(("config/", "workflow/")) and (PROJECT / path).exists()
    return f"{option}{equals}{PROJECT / path}" if is_ours and not Path(path).exists() else argument

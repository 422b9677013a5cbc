"""`swarmselect run`: the packaged workflow."""

import subprocess
import sys
from collections.abc import Sequence
from pathlib import Path

import typer

from swarmselect.files import PROJECT


def run_workflow(context: typer.Context) -> None:
    """Run the replication workflow in the current folder. Arguments go to Snakemake.

    `swarmselect run --configfile quick` is the reduced replication.
    """
    presets = {"quick": str(PROJECT / "config/quick.yaml")}
    arguments = [
        presets.get(argument, argument) if before in ("--configfile", "--configfiles") else argument
        for before, argument in zip(["", *context.args], context.args, strict=False)
    ]
    raise typer.Exit(snakemake(arguments))


def snakemake(arguments: Sequence[str], folder: Path = Path()) -> int:
    """Run the workflow in `folder`, on all cores unless the arguments say otherwise."""
    command = [sys.executable, "-m", "snakemake", "--cores", "all"]
    command += ["--snakefile", str(PROJECT / "Snakefile"), *arguments]
    return subprocess.run(command, cwd=folder).returncode

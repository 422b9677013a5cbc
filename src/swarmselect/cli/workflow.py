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

    \b
      swarmselect run [TARGET...] [--configfile FILE] [--config KEY=VALUE...]
      swarmselect run --configfile config/quick.yaml
      swarmselect run --config 'studies=[my-study.yaml]' output=mine

    \b
    Targets:
      all             Searches, tables, figures and the PDF (the default)
      bpso, arena...  One study, with _ for each - in its name
      datasets, tables, figures, paper
                      That stage, for all studies
      from_published  Tables, figures and the PDF from the published runs
      verify          Check the published runs against the data
      publish         Copy finished runs to data/published/
      archive         The replication package, build/swarmselect.zip

    \b
    Config keys:
      studies         Names from `swarmselect list`, study files or papers' folders
      output          The folder that gets results/, figures/ and paper/
      pdf             false leaves out the PDF, and needs no TeX
      skip_datasets   Data sets to leave out of every study
      reduce          Caps on datasets, runs and evaluations, for a trial
      mirror          A folder of downloaded data sets
      uci_server      An address that stands in for the host of every download
      verify_runs     How many runs of each study `verify` repeats
      verify_seed     The seed that picks those runs

    A path under config/ or workflow/ that this folder lacks means the packaged file.
    `--dry-run` shows what would run, and `--quiet host` adds each job's files.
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

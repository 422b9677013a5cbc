"""`swarmselect compare`."""

from pathlib import Path
from typing import Annotated

from typer import Argument, Exit, Option

from swarmselect.cli import options
from swarmselect.cli.workflow import snakemake
from swarmselect.errors import plainly
from swarmselect.terminal import aligned


def compare_optimizers(
    files: Annotated[list[Path], Argument(help="Tables.", metavar="FILE...")],
    target: options.Target = None,
    optimizers: Annotated[
        str,
        Option(
            help="From `swarmselect list`, or file.py:function. The first is tested against the "
            "others.",
            metavar="A,B",
        ),
    ] = "sift,vbpso,ga,forward,random",
    runs: Annotated[int, Option(min=1, help="Seeds, each with its own split.", metavar="N")] = 10,
    evaluations: options.Evaluations = None,
    model: Annotated[str, Option(help=options.MODELS, metavar="NAME")] = "knn",
    metric: options.MetricName = None,
    validation: options.Validation = "k-fold",
    task: options.TaskOption = None,
    groups: options.Groups = None,
    time: options.Time = None,
    ignore: options.Ignore = None,
    trust: options.Trust = None,
    sheet: options.Sheet = None,
    file_format: options.FormatOption = None,
    no_header: options.NoHeader = False,
    transpose: options.Transpose = False,
    labels: options.Labels = None,
    jobs: options.Jobs = None,
    out: Annotated[
        Path, Option(help="The folder for the study file and all results.", metavar="DIR")
    ] = Path("comparison"),
) -> None:
    """Compare optimizers on your tables, with tests, figures and a PDF."""
    from swarmselect.runs import own_tables
    from swarmselect.runs.study import TableFile

    with plainly():
        reading = {
            "target": target,
            "task": task,
            "groups": groups,
            "time": time,
            "ignore": ignore or [],
            "trust": trust or [],
            "sheet": sheet,
            "format": file_format,
            "header": not no_header,
            "transpose": transpose,
            "labels": labels and str(labels),
        }
        tables = [TableFile.checked({"path": str(f), **reading}, f) for f in dict.fromkeys(files)]
        names = [name.strip() for name in optimizers.split(",") if name.strip()]
        protocol = {
            "model": model,
            "validation": validation,
            "evaluations": evaluations,
            "metric": metric,
        }
        with own_tables.claimed(out):
            own_tables.set_up(out, tables, names, runs, {k: v for k, v in protocol.items() if v})
            arguments = ["--cores", str(jobs or "all"), "--configfile", own_tables.CONFIG]
            # Snakemake's own lock would outlive a crash, and keep the same command from going on.
            if failure := snakemake([*arguments, "--nolock"], out):
                raise Exit(failure)
            note, rows = own_tables.standings(out)
        print(f"{note}\n\n{aligned(rows)}")
        print(f"\nThe study file, tables, figures and report are in {out}")
        print(f"To rerun an edited study, in that folder: {own_tables.RERUN}")

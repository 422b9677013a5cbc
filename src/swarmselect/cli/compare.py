"""`swarmselect compare`."""

from pathlib import Path
from typing import Annotated, Literal

from typer import Argument, Exit, Option

from swarmselect.cli.messages import aligned
from swarmselect.cli.options import Evaluations, Groups, Ignore, Jobs, Model, ModelOption, Sheet
from swarmselect.cli.workflow import snakemake
from swarmselect.errors import plainly


def compare_optimizers(
    files: Annotated[
        list[Path], Argument(help="CSV, TSV, Excel or Parquet tables.", metavar="FILE...")
    ],
    target: Annotated[str, Option(help="The column of classes.", metavar="COLUMN")],
    optimizers: Annotated[
        str,
        Option(
            help="From `swarmselect list`, or file.py:function. The first is tested against the "
            "others.",
            metavar="A,B",
        ),
    ] = "sift,vbpso,ga,forward,random",
    runs: Annotated[int, Option(min=1, help="Seeds, each with its own split.", metavar="N")] = 10,
    evaluations: Evaluations = 1000,
    model: ModelOption = Model.knn,
    groups: Groups = None,
    ignore: Ignore = None,
    sheet: Sheet = None,
    task: Annotated[
        Literal["classification"] | None, Option(help="Take a target of many numbers for classes.")
    ] = None,
    jobs: Jobs = None,
    out: Annotated[
        Path, Option(help="The folder for the study file and all results.", metavar="DIR")
    ] = Path("comparison"),
) -> None:
    """Compare optimizers on your tables, with tests, figures and a PDF."""
    from swarmselect.runs import own_tables
    from swarmselect.runs.study import Protocol, TableFile

    with plainly():
        options = {"groups": groups, "ignore": ignore or [], "sheet": sheet, "task": task}
        tables = [
            TableFile.checked({"path": str(file), "target": target, **options}, file)
            for file in dict.fromkeys(files)
        ]
        names = [name.strip() for name in optimizers.split(",") if name.strip()]
        protocol = Protocol(model=model.value, evaluations=evaluations)
        own_tables.set_up(out, tables, names, runs, protocol)
        arguments = ["--cores", str(jobs or "all"), "--configfile", own_tables.CONFIG]
        # Without the lock, the same command goes on after a crash.
        if failure := snakemake(
            [*arguments, "--nolock", "--quiet", "reason", "rules", "host"], out
        ):
            raise Exit(failure)
        print("Means over the runs. Held-out accuracy is on rows that no search saw.\n")
        print(aligned(own_tables.standings(out)))
        print(f"\nThe study file, tables, figures and report are in {out}")
        print(f"To rerun an edited study, in that folder: {own_tables.RERUN}")

"""`swarmselect select`."""

import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Annotated, Any

from typer import Argument, Option

from swarmselect.cli import options
from swarmselect.errors import plainly


def select_columns(
    file: Annotated[Path, Argument(help="A table.", metavar="FILE")],
    target: options.Target = None,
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
    model: Annotated[str, Option(help=options.MODELS, metavar="NAME")] = "knn",
    optimizer: Annotated[
        str, Option(help="One from `swarmselect list`, or file.py:function.", metavar="NAME")
    ] = "sift",
    evaluations: options.Evaluations = 1000,
    metric: options.MetricName = None,
    validation: options.Validation = "k-fold",
    max_features: Annotated[int | None, Option(min=1, help="Keep no more.", metavar="N")] = None,
    size_weight: Annotated[
        float, Option(min=0, max=0.99, help="The weight of the share of columns kept.", metavar="W")
    ] = 0.01,
    folds: Annotated[int, Option(min=2, help="Of the held-out estimate.", metavar="N")] = 5,
    sample: Annotated[
        int | None,
        Option(
            min=50,
            help="The most rows in a search. By default 3000, or 1000 for the SVM.",
            metavar="N",
        ),
    ] = None,
    seed: Annotated[int, Option(help="One seed, one result.", metavar="N")] = 0,
    jobs: options.Jobs = None,
    as_json: Annotated[bool, Option("--json", help="Print the result as one JSON object.")] = False,
    out: Annotated[
        Path | None,
        Option(help="Write the reduced table, the result and plots here.", metavar="DIR"),
    ] = None,
) -> None:
    """Choose a table's columns, and estimate their score on new rows."""
    from swarmselect.cli.select import answer, output
    from swarmselect.core.examined import NO_TIME
    from swarmselect.data.table import open_table
    from swarmselect.models import checked_name
    from swarmselect.selection.assessment import assess
    from swarmselect.selection.procedure import Procedure, Settings

    with plainly() as notices:
        settings = Settings(
            checked_name(model),
            optimizer,
            evaluations,
            metric,
            max_features,
            size_weight,
            trust=trust or (),
            find_time=time != NO_TIME,
            validation=validation,
            folds=folds,
            sample=sample,
            seed=seed,
            jobs=jobs or -1,
        )
        if out:
            output.check_folder(out, file)
        table = open_table(
            file,
            target,
            groups=groups,
            time=None if time == NO_TIME else time,
            ignore=ignore or (),
            task=task,
            sheet=sheet,
            format=file_format,
            header=not no_header,
            transpose=transpose,
            labels=labels,
        )
        procedure = Procedure(table.dataset, settings)
        with _progress(len(procedure.outer), evaluations) as progress:
            assessment = assess(procedure, progress)
        result = answer.summarise(table.dataset, procedure, assessment, notices)
        print(answer.as_json(result) if as_json else answer.as_text(result))
        if out:
            output.write(out, table, assessment, result)
            print(f"Wrote the reduced table, the result and plots to {out}", file=sys.stderr)


@contextmanager
def _progress(n_folds: int, budget: int) -> Iterator[Any]:
    """A bar on a terminal, and elsewhere a line as each search starts."""
    from rich.console import Console
    from rich.progress import Progress

    console, current = Console(stderr=True), -1
    with Progress(console=console, transient=True, disable=not console.is_terminal) as bar:
        task = bar.add_task("Starting (a first run compiles)", total=(n_folds + 1) * budget)

        def update(number: int, best: Any) -> None:
            nonlocal current
            step = f"Searching without fold {number + 1} of {n_folds}"
            step = step if number < n_folds else "Making the final choice"
            if number > current and not console.is_terminal:
                print(step, file=sys.stderr)
            current = number
            bar.update(task, description=step, completed=number * budget + best.evaluations)

        yield update

"""`swarmselect select`."""

import sys
from collections.abc import Iterator
from contextlib import contextmanager
from enum import StrEnum
from pathlib import Path
from typing import Annotated, Any

from typer import Argument, Option

from swarmselect.cli.options import Evaluations, Groups, Ignore, Jobs, Model, ModelOption, Sheet
from swarmselect.errors import plainly


class Task(StrEnum):
    classification = "classification"
    regression = "regression"


def select_columns(
    file: Annotated[Path, Argument(help="A CSV, TSV, Excel or Parquet table.", metavar="FILE")],
    target: Annotated[str, Option(help="The column to predict.", metavar="COLUMN")],
    groups: Groups = None,
    ignore: Ignore = None,
    task: Annotated[Task | None, Option(help="By default, told from the target.")] = None,
    sheet: Sheet = None,
    model: ModelOption = Model.knn,
    optimizer: Annotated[
        str, Option(help="One from `swarmselect list`, or file.py:function.", metavar="NAME")
    ] = "sift",
    evaluations: Evaluations = 1000,
    metric: Annotated[
        str | None,
        Option(
            help="A scikit-learn scorer. By default accuracy, balanced_accuracy if one class has "
            "over 80% of the rows, or r2.",
            metavar="NAME",
        ),
    ] = None,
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
    jobs: Jobs = None,
    as_json: Annotated[bool, Option("--json", help="Print the result as one JSON object.")] = False,
    out: Annotated[
        Path | None,
        Option(help="Write the reduced table, the result and plots here.", metavar="DIR"),
    ] = None,
) -> None:
    """Choose a table's columns, and estimate their score on new rows."""
    from swarmselect.cli.select import output, summary
    from swarmselect.data.table import open_table
    from swarmselect.selection.nested import Nested, Settings

    with plainly() as notices:
        settings = Settings(
            model.value,
            optimizer,
            evaluations,
            metric,
            max_features,
            size_weight,
            folds,
            sample,
            seed,
            jobs or -1,
        )
        if out:
            output.check_folder(out, file)
        kind: Any = task and task.value
        table = open_table(file, target, groups=groups, ignore=ignore or (), task=kind, sheet=sheet)
        nested = Nested(table.dataset, settings)
        with _progress(len(nested.outer), evaluations) as progress:
            assessment = nested.assess(progress)
        result = summary.summarise(table.dataset, settings, assessment, notices)
        print(summary.as_json(result) if as_json else summary.as_text(result))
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

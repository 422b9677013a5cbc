"""`swarmselect select`."""

import sys
from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from swarmselect.cli import options
from swarmselect.errors import plainly


def select_columns(
    file: Annotated[Path, Argument(help="A table.", metavar="FILE")],
    target: options.Target = None,
    out: Annotated[
        Path | None,
        Option(help="Write a report, the reduced table and what `predict` needs.", metavar="DIR"),
    ] = None,
    as_json: Annotated[bool, Option("--json", help="Print the result as one JSON object.")] = False,
    model: Annotated[
        str | None,
        Option(
            help=f"auto, {options.MODELS} By default auto, or knn with a named optimizer.",
            metavar="NAME",
        ),
    ] = None,
    metric: options.MetricName = None,
    tolerance: Annotated[
        float | None,
        Option(
            min=0,
            help="Take the fewest columns whose score is this close to the best. By default 0.01, "
            "which is one point.",
            metavar="T",
        ),
    ] = None,
    max_features: Annotated[int | None, Option(min=1, help="Keep no more.", metavar="N")] = None,
    keep: Annotated[
        list[str] | None, Option(help="A column that must stay. Repeat for more.", metavar="COLUMN")
    ] = None,
    costs: Annotated[
        Path | None, Option(help="A table of each column's name and price.", metavar="FILE")
    ] = None,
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
    optimizer: Annotated[
        str | None,
        Option(
            help="One from `swarmselect list`, or file.py:function. By default auto.",
            metavar="NAME",
        ),
    ] = None,
    evaluations: options.Evaluations = None,
    validation: options.Validation = "k-fold",
    size_weight: Annotated[
        float | None,
        Option(
            min=0,
            max=0.99,
            help="Let the search choose the size, with this weight on the share of columns kept.",
            metavar="W",
        ),
    ] = None,
    folds: Annotated[
        int | None,
        Option(
            min=2,
            help="Of the held-out estimate. By default 5, or 10 on a wide table.",
            metavar="N",
        ),
    ] = None,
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
) -> None:
    """Choose a table's columns and a model, and estimate their score on new rows."""
    from swarmselect.cli.select import output
    from swarmselect.cli.select.progress import Display
    from swarmselect.data.prices import read_prices
    from swarmselect.selection.decision import Decision
    from swarmselect.selection.wording import as_text

    with plainly() as notices:
        if out:
            output.check_folder(out, [path for path in (file, labels, costs) if path])
        chosen = {
            "model": model,
            "metric": metric,
            "tolerance": tolerance,
            "max_features": max_features,
            "keep": keep,
            "costs": costs and read_prices(costs),
            "task": task,
            "groups": groups,
            "time": time,
            "ignore": ignore or (),
            "trust": trust,
            "sheet": sheet,
            "format": file_format,
            "header": not no_header,
            "transpose": transpose,
            "labels": labels,
            "optimizer": optimizer,
            "evaluations": evaluations,
            "validation": validation,
            "size_weight": size_weight,
            "folds": folds,
            "sample": sample,
            "seed": seed,
            "jobs": jobs,
        }
        with Display() as display:
            decision = Decision(file, target, chosen, display.start)
        result = decision.result | {"notices": notices}
        print(output.as_json(result) if as_json else as_text(result))
        if out:
            output.write(out, decision, result)
            print(
                f"Wrote {out / output.PAGE}, with the tables and plots beside it.", file=sys.stderr
            )

"""`swarmselect predict`."""

import sys
from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from swarmselect.cli import options
from swarmselect.errors import InputError, plainly


def predict_rows(
    result: Annotated[Path, Argument(help="The --out folder of `select`.", metavar="RESULT_DIR")],
    file: Annotated[Path, Argument(help="A table with the chosen columns.", metavar="FILE")],
    out: Annotated[
        Path | None, Option(help="The CSV file to write. By default it is printed.", metavar="FILE")
    ] = None,
    model: Annotated[
        str | None, Option(help="A model of your own, named again.", metavar="NAME")
    ] = None,
    sheet: options.Sheet = None,
    file_format: options.FormatOption = None,
    no_header: options.NoHeader = False,
    transpose: options.Transpose = False,
) -> None:
    """Predict each row of a new table, with the columns and the model that `select` chose."""
    from swarmselect.cli.spreadsheet import as_csv
    from swarmselect.files import write_text
    from swarmselect.selection.decision import Selection

    with plainly():
        if out and out.exists() and not _holds_predictions(out, file):
            raise InputError(f"--out would overwrite {out}. Choose another file.")
        table = Selection.load(result, model).predictions(
            file, sheet=sheet, format=file_format, header=not no_header, transpose=transpose
        )
        if out:
            write_text(out, as_csv(table))
            print(f"Wrote {len(table):,} predictions to {out}", file=sys.stderr)
        else:
            print(as_csv(table), end="")


def _holds_predictions(out: Path, source: Path) -> bool:
    """Whether a file is empty or an earlier output, and so may be replaced."""
    if not out.is_file() or (source.exists() and out.samefile(source)):
        return False
    with out.open("rb") as lines:
        return lines.readline().rstrip().split(b",probability_")[0] in (b"prediction", b"")

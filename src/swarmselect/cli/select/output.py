"""The files that `swarmselect select --out` writes."""

import tempfile
from pathlib import Path

import pandas as pd

from swarmselect.cli.select.answer import SCORES, Result, as_json, ranked
from swarmselect.data.numerals import UNIT
from swarmselect.data.table import OpenedTable
from swarmselect.errors import InputError
from swarmselect.files import atomic, spreadsheet_text, write_text
from swarmselect.selection.assessment import Assessment

_PLOTS = ("frequencies", "scores", "convergence")
FILES = (
    *("result.json", "selected.csv", "frequencies.csv", "scores.csv"),
    *(f"{plot}.{kind}" for plot in _PLOTS for kind in ("pdf", "png")),
)


def check_folder(folder: Path, source: Path) -> None:
    """Refuse, before any work, to replace the input or anything but an earlier result."""
    if folder.exists() and not folder.is_dir():
        raise InputError(f"--out needs a folder, and {folder} is a file.")
    taken = [folder / name for name in FILES if (folder / name).exists()]
    result = folder / "result.json"
    is_ours = result.is_file() and b'"selected_by_fold"' in result.read_bytes()
    for path in taken:
        if source.exists() and path.samefile(source):
            raise InputError(f"--out would overwrite the input, {source}. Choose another folder.")
    if taken and not is_ours:
        raise InputError(f"--out would overwrite {taken[0]}. Choose another folder.")
    nearest = next(path for path in (folder, *folder.absolute().parents) if path.exists())
    try:
        tempfile.TemporaryFile(dir=nearest).close()
    except OSError as error:
        raise InputError(f"Cannot write to {folder}: {error.strerror}.") from None


def write(folder: Path, table: OpenedTable, assessment: Assessment, result: Result) -> None:
    """Write all of `FILES`."""
    from swarmselect.cli.select import plots
    from swarmselect.report.style import save  # matplotlib is slow to import

    write_text(folder / "result.json", as_json(result) + "\n")
    kept = {*result["selected"], result["target"], result["groups"]}
    separator = ";" if table.grid.separator == ";" else ","  # its cells may have decimal commas
    _write_csv(
        table.cells.loc[:, table.cells.columns.isin(kept)], folder / "selected.csv", separator
    )
    names = pd.Series(ranked(result))
    shares, selected = names.map(result["frequencies"]), names.isin(result["selected"])
    frequencies = pd.DataFrame({"column": names, "share_of_folds": shares, "selected": selected})
    _write_csv(frequencies, folder / "frequencies.csv")
    scores = {"fold": range(1, result["folds"] + 1)}
    scores |= {f"{key}_score": result[f"{key}_by_fold"] for key in SCORES}
    _write_csv(pd.DataFrame(scores), folder / "scores.csv")
    figures = plots.frequencies(result), plots.scores(result), plots.convergence(assessment)
    for name, figure in zip(_PLOTS, figures, strict=True):
        save(figure, folder / name)


def _write_csv(frame: pd.DataFrame, path: Path, separator: str = ",") -> None:
    safe = frame.apply(lambda cells: cells.map(_cell) if cells.dtype == "str" else cells)
    with atomic(path) as scratch:
        safe.rename(columns=spreadsheet_text).to_csv(
            scratch, sep=separator, index=False, lineterminator="\n"
        )


def _cell(text: str) -> str:
    """An amount such as `-$5` or `-12%` is no formula, and stays readable as a number."""
    return text if UNIT.fullmatch(text) else spreadsheet_text(text)

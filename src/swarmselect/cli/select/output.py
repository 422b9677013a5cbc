"""The files that `swarmselect select --out` writes."""

import json
import tempfile
from collections.abc import Sequence
from pathlib import Path

import pandas as pd

from swarmselect.cli.select.page import page
from swarmselect.cli.spreadsheet import as_csv
from swarmselect.errors import InputError
from swarmselect.files import write_text
from swarmselect.selection import saved
from swarmselect.selection.decision import Decision
from swarmselect.selection.result import Result
from swarmselect.selection.wording import SCORES, ranked

PAGE = "report.html"
_PLOTS = ("curve", "frequencies", "scores", "convergence", "predictions")
FILES = (
    *(PAGE, saved.FILE, "result.json"),
    *("selected.csv", "curve.csv", "frequencies.csv", "scores.csv"),
    *(f"{plot}.{kind}" for plot in _PLOTS for kind in ("pdf", "png")),
)


def as_json(result: Result) -> str:
    return json.dumps(result, indent=2)


def check_folder(folder: Path, sources: Sequence[Path]) -> None:
    """Refuse, before any work, to replace the input or anything but an earlier result."""
    if folder.exists() and not folder.is_dir():
        raise InputError(f"--out needs a folder, and {folder} is a file.")
    taken = [folder / name for name in FILES if (folder / name).exists()]
    result = folder / "result.json"
    is_ours = result.is_file() and b'"selected_by_fold"' in result.read_bytes()
    for source in sources:
        if source.exists() and any(path.samefile(source) for path in taken):
            raise InputError(f"--out would overwrite the input, {source}. Choose another folder.")
    if taken and not is_ours:
        raise InputError(f"--out would overwrite {taken[0]}. Choose another folder.")
    nearest = next(path for path in (folder, *folder.absolute().parents) if path.exists())
    try:
        tempfile.TemporaryFile(dir=nearest).close()
    except OSError as error:
        raise InputError(f"Cannot write to {folder}: {error.strerror}.") from None


def write(folder: Path, decision: Decision, result: Result) -> None:
    """Write all of `FILES`."""
    write_text(folder / "result.json", as_json(result) + "\n")
    decision.selection.save(folder)
    _write_tables(folder, decision, result)
    _write_plots(folder, decision, result)
    write_text(folder / PAGE, page(result, folder))


def _write_tables(folder: Path, decision: Decision, result: Result) -> None:
    table, time = decision.table, decision.table.dataset.time
    roles = [result["target"], result["groups"], None if time is None else time.name]
    separator = ";" if table.grid.separator == ";" else ","  # its cells may have decimal commas
    write_text(
        folder / "selected.csv", as_csv(table.cells_of(result["selected"] + roles), separator)
    )

    curve = pd.DataFrame(result["curve"])
    curve[["low", "high"]] = curve.pop("interval").tolist()
    names = pd.Series(ranked(result))
    shares, selected = names.map(result["frequencies"]), names.isin(result["selected"])
    frequencies = pd.DataFrame({"column": names, "share_of_folds": shares, "selected": selected})
    scores = {"fold": range(1, result["folds"] + 1)}
    scores |= {f"{key}_score": result[f"{key}_by_fold"] for key in SCORES}
    tables = {"curve": curve, "frequencies": frequencies, "scores": pd.DataFrame(scores)}
    for name, frame in tables.items():
        write_text(folder / f"{name}.csv", as_csv(frame))


def _write_plots(folder: Path, decision: Decision, result: Result) -> None:
    from swarmselect.cli.select import plots
    from swarmselect.report.style import save  # matplotlib is slow to import

    figures = (
        plots.curve(result),
        plots.frequencies(result),
        plots.scores(result),
        plots.convergence(decision.assessment),
        plots.predictions(decision.assessment),
    )
    for name, figure in zip(_PLOTS, figures, strict=True):
        save(figure, folder / name)

"""A user's own tables as a study that the workflow can run."""

import os
import re
import warnings
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import Any

import yaml

from swarmselect.data.dataset import Dataset
from swarmselect.data.table import read_table
from swarmselect.errors import InputError, Notice
from swarmselect.files import PROJECT, has_tex, write_text
from swarmselect.optimizers import NAMES, resolve
from swarmselect.runs.fingerprints import digest
from swarmselect.runs.records import read_results
from swarmselect.runs.study import Protocol, TableFile

NAME = "comparison"
STUDY, CONFIG = f"{NAME}.yaml", f"{NAME}.config.yaml"
RERUN = f"swarmselect run --configfile {CONFIG}"
REFERENCE = "all-features"
MAX_ROWS = 20_000  # a study searches every row, many times over; `select` takes a sample


def read_classes(table: TableFile) -> Dataset:
    """A user's table, which must have classes for a target."""
    options = table.model_dump(include={"groups", "ignore", "sheet", "task"})
    dataset = read_table(table.path, table.target, **options)
    if dataset.target.dtype.kind == "f":
        raise InputError(
            f"{table.path}: {table.target!r} is a quantity, and a study compares classifiers. "
            "If its values are classes, add `--task classification` (in a study file, "
            "`task: classification`). `swarmselect select` handles regression."
        )
    return dataset


def set_up(
    folder: Path,
    tables: Sequence[TableFile],
    optimizers: Sequence[str],
    runs: int,
    protocol: Protocol,
) -> None:
    """Check the input, then write the study file and the configuration that runs it."""
    _check_folder(folder)
    entrants = _entrants(optimizers, folder)
    stems = [Path(table.path).stem for table in tables]
    names = _distinct(stems)
    for name, table in zip(names, tables, strict=True):
        _try_out(name, table, protocol)
    files = {
        name: table.model_dump(exclude_defaults=True)
        | {
            "path": _relative(table.path, folder),
            "title": stem if stems.count(stem) == 1 else table.path,
        }
        for name, stem, table in zip(names, stems, tables, strict=True)
    }
    study = {
        "format": 1,
        "title": "Comparison",
        "datasets": names,
        "files": files,
        "runs": runs,
        "protocol": protocol.model_dump(mode="json", exclude=set(protocol.unused())),
        "proposed": next(iter(entrants)),
        "optimizers": entrants,
    }
    _write_unless_edited(folder / STUDY, study)
    _write_unless_edited(folder / CONFIG, {"studies": [STUDY], "pdf": has_tex()})
    if not has_tex():
        warnings.warn("There is no latexmk or pdflatex, so no PDF is made.", Notice, stacklevel=1)


def standings(folder: Path) -> list[list[str]]:
    """The finished comparison's means, as rows of text under a header."""
    results = read_results(folder / "results" / NAME)
    columns = ["held_out_accuracy", "n_selected", "fitness"]
    means = results.runs.groupby(["dataset", "optimizer"], sort=False)[columns].mean().reset_index()
    rows = [
        [results.datasets.title[dataset], label, f"{held_out:.1%}", f"{size:.1f}", f"{fitness:.4f}"]
        for dataset, label, held_out, size, fitness in means.itertuples(index=False)
    ]
    return [["Table", "Optimizer", "Held-out accuracy", "Features", "Fitness"], *rows]


def _check_folder(folder: Path) -> None:
    """Refuse to write over anything but an earlier comparison."""
    if folder.is_file():
        raise InputError(f"--out needs a folder, and {folder} is a file.")
    if (folder / "Snakefile").exists() or folder.resolve() == PROJECT:
        raise InputError(f"{folder} holds a workflow of its own. Choose another folder with --out.")
    for name in ("paper/report.pdf", "build/paper", f"results/{NAME}", f"figures/{NAME}"):
        if (folder / name).exists() and not (folder / CONFIG).exists():
            raise InputError(f"--out would overwrite {folder / name}. Choose another folder.")


def _entrants(optimizers: Sequence[str], folder: Path) -> dict[str, dict[str, str]]:
    names = [name.lower() if name.lower() in NAMES else name for name in optimizers]
    names = [name for name in dict.fromkeys(names) if name != REFERENCE]
    if not names:
        raise InputError(f"Name at least one optimizer besides {REFERENCE}, which always runs.")
    entrants = {}
    _, *labels = _distinct([REFERENCE, *(name.rpartition(":")[2] for name in names)])
    for label, name in zip(labels, names, strict=True):
        resolve(name)
        file, _, function = name.rpartition(":")
        entrants[label] = {"optimizer": f"{_relative(file, folder)}:{function}" if file else name}
    return entrants | {REFERENCE: {"optimizer": REFERENCE, "role": "control"}}


def _try_out(name: str, table: TableFile, protocol: Protocol) -> None:
    """Meet any fault of the table now, and not inside a job."""
    from swarmselect.core.problem import Problem

    dataset = read_classes(table)
    try:
        if len(dataset.target) > MAX_ROWS:
            raise InputError(
                f"`compare` takes at most {MAX_ROWS:,} rows, not {len(dataset.target):,}. "
                "Give it a sample, or use `swarmselect select`."
            )
        Problem(name, dataset, protocol, seed=0)
    except InputError as error:
        raise InputError(f"{table.path}: {error}") from None


def _distinct(texts: Iterable[str]) -> list[str]:
    """Names that are safe in a path, and that differ even where case does not count."""
    names: list[str] = []
    for text in texts:
        name = re.sub(r"[^a-z0-9]+", "-", text.lower()).strip("-")[:40] or "table"
        names.append(f"{name}_{len(names) + 1}" if name in names else name)
    return names


def _relative(path: str, folder: Path) -> str:
    return Path(os.path.relpath(Path(path).expanduser().resolve(), folder.resolve())).as_posix()


def _write_unless_edited(path: Path, content: dict[str, Any]) -> None:
    """The first line holds a hash of the rest, which tells whether the user has changed it."""

    def signed(body: str) -> str:
        return f"# Written by `swarmselect compare` ({digest(body)}). Rerun with: {RERUN}\n{body}"

    if path.exists():
        present = path.read_text("utf-8")
        if present != signed(present.partition("\n")[2]):
            raise InputError(
                f"{path} has been edited, and is kept. To run it, go to its folder and call "
                f"`{RERUN}`. To start anew, choose another folder with --out."
            )
    write_text(path, signed(yaml.safe_dump(content, sort_keys=False, allow_unicode=True)))

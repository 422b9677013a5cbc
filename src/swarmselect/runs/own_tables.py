"""A user's own tables as a study that the workflow can run."""

import os
import re
import tempfile
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import numpy as np
import yaml
from filelock import FileLock, Timeout

from swarmselect.core.examined import NO_TIME
from swarmselect.data.dataset import Dataset
from swarmselect.data.table import read_table
from swarmselect.errors import InputError, notify
from swarmselect.files import PROJECT, has_tex, write_text
from swarmselect.metrics import DEFAULTS, Task, find_metric
from swarmselect.runs.fingerprints import digest
from swarmselect.runs.protocol import Protocol
from swarmselect.runs.records import read_results
from swarmselect.runs.study import TableFile
from swarmselect.strategies import find_strategy

NAME = "comparison"
STUDY, CONFIG = f"{NAME}.yaml", f"{NAME}.config.yaml"
RERUN = f"swarmselect run --configfile {CONFIG}"
REFERENCE = "all-features"
MAX_ROWS = 20_000  # a study searches every row, many times over; `select` takes a sample
# Where a study file's defaults, which cannot change, are not the safest.
SAFE = {
    "metric": DEFAULTS["classification"],
    "scaling": "robust",
    "coding": "target",
    "dependence": "detected",
}


def read_file(table: TableFile) -> Dataset:
    """A user's table, read as its entry in a study says."""
    options = table.model_dump(exclude={"path", "title", "trust"})
    return read_table(
        table.path, **options | {"time": None if table.time == NO_TIME else table.time}
    )


@contextmanager
def claimed(folder: Path) -> Iterator[None]:
    """Keep other comparisons out of a folder. The system lifts the lock after a crash."""
    _check_folder(folder)
    lock = FileLock(Path(tempfile.gettempdir(), f"swarmselect-{digest(folder.resolve())}.lock"))
    try:
        lock.acquire(blocking=False)
    except Timeout:
        raise InputError(
            f"Another comparison is running in {folder}. Wait for it, or choose another --out."
        ) from None
    try:
        yield
    finally:
        lock.release()


def set_up(
    folder: Path,
    tables: Sequence[TableFile],
    optimizers: Sequence[str],
    runs: int,
    choices: Mapping[str, Any],
) -> None:
    """Check the input, then write the study file and the configuration that runs it.

    `choices` are the keys of the protocol that the user has set.
    """
    protocol = Protocol.checked(SAFE | dict(choices), "compare")
    entrants = _entrants(optimizers, folder)
    stems = [Path(table.path).stem for table in tables]
    names, files = _distinct(stems), {}
    for name, stem, table in zip(names, stems, tables, strict=True):
        task = _try_out(name, table, protocol, is_chosen="metric" in choices)
        files[name] = table.model_dump(exclude_defaults=True) | {
            "path": _relative(table.path, folder),
            **({"labels": _relative(table.labels, folder)} if table.labels else {}),
            "task": task,
            "title": stem if stems.count(stem) == 1 else table.path,
        }
    keys = protocol.model_dump(mode="json", exclude=set(protocol.unused()))
    keys["model"] = _anchored(protocol.model, folder)
    if all(file["task"] == "regression" for file in files.values()):
        keys["metric"] = protocol.metric_for("regression")
    study = {
        "format": 1,
        "title": "Comparison",
        "datasets": names,
        "files": files,
        "runs": runs,
        "protocol": keys,
        "proposed": next(iter(entrants)),
        "optimizers": entrants,
    }
    _write_unless_edited(folder / STUDY, study)
    _write_unless_edited(folder / CONFIG, {"studies": [STUDY], "pdf": has_tex()})
    if not has_tex():
        notify("There is no latexmk or pdflatex, so no PDF is made.")


def standings(folder: Path) -> tuple[str, list[list[str]]]:
    """What the finished comparison's means are, and those as rows of text under a header."""
    results = read_results(folder / "results" / NAME)
    rows = [["Table", "Optimizer", "Held-out score", "Features", "Fitness"]]
    for name, runs in results.runs.groupby("dataset", sort=False):
        title, metric = results.datasets.title[name], find_metric(runs.metric.iloc[0])
        columns = ["held_out_score", "n_selected", "fitness"]
        means = runs.groupby("optimizer", sort=False)[columns].mean()
        for label, score, size, fitness in means.itertuples():
            label = results.study.optimizers[label].title or label
            rows.append([title, label, metric.text(score), f"{size:.1f}", f"{fitness:.4f}"])
        rows.append([title, "no features", metric.text(runs.held_out_dummy_score.mean()), "0", ""])
    metrics = [find_metric(name) for name in results.runs.metric.unique()]
    models = dict.fromkeys(results.study.protocol.model_title(metric.task) for metric in metrics)
    note = (
        f"Means over the runs of {' or '.join(models)}. The held-out score, on rows that no search "
        f"saw, is the {' or '.join(metric.title for metric in metrics)}: "
        f"{'lower' if metrics[0].is_loss else 'higher'} is better."
    )
    return note, rows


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
    names = [name if ":" in name else name.lower() for name in optimizers]
    names = [name for name in dict.fromkeys(names) if name != REFERENCE]
    if not names:
        raise InputError(f"Name at least one optimizer besides {REFERENCE}, which always runs.")
    entrants = {}
    functions = [name.rpartition(":")[2] for name in names]
    _, *labels = _distinct([REFERENCE, *functions])
    for label, function, name in zip(labels, functions, names, strict=True):
        find_strategy(name)
        entrants[label] = {"optimizer": _anchored(name, folder)}
        if label != function and functions.count(function) == 1:
            entrants[label]["title"] = function
    return entrants | {REFERENCE: {"optimizer": REFERENCE, "role": "control"}}


def _try_out(name: str, table: TableFile, protocol: Protocol, is_chosen: bool) -> Task | None:
    """Meet any fault of the table now, and not inside a job. Gives the table's task."""
    from swarmselect.runs.trial import Trial

    dataset = read_file(table)
    try:
        if len(dataset.target) > MAX_ROWS:
            raise InputError(
                f"`compare` takes at most {MAX_ROWS:,} rows, not {len(dataset.target):,}. "
                "Give it a sample, or use `swarmselect select`."
            )
        problem = Trial(name, dataset, protocol, 0, table).problem
        if is_chosen:  # a study would put R² in the place of an accuracy
            find_metric(protocol.metric).suited(problem.rows.task, np.empty(0), "the target")
        find_strategy(REFERENCE)(problem, 1, np.random.default_rng(0))
    except InputError as error:
        raise InputError(f"{table.path}: {error}") from None
    return problem.rows.task


def _anchored(name: str, folder: Path) -> str:
    """A name as it is, or file.py:name with the path from the study's folder."""
    file, _, function = name.rpartition(":")
    return f"{_relative(file, folder)}:{function}" if file.endswith(".py") else name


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

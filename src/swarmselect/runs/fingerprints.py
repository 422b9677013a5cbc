"""Hashes of all that a result depends on. They follow content, never a path or a file's date."""

import hashlib
import json
import re
from collections.abc import Iterable
from functools import cache
from pathlib import Path

from swarmselect.datasets.catalogue import catalogue
from swarmselect.errors import InputError
from swarmselect.files import PACKAGE
from swarmselect.optimizers import resolve
from swarmselect.runs.study import Study

# Every run depends on these. Its model, its optimizer and what they import come on top.
ENGINE = (
    "core/preparation.py",
    "core/splits.py",
    "core/objective.py",
    "core/problem.py",
    "runs/completion.py",
    "runs/runner.py",
    "core/filters.py",
    "metrics/truth.py",
    "core/search.py",
    "core/space.py",
)


def digest(*parts: object) -> str:
    """A short hash of anything that JSON can hold."""
    return hashlib.sha256(json.dumps(parts, sort_keys=True, default=str).encode()).hexdigest()[:12]


def of_files(paths: Iterable[Path]) -> str:
    return digest(sorted(map(_of_file, paths)))


def of_dataset(study: Study, name: str) -> str:
    """The catalogue's checksum, or a hash of a user's file and of how it is read."""
    if name not in study.files:
        return digest(catalogue()[name].checksum)
    table = study.files[name]
    if not Path(table.path).is_file():
        raise InputError(f"{study.name}, at files.{name}: there is no file {table.path}.")
    options = table.model_dump(exclude={"path", "title"})
    return digest(options, of_files([Path(table.path), *_with_imports(PACKAGE / "data/table.py")]))


def of_runs(study: Study, dataset: str, label: str) -> str:
    """What an entrant's runs on a data set depend on, apart from the seed."""
    entrant = study.optimizers[label]
    optimizer = resolve(entrant.optimizer, entrant.settings)
    return digest(
        dataset,
        of_dataset(study, dataset),
        study.protocol.model_dump(),
        study.protocol.parameters(),
        study.budget(label, dataset),
        optimizer.identity,
        _of_sources(study.protocol.model, optimizer.source),
    )


@cache
def _of_sources(model: str, optimizer: Path) -> str:
    engine = {PACKAGE / name for name in ENGINE}
    return of_files(engine | _with_imports(*PACKAGE.glob(f"models/{model}/*.py"), optimizer))


@cache
def _of_file(path: Path) -> str:
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()


def _with_imports(*sources: Path) -> set[Path]:
    """These files and the package's modules that they import, directly or not."""
    found, waiting = set(), list(sources)
    while waiting:
        source = waiting.pop()
        if source not in found and source.is_file():
            found.add(source)
            waiting += _imports(source)
    return found


@cache
def _imports(source: Path) -> list[Path]:
    """The files that `from swarmselect.a import b, c` might mean: a.py, a/b.py and a/c.py."""
    statements = re.findall(
        r"^\s*from swarmselect([\w.]*) import (\([^)]*\)|.*)", source.read_text("utf-8"), re.M
    )
    return [
        PACKAGE.joinpath(*module.split("."), name).with_suffix(".py")
        for module, names in statements
        for name in ["", *re.findall(r"\w+", names)]
    ]

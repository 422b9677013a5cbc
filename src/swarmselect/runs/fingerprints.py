"""Hashes of all that a result depends on. They follow content, never a path or a file's date."""

import hashlib
import json
from collections.abc import Iterable
from functools import cache
from pathlib import Path

from swarmselect import models
from swarmselect.datasets.catalogue import catalogue
from swarmselect.errors import InputError
from swarmselect.files import PACKAGE, checksum
from swarmselect.runs.imports import with_imports
from swarmselect.runs.study import Study
from swarmselect.strategies import find_strategy

# A run depends on its own optimizer, and not on this list of them all.
REGISTRY = PACKAGE / "optimizers/__init__.py"

_checksum = cache(checksum)


def digest(*parts: object) -> str:
    """A short hash of anything that JSON can hold."""
    return hashlib.sha256(json.dumps(parts, sort_keys=True, default=str).encode()).hexdigest()[:12]


def of_files(paths: Iterable[Path]) -> str:
    return digest(sorted(map(_checksum, paths)))


@cache
def of_code(*sources: Path) -> str:
    """A hash of these Python files and of all that they import."""
    return of_files(with_imports(*sources) - {REGISTRY.resolve()})


def of_dataset(study: Study, name: str) -> str:
    """The catalogue's checksum, or a hash of a user's file and of how it is read."""
    if name not in study.files:
        return digest(catalogue()[name].checksum)
    table = study.files[name]
    paths = [Path(path) for path in (table.path, table.labels) if path]
    for path in paths:
        if not path.is_file():
            raise InputError(f"{study.name}, at files.{name}: there is no file {path}.")
    return digest(
        table.model_dump(exclude={"path", "labels", "title"}),
        Path(table.path).suffixes,  # they choose the reader
        list(map(_checksum, paths)),
        of_code(PACKAGE / "data/table.py", PACKAGE / "datasets/store.py"),
    )


def of_entrant(study: Study, label: str) -> str:
    """What an entrant's runs depend on, apart from the data set, the budget and the seed."""
    protocol, entrant = study.protocol, study.optimizers[label]
    strategy = find_strategy(entrant.optimizer, entrant.settings)
    return digest(
        protocol.model_dump(exclude={"model", *protocol.unused()}),
        protocol.model.rpartition(".py:")[2],
        strategy.identity,
        of_code(PACKAGE / "runs/runner.py", strategy.source, *models.sources(protocol.model)),
    )

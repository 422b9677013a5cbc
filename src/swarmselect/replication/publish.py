"""Turning finished studies into the compact records that ship with the project."""

import json
from collections.abc import Sequence
from contextlib import ExitStack
from pathlib import Path
from tempfile import TemporaryDirectory

from swarmselect.errors import InputError
from swarmselect.files import write_text
from swarmselect.replication.provenance import provenance
from swarmselect.runs.gather import gather
from swarmselect.runs.records import write_results
from swarmselect.runs.study import Study


def publish(studies: Sequence[Study], results: Path, published: Path) -> None:
    """Write the current records of all these studies to `published`, or of none.

    It starts no search.
    """
    for study in studies:
        if study.reduced or study.left_out:
            raise InputError(f"{study.name} is a reduced run; only a full one can be published.")
    gathered = {study.name: gather(study, results / study.name) for study in studies}
    origin = json.dumps(provenance(), indent=2) + "\n"
    published.mkdir(parents=True, exist_ok=True)
    with TemporaryDirectory(prefix=".partial-", dir=published) as scratch:
        for name, records in gathered.items():
            write_results(records, Path(scratch, name), packed=True)
            write_text(Path(scratch, name, "provenance.json"), origin)
        _swap_in([Path(scratch, name) for name in gathered], published)


def _swap_in(folders: Sequence[Path], published: Path) -> None:
    """Move the folders into `published`. If a move fails, the earlier ones are undone."""
    with ExitStack() as undo:
        for new in folders:
            place, aside = published / new.name, new.with_name(f"{new.name}.old")
            if place.exists():
                undo.callback(place.rename(aside).rename, place)
            undo.callback(new.rename(place).rename, new)
        undo.pop_all()

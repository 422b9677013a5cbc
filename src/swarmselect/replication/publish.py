"""Turning a finished study into the compact records that ship with the project."""

import json
from pathlib import Path

from swarmselect.errors import InputError
from swarmselect.files import write_text
from swarmselect.replication.provenance import provenance
from swarmselect.runs.gather import gather
from swarmselect.runs.records import write_results
from swarmselect.runs.study import Study


def publish(study: Study, results: Path, published: Path) -> None:
    """Write the study's current records to `published`. It starts no search."""
    if study.reduced or study.left_out:
        raise InputError(f"{study.name} is a reduced run, and only a full one can be published.")
    write_results(gather(study, results), published, packed=True)
    write_text(published / "provenance.json", json.dumps(provenance(), indent=2) + "\n")

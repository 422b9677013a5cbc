"""Turning finished studies into the compact records that ship with the project."""

import json
from collections.abc import Mapping, Sequence
from contextlib import ExitStack
from pathlib import Path
from tempfile import TemporaryDirectory

from swarmselect.errors import InputError
from swarmselect.files import write_text
from swarmselect.replication.provenance import provenance
from swarmselect.report.article.evidence import Evidence
from swarmselect.report.article.outcomes import falsified
from swarmselect.runs.gather import gather
from swarmselect.runs.papers import published_folders
from swarmselect.runs.records import Results, read_results, write_results
from swarmselect.runs.study import Study, packaged_studies


def publish(studies: Sequence[Study], results: Path, published: Path) -> None:
    """Write the current records of all these studies to `published`, or of none.

    It starts no search.
    """
    for study in studies:
        if study.reduced or study.left_out:
            raise InputError(f"{study.name} is a reduced run; only a full one can be published.")
    gathered: dict[str, Results] = {}
    for study in sorted(studies, key=lambda study: bool(study.joins)):
        gathered[study.name] = gather(study, results / study.name, gathered.get(study.joins or ""))
    check_article(gathered)
    origin = json.dumps(provenance(), indent=2) + "\n"
    published.mkdir(parents=True, exist_ok=True)
    with TemporaryDirectory(prefix=".partial-", dir=published) as scratch:
        for name, records in gathered.items():
            write_results(records, Path(scratch, name), packed=True)
            write_text(Path(scratch, name, "provenance.json"), origin)
        _swap_in([Path(scratch, name) for name in gathered], published)


def check_article(new: Mapping[str, Results]) -> None:
    """Refuse records that, beside the other published ones, falsify a sentence of the article."""
    if new.keys().isdisjoint(packaged_studies()):
        return
    others = published_folders(name for name in packaged_studies() if name not in new)
    records = {name: read_results(folder) for name, folder in others.items()} | dict(new)
    if sentences := falsified(Evidence(records)):
        raise InputError(
            "Nothing was published, because the records contradict these sentences of the article. "
            "Rewrite them, and their conditions in report/article/outcomes.py.\n"
            + "\n".join(sentences)
        )


def _swap_in(folders: Sequence[Path], published: Path) -> None:
    """Move the folders into `published`. If a move fails, the earlier ones are undone."""
    with ExitStack() as undo:
        for new in folders:
            place, aside = published / new.name, new.with_name(f"{new.name}.old")
            if place.exists():
                undo.callback(place.rename(aside).rename, place)
            undo.callback(new.rename(place).rename, new)
        undo.pop_all()

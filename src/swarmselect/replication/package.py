"""One file that holds the whole replication package. The same content gives the same bytes."""

import hashlib
import json
import zipfile
from collections.abc import Iterable, Mapping
from pathlib import Path

import yaml

from swarmselect.datasets.catalogue import catalogue
from swarmselect.errors import InputError
from swarmselect.files import PACKAGE, PROJECT, atomic
from swarmselect.replication.own_work import OwnWork
from swarmselect.replication.provenance import provenance
from swarmselect.runs.config import Config
from swarmselect.runs.plan import blocks
from swarmselect.runs.published import PUBLISHED, published_folder
from swarmselect.runs.records import read_results
from swarmselect.runs.study import Study, is_packaged, study_file, study_name

FOLDER = "swarmselect"
CONFIG = "config/config.yaml"
PROJECT_FILES = (
    *("CHANGELOG.md", "CITATION.cff", "LICENSE", "README.md"),
    *("Makefile", "Snakefile", "environment.yml", "pyproject.toml", "requirements.txt"),
    *(f"{folder}/**/*" for folder in ("benchmarks", "config", "docs", "examples", "profiles")),
    *(f"{folder}/**/*" for folder in ("scripts", "tests", "workflow")),
    *("paper/**/*.tex", "paper/*.bib"),
)


def write_archive(path: Path, config: Config, results: Mapping[str, Path]) -> list[Path]:
    """Zip all that reruns the configured studies, and give the user's files among it.

    `results` are the report and the prepared data, by their names in the archive.
    """
    studies, project = config.load_studies(), _project()
    files = {study_name(path): path for path in config.study_files()}
    for name in studies.keys() - config.packaged():
        _check_current(studies[name])
    own = OwnWork({files[name]: study for name, study in studies.items()}, project)
    members = {name: file.read_bytes() for name, file in (project | dict(results)).items()}
    members |= own.members()
    for name in {*studies, *(study.joins for study in studies.values() if study.joins)}:
        for file in published_folder(name).glob("[!.]*"):
            members[f"{PUBLISHED.as_posix()}/{name}/{file.name}"] = file.read_bytes()
    for name in [name for name in members if name.endswith("/study.json")]:
        members[name] = own.study_json(members[name])
    chosen = [path for path in map(study_file, config.studies) if study_name(path) in studies]
    listed = [path.stem if is_packaged(path) else own.names[path.resolve()] for path in chosen]
    members[CONFIG] = _configured(members[CONFIG], listed, config.skip_datasets)
    members["data/CREDITS.md"] = _credits(studies.values()).encode()
    _write_zip(path, members)
    return own.files


def _check_current(study: Study) -> None:
    """A user's files must be those that gave the published runs. `verify` answers for ours."""
    published = set(read_results(published_folder(study.name)).runs.fingerprint)
    if any(not block.lender and block.fingerprint not in published for block in blocks(study)):
        raise InputError(
            f"The settings, data or code of {study.name} changed after it was published. "
            "Run it, then make the target `publish` again."
        )


def _configured(config: bytes, studies: list[str], skip_datasets: list[str]) -> bytes:
    """The default configuration, choosing what the archive holds."""
    keys = yaml.safe_load(config)
    chosen = keys | {"studies": studies, "skip_datasets": skip_datasets}
    return config if chosen == keys else yaml.safe_dump(chosen, sort_keys=False).encode()


def _write_zip(path: Path, members: dict[str, bytes]) -> None:
    members["provenance.json"] = (json.dumps(provenance(), indent=2) + "\n").encode()
    members["SHA256SUMS"] = "".join(
        f"{hashlib.sha256(content).hexdigest()}  {name}\n"
        for name, content in sorted(members.items())
    ).encode()
    with atomic(path) as scratch, zipfile.ZipFile(scratch, "w") as archive:
        for name, content in sorted(members.items()):
            member = zipfile.ZipInfo(f"{FOLDER}/{name}")  # dated 1980, whenever it is built
            member.external_attr = 0o100644 << 16
            archive.writestr(member, content, zipfile.ZIP_DEFLATED)


def _project() -> dict[str, Path]:
    project = {
        path.relative_to(PROJECT).as_posix(): path
        for pattern in PROJECT_FILES
        for path in PROJECT.glob(pattern)
        if path.is_file() and "__pycache__" not in path.parts
    }
    package = {
        f"src/swarmselect/{path.relative_to(PACKAGE).as_posix()}": path
        for path in [*PACKAGE.rglob("*.py"), PACKAGE / "py.typed"]
        if not path.is_relative_to(PACKAGE / "project")
    }
    return project | package


def _credits(studies: Iterable[Study]) -> str:
    names = {name for study in studies for name in study.datasets if name not in study.files}
    lines = [
        "# Data credits\n",
        "Where a data set has training and test files we joined them. We coded words as numbers,",
        "and removed ids and columns that leak the label. A table whose licence is unknown is not",
        "in prepared/: the workflow fetches it from its address, and compares its checksum.\n",
        "| Data set | Origin | Credit | Licence | DOI | Address | Checksum | Unconfirmed |",
        "| --- | --- | --- | --- | --- | --- | --- | --- |",
    ]
    for name in sorted(names):
        entry = catalogue()[name]
        cells = [name, entry.origin, entry.credit, entry.licence, entry.doi or "", entry.url]
        lines.append(f"| {' | '.join([*cells, entry.checksum, ', '.join(entry.unconfirmed)])} |")
    return "\n".join(lines) + "\n"

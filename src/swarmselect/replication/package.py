"""One file that holds the whole replication package. The same content gives the same bytes."""

import hashlib
import json
import zipfile
from collections.abc import Iterable, Mapping
from pathlib import Path

from swarmselect.datasets.catalogue import catalogue
from swarmselect.files import PACKAGE, PROJECT, atomic
from swarmselect.replication.provenance import provenance

FOLDER = "swarmselect"
PROJECT_FILES = (
    *("CHANGELOG.md", "CITATION.cff", "LICENSE", "README.md"),
    *("Makefile", "Snakefile", "environment.yml", "pyproject.toml", "requirements.txt"),
    *(f"{folder}/**/*" for folder in ("benchmarks", "config", "docs", "examples", "profiles")),
    *(f"{folder}/**/*" for folder in ("scripts", "tests", "workflow")),
    *("paper/**/*.tex", "paper/*.bib"),
)


def write_archive(path: Path, results: Mapping[str, Path], datasets: Iterable[str]) -> None:
    """Zip the code with `results`, a mapping of each name in the archive to its file."""
    members = {name: file.read_bytes() for name, file in (_code() | dict(results)).items()}
    members["data/CREDITS.md"] = _credits(datasets).encode()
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


def _code() -> dict[str, Path]:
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


def _credits(datasets: Iterable[str]) -> str:
    lines = [
        "# Data credits\n",
        "The tables in prepared/ come from the UCI Machine Learning Repository. We joined training",
        "and test files, coded words as numbers, and removed ids and columns that leak the",
        "label.\n",
        "| Data set | Credit | Licence | Source | Unconfirmed |",
        "| --- | --- | --- | --- | --- |",
    ]
    for name in sorted(set(datasets)):
        entry = catalogue()[name]
        source = f"https://doi.org/{entry.doi}" if entry.doi else entry.url
        cells = [name, entry.credit, entry.licence, source, ", ".join(entry.unconfirmed)]
        lines.append(f"| {' | '.join(cells)} |")
    return "\n".join(lines) + "\n"

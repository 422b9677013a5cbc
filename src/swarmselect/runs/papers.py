"""Where the files of a paper are: its study, claims, chapter and further studies.

A user's paper is one folder. A packaged one has the same parts in config/ and paper/.
"""

from collections.abc import Iterable
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Self

from swarmselect.errors import InputError
from swarmselect.files import PROJECT
from swarmselect.runs.published import published_folder
from swarmselect.runs.study import (
    PAPER_CHAPTER,
    PAPER_CLAIMS,
    STUDIES,
    is_packaged,
    is_paper,
    lineage,
    study_file,
    study_name,
)
from swarmselect.schema import read_yaml

CLAIMS = PROJECT / "config" / "claims"
AUDIT = "audit"
FOR_LATEX = {".tex", ".bib", ".pdf", ".png", ".jpg", ".jpeg"}


@dataclass(frozen=True)
class PaperFiles:
    """A study's file, and those that make it a paper. A plain study has none of the others."""

    study: Path
    claims: Path | None = None
    chapter: Path | None = None
    contents: Path | None = None  # the list of its tables and figures, if that is a file apart
    further: tuple[Path, ...] = ()  # the studies that go with it
    attachments: tuple[Path, ...] = ()  # what its chapter may cite, input or show

    @classmethod
    def of(cls, study: Path) -> Self:
        name, folder = study_name(study), study.parent
        if is_packaged(study):
            claims = _if_present(CLAIMS / f"{name}.yaml")
            others = sorted(STUDIES.glob("*.yaml")) if claims else []
            return cls(
                study,
                claims,
                _if_present(PROJECT / f"paper/chapters/{name}.tex"),
                _if_present(PROJECT / f"config/reports/{name}.yaml"),
                further=tuple(path for path in others if extends(path, study)),
            )
        if not is_paper(study):
            return cls(study)
        return cls(
            study,
            _if_present(folder / PAPER_CLAIMS),
            _if_present(folder / PAPER_CHAPTER),
            further=tuple(sorted(folder.glob("studies/*.yaml"))),
            attachments=tuple(sorted(p for p in folder.iterdir() if p.suffix.lower() in FOR_LATEX)),
        )

    @property
    def audit(self) -> str:
        """The name under which its claims are judged. Only the audited papers share one."""
        name = study_name(self.study)
        return AUDIT if is_packaged(self.study) and name in audited_papers() else f"{name}-{AUDIT}"


@dataclass(frozen=True)
class Chapter:
    """A study's part of the report. Without a text of its own, it shows the `floats`."""

    name: str
    files: PaperFiles
    floats: list[str]
    precedes_audit: bool


def audited_papers() -> dict[str, Path]:
    """The claims files of the papers that the report is about, by name."""
    names = read_yaml(PROJECT / "config/audit.yaml")["papers"]
    return {name: CLAIMS / study_file(name).name for name in names}


def extends(study: Path, parent: Path) -> bool:
    return [path.resolve() for path in lineage(study)[1:2]] == [parent.resolve()]


def _if_present(path: Path) -> Path | None:
    return path if path.is_file() else None


def published_folders(studies: Iterable[str]) -> dict[str, Path]:
    """By name, the folders of those studies that have published records."""
    folders = {}
    for name in studies:
        with suppress(InputError):
            folders[name] = published_folder(name)
    return folders

"""A user's studies, papers, tables and code, and their places in an archive."""

import json
import os
import posixpath
from collections.abc import Iterable, Mapping
from pathlib import Path

import yaml

from swarmselect import models
from swarmselect.files import PACKAGE
from swarmselect.runs.imports import is_library, with_imports
from swarmselect.runs.papers import PaperFiles
from swarmselect.runs.study import Study, is_paper, lineage
from swarmselect.schema import read_yaml
from swarmselect.strategies import find_strategy

ASIDE = "own"  # the archive's folder for files that cannot keep their paths


class OwnWork:
    """All that some studies need besides swarmselect. `studies` are given by their files.

    `project` has the archive's other files by name. A user's file keeps its path from the working
    folder. If one lies outside that folder, or its name is taken, all go into own/ instead.
    """

    def __init__(self, studies: Mapping[Path, Study], project: Mapping[str, Path]) -> None:
        self._study_files = {file.resolve() for path in studies for file in lineage(path)}
        needed = self._study_files.union(*map(_tables_and_code, studies.values()))
        papers = [PaperFiles.of(file) for file in self._study_files if is_paper(file)]
        for paper in papers:
            needed.update(filter(None, [paper.claims, *paper.attachments]))
        self.names = {file.resolve(): name for name, file in project.items()}
        self.files = sorted(needed - self.names.keys())
        # A paper is named for its folder, so that folder must appear in the archive.
        named = [paper.study.parent for paper in papers if paper.study in self.files]
        self.names |= _names(self.files, [path.parent for path in [*self.files, *named]], project)

    def members(self) -> dict[str, bytes]:
        """The content of each file by its name in the archive."""
        members = {self.names[file]: file.read_bytes() for file in self.files}
        for file in self._study_files:
            content, name = read_yaml(file), self.names[file]
            moved = self._repointed(content, file.parent, posixpath.dirname(name) or ".")
            if moved != content:
                members[name] = yaml.safe_dump(moved, sort_keys=False, allow_unicode=True).encode()
        return members

    def study_json(self, stored: bytes) -> bytes:
        """A study.json, with the paths that its files have in the archive."""
        content = json.loads(stored)
        moved = self._repointed(content, Path(), ".")
        return stored if moved == content else json.dumps(moved, indent=2).encode()

    def _repointed(self, value: object, start: Path, new_start: str) -> object:
        """`value` with each path from the folder `start` as one from the archive's `new_start`."""
        if isinstance(value, dict):
            return {key: self._repointed(item, start, new_start) for key, item in value.items()}
        if not isinstance(value, str):
            return value
        path = value.rpartition(":")[0] if ".py:" in value else value
        if name := self.names.get((start / path).resolve()):
            moved = posixpath.relpath(name, new_start)
            if moved != posixpath.normpath(path):
                return moved + value.removeprefix(path)
        return value


def _tables_and_code(study: Study) -> set[Path]:
    paths = [path for table in study.files.values() for path in (table.path, table.labels) if path]
    tables = {Path(path).resolve() for path in paths}
    sources = [find_strategy(e.optimizer, e.settings).source for e in study.optimizers.values()]
    code = with_imports(*sources, *models.sources(study.protocol.model))
    ours = PACKAGE.resolve()
    return tables | {file for file in code if not is_library(file) and ours not in file.parents}


def _names(files: list[Path], folders: list[Path], taken: Iterable[str]) -> dict[Path, str]:
    """The files' paths from a folder that holds all of the `folders`."""
    if all(folder.is_relative_to(Path.cwd()) for folder in folders):
        names = {file: file.relative_to(Path.cwd()).as_posix() for file in files}
        if set(names.values()).isdisjoint(taken):
            return names
    top = os.path.commonpath(folders)
    return {file: f"{ASIDE}/{file.relative_to(top).as_posix()}" for file in files}

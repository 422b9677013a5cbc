"""The workflow's configuration: which studies to run, on what, and where the results go."""

import os
from pathlib import Path

from pydantic import Field, PositiveInt

from swarmselect.datasets.catalogue import catalogue
from swarmselect.errors import InputError
from swarmselect.files import PROJECT
from swarmselect.runs.papers import PaperFiles, audited_papers
from swarmselect.runs.study import (
    Study,
    is_packaged,
    is_paper,
    load_study,
    packaged_studies,
    study_file,
)
from swarmselect.schema import Strict, check_choice, read_yaml


class Reduction(Strict):
    """Caps on every study, for a trial of the workflow."""

    datasets: list[str] | None = None
    runs: PositiveInt | None = None
    evaluations: PositiveInt | None = None


class Config(Strict):
    """The keys of config/config.yaml."""

    studies: list[str] = Field(min_length=1)
    mirror: str | None = None
    uci_server: str | None = None
    skip_datasets: list[str] = Field(default_factory=list)
    pdf: bool = True
    output: str = "."
    reduce: Reduction | None = None
    verify_runs: PositiveInt = 12
    verify_seed: int | None = None

    def mirror_folder(self) -> Path | None:
        folder = self.mirror or os.environ.get("SWARMSELECT_MIRROR")
        if folder and not Path(folder).expanduser().is_dir():
            raise InputError(f"The mirror folder {folder} does not exist.")
        return Path(folder).expanduser().resolve() if folder else None

    def root(self) -> str:
        """The start of every result's path. A reduced run never shares it with the full one."""
        output = os.path.relpath(self.output)
        if output == "." and self.reduce:
            output = "build/reduced"
        return "" if output == "." else f"{Path(output).as_posix()}/"

    def summary_root(self) -> str:
        """Where the outputs go that span the studies: the PDFs and the audit.

        In the project's own folder those are committed, and only the full set replaces them.
        """
        if self._writes_into_project() and not _full_set() <= set(self.packaged()):
            return f"{self.root()}build/partial/"
        return self.root()

    def packaged(self) -> list[str]:
        """The chosen studies that came with swarmselect. A user's file of the same name did not."""
        return [path.stem for path in self.study_files() if is_packaged(path)]

    def study_files(self) -> list[Path]:
        """The chosen studies' files. A user's paper brings its further studies along."""
        files = []
        for path in map(study_file, self.studies):
            files += [path, *PaperFiles.of(path).further] if is_paper(path) else [path]
        return files

    def _writes_into_project(self) -> bool:
        return Path(self.root()).resolve() == PROJECT.resolve()

    def load_studies(self) -> dict[str, Study]:
        """The chosen studies, cut down as configured. One with no data set left is dropped."""
        studies = [load_study(path) for path in self.study_files()]
        if len({study.name for study in studies}) < len(studies):
            raise InputError("config, at studies: two study files have the same name.")
        own = {study.name for study in studies} - set(self.packaged())
        if self._writes_into_project() and (taken := own.intersection(packaged_studies())):
            raise InputError(
                f"Your study would replace the packaged {min(taken)}. Rename its file, or name "
                "another folder with `output`."
            )
        known = [*catalogue(), *(name for study in studies for name in study.files)]
        for name in [*self.skip_datasets, *((self.reduce and self.reduce.datasets) or ())]:
            check_choice("data set", name, known, "config")
        remaining = {study.name: study for study in map(self._cut, studies) if study.datasets}
        if not remaining:
            raise InputError("The configuration leaves no study with a data set.")
        return remaining

    def _cut(self, study: Study) -> Study:
        caps = self.reduce or Reduction()
        wanted = set(caps.datasets or study.datasets) - set(self.skip_datasets)
        budget = study.protocol.evaluations
        return study.model_copy(
            update={
                "datasets": [name for name in study.datasets if name in wanted],
                "left_out": [name for name in study.datasets if name not in wanted],
                "runs": min(study.runs, caps.runs or study.runs),
                "protocol": study.protocol.model_copy(
                    update={"evaluations": min(budget, caps.evaluations or budget)}
                ),
                "reduced": study.reduced or self.reduce is not None,
            }
        )


def _full_set() -> set[str]:
    """The packaged studies that the committed report is made of."""
    default = read_yaml(PROJECT / "config/config.yaml")["studies"]
    return set(default).intersection(packaged_studies()).union(audited_papers())

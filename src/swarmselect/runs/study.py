"""A study: which optimizers search which data sets under which protocol."""

import math
import os
from pathlib import Path
from typing import Annotated, Any, Literal

from pydantic import Field, PositiveInt, StringConstraints

from swarmselect.data.file_options import Format
from swarmselect.datasets.catalogue import catalogue
from swarmselect.errors import InputError
from swarmselect.files import PROJECT
from swarmselect.models import NAMED
from swarmselect.models.importing import file_of
from swarmselect.runs.protocol import Protocol
from swarmselect.runs.sweeps import Sweep, sweep_points
from swarmselect.schema import Strict, check_choice, read_yaml
from swarmselect.strategies import find_strategy

STUDIES = PROJECT / "config" / "studies"
PAPER_STUDY, PAPER_CLAIMS, PAPER_CHAPTER = "study.yaml", "claims.yaml", "chapter.tex"

# Names become parts of paths. What a reader sees is a `title`, which can be any text.
Name = Annotated[str, StringConstraints(pattern=r"^[A-Za-z0-9][A-Za-z0-9_+-]*$")]
# The places in a study file that hold a path, if their text has the mark.
_PATHS = (("files", "path", ""), ("files", "labels", ""), ("optimizers", "optimizer", ".py:"))


class Entrant(Strict):
    """An optimizer with its settings. Only those whose role is `compared` are ranked."""

    optimizer: str
    settings: dict[str, Any] = Field(default_factory=dict)
    defaults: dict[str, Any] = Field(default_factory=dict)  # the other settings, as recorded
    title: str | None = None
    role: Literal["compared", "variant", "control", "optimum", "sweep"] = "compared"
    runs: PositiveInt | None = None  # fewer than the study's
    up_to_features: PositiveInt | None = None  # wider data sets, and `files`, are passed over


class TableFile(Strict):
    """A table of the user's own."""

    path: str
    target: str | None = None  # if the format does not name it
    groups: str | None = None
    time: str | None = None  # the column that orders the rows, or `none` if nothing does
    trust: list[str] = Field(default_factory=list)  # columns that look like a leak, and are none
    ignore: list[str] = Field(default_factory=list)
    sheet: str | None = None
    format: Format | None = None
    header: bool = True
    transpose: bool = False
    labels: str | None = None  # the path of a second file, which holds the target
    task: Literal["classification", "regression"] | None = None  # by default, told from the target
    title: str | None = None


class Study(Strict):
    """What a study file says, with `extends` applied and paths relative to the working folder."""

    format: Literal[1] = 1
    name: Name
    title: str
    extends: str | None = None
    joins: str | None = None  # a published study, whose entrants and runs this one takes over
    datasets: list[Name] = Field(min_length=1)
    stand_ins: list[Name] = Field(default_factory=list)  # our choice where the paper names none
    files: dict[Name, TableFile] = Field(default_factory=dict)
    runs: PositiveInt = 10
    protocol: Protocol = Protocol()
    maximised: bool = False  # whether the report shows 1 - fitness
    optimizers: dict[Name, Entrant] = Field(min_length=1)
    proposed: Name | None = None  # the label that is tested against each rival
    sweep: dict[Name, Sweep] = Field(default_factory=dict)  # by label; each point is an entrant
    report: dict[str, Any] = Field(default_factory=dict)  # checked by report/contents.py
    reduced: bool = False  # whether the configuration cut its data sets, runs or budget
    left_out: list[Name] = Field(default_factory=list)  # data sets that the configuration cut

    def labels(self, *roles: str) -> list[str]:
        """The labels that have one of these roles, in the file's order."""
        return [label for label, entrant in self.optimizers.items() if entrant.role in roles]

    def sweep_points(self, label: str) -> dict[str, dict[str, Any]]:
        """The swept settings at each point of an entrant's sweep, by the point's label."""
        return sweep_points(label, self.sweep[label])

    def n_runs(self, label: str, dataset: str) -> int:
        """How many seeds, counted from 0, an entrant runs on a data set."""
        entrant = self.optimizers[label]
        limit = entrant.up_to_features
        if limit and (dataset in self.files or self.shape(dataset)[1] > limit):
            return 0
        return min(entrant.runs or self.runs, self.runs)

    def budget(self, label: str, dataset: str) -> int:
        """The evaluations of one run. The search for the optimum may try every subset."""
        if self.optimizers[label].role == "optimum":
            return 2 ** self.shape(dataset)[1] - 1
        return self.protocol.evaluations

    def shape(self, dataset: str) -> tuple[int, int]:
        """The rows and features of a catalogued data set."""
        if dataset in self.files:
            raise InputError(f"{self.name}: the role `optimum` needs catalogued data sets.")
        entry = catalogue()[dataset]
        return entry.rows, entry.features


def study_file(name: str, folder: Path = Path()) -> Path:
    """The file of a packaged study, or that at the path `name`, which may be a paper's folder."""
    if name.endswith((".yaml", ".yml")):
        return folder / name
    if name not in packaged_studies() and (folder / name).is_dir():
        if not is_paper(folder / name / PAPER_STUDY):
            raise InputError(
                f"{folder / name} is no paper's folder. That holds {PAPER_STUDY}, and "
                f"{PAPER_CLAIMS} or {PAPER_CHAPTER}."
            )
        return folder / name / PAPER_STUDY
    check_choice("study", name, packaged_studies())
    return STUDIES / f"{name}.yaml"


def study_name(path: Path) -> str:
    """A study is named for its file, and a paper's for its folder."""
    return path.parent.resolve().name if is_paper(path) else path.stem


def is_paper(path: Path) -> bool:
    """Whether this is the study file in a paper's folder."""
    parts = (path.with_name(name) for name in (PAPER_CLAIMS, PAPER_CHAPTER))
    return path.name == PAPER_STUDY and path.is_file() and any(part.is_file() for part in parts)


def is_packaged(path: Path) -> bool:
    return path.resolve().parent == STUDIES.resolve()


def packaged_studies() -> list[str]:
    return sorted(path.stem for path in STUDIES.glob("*.yaml"))


def load_study(name: str | Path) -> Study:
    """Read and check a study, given by name or by path."""
    path = study_file(str(name))
    name = study_name(path)
    study = Study.checked({"title": name} | _content(path) | {"name": name}, path)
    for dataset in study.datasets:
        check_choice("data set", dataset, [*study.files, *catalogue()], f"{path}, at datasets")
    if len(set(study.datasets)) < len(study.datasets):
        raise InputError(f"{path}, at datasets: a data set is listed twice.")
    for key in read_yaml(path).get("protocol", {}).keys() & study.protocol.unused().keys():
        if getattr(study.protocol, key) != getattr(Protocol(), key):
            cause = study.protocol.unused()[key]
            raise InputError(f"{path}, at protocol.{key}: it has no effect under `{cause}`.")
    if study.protocol.model not in NAMED:
        file_of(study.protocol.model.rpartition(":")[0])
    if study.proposed:
        check_choice("label", study.proposed, study.optimizers, f"{path}, at proposed")
    study = _with_sweep_points(study, path)
    for label, entrant in study.optimizers.items():
        try:
            if entrant.defaults:
                raise InputError("`defaults` is for the records. Write `settings`.")
            find_strategy(entrant.optimizer, entrant.settings)
        except InputError as error:
            place = f"sweep, for {label}" if entrant.role == "sweep" else f"optimizers.{label}"
            raise InputError(f"{path}, at {place}: {error}") from None
    return study


def _with_sweep_points(study: Study, path: Path) -> Study:
    """The study with an entrant for each point of its sweeps."""
    entrants = dict(study.optimizers)
    for label, sweep in study.sweep.items():
        check_choice("label", label, study.optimizers, f"{path}, at sweep")
        swept, points = study.optimizers[label], study.sweep_points(label)
        if len(points) < math.prod(map(len, sweep.values())) or points.keys() & entrants.keys():
            raise InputError(
                f"{path}, at sweep.{label}: two runs would get one label. Is a value repeated?"
            )
        for name, point in points.items():
            changes = {"settings": swept.settings | point, "role": "sweep", "title": None}
            entrants[name] = swept.model_copy(update=changes)
    return study.model_copy(update={"optimizers": entrants})


def lineage(path: Path) -> list[Path]:
    """A study's file, then those that it extends or joins, directly or not."""
    files = [path]
    while (parent := _parent(read_yaml(files[-1]), files[-1])) and parent.resolve() not in files:
        files.append(parent.resolve())
    return files


def _parent(content: dict[str, Any], path: Path) -> Path | None:
    name = content.get("extends") or content.get("joins")
    return study_file(str(name), path.parent) if name else None


def _content(path: Path, heirs: tuple[Path, ...] = ()) -> dict[str, Any]:
    """A file's keys over its parent's. `extends` merges `protocol`, and `joins` `optimizers`."""
    if path.resolve() in heirs:
        raise InputError(f"{path} extends itself.")
    content = read_yaml(path)
    _anchor_paths(content, path.parent)
    if not (parent_path := _parent(content, path)):
        return content
    parent, key = _content(parent_path, (*heirs, path.resolve())), "protocol"
    if content.get("joins"):
        if fixed := content.keys() & {"extends", "protocol"}:
            raise InputError(f"{path}, at {min(fixed)}: `joins` keeps that study's protocol.")
        content = {"title": study_name(path)} | content | {"joins": study_name(parent_path)}
        key = "optimizers"
    merged = parent | content
    if isinstance(parent.get(key), dict) and isinstance(content.get(key), dict):
        merged[key] = parent[key] | content[key]
    return merged


def _anchor_paths(content: dict[str, Any], folder: Path) -> None:
    """A path in a study file starts from that file's folder."""
    protocol = content.get("protocol")
    if isinstance(protocol, dict) and ".py:" in str(protocol.get("model")):
        protocol["model"] = os.path.relpath(folder / protocol["model"])
    for section, key, mark in _PATHS:
        entries = content.get(section)
        for entry in entries.values() if isinstance(entries, dict) else ():
            if isinstance(entry, dict) and isinstance(entry.get(key), str) and mark in entry[key]:
                entry[key] = os.path.relpath(folder / entry[key])

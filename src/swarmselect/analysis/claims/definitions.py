"""What a paper's claims file says."""

from collections.abc import Iterable
from pathlib import Path
from typing import Annotated, Literal, Self

from pydantic import Field, NonNegativeFloat, PositiveInt, field_validator, model_validator

from swarmselect.errors import InputError
from swarmselect.runs.papers import PaperFiles, audited_papers, extends
from swarmselect.runs.study import PAPER_CLAIMS, PAPER_STUDY, Name, Study, load_study, study_file
from swarmselect.schema import Strict, check_choice, read_yaml

Names = Annotated[list[Name], Field(min_length=1)]
Measure = Literal["accuracy", "fitness", "size", "convergence", "curve"]
Statistic = Literal["mean", "std", "best"]
Quorum = Literal["all", "most", "none"] | PositiveInt  # a number means at least so many
Test = Literal["signed-rank", "rank-sum"]


class Check(Strict):
    """One condition on a study's runs."""

    def labels(self, study: Study) -> list[str]:
        """The entrants that it looks at, its subject first."""
        raise NotImplementedError

    def scope(self, planned: list[str]) -> list[str]:
        """The data sets that it looks at, given all those of its study."""
        return getattr(self, "datasets", None) or planned


class Rank(Check):
    """An entrant takes a place among its rivals, which by default are the compared entrants."""

    kind: Literal["rank"]
    of: Name
    against: Names | None = None
    measure: Measure
    after: list[PositiveInt] = Field(default_factory=list)  # evaluations; it must hold at each
    statistic: Statistic = "mean"
    place: PositiveInt = 1
    or_better: bool = False  # whether a better place will do
    alone: bool = False  # whether a shared place fails
    datasets: Names | None = None
    over: Quorum | Literal["average"] = "all"

    @model_validator(mode="after")
    def _only_fitness_has_a_history(self) -> Self:
        if self.after and self.measure != "fitness":
            raise ValueError("`after` needs the measure fitness")
        return self

    def labels(self, study: Study) -> list[str]:
        return list(dict.fromkeys([self.of, *(self.against or study.labels("compared"))]))


class Size(Check):
    """An entrant's mean subset size is near a number, or near another entrant's."""

    kind: Literal["size"]
    of: Name
    near: float | Name
    within: NonNegativeFloat = 0  # features
    within_share: NonNegativeFloat = 0  # of all features; the wider of the two margins counts
    datasets: Names | None = None
    over: Quorum = "all"

    def labels(self, study: Study) -> list[str]:
        return [self.of, self.near] if isinstance(self.near, str) else [self.of]


class Significant(Check):
    """A test on fitness favours an entrant over a rival."""

    kind: Literal["significant"]
    of: Name
    against: Name
    test: Test = "signed-rank"
    datasets: Names | None = None
    over: Quorum = "all"

    def labels(self, study: Study) -> list[str]:
        return [self.of, self.against]


class Hard(Check):
    """Every compared entrant is less accurate on a data set than on its median data set."""

    kind: Literal["hard"]
    dataset: Name

    def labels(self, study: Study) -> list[str]:
        return study.labels("compared")

    def scope(self, planned: list[str]) -> list[str]:
        return list(dict.fromkeys([*planned, self.dataset]))


class Quoted(Check):
    """A printed accuracy, or gain in accuracy, averaged over the data sets, agrees with ours."""

    kind: Literal["quoted"]
    of: Name
    minus: Name | None = None
    datasets: Names | None = None
    percent: float
    decimals: int = Field(2, ge=0)  # as the paper prints such numbers
    source: Literal["mean", "run"]  # whether it is a mean over runs, or may be a single run's

    def labels(self, study: Study) -> list[str]:
        return [self.of, self.minus] if self.minus else [self.of]


class Schedule(Check):
    """An entrant's schedule gives a larger expected share of search moves than a rival's."""

    kind: Literal["schedule"]
    of: Name
    against: Name

    def labels(self, study: Study) -> list[str]:
        return [self.of, self.against]

    def scope(self, planned: list[str]) -> list[str]:
        return []


AnyCheck = Annotated[
    Rank | Size | Significant | Hard | Quoted | Schedule, Field(discriminator="kind")
]


class Claim(Strict):
    """A statement of the paper. It holds where all of its checks do."""

    statement: str
    paper: str  # the paper's value
    checks: list[AnyCheck] = Field(default_factory=list)
    untestable: str | None = None  # the reason
    caveat: str = ""  # a few words that go with its verdict

    @model_validator(mode="after")
    def _one_rule(self) -> Self:
        if bool(self.checks) == bool(self.untestable):
            raise ValueError("a claim has either `checks` or the reason why it is `untestable`")
        if len(self.checks) > 1 and any(isinstance(check, Quoted) for check in self.checks):
            raise ValueError("a quoted number is a claim of its own")
        return self

    def labels(self, study: Study) -> list[str]:
        """The entrants that its checks look at."""
        return list(dict.fromkeys(label for check in self.checks for label in check.labels(study)))

    def scope(self, study: Study) -> list[str]:
        """The data sets that its checks look at."""
        scopes = (check.scope(study.datasets) for check in self.checks)
        return list(dict.fromkeys(name for scope in scopes for name in scope))


class Reading(Strict):
    """Another way to read the paper: entrants of another study in place of ours, or other tests."""

    title: str
    study: Name | None = None
    labels: list[Name] = Field(default_factory=list)  # `load_paper` fills in all of the study's
    test: Test | None = None

    @model_validator(mode="after")
    def _one_change(self) -> Self:
        if bool(self.study) == bool(self.test) or (self.labels and not self.study):
            raise ValueError("a reading has either a `study`, perhaps with `labels`, or a `test`")
        return self


class Paper(Strict):
    """A study's claims, and the other studies that audit it."""

    format: Literal[1] = 1
    title: str  # a short one, for tables that span the papers
    study: Study  # the one that the file is named for, at its full size
    reconstructed: Literal["all"] | list[Name] = Field(default_factory=list)  # labels
    note: str = ""  # for the caption of its table
    held_out: Name | None = None  # the study that measures its optimism
    readings: dict[Name, Reading] = Field(default_factory=dict)
    headlines: dict[Name, str] = Field(default_factory=dict)  # claims, each in a few words
    claims: dict[Name, Claim] = Field(min_length=1)

    @field_validator("readings", mode="before")
    @classmethod
    def _a_bare_title_is_that_of_a_study(cls, given: object) -> object:
        if not isinstance(given, dict):
            return given
        return {
            name: {"title": reading, "study": name} if isinstance(reading, str) else reading
            for name, reading in given.items()
        }

    def claim_studies(self) -> list[str]:
        """The names of the studies that its verdicts rest on, its own first."""
        others = (reading.study for reading in self.readings.values() if reading.study)
        return list(dict.fromkeys([self.study.name, *others]))

    def studies(self) -> list[str]:
        """The names of all the studies that its audit reads."""
        return [*self.claim_studies(), *([self.held_out] if self.held_out else [])]


def load_papers(files: Iterable[Path] | None = None) -> dict[str, Paper]:
    """Claims files, by default the audited papers', by name and in the order of the claims' ids."""
    loaded = map(load_paper, files or audited_papers().values())
    return {paper.study.name: paper for paper in sorted(loaded, key=lambda p: min(p.claims))}


def load_paper(path: Path) -> Paper:
    """Read a claims file, and check every name in it against its study."""
    in_folder = path.name == PAPER_CLAIMS
    file = path.with_name(PAPER_STUDY) if in_folder else study_file(path.stem)
    study = load_study(file)
    paper = Paper.checked(read_yaml(path) | {"study": study}, path)
    further = {other.stem: other for other in PaperFiles.of(file).further if extends(other, file)}
    for name in paper.studies()[1:]:
        if name not in further:
            place = "studies/" if in_folder else "config/studies/"
            raise InputError(f"{path}: the study {name} must extend {study.name}, from {place}.")
    others = {name: load_study(further[name]) for name in paper.studies()[1:]}
    if paper.held_out and not others[paper.held_out].protocol.held_out:
        raise InputError(f"{path}, at held_out: the study {paper.held_out} holds no rows out.")
    for label in [] if paper.reconstructed == "all" else paper.reconstructed:
        check_choice("label", label, study.optimizers, f"{path}, at reconstructed")
    for name in paper.headlines:
        check_choice("claim", name, paper.claims, f"{path}, at headlines")
    for name, claim in paper.claims.items():
        for check in claim.checks:
            for label in check.labels(study):
                check_choice("label", label, study.optimizers, f"{path}, at claims.{name}")
            for dataset in check.scope(study.datasets):
                check_choice("data set", dataset, study.datasets, f"{path}, at claims.{name}")
    readings = dict(paper.readings)
    for name, reading in paper.readings.items():
        entrants = list(others[reading.study].optimizers) if reading.study else []
        for label in reading.labels:
            check_choice("label", label, entrants, f"{path}, at readings.{name}")
        readings[name] = reading.model_copy(update={"labels": reading.labels or entrants})
    return paper.model_copy(update={"readings": readings})

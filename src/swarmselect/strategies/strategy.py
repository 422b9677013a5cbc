"""What chooses columns for a Problem."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import TYPE_CHECKING, Any

from numpy.random import Generator

from swarmselect.core.archive import Archive, Candidate
from swarmselect.core.search import Progress, Unscored
from swarmselect.errors import InputError

if TYPE_CHECKING:
    from swarmselect.core.problem import Problem


@dataclass(frozen=True)
class Outcome:
    """What a strategy has scored with the problem's model and metric, and what it chose."""

    archive: Archive
    chosen: Candidate
    offered: list[Candidate] | None = None  # if its choice for each size is not the archive's best

    @property
    def front(self) -> list[Candidate]:
        """One candidate for each size, smallest first."""
        return self.offered or self.archive.front()


# Is given the problem, the budget of evaluations, random numbers and what to report progress to.
Choose = Callable[["Problem", int, Generator, Progress | None], Outcome]


@dataclass(frozen=True)
class Strategy:
    """`identity` seeds its runs, and `source` is the file that defines it."""

    choose: Choose
    identity: str
    source: Path
    settings: Mapping[str, Any] = field(default_factory=dict)

    def __call__(
        self, problem: Problem, budget: int, rng: Generator, progress: Progress | None = None
    ) -> Outcome:
        """Choose, or say why the model gave no answer to rely on."""
        try:
            outcome = self.choose(problem, budget, rng, progress)
        except Unscored:
            cause = problem.mishaps.error
            reason = cause or "the metric is undefined on a fold. Use fewer folds or another."
            raise InputError(f"No subset could be scored: {reason}") from cause
        problem.check_failures()
        return outcome

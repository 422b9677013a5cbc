"""What an examination of a table finds."""

from dataclasses import dataclass

from swarmselect.arrays import Floats, Ints


@dataclass(frozen=True)
class Suspect:
    """A feature that is either a leak or very strong. The data cannot tell which."""

    position: int
    reason: str  # one sentence: the column, the evidence, and the option that settles it


@dataclass(frozen=True)
class Dependence:
    """What every split of a table must respect."""

    groups: Ints | None = None  # the rows of a group stay on one side
    time: Floats | None = None  # folds test on later rows; equal times stay on one side
    left_out: tuple[int, ...] = ()  # the positions of features that must not be used
    suspects: tuple[Suspect, ...] = ()
    notices: tuple[str, ...] = ()

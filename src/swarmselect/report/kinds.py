"""The kinds of table and figure, each with the keys that it takes. docs/outputs.md shows them."""

from typing import Annotated, Literal

from pydantic import Field, PositiveInt

from swarmselect.runs.study import Name
from swarmselect.schema import Strict

Measure = Literal[
    "fitness",
    "accuracy",
    "held_out_accuracy",
    "score",
    "held_out_score",
    "hypervolume",
    "held_out_hypervolume",
    "n_selected",
    "share_selected",
    "stability",
    "convergence_iteration",
    "cpu_seconds",
]
# `best` is the best run's value, `rank` that of the mean, and `size` the mean subset size.
Statistic = Literal["mean", "std", "best", "rank", "size"]


Need = Literal["held-out", "proposed", "rivals", "classes", "other-metric", "diversity", "fronts"]


class Item(Strict):
    """A table or figure. Its kind adds to the caption how to read it."""

    caption: str = ""  # in which {measure} and {Measure} stand for the measure's name
    labels: list[Name] | None = None  # by default, those that suit the kind
    needs: list[Need] = Field(default_factory=list)  # without these it is left out

    def named_labels(self) -> list[str]:
        return self.labels or []

    def measures_used(self) -> list[str]:
        return []


class Measured(Item):
    measure: Measure

    def measures_used(self) -> list[str]:
        return [self.measure]


class Datasets(Item):
    kind: Literal["datasets"]
    names_in_paper: dict[Name, str] = Field(default_factory=dict)


class Setup(Item):
    kind: Literal["protocol", "settings"]


class Summary(Measured):
    kind: Literal["summary"]
    statistics: dict[str, Statistic] = Field({"Mean": "mean"}, min_length=1)  # by title


class Overview(Item):
    kind: Literal["overview"]
    measures: list[Measure] | None = None

    def measures_used(self) -> list[str]:
        return list(self.measures or [])


class Tests(Measured):
    kind: Literal["wilcoxon", "corrected-t", "compact"]
    adjusted: bool = True  # whether the winner follows Holm's p-value or the plain one


class Ranks(Measured):
    kind: Literal["ranks"]


class RanksFigure(Ranks):
    beside: Measure | None = None  # a second measure, ranked in a panel of its own

    def measures_used(self) -> list[str]:
        return [self.measure, self.beside] if self.beside else [self.measure]


class Ablation(Item):
    kind: Literal["ablation"]
    changes: dict[str, tuple[Name, Name]]  # by title: the labels with and without the change

    def named_labels(self) -> list[str]:
        return [label for pair in self.changes.values() for label in pair]


class Gains(Item):
    kind: Literal["gains"]
    over: Name
    printed: dict[Name, dict[Name, float]]  # percentage points, by data set and label

    def named_labels(self) -> list[str]:
        return [self.over, *(label for gains in self.printed.values() for label in gains)]


class Diagnosis(Item):
    kind: Literal["diagnosis"]
    positive: str  # a class


class ClassRates(Item):
    kind: Literal["rates"]
    positive: str | None = None  # a class; by default the second of two


class Frequencies(Item):
    kind: Literal["frequencies"]
    top: PositiveInt = 40  # features shown per data set


class Aims(Strict):
    """What the figures of merit were meant to reach."""

    as_good: float  # the least share of the data sets with the best fitness
    budget_share: float  # the most, as a median
    held_out_lag: float  # the most by which the best other entrant may lead
    share_selected: float  # the most


class Merit(Item):
    kind: Literal["merit", "merit-by-dataset"]
    over_features: int  # narrower data sets are passed over
    reserved: list[Name]  # data sets that are reported apart
    published: list[Name]  # labels whose final fitness is to be reached early
    reference: Name
    aims: Aims | None = None

    def named_labels(self) -> list[str]:
        return [*self.published, self.reference]


class Curves(Item):
    kind: Literal["curves", "progress", "diversity"]
    compact: bool = False  # small panels, up to six in a row


class Comparison(Item):
    reference: Name | None = None  # intervals are of the difference from this label

    def named_labels(self) -> list[str]:
        return [*super().named_labels(), *filter(None, [self.reference])]


class Bars(Measured, Comparison):
    kind: Literal["bars"]
    compact: bool = False  # many data sets share a panel


class Boxes(Measured):
    kind: Literal["boxes"]


class Fronts(Measured):
    kind: Literal["fronts"]
    measure: Literal["score", "held_out_score"] = "score"


class Scatter(Comparison):
    kind: Literal["scatter"]
    x: Measure
    y: Measure

    def measures_used(self) -> list[str]:
        return [self.x, self.y]


class Transfer(Item):
    kind: Literal["transfer"]
    functions: dict[Name, str]  # by label

    def named_labels(self) -> list[str]:
        return list(self.functions)


class SweepTable(Item):
    kind: Literal["sweep"]
    of: Name  # the label that is swept


class SweepFigure(SweepTable, Measured):
    measure: Measure = "fitness"


TableItem = Annotated[
    Datasets | Setup | Summary | Overview | Tests | Ranks | Ablation | Gains | Diagnosis
    | ClassRates | Frequencies | Merit | SweepTable,
    Field(discriminator="kind"),
]  # fmt: skip
FigureItem = Annotated[
    Curves | Bars | Boxes | Fronts | RanksFigure | Scatter | Transfer | Frequencies | SweepFigure,
    Field(discriminator="kind"),
]

"""The options that several commands share."""

from pathlib import Path
from typing import Annotated, Literal

from typer import Option

from swarmselect.data.file_options import Format

MODELS = "knn, svm, linear, lda, bayes, tree, forest, boosting, or package.module:Class."

Target = Annotated[
    str | None,
    Option(help="The column to predict, unless the file's format names it.", metavar="COLUMN"),
]
Groups = Annotated[
    str | None, Option(help="The column of subjects, whose rows stay together.", metavar="COLUMN")
]
Time = Annotated[
    str | None,
    Option(
        help="The column that orders the rows, so that folds test on later ones, or `none`. "
        "By default it is told from the data.",
        metavar="COLUMN",
    ),
]
Ignore = Annotated[
    list[str] | None, Option(help="A column that is no feature. Repeat for more.", metavar="COLUMN")
]
Trust = Annotated[
    list[str] | None,
    Option(help="A true feature, though it looks like a leak. Repeat for more.", metavar="COLUMN"),
]
TaskOption = Annotated[
    Literal["classification", "regression"] | None,
    Option("--task", help="By default, told from the target.", case_sensitive=False),
]
MetricName = Annotated[
    str | None,
    Option(
        "--metric",
        help="A scikit-learn scorer. By default balanced_accuracy, or r2 for a quantity.",
        metavar="NAME",
    ),
]
Validation = Annotated[
    Literal["k-fold", "leave-one-out"], Option(help="How a search scores a subset.")
]
Evaluations = Annotated[
    int | None,
    Option(
        "--evaluations",
        "--budget",
        min=1,
        help="The budget of each search. By default 1000.",
        metavar="N",
    ),
]
Jobs = Annotated[int | None, Option(min=1, help="Cores. By default all.", metavar="N")]

Sheet = Annotated[str | None, Option(help="The sheet of a workbook.", metavar="NAME")]
FormatOption = Annotated[
    Format | None,
    Option("--format", help="By default, told from the file's suffix.", case_sensitive=False),
]
NoHeader = Annotated[
    bool, Option("--no-header", help="The file has no column names. Columns go by number, from 1.")
]
Transpose = Annotated[bool, Option("--transpose", help="The file has a row for each feature.")]
Labels = Annotated[Path | None, Option(help="A second file that holds the target.", metavar="FILE")]

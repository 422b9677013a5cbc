"""The options that `select` and `compare` share."""

from enum import StrEnum
from typing import Annotated

from typer import Option


class Model(StrEnum):
    knn = "knn"
    svm = "svm"


ModelOption = Annotated[Model, Option(help="5-NN, or an SVM with C and gamma tuned along.")]
Groups = Annotated[
    str | None, Option(help="The column of subjects, whose rows stay together.", metavar="COLUMN")
]
Ignore = Annotated[
    list[str] | None, Option(help="A column that is no feature. Repeat for more.", metavar="COLUMN")
]
Sheet = Annotated[str | None, Option(help="The sheet of a workbook.", metavar="NAME")]
Evaluations = Annotated[
    int, Option("--evaluations", "--budget", min=1, help="The budget of each search.", metavar="N")
]
Jobs = Annotated[int | None, Option(min=1, help="Cores. By default all.", metavar="N")]

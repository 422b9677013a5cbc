"""How a file is laid out, as far as the user has to say. The command line imports this early."""

from dataclasses import dataclass
from typing import Literal, get_args

from swarmselect.errors import InputError

Format = Literal["csv", "excel", "parquet", "arff", "mat", "libsvm"]
OTHER_LAYOUTS = (
    "A file in another format needs `--format`, and one without column names `--no-header`."
)


@dataclass(frozen=True)
class FileOptions:
    format: Format | None = None  # otherwise the suffix decides
    header: bool = True  # without one, the columns go by number
    transpose: bool = False  # the file has a row for each feature
    sheet: str | None = None  # of a workbook
    separator: str | None = None  # of a text; otherwise its first lines decide

    def __post_init__(self) -> None:
        if self.format not in (None, *get_args(Format)):
            choices = ", ".join(get_args(Format))
            raise InputError(f"The format is one of {choices}, not {self.format!r}.")

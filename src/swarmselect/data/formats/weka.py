"""Weka's ARFF, dense or sparse."""

import re
from collections.abc import Iterator
from dataclasses import replace
from itertools import islice
from typing import IO

import numpy as np
import pandas as pd

from swarmselect.data.formats.columnar import grid_of_frame
from swarmselect.data.formats.compressed import occurrences
from swarmselect.data.grid import BATCH_CELLS, Grid, check_size
from swarmselect.errors import InputError

ATTRIBUTE = re.compile(r"""@attribute\s+('.*?'|".*?"|[^\s{]+)\s*(.*)""", re.IGNORECASE)


def read_arff(file: IO[bytes]) -> Grid:
    """A nominal attribute is categories. The target is `class`, or else the last attribute."""
    from swarmselect.private import arff_parser  # that module imports Numba, which is slow

    arff, lines = arff_parser(), _Lines(file)
    n_lines = occurrences(b"\n", file)
    try:
        content = arff.load(lines, return_type=arff.DENSE_GEN)
        check_size(n_lines - lines.count, len(content["attributes"]))
        frame = _frame(content["attributes"], content["data"])
    except UnicodeDecodeError as error:
        raise InputError(f"line {lines.count} is not UTF-8 text.") from error
    except InputError:
        raise
    except (arff.ArffException, ValueError) as error:
        cause = getattr(error, "message", None) or f"Line %d: {error}."  # the parser's has a %d
        cause = cause.replace("%d", str(lines.count))
        raise InputError(f"the file cannot be read as ARFF. {cause[:200]}") from error
    names = [name.lower() for name in frame.columns]
    target = names.index("class") if "class" in names else len(names) - 1
    return replace(grid_of_frame(frame), target=target)


class _Lines:
    """The file's lines, counted, and with each declaration in a form that the parser takes."""

    def __init__(self, file: IO[bytes]) -> None:
        self.file, self.count = file, 0

    def __iter__(self) -> Iterator[str]:
        for raw in self.file:
            self.count += 1
            line = "" if raw.lstrip().startswith(b"%") else raw.decode("utf-8-sig").strip()
            if line[:9].lower() == "@relation":
                line = "@relation table"
            elif found := ATTRIBUTE.fullmatch(line):
                line = f"@attribute {found[1]} {_plain_type(found[2])}"
            yield line


def _plain_type(declared: str) -> str:
    """The parser knows no dates or ranges, and would round an integer attribute's values."""
    if declared.lower().startswith(("numeric", "real", "integer")):
        return "numeric"
    return "string" if declared.lower().startswith("date") else declared


def _frame(attributes: list[tuple[str, str | list[str]]], rows: Iterator[list]) -> pd.DataFrame:
    is_number = np.array([kind == "NUMERIC" for _, kind in attributes], bool)
    numbers, words = [np.empty((0, is_number.sum()))], [np.empty((0, (~is_number).sum()), object)]
    while batch := list(islice(rows, 1 + BATCH_CELLS // (1 + len(attributes)))):
        cells = np.array(batch, object)
        numbers.append(cells[:, is_number].astype(np.float64))
        words.append(cells[:, ~is_number])
    numeric, others = iter(np.vstack(numbers).T), iter(np.vstack(words).T)
    columns = {}
    for name, kind in attributes:
        values = next(numeric if kind == "NUMERIC" else others)
        columns[name] = pd.Categorical(values) if isinstance(kind, list) else values
    return pd.DataFrame(columns, copy=False)

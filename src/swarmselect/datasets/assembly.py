"""From a catalogue entry's raw files to its table, and the checksum of that table."""

import hashlib
import json
import re
from pathlib import Path

import numpy as np
import pandas as pd

from swarmselect.data.dataset import Dataset
from swarmselect.datasets.catalogue import Entry

SEPARATORS = {"comma": ",", "semicolon": ";", "space": None}


def assemble(entry: Entry, folder: Path) -> Dataset:
    """Parse the files in `folder` as the entry describes them."""
    form = entry.format
    header, cells = _stack(entry, [folder / file for file in form.files])
    if form.label_files:
        _, labels = _stack(entry, [folder / file for file in form.label_files])
        cells = np.hstack([cells, labels])

    others = {form.label, form.group, *form.drop}
    kept = [column for column in range(cells.shape[1]) if column + 1 not in others]
    values = cells[:, kept]
    for word, number in {"?": np.nan, **form.codes}.items():
        values[values == word] = number
    names = form.names or [header[c] if header else f"x{n}" for n, c in enumerate(kept, 1)]

    target = pd.Series(cells[:, form.label - 1], dtype="str", name="class").str.strip(" .")
    groups = None
    if form.group:
        subjects = pd.Series(cells[:, form.group - 1], dtype="str", name="subject")
        groups = subjects.str.extract(re.compile(f"({form.group_pattern})"), expand=False)
    return Dataset(pd.DataFrame(values.astype(np.float64), columns=names), target, groups)


def checksum(dataset: Dataset) -> str:
    """SHA-256 of the names, labels, groups and values, whatever files they came from."""
    groups = None if dataset.groups is None else dataset.groups.tolist()
    words = json.dumps([dataset.features.columns.tolist(), dataset.target.tolist(), groups])
    values = dataset.features.to_numpy() + 0.0  # -0.0 becomes 0.0
    values[np.isnan(values)] = np.inf  # NaN has many bit patterns
    return hashlib.sha256(words.encode() + values.astype("<f8").tobytes()).hexdigest()


def _stack(entry: Entry, paths: list[Path]) -> tuple[list[str], np.ndarray]:
    """The column names, if any, and the cells of the files one below the other."""
    header = entry.format.header
    parts = [_rows(entry, path) for path in paths]
    rows = [row for part in parts for row in part[header:]]
    if len({len(row) for row in rows}) != 1:
        raise ValueError("its lines do not form a table")
    names = [name.strip() for name in parts[0][header - 1]] if header else []
    return names, np.array(rows, dtype=object)


def _rows(entry: Entry, path: Path) -> list[list[str]]:
    layout = entry.format.layout
    if layout == "excel":
        with pd.ExcelFile(path, engine="openpyxl") as book:
            names = entry.format.sheets or book.sheet_names[:1]
            sheets = [pd.read_excel(book, name, header=None, dtype=str) for name in names]
        table = pd.concat(sheets, axis=1)
        return table.dropna(how="all").dropna(how="all", axis=1).to_numpy().tolist()
    lines = [line.strip() for line in path.read_text("utf-8-sig").splitlines() if line.strip()]
    if layout == "sparse":
        return [_dense(line, entry.features) for line in lines]
    return [line.split(SEPARATORS[layout]) for line in lines]


def _dense(line: str, features: int) -> list[str]:
    """The cells of a line `label index:value ...`. A token that is no pair ends the line."""
    label, *tokens = line.split()
    given = dict(token.split(":") for token in tokens if ":" in token)
    return [label, *(given.get(str(index), "0") for index in range(1, features + 1))]

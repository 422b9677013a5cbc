"""From a catalogue entry's raw files to its table, and the checksum of that table."""

import hashlib
import io
import json
import re
import warnings
from dataclasses import replace
from pathlib import Path

import numpy as np
import pandas as pd

from swarmselect.data.dataset import Dataset
from swarmselect.data.file_options import FileOptions
from swarmselect.data.file_options import Format as FileFormat
from swarmselect.data.formats import read_grids
from swarmselect.data.formats.delimited import read_delimited
from swarmselect.data.formats.libsvm import read_libsvm
from swarmselect.data.frames import typed_features
from swarmselect.data.grid import Grid
from swarmselect.datasets.catalogue import Entry, Format
from swarmselect.errors import Notice

SEPARATORS = {"comma": ",", "semicolon": ";", "space": " "}
FORMATS: dict[str, FileFormat] = {"excel": "excel", "arff": "arff", "mat": "mat"}


def assemble(entry: Entry, folder: Path) -> Dataset:
    """Parse the files in `folder` as the entry describes them."""
    form = entry.format
    cells = _stack(form, [folder / file for file in form.files])
    if form.label_files:
        labels = _stack(form, [folder / file for file in form.label_files])
        cells = pd.concat([cells, labels], axis=1)

    others = {form.label, form.group, *form.drop}
    kept = cells.iloc[:, [column for column in range(cells.shape[1]) if column + 1 not in others]]
    if kept.shape != (entry.rows, entry.features):
        raise ValueError(f"it has {len(kept)} rows of {kept.shape[1]} features")
    if form.names or not form.header:
        names = form.names or [f"x{number + 1}" for number in range(entry.features)]
        kept = kept.set_axis(names, axis=1)
    if form.codes:
        kept = kept.map(lambda word: form.codes.get(word, word))
    with warnings.catch_warnings(action="ignore", category=Notice):  # the checksum vouches for it
        features = typed_features(kept)
    return Dataset(features, _target(entry, cells), _groups(form, cells, features))


def checksum(dataset: Dataset) -> str:
    """SHA-256 of the names, labels, groups and values, whatever files they came from."""
    features = dataset.features
    groups = None if dataset.groups is None else dataset.groups.tolist()
    words = [features.columns.tolist(), dataset.target.tolist(), groups]
    for name, column in features.select_dtypes("category").items():
        words.append(column.cat.categories.tolist())
        features = features.assign(**{name: column.cat.codes})
    values = features.to_numpy(np.float64) + 0.0  # -0.0 becomes 0.0
    values[np.isnan(values)] = np.inf  # NaN has many bit patterns
    return hashlib.sha256(json.dumps(words).encode() + values.astype("<f8").tobytes()).hexdigest()


def _target(entry: Entry, cells: pd.DataFrame) -> pd.Series:
    column = cells.iloc[:, entry.format.label - 1]
    if entry.task == "regression":
        return column.astype(np.float64).rename(column.name or "target")
    return _as_text(column).str.strip(" .").rename("class")


def _groups(form: Format, cells: pd.DataFrame, features: pd.DataFrame) -> pd.Series | None:
    if form.group:
        subjects = _as_text(cells.iloc[:, form.group - 1]).rename("subject")
        return subjects.str.extract(re.compile(f"({form.group_pattern})"), expand=False)
    if form.group_equal_rows:
        rows = pd.util.hash_pandas_object(features, index=False).factorize()[0]
        return pd.Series(rows, name="distinct row").astype("str")
    return None


def _as_text(column: pd.Series) -> pd.Series:
    return (column.map("{:.15g}".format) if column.dtype.kind == "f" else column).astype("str")


def _stack(form: Format, paths: list[Path]) -> pd.DataFrame:
    """The cells of the files one below the other, under the first one's column names."""
    parts = [_cells(form, path) for path in paths]
    return pd.concat([part.set_axis(parts[0].columns, axis=1) for part in parts], ignore_index=True)


def _cells(form: Format, path: Path) -> pd.DataFrame:
    if form.layout == "sparse":
        return _sparse_cells(path.read_text("utf-8-sig"))
    if form.layout in SEPARATORS:
        content = path.read_bytes()
        if form.layout == "space":
            content = content.replace(b"\t", b" ")
        return _frame(read_delimited(io.BytesIO(content), SEPARATORS[form.layout]), form.header)
    options = FileOptions(FORMATS[form.layout])
    sheets = [replace(options, sheet=sheet) for sheet in form.sheets] or [options]
    grids = [next(read_grids(path, sheet)) for sheet in sheets]
    return pd.concat([_frame(grid, form.header) for grid in grids], axis=1)


def _sparse_cells(text: str) -> pd.DataFrame:
    """Lines of `label index:value ...`, with the label as written and without stray tokens."""
    lines = [line.split() for line in text.splitlines() if line.strip()]
    clean = (" ".join(["0", *(token for token in line if ":" in token)]) for line in lines)
    features = _frame(read_libsvm(io.BytesIO("\n".join(clean).encode())), header=1).iloc[:, :-1]
    return pd.concat([pd.Series([line[0] for line in lines]), features], axis=1)


def _frame(grid: Grid, header: int) -> pd.DataFrame:
    """The cells below the header line, as text or stored numbers, without empty rows or columns."""
    used, columns = np.flatnonzero(grid.is_used), np.flatnonzero(grid.filled.any(axis=0))
    rows = used[header:]
    has_text = grid.index[np.ix_(rows, columns)].any(axis=0)
    stored = columns[~has_text]
    words = pd.DataFrame({c: grid.cells(rows, c).to_pandas() for c in columns[has_text].tolist()})
    words = words.astype(dict.fromkeys(grid.categorical, "category"))
    numbers = pd.DataFrame(grid.numbers[np.ix_(rows, stored)], columns=stored)
    frame = pd.concat([words, numbers], axis=1)[columns]
    names = grid.words(used[header - 1], columns) if header else [""] * len(columns)
    return frame.set_axis(names, axis=1)

"""The one format of prepared data sets: a Parquet file that gives back exactly what went in."""

import json
from pathlib import Path

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.parquet as pq

from swarmselect.arrays import Floats
from swarmselect.data.dataset import Dataset
from swarmselect.files import atomic

SUFFIX = ".parquet"
LEFT_OUT = ("left_out_dates", "left_out_numbers")


def write(dataset: Dataset, path: Path) -> None:
    """Write the features as one list a row, which stays quick however many there are.

    A category is stored as its code. Names and levels are in the file's metadata.
    """
    features = dataset.features
    values = np.empty(features.shape)
    levels = {}
    for position, (_, column) in enumerate(features.items()):
        if isinstance(column.dtype, pd.CategoricalDtype):
            levels[position] = [column.cat.categories.tolist(), column.cat.ordered]
            column = column.cat.codes
        values[:, position] = column
    parts = {"target": dataset.target, "groups": dataset.groups, "time": dataset.time}
    series = {key: part for key, part in parts.items() if part is not None}
    frames = {key: part for key in LEFT_OUT if (part := getattr(dataset, key)) is not None}
    description = {
        "features": features.columns.tolist(),
        "levels": levels,
        "dates": dataset.dates,
        "names": {key: part.name for key, part in series.items()},
        "left_out": {key: part.columns.tolist() for key, part in frames.items()},
    }
    table = pa.table(
        {
            "features": _as_lists(values),
            **{key: _as_lists(part.to_numpy()) for key, part in frames.items()},
            **{key: pa.array(part.tolist()) for key, part in series.items()},
        },
        metadata={"swarmselect": json.dumps(description)},
    )
    with atomic(Path(path)) as scratch:
        pq.write_table(table, scratch)


def read(path: Path) -> Dataset:
    """The data set that `write` stored."""
    with pq.ParquetFile(path) as file:
        table = file.read(use_threads=False)
    description = json.loads(table.schema.metadata[b"swarmselect"])
    values = _as_matrix(table["features"])
    features = pd.DataFrame(values, columns=description["features"], copy=True)
    for position, (levels, ordered) in description["levels"].items():
        codes = values[:, int(position)].astype(np.int64)
        features.isetitem(int(position), pd.Categorical.from_codes(codes, levels, ordered))
    series = {
        key: pd.Series(table[key].to_pylist(), name=name)
        for key, name in description["names"].items()
    }
    frames = {
        key: pd.DataFrame(_as_matrix(table[key]), columns=names, copy=True)
        for key, names in description.get("left_out", {}).items()
    }
    return Dataset(features, dates=tuple(description.get("dates", ())), **series, **frames)


def _as_lists(matrix: Floats) -> pa.Array:
    return pa.FixedSizeListArray.from_arrays(matrix.ravel(), matrix.shape[1])


def _as_matrix(lists: pa.ChunkedArray) -> Floats:
    return lists.combine_chunks().flatten().to_numpy().reshape(len(lists), -1)

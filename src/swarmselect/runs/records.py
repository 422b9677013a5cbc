"""The stored form of runs, and its one reader. Analysis and report see nothing else."""

import gzip
import io
import json
import zlib
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

import pandas as pd

from swarmselect.errors import InputError
from swarmselect.files import atomic, spreadsheet_text, write_text
from swarmselect.runs.study import Study

FORMAT = 2
KEY = ["dataset", "optimizer", "seed"]
TIMES = ["cpu_seconds", "wall_seconds"]
_TEXT = ["dataset", "optimizer", "metric", "selected", "mask", "fingerprint", "title", "credit"]
_JSON = [
    *("parameters", "confusion", "held_out_confusion", "history", "front", "diversity"),
    *("feature_names", "class_names"),
]
_SCORES = ["score", "dummy_score", "accuracy"]
_REALS = ["fitness", *_SCORES, *(f"held_out_{name}" for name in _SCORES), *TIMES]
# What format 1 did not record. It knew one metric, accuracy.
UNKNOWN_TO_FORMAT_1 = [
    "dummy_score",
    "held_out_dummy_score",
    "held_out_confusion",
    "front",
    "diversity",
]


@dataclass(frozen=True)
class Results:
    """All that is known of a finished study. docs/records.md describes the columns."""

    study: Study
    runs: pd.DataFrame
    timings: pd.DataFrame  # apart from the runs, since they alone differ on a rerun
    datasets: pd.DataFrame  # indexed by name


def read_results(folder: Path) -> Results:
    """Read results/<study>/ or data/published/<study>/."""
    study = read_study(folder)
    runs, timings = (
        _read_whole(_plain_or_packed(folder / name), KEY, run_keys(study))
        for name in ("runs.csv", "timings.csv")
    )
    names = [(name,) for name in study.datasets]
    datasets = _read_whole(folder / "datasets.csv", ["dataset"], names).set_index("dataset")
    for name in datasets.index.intersection(study.files):  # as typed, without the apostrophe
        datasets.loc[name, "title"] = study.files[name].title or name
    return Results(study, runs, timings, datasets)


def run_keys(study: Study) -> list[tuple[str, str, int]]:
    """The data set, label and seed of each of a study's runs, in the order of its records."""
    return [
        (dataset, label, seed)
        for dataset in study.datasets
        for label in study.optimizers
        for seed in range(study.n_runs(label, dataset))
    ]


def _read_whole(path: Path, columns: list[str], keys: Sequence[tuple]) -> pd.DataFrame:
    """The table in a file, which must have one whole row for each key."""
    try:
        content = gzip.decompress(path.read_bytes()) if path.suffix == ".gz" else path.read_bytes()
        if not content.endswith(b"\n"):
            raise ValueError("its last line is cut off")
        table = read_table(io.BytesIO(content))
        found = sorted(table[columns].itertuples(index=False, name=None))
        if found != sorted(keys):
            missing = f"{len(set(keys) - set(found))} of the study's {len(keys)}"
            raise ValueError(f"it has {len(found)} rows, and lacks {missing}")
    except InputError:
        raise
    except (ValueError, KeyError, EOFError, gzip.BadGzipFile, zlib.error) as fault:
        raise InputError(f"{path} cannot be used: {fault}. Restore it, or make it anew.") from None
    return table


def read_study(folder: Path) -> Study:
    """The study as it was run."""
    path = folder / "study.json"
    try:
        return Study.checked(json.loads(path.read_bytes()), path)
    except json.JSONDecodeError as fault:
        raise InputError(f"{path} cannot be read: {fault}.") from None


def write_results(results: Results, folder: Path, packed: bool = False) -> None:
    suffix = ".csv.gz" if packed else ".csv"
    write_text(folder / "study.json", results.study.model_dump_json(indent=2) + "\n")
    datasets = results.datasets.assign(title=results.datasets.title.map(spreadsheet_text))
    write_table(datasets.reset_index(), folder / "datasets.csv")
    write_table(results.timings, folder / f"timings{suffix}")
    write_table(results.runs, folder / f"runs{suffix}")


def read_table(source: Path | io.IOBase) -> pd.DataFrame:
    """A table of records, with exact numbers, and lists and dicts as Python's."""
    kinds = [(_TEXT, str), (_JSON, json.loads), (_REALS, _real)]
    converters = {name: convert for names, convert in kinds for name in names}
    table = pd.read_csv(source, converters=converters)
    if "format" in table and (table["format"] > FORMAT).any():
        raise InputError("The records were written by a later swarmselect. Upgrade to read them.")
    return _upgraded(table) if "format" in table and "metric" not in table else table


def _real(cell: str) -> float:
    """Before version 3, pandas' own parser may miss the last digit."""
    return float(cell or "nan")


def _upgraded(runs: pd.DataFrame) -> pd.DataFrame:
    """Records of format 1 with today's columns. Their `format` still says 1."""
    unknown: dict[str, object] = {
        name: [[] for _ in runs.index] if name in _JSON else float("nan")
        for name in UNKNOWN_TO_FORMAT_1
    }
    known = {"metric": "accuracy", "score": runs.accuracy, "held_out_score": runs.held_out_accuracy}
    return runs.assign(**known, **unknown)


def write_table(table: pd.DataFrame, path: Path) -> None:
    """Write what `read_table` reads, whole or not at all; the same table gives the same bytes."""
    content = table_text(table).encode()
    with atomic(path) as scratch:
        scratch.write_bytes(gzip.compress(content, mtime=0) if path.suffix == ".gz" else content)


def table_text(table: pd.DataFrame) -> str:
    encoded = table.assign(**{name: table[name].map(_to_json) for name in _JSON if name in table})
    return encoded.to_csv(index=False, lineterminator="\n")


def _to_json(value: object) -> str:
    return json.dumps(value, separators=(",", ":"), ensure_ascii=False)


def _plain_or_packed(path: Path) -> Path:
    packed = path.with_suffix(".csv.gz")
    return packed if packed.exists() and not path.exists() else path

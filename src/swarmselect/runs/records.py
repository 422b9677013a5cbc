"""The stored form of runs, and its one reader. Analysis and report see nothing else."""

import gzip
import json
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
    runs, timings = (_plain_or_packed(folder / name) for name in ("runs.csv", "timings.csv"))
    study, datasets = read_study(folder), read_table(folder / "datasets.csv").set_index("dataset")
    for name in datasets.index.intersection(study.files):  # as typed, without the apostrophe
        datasets.loc[name, "title"] = study.files[name].title or name
    return Results(study, read_table(runs), read_table(timings), datasets)


def read_study(folder: Path) -> Study:
    """The study as it was run."""
    return Study.checked(json.loads((folder / "study.json").read_bytes()), folder / "study.json")


def write_results(results: Results, folder: Path, packed: bool = False) -> None:
    suffix = ".csv.gz" if packed else ".csv"
    write_text(folder / "study.json", results.study.model_dump_json(indent=2) + "\n")
    datasets = results.datasets.assign(title=results.datasets.title.map(spreadsheet_text))
    write_table(datasets.reset_index(), folder / "datasets.csv")
    write_table(results.timings, folder / f"timings{suffix}")
    write_table(results.runs, folder / f"runs{suffix}")


def read_table(path: Path) -> pd.DataFrame:
    """A table of records, with exact numbers, and lists and dicts as Python's."""
    converters = dict.fromkeys(_TEXT, str) | dict.fromkeys(_JSON, json.loads)
    table = pd.read_csv(path, converters=converters)
    if "format" in table and (table["format"] > FORMAT).any():
        raise InputError(f"{path} was written by a later swarmselect. Upgrade to read it.")
    return _upgraded(table) if "format" in table and "metric" not in table else table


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
    encoded = table.assign(**{name: table[name].map(_to_json) for name in _JSON if name in table})
    content = encoded.to_csv(index=False, lineterminator="\n").encode()
    with atomic(path) as scratch:
        scratch.write_bytes(gzip.compress(content, mtime=0) if path.suffix == ".gz" else content)


def _to_json(value: object) -> str:
    return json.dumps(value, separators=(",", ":"), ensure_ascii=False)


def _plain_or_packed(path: Path) -> Path:
    return path if path.exists() else path.with_suffix(".csv.gz")

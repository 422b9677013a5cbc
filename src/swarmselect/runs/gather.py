"""Joining a study's record files into its results."""

from pathlib import Path
from typing import Any

import pandas as pd

from swarmselect.core.rows import label_codes
from swarmselect.datasets import store
from swarmselect.datasets.catalogue import catalogue
from swarmselect.errors import InputError
from swarmselect.runs.plan import Block, blocks, prepared_path
from swarmselect.runs.records import KEY, TIMES, Results, read_table
from swarmselect.runs.study import Study


def gather(study: Study, folder: Path) -> Results:
    """The current records in `folder`, in the study's order of data sets and labels."""
    labels = list(study.optimizers)
    ordered = sorted(
        blocks(study), key=lambda b: (study.datasets.index(b.dataset), labels.index(b.label))
    )
    records = pd.concat([_runs(study, block, folder) for block in ordered], ignore_index=True)
    datasets = pd.DataFrame([_facts(study, name) for name in study.datasets]).set_index("dataset")
    return Results(study, records.drop(columns=TIMES), records[KEY + TIMES], datasets)


def _runs(study: Study, block: Block, folder: Path) -> pd.DataFrame:
    path = block.path(folder)
    if not path.exists() or len(runs := read_table(path)) < len(block.seeds):
        raise InputError(
            f"{study.name} is unfinished or stale: it lacks runs of {block.label} on "
            f"{block.dataset} with the current settings and code. Run the study first."
        )
    return runs[: len(block.seeds)]


def _facts(study: Study, name: str) -> dict[str, Any]:
    dataset = store.read(prepared_path(study, name))
    class_names = [] if dataset.target.dtype.kind == "f" else label_codes(dataset.target)[1]
    own = study.files.get(name)
    return {
        "dataset": name,
        "title": (own.title or name) if own else catalogue()[name].title,
        "rows": len(dataset.target),
        "features": dataset.features.shape[1],
        "classes": len(class_names),
        "subjects": 0 if dataset.groups is None else dataset.groups.nunique(),
        "credit": "" if own else catalogue()[name].credit,
        "feature_names": list(dataset.features.columns),
        "class_names": class_names,
    }

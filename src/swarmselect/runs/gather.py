"""Joining a study's record files into its results."""

import re
from pathlib import Path
from typing import Any

import pandas as pd
from pydantic_core import to_jsonable_python

from swarmselect.core.rows import label_codes
from swarmselect.datasets import store
from swarmselect.datasets.catalogue import catalogue
from swarmselect.errors import InputError
from swarmselect.runs.plan import Block, blocks, prepared_path
from swarmselect.runs.published import published_folder
from swarmselect.runs.record_files import Row, as_table, intact_rows
from swarmselect.runs.records import KEY, TIMES, Results, read_results, run_keys
from swarmselect.runs.study import Entrant, Study
from swarmselect.strategies import find_strategy


def gather(study: Study, folder: Path, renewed: Results | None = None) -> Results:
    """The current records in `folder`, in the study's order of data sets and labels.

    `renewed` holds the records that are about to replace those of the study that this one joins.
    """
    planned, parts = blocks(study), []
    if own := [block for block in planned if not block.lender]:
        parts.append(as_table(row for block in own for row in _rows(study, block, folder)))
    if lent := [block for block in planned if block.lender]:
        parts.append(_published_runs(str(study.joins), lent, renewed))
    records = pd.concat(parts).set_index(KEY).loc[run_keys(study)].reset_index()
    datasets = pd.DataFrame([_facts(study, name) for name in study.datasets]).set_index("dataset")
    entrants = {label: _with_defaults(entrant) for label, entrant in study.optimizers.items()}
    as_run = study.model_copy(update={"optimizers": entrants})
    return Results(as_run, records.drop(columns=TIMES), records[KEY + TIMES], datasets)


def _rows(study: Study, block: Block, folder: Path) -> list[Row]:
    rows = intact_rows(block.path(folder), block)
    if not rows.keys() >= set(block.seeds):
        raise InputError(
            f"{study.name} is unfinished, stale or damaged: it lacks runs of {block.label} on "
            f"{block.dataset} with the current settings and code. Run the study first."
        )
    return [rows[seed] for seed in block.seeds]


def _published_runs(name: str, lent: list[Block], renewed: Results | None) -> pd.DataFrame:
    """The runs of these blocks in a published study, under the blocks' labels."""
    published = read_results(published_folder(name))
    if renewed and renewed.study == published.study:  # other settings may not be this study's
        published = renewed
    records = published.runs.merge(published.timings, on=KEY)
    wanted = [(b.dataset, b.lender, seed, b.label) for b in lent for seed in b.seeds]
    records = pd.DataFrame(wanted, columns=[*KEY, "label"]).merge(records, on=KEY)
    return records.assign(optimizer=records.pop("label"))


def _with_defaults(entrant: Entrant) -> Entrant:
    settings = find_strategy(entrant.optimizer, entrant.settings).settings
    defaults = {key: value for key, value in settings.items() if key not in entrant.settings}
    return entrant.model_copy(update={"defaults": to_jsonable_python(defaults, fallback=_in_words)})


def _in_words(value: object) -> str:
    """A default that JSON cannot hold. A function's `repr` would differ from run to run."""
    return re.sub(r" at 0x\w+", "", getattr(value, "__name__", repr(value)))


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

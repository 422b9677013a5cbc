"""Which tables and figures a study gets: the standard ones, and those that it asks for."""

from functools import cache
from pathlib import Path
from typing import Literal

from pydantic import Field

from swarmselect.datasets.catalogue import catalogue
from swarmselect.errors import InputError
from swarmselect.files import PROJECT
from swarmselect.metrics import find_metric
from swarmselect.report.kinds import FigureItem, Item, SweepFigure, SweepTable, TableItem
from swarmselect.runs.study import Name, Study
from swarmselect.schema import Strict, check_choice, read_yaml

REPORTS = PROJECT / "config" / "reports"

_BY_RUN = {"wilcoxon", "corrected-t", "compact", "boxes"}  # the kinds that need each run's value


class Contents(Strict):
    """Tables and figures by the name of their files."""

    tables: dict[Name, TableItem] = Field(default_factory=dict)
    figures: dict[Name, FigureItem] = Field(default_factory=dict)


class Wishes(Contents):
    """What a report file, or the `report` of a study file, asks for."""

    standard: Literal["all"] | list[Name] = "all"  # the standard outputs to keep


def contents(study: Study, file: Path | None = None) -> Contents:
    """The standard outputs that apply to a study, and those that it and `file` add."""
    asked = {f"{file}, at ": _read(file)} if file else {}
    if study.report:
        source = f"the report of {study.name}"
        asked[f"{source}, at "] = Wishes.checked(study.report, source)
    standard, has = _standard(study), _features(study)
    wanted = {*standard.tables, *standard.figures}
    for place, wishes in asked.items():
        if wishes.standard != "all":
            for name in wishes.standard:
                check_choice("output", name, sorted(wanted), f"{place}standard")
            wanted = set(wishes.standard)
    sections: dict[str, dict[str, Item]] = {}
    for section in Contents.model_fields:
        items = getattr(standard, section).items()
        kept = {name: item for name, item in items if name in wanted and has >= set(item.needs)}
        for place, wishes in asked.items():
            for name, item in getattr(wishes, section).items():
                if name.lower() in map(str.lower, kept):
                    raise InputError(f"{place}{section}.{name}: a standard output has this name.")
                if has >= set(item.needs):
                    _check(item, item.kind, study, f"{place}{section}.{name}")
                    kept[name] = item
        sections[section] = kept
    return Contents.model_validate(sections)


def _standard(study: Study) -> Contents:
    """The outputs of _standard.yaml, and those of each sweep."""
    listed = _read(REPORTS / "_standard.yaml")
    tables, figures = dict(listed.tables), dict(listed.figures)
    for label in study.sweep:
        name, caption = f"sweep-{label}", "{Measure} over the sweep."
        tables[name] = SweepTable(kind="sweep", of=label, caption="The sweep.")
        figures[name] = SweepFigure(kind="sweep", of=label, caption=caption)
        figures[f"held-out-{name}"] = SweepFigure(
            kind="sweep", of=label, caption=caption, measure="held_out_score", needs=["held-out"]
        )
    return Contents(tables=tables, figures=figures)


def _features(study: Study) -> set[str]:
    """What the study has of the things that an output may need."""
    protocol = study.protocol
    rivals = set(study.labels("compared", "control")) - {study.proposed}
    may_have_classes = any(_task(study, name) != "regression" for name in study.datasets)
    has = {
        "held-out": protocol.held_out,
        "proposed": study.proposed and rivals,
        "rivals": len(study.labels("compared")) > 1,
        "classes": may_have_classes and find_metric(protocol.metric).task != "regression",
        "other-metric": protocol.metric != "accuracy" or not may_have_classes,
        "diversity": protocol.diversity,
        "fronts": any(entrant.optimizer == "nsga2" for entrant in study.optimizers.values()),
    }
    return {need for need, is_met in has.items() if is_met}


def _task(study: Study, dataset: str) -> str | None:
    """That of a data set, where it is known before the data are read."""
    entry = study.files.get(dataset) or catalogue().get(dataset)
    return entry.task if entry else None


def _check(item: Item, kind: str, study: Study, place: str) -> None:
    """Refuse what would come out empty or fail, before any search is run."""
    for label in item.named_labels():
        check_choice("label", label, study.optimizers, place)
    if isinstance(item, SweepTable):
        check_choice("swept label", item.of, study.sweep, place)
    if kind.startswith("merit") and not (study.proposed and study.protocol.held_out):
        raise InputError(f"{place}: this table needs `proposed` and held-out rows.")
    measures = item.measures_used()
    if not study.protocol.held_out and any(x.startswith("held_out") for x in measures):
        raise InputError(f"{place}: the study's protocol holds no rows out.")
    if kind in _BY_RUN and "stability" in measures:
        raise InputError(f"{place}: a single run has no stability. Use `summary` or `bars`.")
    if kind == "diversity" and not study.protocol.diversity:
        raise InputError(f"{place}: this figure needs `diversity: true` in the study's protocol.")


@cache
def _read(path: Path) -> Wishes:
    return Wishes.checked(read_yaml(path), path)

"""Figures of scores as dots, with intervals that compare them with a reference."""

import pandas as pd
from matplotlib.axes import Axes
from matplotlib.ticker import MaxNLocator

from swarmselect.report import display, names, style
from swarmselect.report.figures import comparison
from swarmselect.report.figures.entrant_rows import best_first, dataset_rows, free_axis, pooled_rows
from swarmselect.report.figures.panels import (
    Drawing,
    grid_note,
)
from swarmselect.runs.records import Results
from swarmselect.runs.study import Study


def dots(results: Results, measure: str, labels: list[str], reference: str) -> Drawing:
    """A panel per data set, with a dot and an interval per label."""
    figure, panels = dataset_rows(results, measure, labels)
    means, forms = display.shown(results, measure), display.by_dataset(results, measure)
    for panel, (name, form) in zip(panels, forms.items(), strict=True):
        ends = comparison.intervals(results, measure, form, [name], labels, reference)
        _draw_dots(panel, results.study, form.scale * means.loc[name], ends, reference)
    study = results.study
    has_intervals = study.runs > 1 and set(labels) != {reference}
    note = names.sentences(
        f"A dot is the mean of {names.runs_note(study, labels)}.",
        comparison.interval_note(study, measure, reference, [1]) if has_intervals else "",
        grid_note(results, measure),
    )
    return Drawing(figure, note)


def pooled_dots(results: Results, measure: str, labels: list[str], reference: str) -> Drawing:
    """One panel, with a dot and an interval per label, from the best down."""
    study, labels = results.study, best_first(results, measure, labels)
    ((form, means),) = display.averages(results, measure)
    figure, panel = pooled_rows(study, form, labels)
    ends = comparison.intervals(results, measure, form, form.datasets, labels, reference)
    _draw_dots(panel, study, form.scale * means, ends, reference)
    panel.xaxis.set_major_locator(MaxNLocator(6, steps=[1, 2, 5, 10]))
    pooled = [len(form.datasets)]
    note = names.sentences(
        f"A dot is the mean over {names.counted(len(form.datasets), 'data set')} and",
        f"{names.runs_note(study, labels)}.",
        comparison.interval_note(study, measure, reference, pooled) if ends.low.count() else "",
        display.note(results, measure),
        display.dummy_sentence(results, measure),
    )
    return Drawing(figure, note)


def _draw_dots(
    panel: Axes, study: Study, means: pd.Series, ends: pd.DataFrame, reference: str
) -> None:
    looks = style.looks(study.optimizers)
    panel.hlines(range(len(ends)), ends.low, ends.high, style.INK, linewidth=0.7, zorder=1.5)
    for row, label in enumerate(ends.index):
        panel.plot(means[label], row, **looks[label]._asdict(), markersize=4.5)
    if ends.low.count():
        panel.axvline(means[reference], **comparison.REFERENCE_LINE)
    free_axis(panel)

"""Figures of a measure's level and spread for each entrant: bars, dots and boxes."""

import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.cbook import boxplot_stats
from matplotlib.figure import Figure
from matplotlib.ticker import MaxNLocator

from swarmselect.analysis.aggregates import comparable_losses, per_dataset, per_run
from swarmselect.analysis.units import SCORES
from swarmselect.report import display, names, style
from swarmselect.report.display import DUMMY, Display
from swarmselect.report.figures.panels import (
    Drawing,
    dataset_grid,
    grid_note,
    name_rows,
    rows_height,
)
from swarmselect.report.kinds import Spreads
from swarmselect.runs.records import Results

_INK = "#333333"


def bars(results: Results, item: Spreads) -> Drawing:
    """A panel per data set with a bar per label; for many labels, one panel of all data sets.

    Scores are dots, since bars from zero would hide their differences.
    """
    study, measure = results.study, item.measure
    labels, looks = item.labels or names.main_labels(study), style.looks(study.optimizers)
    is_crowded = len(labels) > names.MANY and len(display.displays(results, measure)) == 1
    if is_crowded or measure == "stability":
        return _pooled_bars(results, measure, labels)
    means, spreads = (display.shown(results, measure, s)[labels] for s in ("mean", "std"))
    figure, panels = _panels(results, measure, labels)
    for panel, (dataset, form) in zip(
        panels, display.by_dataset(results, measure).items(), strict=True
    ):
        mean, spread = (form.scale * values.loc[dataset] for values in (means, spreads))
        panel.hlines(range(len(labels)), mean - spread, mean + spread, color=_INK, linewidth=0.7)
        if measure in SCORES:
            for row, label in enumerate(labels):
                panel.plot(mean[label], row, **looks[label]._asdict(), markersize=4.5)
            _free_axis(panel)
        else:
            panel.barh(range(len(labels)), mean, 0.72, color=[looks[x].color for x in labels])
            _print_values(panel, form, means.loc[dataset], np.fmax(mean + spread, mean))
    note = names.sentences(
        f"Means over {names.runs_note(study, labels)}; lines span one standard deviation each way.",
        grid_note(results, measure),
    )
    return Drawing(figure, note)


def boxes(results: Results, item: Spreads) -> Drawing:
    """A panel per data set, with a box plot of each label's runs."""
    study, measure = results.study, item.measure
    labels, looks = item.labels or names.main_labels(study), style.looks(study.optimizers)
    figure, panels = _panels(results, measure, labels)
    values = per_run(results, measure)
    for panel, (dataset, form) in zip(
        panels, display.by_dataset(results, measure).items(), strict=True
    ):
        for row, label in enumerate(labels):
            if len(runs := values.loc[dataset, label].dropna()):
                _box(panel, row, form.scale * form.turned(runs), looks[label].color)
        _free_axis(panel)
    note = names.sentences(
        f"A box spans the middle half of {names.runs_note(study, labels)}, with a line at the",
        "median. Whiskers reach the last run within 1.5 box lengths, and circles are the others.",
        grid_note(results, measure),
    )
    return Drawing(figure, note)


def _panels(results: Results, measure: str, labels: list[str]) -> tuple[Figure, list[Axes]]:
    figure, panels, columns = dataset_grid(results, measure, 1.5 + 0.36 * len(labels), "x", 0.6)
    for index, panel in enumerate(panels):
        name_rows(panel, names.label_titles(results.study, labels), index % columns == 0)
    return figure, panels


def _box(panel: Axes, row: int, runs: pd.Series, colour: str) -> None:
    (box,) = boxplot_stats(runs.to_numpy())
    low, high, fliers = box["q1"], box["q3"], box["fliers"]
    panel.hlines([row] * 2, [box["whislo"], high], [low, box["whishi"]], color=_INK, linewidth=0.6)
    panel.barh(row, high - low, 0.62, low, color=(colour, 0.6), edgecolor=_INK, linewidth=0.5)
    panel.vlines(box["med"], row - 0.31, row + 0.31, color=style.BLACK, linewidth=1.1)
    panel.plot(fliers, [row] * len(fliers), "o", color=_INK, mfc="none", mew=0.4, ms=2.2)


def _free_axis(panel: Axes) -> None:
    panel.use_sticky_edges = False
    panel.xaxis.set_major_locator(MaxNLocator(3, steps=[1, 2, 5, 10]))
    panel.grid(axis="x")


def _print_values(panel: Axes, form: Display, means: pd.Series, ends: pd.Series) -> None:
    """Each mean after its bar, with room for it."""
    for row, (mean, end) in enumerate(zip(means, ends, strict=True)):
        if not np.isnan(mean):
            panel.text(end, row, f" {form.text(mean)}", va="center", fontsize=6.5, in_layout=False)
    end = np.nanmax([*ends, 100 if form.unit == "%" else 1e-9])
    ticks = MaxNLocator(4, integer=end > 1, steps=[1, 2, 5, 10]).tick_values(0, end)
    start = np.nanmin([0, *form.scale * means])
    panel.set(xticks=ticks[ticks <= 1.1 * end], xlim=(start, 1.4 * end))


def _pooled_bars(results: Results, measure: str, labels: list[str]) -> Drawing:
    measure = "share_selected" if measure == "n_selected" else measure  # comparable across widths
    study, looks = results.study, style.looks(results.study.optimizers)
    form, values = display.sole(results, measure, "bars"), display.shown(results, measure)
    losses = comparable_losses(results, per_dataset(results, measure), measure)
    labels = list(losses[labels].mean().sort_values(kind="stable").index)
    rows = [*labels, DUMMY] if DUMMY in values else labels
    figure = style.new_figure(rows_height(names.label_titles(study, rows)), 12)
    panel = figure.subplots()
    for row, label in enumerate(rows):
        dots = form.scale * values[label]
        colour = style.PALE if label == DUMMY else looks[label].color
        panel.barh(row, dots.mean(), 0.72, color=colour, alpha=0.75)
        panel.plot(dots, [row] * len(dots), "o", color="white", mec=_INK, mew=0.4, ms=2.2)
    name_rows(panel, names.label_titles(study, rows))
    panel.set_xlabel(style.text(form.title))
    panel.grid(axis="x")
    note = f"A dot is a data set, with {names.runs_note(study, labels)}; a bar is their mean."
    return Drawing(figure, names.sentences(note, display.note(results, measure)))

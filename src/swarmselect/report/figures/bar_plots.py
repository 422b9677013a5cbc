"""Figures of each entrant's mean as a bar from zero."""

import math

import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.ticker import MaxNLocator

from swarmselect.analysis.units import MADE_FROM_SCORES, SCORES
from swarmselect.report import display, names, style
from swarmselect.report.display import Display
from swarmselect.report.figures import comparison
from swarmselect.report.figures.dot_plots import dots, pooled_dots
from swarmselect.report.figures.entrant_rows import best_first, dataset_rows, pooled_rows
from swarmselect.report.figures.panels import (
    MAX_HEIGHT,
    Drawing,
    grid_note,
    legend,
    log_if_wide,
    make_room,
    most_lines,
    wrapped,
)
from swarmselect.report.kinds import Bars
from swarmselect.runs.records import Results

_FEW_DATASETS = 4  # their panels fit in one row
# What the width of the page holds of grouped bars:
_SLOTS_IN_A_ROW = 130
_GROUPS_IN_A_ROW = 16
_NUMBERED_SLOTS = 66  # more are too thin to carry their numbers
_LEVEL_NAMES = 8  # more names are slanted


def bars(results: Results, item: Bars) -> Drawing:
    """Each label's mean on each data set; for many labels, its mean over them.

    Scores and fitness are dots, since bars from zero would hide their differences.
    """
    study, measure = results.study, item.measure
    labels = item.labels or names.main_labels(study)
    is_alike = len(display.displays(results, measure)) == 1
    is_crowded = len(labels) > names.MANY and is_alike
    if measure in SCORES | MADE_FROM_SCORES:
        reference = comparison.reference_of(study, labels, item.reference)
        return (pooled_dots if is_crowded else dots)(results, measure, labels, reference)
    if is_crowded or measure == "stability":
        return _pooled_bars(results, measure, labels)
    if item.compact and len(study.datasets) > _FEW_DATASETS:
        return _grouped_bars(results, measure, labels)
    return _bars(results, measure, labels)


def _bars(results: Results, measure: str, labels: list[str]) -> Drawing:
    """A panel per data set, with a bar per label."""
    looks = style.looks(results.study.optimizers)
    means, spreads = (display.shown(results, measure, s)[labels] for s in ("mean", "std"))
    figure, panels = dataset_rows(results, measure, labels)
    for panel, (dataset, form) in zip(
        panels, display.by_dataset(results, measure).items(), strict=True
    ):
        mean, spread = (form.scale * values.loc[dataset] for values in (means, spreads))
        panel.hlines(range(len(labels)), mean - spread, mean + spread, style.INK, linewidth=0.7)
        panel.barh(range(len(labels)), mean, 0.72, color=[looks[x].color for x in labels])
        _print_values(panel, form, means.loc[dataset], np.fmax(mean + spread, mean))
    return Drawing(figure, names.sentences(_bar_note(results, labels), grid_note(results, measure)))


def _grouped_bars(results: Results, measure: str, labels: list[str]) -> Drawing:
    """A group of upright bars per data set. Sizes are drawn as shares, so that one axis serves."""
    study, looks, drawn = results.study, style.looks(results.study.optimizers), measure
    if is_size := measure == "n_selected":
        drawn = "share_selected"
        unselected = comparison.labels_running(study, "all-features")
        labels = [label for label in labels if label not in unselected] or labels
    form, number_form = (display.sole(results, x, "bars") for x in (drawn, measure))
    means, spreads = (form.scale * display.shown(results, drawn, s) for s in ("mean", "std"))
    tops, numbers = means + spreads.fillna(0), display.shown(results, measure)
    slots = len(labels) + 1  # one stays empty between two groups
    rows = math.ceil(len(means) / min(_SLOTS_IN_A_ROW // slots, _GROUPS_IN_A_ROW))
    per_row = math.ceil(len(means) / rows)
    is_numbered = per_row * slots <= _NUMBERED_SLOTS
    figure = style.new_figure(min(0.6 + rows * (4.6 if per_row > _LEVEL_NAMES else 4), MAX_HEIGHT))
    panels = figure.subplots(rows, squeeze=False, sharey=True)[:, 0]
    for row, panel in enumerate(panels):
        datasets = study.datasets[row * per_row : (row + 1) * per_row]
        for index, label in enumerate(labels):
            x = np.arange(len(datasets)) + (index + 1) / slots - 0.5
            mean, top = means[label][datasets], tops[label][datasets]
            panel.bar(x, mean, 0.9 / slots, color=looks[label].color)
            panel.vlines(x, 2 * mean - top, top, style.INK, linewidth=0.5)
            for at, y, number in zip(x, top, numbers[label][datasets], strict=True):
                if is_numbered and not np.isnan(y):
                    words = f" {number_form.text(number)}"
                    text = panel.text(at, y, words, rotation=90, ha="center", va="bottom", size=5.5)
                    text.set_in_layout(False)
        _name_groups(figure, panel, results, datasets, per_row, with_totals=is_size)
        panel.set_ylabel(style.text(form.plain_title))
        panel.yaxis.set_major_locator(MaxNLocator(5, steps=[1, 2, 2.5, 5, 10]))
        panel.grid(axis="y")
    highest = tops[labels].max(axis=None)
    panels[0].set_ylim(0, (1.22 if is_numbered else 1.02) * highest if highest > 0 else 1)
    if form.unit == "%":
        end = min(panels[0].get_ylim()[1], 100)
        panels[0].set_yticks([tick for tick in panels[0].get_yticks() if tick <= end])
    legend(figure, {names.label_title(study, label): looks[label] for label in labels}, bars=True)
    notes = [_bar_note(results, labels)]
    if is_size:
        notes.append("Its height is a share of the data set's features, counted in brackets.")
        notes.append("The mean number kept stands above it." if is_numbered else "")
    return Drawing(figure, names.sentences(*notes, grid_note(results, measure)))


def _name_groups(
    figure: Figure,
    panel: Axes,
    results: Results,
    datasets: list[str],
    places: int,
    with_totals: bool,
) -> None:
    is_slanted = places > _LEVEL_NAMES
    width, gap = (24, " ") if is_slanted else (112 // places, "\n")
    ticks = [wrapped(names.dataset_title(results, name), width) for name in datasets]
    make_room(figure, (most_lines(ticks) - 1) * (4 if is_slanted else 1))
    if with_totals:
        totals = results.datasets.features[datasets]
        ticks = [f"{tick}{gap}({total})" for tick, total in zip(ticks, totals, strict=True)]
    panel.set_xticks(range(len(ticks)), ticks, size=6.5)
    panel.set_xlim(-0.5, places - 0.5)
    panel.tick_params("x", bottom=is_slanted, pad=1)
    if is_slanted:
        angle = 25 if most_lines(ticks) == 1 else 50  # names of several lines would collide
        for tick in panel.get_xticklabels():
            tick.set(rotation=angle, rotation_mode="anchor", ha="right")


def _pooled_bars(results: Results, measure: str, labels: list[str]) -> Drawing:
    """One panel, with a bar per label and a circle per data set, from the best down."""
    measure = "share_selected" if measure == "n_selected" else measure  # comparable across widths
    study, looks = results.study, style.looks(results.study.optimizers)
    form, labels = display.sole(results, measure, "bars"), best_first(results, measure, labels)
    values = form.scale * display.shown(results, measure)[labels]
    # All features, say, have no stability.
    labels = [label for label in labels if values[label].notna().any()] or labels
    figure, panel = pooled_rows(study, form, labels)
    for row, label in enumerate(labels):
        rows = [row] * len(values)
        panel.plot(values[label], rows, "o", color="white", mec=style.INK, mew=0.4, ms=2.2)
    if measure == "cpu_seconds":
        log_if_wide(panel)
    colours = [looks[label].color for label in labels]
    if is_linear := panel.get_xscale() == "linear":
        panel.barh(range(len(labels)), values[labels].mean(), 0.72, color=colours, alpha=0.75)
    else:  # a bar has no length without a zero
        panel.scatter(values[labels].mean(), range(len(labels)), 24, colours, marker="D", zorder=3)
    panel.grid(axis="x")
    note = names.sentences(
        f"A circle is a data set, with {names.runs_note(study, labels)};",
        "a bar is their mean." if is_linear else "a diamond is their mean, on a logarithmic axis.",
        display.note(results, measure),
    )
    return Drawing(figure, note)


def _bar_note(results: Results, labels: list[str]) -> str:
    study = results.study
    spread = ", and its line spans one standard deviation each way" if study.runs > 1 else ""
    return f"A bar is the mean of {names.runs_note(study, labels)}{spread}."


def _print_values(panel: Axes, form: Display, means: pd.Series, ends: pd.Series) -> None:
    """Each mean after its bar, with room for it."""
    for row, (mean, end) in enumerate(zip(means, ends, strict=True)):
        if not np.isnan(mean):
            panel.text(end, row, f" {form.text(mean)}", va="center", fontsize=6.5, in_layout=False)
    end = np.nanmax([*ends, 100 if form.unit == "%" else 1e-9])
    ticks = MaxNLocator(4, integer=end > 1, steps=[1, 2, 5, 10]).tick_values(0, end)
    start = np.nanmin([0, *form.scale * means])
    panel.set(xticks=ticks[ticks <= 1.1 * end], xlim=(start, 1.4 * end))

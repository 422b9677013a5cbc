"""The figure of each entrant's runs as a box."""

import pandas as pd
from matplotlib.axes import Axes
from matplotlib.cbook import boxplot_stats

from swarmselect.analysis.aggregates import per_run
from swarmselect.report import display, names, style
from swarmselect.report.figures.entrant_rows import dataset_rows, free_axis
from swarmselect.report.figures.panels import (
    Drawing,
    grid_note,
)
from swarmselect.report.kinds import Boxes
from swarmselect.runs.records import Results


def boxes(results: Results, item: Boxes) -> Drawing:
    """A panel per data set, with a box plot of each label's runs."""
    study, measure = results.study, item.measure
    labels, looks = item.labels or names.main_labels(study), style.looks(study.optimizers)
    figure, panels = dataset_rows(results, measure, labels)
    values = per_run(results, measure)
    for panel, (dataset, form) in zip(
        panels, display.by_dataset(results, measure).items(), strict=True
    ):
        for row, label in enumerate(labels):
            if len(runs := values.loc[dataset, label].dropna()):
                _box(panel, row, form.scale * form.turned(runs), looks[label].color)
        free_axis(panel)
    note = names.sentences(
        f"A box spans the middle half of {names.runs_note(study, labels)}, with a line at the",
        "median. Whiskers reach the last run within 1.5 box lengths, and circles are the others.",
        grid_note(results, measure),
    )
    return Drawing(figure, note)


def _box(panel: Axes, row: int, runs: pd.Series, colour: str) -> None:
    (box,) = boxplot_stats(runs.to_numpy())
    low, high, fliers = box["q1"], box["q3"], box["fliers"]
    panel.hlines([row] * 2, [box["whislo"], high], [low, box["whishi"]], style.INK, linewidth=0.6)
    panel.barh(row, high - low, 0.62, low, color=(colour, 0.6), edgecolor=style.INK, linewidth=0.5)
    panel.vlines(box["med"], row - 0.31, row + 0.31, color=style.BLACK, linewidth=1.1)
    panel.plot(fliers, [row] * len(fliers), "o", color=style.INK, mfc="none", mew=0.4, ms=2.2)

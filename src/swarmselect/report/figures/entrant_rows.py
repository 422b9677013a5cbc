"""Panels with a row per entrant, which bars, dots and boxes share."""

from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.ticker import MaxNLocator

from swarmselect.analysis.aggregates import comparable_losses, per_dataset
from swarmselect.report import names, style
from swarmselect.report.display import Display
from swarmselect.report.figures.panels import (
    dataset_grid,
    name_rows,
    rows_height,
)
from swarmselect.runs.records import Results
from swarmselect.runs.study import Study


def dataset_rows(results: Results, measure: str, labels: list[str]) -> tuple[Figure, list[Axes]]:
    """A panel per data set."""
    titles = names.label_titles(results.study, labels)
    height = rows_height(titles) - 0.1
    figure, panels, columns = dataset_grid(results, measure, height, "x", 0.6)
    for index, panel in enumerate(panels):
        name_rows(panel, titles, index % columns == 0)
    return figure, panels


def pooled_rows(study: Study, form: Display, labels: list[str]) -> tuple[Figure, Axes]:
    """One panel for all data sets."""
    titles = names.label_titles(study, labels)
    figure = style.new_figure(rows_height(titles), 12)
    panel = figure.subplots()
    name_rows(panel, titles)
    panel.set_xlabel(style.text(form.title))
    return figure, panel


def best_first(results: Results, measure: str, labels: list[str]) -> list[str]:
    losses = comparable_losses(results, per_dataset(results, measure), measure)
    return list(losses[labels].mean().sort_values(kind="stable").index)


def free_axis(panel: Axes) -> None:
    """An axis that follows the values, and need not start at zero."""
    panel.use_sticky_edges = False
    panel.xaxis.set_major_locator(MaxNLocator(3, steps=[1, 2, 5, 10]))
    panel.grid(axis="x")

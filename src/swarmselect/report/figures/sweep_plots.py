"""The figure of a sweep: a line for one setting, and a heat map for two."""

import numpy as np
from matplotlib.axes import Axes
from matplotlib.axis import Axis
from matplotlib.ticker import MaxNLocator

from swarmselect.analysis.aggregates import comparable_losses, per_dataset
from swarmselect.report import display, names, style
from swarmselect.report.figures.panels import Drawing, dataset_grid, grid_note, wrapped
from swarmselect.report.kinds import SweepFigure
from swarmselect.runs.records import Results

_MOST_TICKS = 6


def sweep(results: Results, item: SweepFigure) -> Drawing:
    """A panel per data set."""
    study, is_line = results.study, len(results.study.sweep[item.of]) == 1
    figure, how = _lines(results, item) if is_line else _heat_maps(results, item)
    note = names.sentences(
        f"Means of {names.label_title(study, item.of)} over {names.runs_note(study, [item.of])}.",
        how,
        grid_note(results, item.measure),
    )
    return Drawing(figure, note)


def _lines(results: Results, item: SweepFigure) -> Drawing:
    study, labels = results.study, list(results.study.sweep_points(item.of))
    ((setting, values),) = study.sweep[item.of].items()
    means, errors = (display.shown(results, item.measure, s)[labels] for s in ("mean", "sem"))
    figure, panels, _ = dataset_grid(results, item.measure, 4, "y")
    forms, look = display.by_dataset(results, item.measure), style.looks(study.optimizers)[item.of]
    for panel, (name, form) in zip(panels, forms.items(), strict=True):
        mean, error = (form.scale * table.loc[name].to_numpy() for table in (means, errors))
        panel.plot(mean, **look._asdict())
        panel.vlines(range(len(values)), mean - error, mean + error, look.color, linewidth=0.7)
        _name_values(panel.xaxis, values)
        panel.yaxis.set_major_locator(MaxNLocator(4, steps=[1, 2, 5, 10]))
    figure.supxlabel(style.text(names.setting_title(setting)))
    return Drawing(figure, "The values are evenly spaced. Lines span one standard error each way.")


def _heat_maps(results: Results, item: SweepFigure) -> Drawing:
    study, measure, labels = results.study, item.measure, list(results.study.sweep_points(item.of))
    (down, rows), (across, columns) = study.sweep[item.of].items()
    means = display.shown(results, measure)[labels]
    losses = comparable_losses(results, per_dataset(results, measure), measure)[labels]
    figure, panels, _ = dataset_grid(results, measure, 4.4, None)
    forms = display.by_dataset(results, measure)
    for panel, (name, form) in zip(panels, forms.items(), strict=True):
        grid = form.scale * means.loc[name].to_numpy().reshape(len(rows), len(columns))
        colours = "YlGnBu" if display.is_higher_better(measure, form) else "YlGnBu_r"
        mesh = panel.pcolormesh(range(len(columns)), range(len(rows)), grid, cmap=colours)
        bar = figure.colorbar(mesh, aspect=14)
        bar.set_label(wrapped(form.plain_title, 26), size=7)
        _mark_best(panel, losses.loc[name].to_numpy().reshape(grid.shape))
        _name_values(panel.xaxis, columns)
        _name_values(panel.yaxis, rows)
    figure.supxlabel(style.text(names.setting_title(across)))
    figure.supylabel(style.text(names.setting_title(down)))
    return Drawing(figure, "Darker is better, and a white dot marks the best.")


def _mark_best(panel: Axes, losses: np.ndarray) -> None:
    rows, columns = np.nonzero(losses == losses.min())
    panel.plot(columns, rows, "o", color="white", markersize=3)


def _name_values(axis: Axis, values: list[object]) -> None:
    places = range(0, len(values), -(-len(values) // _MOST_TICKS))
    axis.set_ticks(places, [wrapped(names.setting_value(values[at]), 10) for at in places])

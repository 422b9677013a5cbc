"""The figure of one measure against another, with the entrants that matter named in place."""

import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.colors import to_rgb
from matplotlib.transforms import Bbox

from swarmselect.analysis.aggregates import as_loss, mean_over, per_dataset
from swarmselect.report import display, names, style
from swarmselect.report.figures import comparison
from swarmselect.report.figures.panels import Drawing, grid, legend, log_if_wide, wrapped
from swarmselect.report.kinds import Scatter
from swarmselect.runs.records import Results
from swarmselect.runs.study import Study

_SIDES = [(1, 1), (-1, 1), (1, -1), (-1, -1), (1, 0), (-1, 0)]  # of its point, for a name
_DISTANCES = [3, 10, 18, 28, 38]  # in points; a name beyond the first gets a line to its point


def scatter(results: Results, item: Scatter) -> Drawing:
    """The labels' means; in a panel each for data sets whose values are unlike."""
    study, looks = results.study, style.looks(results.study.optimizers)
    labels = item.labels or names.main_labels(study)
    reference = comparison.reference_of(study, labels, item.reference)
    axes = (item.x, item.y)
    pools = max((display.displays(results, axis) for axis in axes), key=len)
    named = labels
    if len(labels) > names.MANY:
        leaders = {label for pool in pools for label in _unbeaten(results, item, pool, labels)}
        leaders |= {
            reference,
            *study.labels("control"),
            *comparison.labels_running(study, "random"),
        }
        named = [label for label in labels if label in leaders or label == study.proposed]
    # As a point, all features would squeeze the others into a corner. They get a level line.
    levels = []
    if item.x in ("n_selected", "share_selected") and len(labels) > 1:
        levels = [x for x in comparison.labels_running(study, "all-features") if x in labels][:1]
    if len(pools) == 1:
        figure = style.new_figure(7)
        panels = [figure.subplots()]
    else:
        figure, panels, _ = grid([pool.scope for pool in pools], 5)
    has_intervals = False
    for panel, pool in zip(panels, pools, strict=True):
        forms = [display.by_dataset(results, axis)[pool.datasets[0]] for axis in axes]
        x, y = (
            form.scale * mean_over(display.shown(results, axis), results, pool.datasets)
            for form, axis in zip(forms, axes, strict=True)
        )
        for label in levels:
            x[label] = np.nan
            _name_level(panel, y[label], names.label_title(study, label), label != reference)
        ends = comparison.intervals(results, item.y, forms[1], pool.datasets, labels, reference)
        for label in labels:
            look = looks[label] if label in named else style.Look("#B0B0B0", ".")
            size, layer = 8 if look.marker == "*" else 5, 3 if label in named else 2
            panel.plot(x[label], y[label], **look._asdict(), markersize=size, zorder=layer)
        colours = [looks[label].color if label in named else style.PALE for label in labels]
        panel.vlines(x[labels], ends.low, ends.high, colours, linewidth=0.7, zorder=1.5)
        has_intervals |= bool(ends.low.count())
        if reference in levels or ends.low.count():
            panel.axhline(y[reference], **comparison.REFERENCE_LINE)
        log_if_wide(panel)
        panel.set(xlabel=style.text(forms[0].plain_title), ylabel=style.text(forms[1].plain_title))
    if len(pools) == 1:
        points = ends.assign(x=x, y=y).dropna(subset=["x", "y"])
        _name_points(panel, points, study, named, y[reference])
    else:
        marked = [label for label in named if label not in levels]
        legend(
            figure, {names.label_title(study, x): looks[x]._replace(linestyle="") for x in marked}
        )
    datasets = names.counted(len(study.datasets), "data set")
    sample = f"{datasets} and" if len(pools) == 1 else "a panel's data sets and"
    notes = [f"A point is an entrant's mean over {sample} {names.runs_note(study, labels)}."]
    if any(panel.get_xscale() == "log" for panel in panels):
        notes.append("The horizontal axis is logarithmic.")
    if has_intervals:
        sizes = [len(pool.datasets) for pool in pools]
        notes.append(comparison.interval_note(study, item.y, reference, sizes))
    if greyed := len(labels) - len(named):
        notes.append(
            f"An unnamed grey point ({greyed} in all) is an entrant whose means another matches "
            "or beats on both axes."
        )
    for axis in axes:
        notes += [display.note(results, axis), display.dummy_sentence(results, axis)]
    return Drawing(figure, names.sentences(*notes))


def _unbeaten(
    results: Results, item: Scatter, pool: display.Display, labels: list[str]
) -> list[str]:
    """The labels that no other matches or beats on both measures; of equal ones, the first."""
    x, y = (
        as_loss(mean_over(per_dataset(results, axis), results, pool.datasets), axis)
        for axis in (item.x, item.y)
    )
    losses = pd.DataFrame({"x": x, "y": y}).loc[labels].dropna().sort_values(["x", "y"]).y
    return list(losses.index[losses < losses.cummin().shift(fill_value=np.inf)])


def _name_level(panel: Axes, level: float, title: str, needs_line: bool) -> None:
    if needs_line:
        panel.axhline(level, color=style.GREY, linestyle=":", linewidth=0.8)
    panel.text(1.01, level, wrapped(title, 10), va="center", transform=panel.get_yaxis_transform())


def _name_points(
    panel: Axes, points: pd.DataFrame, study: Study, labels: list[str], level: float
) -> None:
    """Write each label's title by its point, at the nearest place that covers the least.

    The reference's line runs at `level`.
    """
    panel.margins(0.07)
    figure = panel.get_figure(root=True)
    assert figure
    looks = style.looks(study.optimizers)
    texts = {
        label: panel.annotate(
            wrapped(names.label_title(study, label), 24),
            (points.x[label], points.y[label]),
            (0, 0),
            color=0.75 * np.array(to_rgb(looks[label].color)),  # darker, to be legible
            textcoords="offset points",
            arrowprops={"arrowstyle": "-", "color": style.GREY, "linewidth": 0.4, "shrinkA": 0},
            in_layout=False,
        )
        for label in labels
        if label in points.index
    }
    style.lay_out(figure)
    point = figure.dpi / 72

    def box(x: float, low: float, high: float, pad: float) -> Bbox:
        corners = panel.transData.transform([(x, min(low, high)), (x, max(low, high))])
        return Bbox(corners).padded(pad * point)

    taken = [box(x, y, y, 3) for x, y in points[["x", "y"]].to_numpy()]
    lines = [box(x, a, b, 0.5) for x, a, b in points[["x", "low", "high"]].dropna().to_numpy()]
    if not np.isnan(level):
        lines.append(Bbox(panel.transData.transform([(x, level) for x in panel.get_xlim()])))
    for label, text in texts.items():
        size = np.array(text.get_window_extent().size)
        centre = panel.transData.transform((points.x[label], points.y[label]))
        places = []
        for distance in _DISTANCES:
            for side in np.array(_SIDES):
                shift = side * ((distance + (side[1] == 0)) * point + size / 2)
                place = Bbox([centre + shift - size / 2, centre + shift + size / 2])
                is_outside = not all(panel.bbox.contains(*corner) for corner in place.corners())
                cost = 10 * (place.count_overlaps(taken) + is_outside) + distance / 10
                cost += 2 * place.count_overlaps(lines)
                places.append((cost, distance, shift, place))
        _, distance, shift, place = min(places, key=lambda found: found[0])
        text.set(position=shift / point, ha="center", va="center")
        if text.arrow_patch:
            text.arrow_patch.set_visible(distance > _DISTANCES[0])
        taken.append(place)

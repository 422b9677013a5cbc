"""Figures that set the entrants side by side: bars, ranks, trade-offs and chosen features."""

import numpy as np
from matplotlib.axes import Axes
from matplotlib.ticker import MaxNLocator

from swarmselect.analysis import paired_tests, ranking, significance
from swarmselect.analysis.aggregates import frequencies_of
from swarmselect.report import display, names, style
from swarmselect.report.contents import Bars, Frequencies, Ranks, Scatter
from swarmselect.report.display import DISPLAYS
from swarmselect.report.figures.panels import MAX_HEIGHT, Drawing, grid, legend, wrapped
from swarmselect.runs.records import Results

_ROW = 0.42  # the height of a labelled row, in cm


def bars(results: Results, item: Bars) -> Drawing:
    """A panel per data set with a bar per label; for many labels, one panel of all data sets."""
    study, form = results.study, DISPLAYS[item.measure]
    labels = item.labels or names.main_labels(study)
    if len(labels) > names.MANY or item.measure == "stability":
        return _pooled_bars(results, item.measure, labels)
    looks = style.looks(study.optimizers)
    means, spreads = (display.shown(results, item.measure, s)[labels] for s in ("mean", "std"))
    titles = [names.dataset_title(results, name) for name in study.datasets]
    figure, panels, columns = grid(titles, 1.2 + 0.36 * len(labels), margin=0.6)
    for index, (panel, dataset) in enumerate(zip(panels, study.datasets, strict=True)):
        mean, spread = (form.scale * x.loc[dataset].to_numpy() for x in (means, spreads))
        rows, ends = np.arange(len(labels)), np.fmax(mean + spread, mean)
        panel.barh(rows, mean, 0.72, color=[looks[label].color for label in labels])
        panel.hlines(rows, mean - spread, mean + spread, color="#333333", linewidth=0.7)
        for row in rows[~np.isnan(mean)]:
            value = f" {form.text(means.loc[dataset].iloc[row])}"
            panel.text(ends[row], row, value, va="center", fontsize=6.5, in_layout=False)
        _name_rows(panel, names.label_titles(study, labels), index % columns == 0)
        end = np.nanmax([*ends, 100 if form.unit == "%" else 1e-9])
        ticks = MaxNLocator(4, integer=end > 1, steps=[1, 2, 5, 10]).tick_values(0, end)
        panel.set(xticks=ticks[ticks <= 1.1 * end], xlim=(0, 1.4 * end))
    figure.supxlabel(form.title)
    note = names.sentences(
        f"Means over {names.runs_note(study, labels)}; lines span one standard deviation each way.",
        display.note(study, item.measure),
        names.stand_in_note(study),
    )
    return Drawing(figure, note)


def ranks(results: Results, item: Ranks) -> Drawing:
    """Mean ranks, with a bar beside each group that Wilcoxon-Holm cannot part."""
    study, looks = results.study, style.looks(results.study.optimizers)
    losses = ranking.ranked_losses(results, item.measure, item.labels)
    rank = significance.mean_ranks(losses).sort_values(kind="stable")
    labels, titles = list(rank.index), names.label_titles(study, rank.index)
    too_few = significance.too_few(len(losses), len(labels) * (len(labels) - 1) // 2)
    spans = [] if too_few else significance.cliques(losses[labels])
    figure = style.new_figure(min(1.4 + _ROW * max(len(labels), 3), MAX_HEIGHT), 12)
    panel, side = figure.subplots(1, 2, width_ratios=[10, 0.3 * len(spans) + 0.1])
    starred, stars = _starred(results, item.measure, labels)
    for row, (label, value) in enumerate(rank.items()):
        panel.plot(value, row, color=looks[label].color, marker=looks[label].marker, markersize=5)
        panel.text(
            value, row, f"   {value:.2f}{' *' * (label in starred)}", va="center", fontsize=7
        )
    _name_rows(panel, titles)
    panel.set(xlabel=f"Mean rank by {DISPLAYS[item.measure].name} (1 is best)")
    panel.set_xlim(1 - 0.04 * len(labels), 1.12 * max(len(labels), 1))
    panel.xaxis.set_major_locator(MaxNLocator(integer=True, steps=[1, 2, 5, 10]))
    panel.grid(axis="x")
    panel.set_title("Too few data sets to test all pairs" * bool(too_few), size=7, color=style.GREY)
    side.hlines(range(len(labels) * bool(spans)), -1, len(spans), color=style.PALE, linewidth=0.4)
    for column, (first, last) in enumerate(spans):
        side.plot([column] * 2, [first - 0.2, last + 0.2], color="#333333", linewidth=2)
    side.set(xlim=(-1, len(spans)), ylim=panel.get_ylim())
    side.set_axis_off()
    groups = "A bar joins neighbours of which no two differ significantly"
    test = "by Wilcoxon's test, with Holm's adjustment over all pairs."
    note = names.sentences(
        f"Ranks of the means on {names.counted(len(losses), 'data set')}.",
        too_few or (f"{groups} {test}" if spans else f"All neighbours differ significantly {test}"),
        stars,
    )
    return Drawing(figure, note)


def scatter(results: Results, item: Scatter) -> Drawing:
    study, looks = results.study, style.looks(results.study.optimizers)
    labels = item.labels or names.main_labels(study)
    x, y = (DISPLAYS[axis].scale * display.average(results, axis) for axis in (item.x, item.y))
    figure = style.new_figure(9)
    panel = figure.subplots()
    points = {label: looks[label]._replace(linestyle="") for label in labels}
    for label, look in points.items():
        panel.plot(x[label], y[label], **look._asdict(), markersize=9 if look.marker == "*" else 6)
    panel.set(xlabel=DISPLAYS[item.x].title, ylabel=DISPLAYS[item.y].title)
    panel.grid()
    legend(figure, {names.label_title(study, label): look for label, look in points.items()})
    datasets = names.counted(len(study.datasets), "data set")
    return Drawing(figure, f"Means over {datasets} and {names.runs_note(study, labels)}.")


def frequencies(results: Results, item: Frequencies) -> Drawing:
    """A panel per label, with a bar per feature of the study's first data set."""
    study, looks, dataset = (
        results.study,
        style.looks(results.study.optimizers),
        results.study.datasets[0],
    )
    labels = item.labels or names.main_labels(study)
    lead = study.proposed if study.proposed in labels else labels[0]
    counts = frequencies_of(results, dataset, labels, lead).head(item.top)
    figure = style.new_figure(min(1.8 + 0.34 * len(counts), MAX_HEIGHT))
    for panel, label in zip(figure.subplots(1, len(labels), squeeze=False)[0], labels, strict=True):
        panel.barh(range(len(counts)), counts[label], 0.72, color=looks[label].color)
        _name_rows(panel, list(counts.index), label == labels[0])
        runs = min(study.optimizers[label].runs or study.runs, study.runs)
        panel.set(title=wrapped(names.label_title(study, label), 12), xlim=(0, runs))
        panel.set_xticks(sorted({0, runs // 2, runs}))
        panel.grid(axis="x")
    figure.supxlabel("Runs in which the feature was chosen")
    title, order = names.dataset_title(results, dataset), names.label_title(study, lead)
    note = f"{title}, in the order of {order}'s counts."
    return Drawing(figure, names.sentences(note, names.stand_in_note(study)))


def _starred(results: Results, measure: str, labels: list[str]) -> tuple[list[str], str]:
    """The labels that differ significantly from the proposed one, and what a caption says of it."""
    proposed = results.study.proposed
    if not proposed or proposed not in labels:
        return [], ""
    rivals = [label for label in labels if label != proposed]
    winner = paired_tests.wilcoxon_across(results, measure, proposed, rivals).winner
    starred = list(winner.index[winner.isin(["+", "-"])])
    title = names.label_title(results.study, proposed)
    note = f"A star marks a significant difference from {title}, adjusted over its rivals alone."
    return starred, note * bool(starred)


def _pooled_bars(results: Results, measure: str, labels: list[str]) -> Drawing:
    measure = "share_selected" if measure == "n_selected" else measure  # comparable across widths
    study, looks, form = results.study, style.looks(results.study.optimizers), DISPLAYS[measure]
    values = display.shown(results, measure)[labels]
    labels = list(
        display.shown_as_loss(study, values.mean(), measure).sort_values(kind="stable").index
    )
    figure = style.new_figure(min(1.4 + _ROW * len(labels), MAX_HEIGHT), 12)
    panel = figure.subplots()
    for row, label in enumerate(labels):
        dots = form.scale * values[label]
        panel.barh(row, dots.mean(), 0.72, color=looks[label].color, alpha=0.75)
        panel.plot(dots, [row] * len(dots), "o", color="white", mec="#333333", mew=0.4, ms=2.2)
    _name_rows(panel, names.label_titles(study, labels))
    panel.set_xlabel(form.title)
    panel.grid(axis="x")
    note = f"A dot is a data set, with {names.runs_note(study, labels)}; a bar is their mean."
    return Drawing(figure, names.sentences(note, display.note(study, measure)))


def _name_rows(panel: Axes, titles: list[str], shown: bool = True) -> None:
    """Rows from the top down."""
    labels = [wrapped(title, 32) for title in titles] * shown
    panel.set_yticks(range(len(labels)), labels)
    panel.set_ylim(len(titles) - 0.4, -0.6)
    panel.tick_params(left=False)

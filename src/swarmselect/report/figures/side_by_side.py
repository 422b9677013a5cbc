"""Figures that set the entrants side by side: ranks, trade-offs and chosen features."""

from matplotlib.ticker import MaxNLocator

from swarmselect.analysis import paired_tests, ranking, significance
from swarmselect.analysis.aggregates import frequencies_of, mean_over
from swarmselect.report import display, names, style
from swarmselect.report.figures.panels import (
    MAX_HEIGHT,
    Drawing,
    grid,
    legend,
    name_rows,
    rows_height,
    wrapped,
)
from swarmselect.report.kinds import Frequencies, Ranks, Scatter
from swarmselect.report.tables.inference import name_of_test
from swarmselect.runs.records import Results


def ranks(results: Results, item: Ranks) -> Drawing:
    """Mean ranks, with a bar beside each group that no test can part."""
    study, looks = results.study, style.looks(results.study.optimizers)
    losses = ranking.ranked_losses(results, item.measure, item.labels)
    rank = significance.mean_ranks(losses).sort_values(kind="stable")
    labels, titles = list(rank.index), names.label_titles(study, rank.index)
    test, n_pairs = name_of_test(results, item.measure), len(labels) * (len(labels) - 1) // 2
    too_few = significance.too_few(len(losses), n_pairs, test=f"{test} of all pairs")
    paired_test = paired_tests.suited_test(results, item.measure)
    spans = [] if too_few else significance.cliques(losses[labels], paired_test)
    figure = style.new_figure(rows_height(titles), 12)
    panel, side = figure.subplots(1, 2, width_ratios=[10, 0.3 * len(spans) + 0.1])
    starred, stars = _starred(results, item.measure, labels)
    for row, (label, value) in enumerate(rank.items()):
        panel.plot(value, row, color=looks[label].color, marker=looks[label].marker, markersize=5)
        star = " *" if label in starred else ""
        panel.text(value, row, f"   {value:.2f}{star}", va="center", fontsize=7)
    name_rows(panel, titles)
    panel.set_xlabel(
        style.text(f"Mean rank by {display.name_of(results, item.measure)} (1 is best)")
    )
    panel.set_xlim(1 - 0.04 * len(labels), 1.12 * max(len(labels), 1))
    panel.xaxis.set_major_locator(MaxNLocator(integer=True, steps=[1, 2, 5, 10]))
    panel.grid(axis="x")
    if too_few:
        panel.set_title("Too few data sets to test all pairs", size=7, color=style.GREY)
    if spans:
        side.hlines(range(len(labels)), -1, len(spans), color=style.PALE, linewidth=0.4)
    for column, (first, last) in enumerate(spans):
        side.plot([column] * 2, [first - 0.2, last + 0.2], color="#333333", linewidth=2)
    side.set(xlim=(-1, len(spans)), ylim=panel.get_ylim())
    side.set_axis_off()
    groups = "A bar joins neighbours of which no two differ significantly"
    how = f"by {test}, with Holm's adjustment over all pairs."
    note = names.sentences(
        f"Ranks of the means on {names.counted(len(losses), 'data set')}.",
        too_few or (f"{groups} {how}" if spans else f"All neighbours differ significantly {how}"),
        stars,
    )
    return Drawing(figure, note)


def scatter(results: Results, item: Scatter) -> Drawing:
    """The labels' means; in a panel each for data sets whose values are unlike."""
    study, looks = results.study, style.looks(results.study.optimizers)
    labels = item.labels or names.main_labels(study)
    points = {label: looks[label]._replace(linestyle="") for label in labels}
    across, up = (display.by_dataset(results, axis) for axis in (item.x, item.y))
    pools = max((display.displays(results, axis) for axis in (item.x, item.y)), key=len)
    values = [display.shown(results, axis) for axis in (item.x, item.y)]
    if len(pools) == 1:
        figure = style.new_figure(9)
        panels = [figure.subplots()]
    else:
        figure, panels, _ = grid([pool.scope for pool in pools], 5)
    for panel, pool in zip(panels, pools, strict=True):
        forms = [axis[pool.datasets[0]] for axis in (across, up)]
        x, y = (
            form.scale * mean_over(table, results, pool.datasets)
            for form, table in zip(forms, values, strict=True)
        )
        for label, look in points.items():
            size = 9 if look.marker == "*" else 6
            panel.plot(x[label], y[label], **look._asdict(), markersize=size)
        panel.set(xlabel=style.text(forms[0].plain_title), ylabel=style.text(forms[1].plain_title))
        panel.grid()
    legend(figure, {names.label_title(study, label): look for label, look in points.items()})
    datasets = names.counted(len(study.datasets), "data set")
    notes = [f"Means over {datasets} and {names.runs_note(study, labels)}."]
    for axis in (item.x, item.y):
        notes += [display.note(results, axis), display.dummy_sentence(results, axis)]
    return Drawing(figure, names.sentences(*notes))


def frequencies(results: Results, item: Frequencies) -> Drawing:
    """A panel per label, with a bar per feature of the study's first data set."""
    study, looks = results.study, style.looks(results.study.optimizers)
    dataset = study.datasets[0]
    labels = item.labels or names.main_labels(study)
    lead = study.proposed if study.proposed in labels else labels[0]
    counts = frequencies_of(results, dataset, labels, lead).head(item.top)
    figure = style.new_figure(min(1.8 + 0.34 * len(counts), MAX_HEIGHT))
    for panel, label in zip(figure.subplots(1, len(labels), squeeze=False)[0], labels, strict=True):
        panel.barh(range(len(counts)), counts[label], 0.72, color=looks[label].color)
        name_rows(panel, list(counts.index), label == labels[0])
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
    note = (
        f"A star marks a significant difference from {title} by {name_of_test(results, measure)}, "
        "adjusted over its rivals alone."
    )
    return starred, note if starred else ""

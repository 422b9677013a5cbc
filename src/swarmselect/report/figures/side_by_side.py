"""Figures that set the entrants side by side: ranks and chosen features."""

from matplotlib.axes import Axes
from matplotlib.ticker import MaxNLocator

from swarmselect.analysis import paired_tests, ranking, significance
from swarmselect.analysis.aggregates import frequencies_of
from swarmselect.report import display, names, style
from swarmselect.report.figures.panels import (
    Drawing,
    inches,
    make_room,
    name_rows,
    rows_height,
    wrapped,
)
from swarmselect.report.kinds import Frequencies, RanksFigure
from swarmselect.report.tables.inference import name_of_test
from swarmselect.runs.records import Results


def ranks(results: Results, item: RanksFigure) -> Drawing:
    """Mean ranks, with a bar beside each group that no test can part."""
    study, measures = results.study, item.measures_used()
    titles = names.label_titles(study, item.labels or study.labels("compared"))
    figure = style.new_figure(rows_height(titles), style.WIDTH if item.beside else 12)
    panels = figure.subplots(1, len(measures), squeeze=False)[0]
    notes = [
        _draw_ranks(panel, results, measure, item.labels)
        for panel, measure in zip(panels, measures, strict=True)
    ]
    make_room(figure, any(panel.get_title() for panel in panels))
    sentences = (sentence for alike in zip(*notes, strict=True) for sentence in alike)
    return Drawing(figure, names.sentences(*dict.fromkeys(sentences)))


def _draw_ranks(panel: Axes, results: Results, measure: str, asked: list[str] | None) -> list[str]:
    """Draw the ranks by one measure, and give the sentences that explain them."""
    study, looks = results.study, style.looks(results.study.optimizers)
    losses, name = ranking.ranked_losses(results, measure, asked), display.name_of(results, measure)
    rank = significance.mean_ranks(losses).sort_values(kind="stable")
    labels, n = list(rank.index), len(rank)
    test = name_of_test(results, measure)
    too_few = significance.too_few(len(losses), n * (n - 1) // 2, test=f"{test} of all pairs")
    paired_test = paired_tests.suited_test(results, measure)
    spans = [] if too_few else significance.cliques(losses[labels], paired_test)
    starred, stars = _starred(results, measure, labels)
    for row, (label, value) in enumerate(rank.items()):
        panel.plot(value, row, color=looks[label].color, marker=looks[label].marker, markersize=4.5)
        star = " *" if label in starred else ""
        panel.text(value, row, f"  {value:.2f}{star}", va="center", fontsize=7, in_layout=False)
    name_rows(panel, names.label_titles(study, labels))
    # The bars stand left of rank 1, next to the names that they join.
    step = 0.025 * n
    for column, (first, last) in enumerate(spans):
        x = 1 - step * (len(spans) - column + 0.5)
        panel.plot([x, x], [first - 0.15, last + 0.15], color=style.INK, linewidth=1.6)
    left = 1 - step * (len(spans) + 1.5)
    panel.hlines(range(n), left, rank, style.PALE, linewidth=0.4, zorder=1)
    panel.set_xlim(left, max(n, rank.max() + 0.25 * n))
    ticks = MaxNLocator(6, integer=True, steps=[1, 2, 5, 10]).tick_values(1, max(n, 2))
    panel.set_xticks([1, *(tick for tick in ticks if 1 < tick <= n)])
    words = f"Mean rank by {name} (1 is best)"
    panel.set_xlabel(wrapped(words, round(20 * inches(panel))), loc="right")
    if too_few:
        panel.set_title("Too few data sets to test all pairs", size=7, color=style.GREY)
    how = (
        f"The entrants' means are ranked within each of {len(losses)} data sets, and a point is "
        "the mean of these ranks."
        if len(losses) > 1
        else "A point is the rank of an entrant's mean on the one data set."
    )
    groups = (
        "A bar joins neighbours of which no two differ"
        if spans
        else f"In {name}, all neighbours differ"
    )
    return [
        how,
        too_few or f"{groups} significantly by {test}, with Holm's adjustment over all pairs.",
        stars,
    ]


def frequencies(results: Results, item: Frequencies) -> Drawing:
    """A panel per label, with a bar per feature of the study's first data set."""
    study, looks = results.study, style.looks(results.study.optimizers)
    dataset = study.datasets[0]
    labels = item.labels or names.main_labels(study)
    lead = study.proposed if study.proposed in labels else labels[0]
    counts = frequencies_of(results, dataset, labels, lead).head(item.top)
    figure = style.new_figure(rows_height(list(counts.index)))
    for panel, label in zip(figure.subplots(1, len(labels), squeeze=False)[0], labels, strict=True):
        panel.barh(range(len(counts)), counts[label], 0.72, color=looks[label].color)
        name_rows(panel, list(counts.index), label == labels[0])
        runs = min(study.optimizers[label].runs or study.runs, study.runs)
        panel.set(title=wrapped(names.label_title(study, label), 12), xlim=(0, runs))
        panel.set_xticks(sorted({0, runs // 2, runs}))
        panel.grid(axis="x")
    figure.supxlabel("Runs in which the feature was chosen")
    title, order = names.dataset_title(results, dataset), names.label_title(study, lead)
    note = (
        f"A bar counts the runs on {title} in which an entrant kept the feature. "
        f"The features are in the order of {order}'s counts."
    )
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

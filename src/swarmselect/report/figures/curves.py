"""Figures of curves: fitness and diversity over evaluations, and transfer functions."""

import math

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.ticker import MaxNLocator

from swarmselect.analysis.aggregates import best_so_far, diversity_at, runs_of
from swarmselect.analysis.intervals import paired_errors
from swarmselect.analysis.ranking import ranked_losses
from swarmselect.analysis.significance import ROUND_OFF, mean_ranks
from swarmselect.arrays import Floats, Ints
from swarmselect.optimizers.transfer import MAX_VELOCITY, TRANSFERS
from swarmselect.report import display, names, style
from swarmselect.report.figures.panels import Drawing, grid, inches, legend
from swarmselect.report.kinds import Curves, Transfer
from swarmselect.runs.records import Results
from swarmselect.schema import check_choice

_POINTS = 100
_LEADERS = 4  # drawn in colour, of many entrants
_CUT = "An axis may leave out the steep start."

_BANDS = (
    "Bands span one standard error each way, without the variation from split to split that the "
    "entrants share."
)


def curves(results: Results, item: Curves) -> Drawing:
    """A panel per data set, with each label's mean and its standard error."""
    study, looks = results.study, style.looks(results.study.optimizers)
    labels = coloured = item.labels or _searching(results)
    if many := len(labels) > names.MANY:
        leaders = {study.proposed, *_by_rank(results, labels)[:_LEADERS]}
        coloured = [label for label in labels if label in leaders]
    x = _evaluations(results)
    titles = [names.dataset_title(results, name) for name in study.datasets]
    figure, panels = _grid(titles, x, item)
    for panel, dataset in zip(panels, study.datasets, strict=True):
        runs = {label: _runs(results, dataset, label, x) for label in labels}
        runs = {label: values for label, values in runs.items() if len(values)}
        means = {label: values.mean(axis=0) for label, values in runs.items()}
        limits = list(means.values())
        for label, error in paired_errors(runs).items():
            mean = means[label]
            if label not in coloured:
                panel.plot(x, mean, color=style.PALE, linewidth=0.6, zorder=0.9)
                continue
            limits.extend(band := (mean - error, mean + error))
            panel.fill_between(x, *band, color=looks[label].color, alpha=0.13, linewidth=0)
            _line(panel, x, mean, looks[label], coloured.index(label) / len(coloured))
        _frame(panel, x, limits)
        _say_if_tied(panel, x, list(means.values()))
    legend(figure, {names.label_title(study, label): looks[label] for label in coloured})
    figure.supylabel("Best fitness so far")
    note = names.sentences(
        "A line is the best fitness that an entrant has found after so many evaluations, as a mean",
        f"over {names.runs_note(study, labels)}.",
        _BANDS if study.runs > 1 else "",
        "Entrants other than the best ranked and the proposed one are pale." if many else "",
        display.note(results, "fitness"),
        _CUT,
        names.stand_in_note(study),
    )
    return Drawing(figure, note)


def progress(results: Results, item: Curves) -> Drawing:
    """A panel per label, with its mean over all data sets against the others'."""
    study, looks, x = results.study, style.looks(results.study.optimizers), _evaluations(results)
    display.sole(results, "fitness", item.kind)
    labels = _by_rank(results, item.labels or _searching(results))
    datasets = ranked_losses(results, "fitness", labels).index
    means = {
        label: np.mean([_runs(results, name, label, x).mean(axis=0) for name in datasets], axis=0)
        for label in labels
    }
    figure, panels = _grid(names.label_titles(study, labels), x, item)
    for panel, label in zip(panels, labels, strict=True):
        panel.plot(x, np.transpose(list(means.values())), color=style.PALE, linewidth=0.5)
        _line(panel, x, means[label], looks[label], 0.5)
        _frame(panel, x, list(means.values()))
    figure.supylabel("Best fitness so far")
    note = names.sentences(
        "A panel shows one entrant's best fitness after so many evaluations, with the others pale,",
        f"as a mean over {names.counted(len(datasets), 'data set')} and",
        f"{names.runs_note(study, labels)}. The panels follow the final mean rank.",
        display.note(results, "fitness"),
        _CUT,
    )
    return Drawing(figure, note)


def diversity(results: Results, item: Curves) -> Drawing:
    """A panel per data set, with how far apart each label's latest subsets are."""
    study, looks, x = results.study, style.looks(results.study.optimizers), _evaluations(results)
    labels = item.labels or _searching(results)
    figure, panels = _grid([names.dataset_title(results, name) for name in study.datasets], x, item)
    for panel, dataset in zip(panels, study.datasets, strict=True):
        for index, label in enumerate(labels):
            if len(shares := diversity_at(runs_of(results, dataset, label).diversity, x)):
                _line(panel, x, 100 * shares.mean(axis=0), looks[label], index / len(labels))
        panel.set_ylim(0, None)
    legend(figure, {names.label_title(study, label): looks[label] for label in labels})
    figure.supylabel("Diversity (%)")
    note = names.sentences(
        "Diversity is the share of the features in which two of the latest subsets differ, on",
        "average: 50% for random subsets, and 0 once the search has collapsed onto one.",
        f"Lines are means over {names.runs_note(study, labels)}.",
        names.unrecorded_note(results, labels, "diversity"),
        names.stand_in_note(study),
    )
    return Drawing(figure, note)


def transfer(results: Results, item: Transfer) -> Drawing:
    study, looks = results.study, style.looks(results.study.optimizers)
    figure = style.new_figure(5.5, 11)
    panel, entries = figure.subplots(), {}
    velocity = np.linspace(-MAX_VELOCITY, MAX_VELOCITY, 241)
    for index, (label, function) in enumerate(item.functions.items()):
        check_choice("transfer function", function, TRANSFERS, study.name)
        _line(
            panel,
            velocity,
            TRANSFERS[function](velocity),
            looks[label],
            index / len(item.functions),
        )
        entries[f"{names.label_title(study, label)}: {function.capitalize()}"] = looks[label]
    panel.set(xlabel="Velocity", ylabel="Probability", xlim=velocity[[0, -1]])
    panel.grid()
    legend(figure, entries)
    note = (
        "A curve turns a particle's velocity into a probability: that of setting the bit for "
        "S-shaped and linear functions, and that of flipping it for V-shaped ones."
    )
    return Drawing(figure, note)


def _grid(titles: list[str], x: Ints, item: Curves) -> tuple[Figure, list[Axes]]:
    """Panels over the evaluations, which only the lowest of each column numbers."""
    figure, panels, columns = grid(titles, 3.2, compact=item.compact)
    for index, panel in enumerate(panels):
        panel.set_xlim(0, x[-1])
        bins = min(math.ceil(3 * inches(panel)), 6)
        panel.xaxis.set_major_locator(MaxNLocator(bins, integer=True, steps=[1, 2, 5, 10]))
        panel.tick_params(labelbottom=index + columns >= len(panels))
    figure.supxlabel("Evaluations")
    return figure, panels


def _searching(results: Results) -> list[str]:
    """The main labels, less those that score a single subset."""
    labels = names.main_labels(results.study)
    most = results.runs.groupby("optimizer").evaluations.max()
    return [label for label in labels if most.get(label, 0) > 1] or labels


def _by_rank(results: Results, labels: list[str]) -> list[str]:
    ranks = mean_ranks(ranked_losses(results, "fitness", labels))
    return list(ranks.sort_values(kind="stable").index)


def _evaluations(results: Results) -> Ints:
    budget = results.study.protocol.evaluations
    return np.unique(np.linspace(1, budget, _POINTS + 1).round().astype(int))


def _runs(results: Results, dataset: str, label: str, evaluations: Ints) -> Floats:
    values = best_so_far(runs_of(results, dataset, label).history, evaluations)
    return 1 - values if results.study.maximised else values


def _line(panel: Axes, x: Floats | Ints, y: Floats, look: style.Look, shift: float) -> None:
    """A line with a few markers, which `shift` keeps clear of those of the other lines."""
    step = max(1, len(x) // 3)
    marked = (round(step * (shift + 0.1)), step)
    (line,) = panel.plot(x, y, **look._asdict(), markevery=marked)
    if inches(panel) < 1.2:
        line.set(linewidth=0.8, markersize=2.4)


def _say_if_tied(panel: Axes, x: Ints, means: list[Floats]) -> None:
    """Curves that end alike hide each other, so the panel tells from where on."""
    if len(means) < 2:
        return
    is_final = (np.abs(np.array(means) - means[0][-1]) < ROUND_OFF).all(axis=0)
    if is_final[-1]:
        end = display.DISPLAYS["fitness"].text(means[0][-1])
        words = f"All reach\n{end}\nwithin {x[is_final][0]:,}\nevaluations"
        panel.text(0.55, 0.5, words, ha="center", va="center", size=6.5, transform=panel.transAxes)


def _frame(panel: Axes, x: Ints, curves: list[Floats]) -> None:
    """Limits that hold every curve's end, and half of the curves from 3% of the budget on.

    Curves that are all level by then are shown from their start.
    """
    values = np.array(curves).reshape(-1, len(x))
    early = np.sort(values[:, len(x) * 3 // 100])
    seen = np.append(values[:, -1], early[len(early) // 2 :][:1])
    if len(seen := seen[~np.isnan(seen)]) and np.ptp(seen) > ROUND_OFF:
        margin = max(0.05 * np.ptp(seen), 1e-4)
        panel.set_ylim(seen.min() - margin, seen.max() + margin)
    panel.yaxis.set_major_locator(MaxNLocator(4, steps=[1, 2, 5, 10]))

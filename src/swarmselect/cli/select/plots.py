"""The figures of `swarmselect select`."""

import textwrap

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.patches import Patch
from matplotlib.ticker import MaxNLocator, NullLocator
from numpy.typing import NDArray
from sklearn.metrics import roc_curve

from swarmselect.report.style import BLUE, COLOURS, GREY, PALE, RED, new_figure, text
from swarmselect.selection.assessment import Assessment
from swarmselect.selection.result import Result
from swarmselect.selection.wording import SCORES, Wording, ranked

_MOST_BARS = 40
_MOST_POINTS = 3_000
_MOST_COUNTED = 12  # classes, above which the confusion matrix has colours alone
_LINE, _LINES = 45, 4  # characters of a name on one line, and lines


def curve(result: Result) -> Figure:
    """The held-out score against the number of columns, or their cost."""
    wording, points, figure = Wording(result), result["curve"], new_figure(8)
    axes, shown = figure.subplots(), np.vectorize(wording.metric.shown)
    x = np.array([point["cost" if wording.has_costs else "n_features"] for point in points])
    y = shown([point["held_out_score"] for point in points])
    low, high = shown([point["interval"] for point in points]).T
    axes.fill_between(x, low, high, color=BLUE, alpha=0.15, lw=0, label="95% interval")
    axes.plot(x, y, "o-", color=BLUE, label=text(f"Selected columns, {result['model_title']}"))
    best = result["all_features_by_model"][result["best_model_on_all_features"]]
    axes.axhline(shown(best), color=GREY, ls="--", label=text(f"All columns, {wording.best_model}"))
    if (chosen := np.array([point["recommended"] for point in points])).any():
        axes.scatter(
            x[chosen], y[chosen], 90, "none", edgecolors=RED, zorder=3, label="Recommended"
        )
    if x.min() > 0 and x.max() > 12 * x.min():
        ticks = [m * 10.0**e for e in range(-3, 10) for m in (1, 2, 5)]
        ticks = [tick for tick in ticks if x.min() <= tick <= x.max()]
        axes.set_xscale("log")
        axes.set_xticks(ticks, [f"{tick:g}" for tick in ticks])
        axes.xaxis.set_minor_locator(NullLocator())
    elif not wording.has_costs:
        axes.xaxis.set_major_locator(MaxNLocator(integer=True))
    axes.set_xlabel("Cost" if wording.has_costs else "Number of columns")
    axes.set_ylabel(f"Held-out {wording.metric.title}")
    axes.grid(axis="y")
    figure.legend(loc="outside lower center", ncols=2)
    return figure


def frequencies(result: Result) -> Figure:
    """How often the outer folds chose each column."""
    shares, selected = result["frequencies"], set(result["selected"])
    chosen = [name for name in ranked(result) if shares[name] or name in selected]
    names = chosen[:_MOST_BARS]
    labels = [_wrapped(name, _LINE) for name in names]
    heights = np.array([1 + 0.75 * label.count("\n") for label in labels])
    places = heights.cumsum() - heights / 2
    figure = new_figure(2.5 + 0.42 * heights.sum())
    axes = figure.subplots()
    counts = [shares[name] * result["folds"] for name in names]
    colours = [BLUE if name in selected else PALE for name in names]
    axes.barh(places, counts, color=colours)
    axes.scatter(counts, places, c=colours, marker="|", s=80, zorder=3)  # shows a 0
    axes.set_yticks(places, labels)
    axes.xaxis.set_major_locator(MaxNLocator(integer=True))
    axes.set(xlim=(0, result["folds"]), ylim=(heights.sum(), 0))
    axes.set_xlabel("Folds that chose the column")
    if len(chosen) > len(names):
        axes.set_title(f"The first {len(names)} of {len(chosen)} columns ever chosen")
    keys = [Patch(color=BLUE, label="Selected"), Patch(color=PALE, label="Not selected")]
    figure.legend(handles=keys, loc="outside lower center", ncols=2)
    return figure


def scores(result: Result) -> Figure:
    """Each fold's held-out scores, their means, and the search's own score."""
    figure, metric = new_figure(7, 10), Wording(result).metric
    axes, shown = figure.subplots(), np.vectorize(metric.shown)
    offsets = np.linspace(-0.12, 0.12, result["folds"])
    for place, key in enumerate(SCORES):
        folds = axes.scatter(place + offsets, shown(result[f"{key}_by_fold"]), color=GREY, s=8)
        mean = axes.hlines(shown(result[f"{key}_score"]), place - 0.25, place + 0.25, color=BLUE)
    own = axes.hlines(shown(result["search_score"]), -0.25, 0.25, color=RED, linestyle=":")
    axes.set_xticks(range(len(SCORES)), list(SCORES.values()))
    axes.set_ylabel(f"Held-out {metric.title}")
    labels = ["Fold", "Mean", "Search's own (optimistic)"]
    figure.legend([folds, mean, own], labels, loc="outside lower center", ncols=3)
    return figure


def convergence(assessment: Assessment) -> Figure:
    """The best fitness so far in each search."""
    figure, final = new_figure(7, 10), assessment.final_search.archive
    axes = figure.subplots()
    by_fold = [each.archive for each in assessment.choice.path.by_fold if each.archive.history]
    lines = []
    for archive in [*by_fold, final]:
        steps = np.transpose([*archive.history, (archive.evaluations, archive.best.fitness)])
        lines += axes.step(*steps, where="post", color=BLUE if archive is final else PALE)
    axes.set(xlabel="Evaluations", ylabel="Best fitness (lower is better)")
    labels = ["Without one fold", "Final search"]
    figure.legend(lines[-2:], labels[-len(lines) :], loc="outside lower center", ncols=2)
    return figure


def predictions(assessment: Assessment) -> Figure:
    """The held-out rows: predicted against actual, or the confusion matrix and the ROC curves."""
    procedure = assessment.procedure
    actual = procedure.rows.y[np.concatenate([test for _, test in procedure.outer])]
    predicted = assessment.predictions()
    if not procedure.classes:
        figure = new_figure(9, 10)
        axes = figure.subplots()
        axes.scatter(actual[:_MOST_POINTS], predicted[:_MOST_POINTS], 5, BLUE, alpha=0.5, lw=0)
        axes.axline((actual[0], actual[0]), slope=1, color=GREY, linestyle="--")
        axes.set(xlabel="Actual", ylabel="Predicted")
        return figure
    figure, names = new_figure(8.5), [_wrapped(name, 16) for name in procedure.classes]
    left, right = figure.subplots(1, 2)
    _confusion(left, actual, predicted, names)
    if (ranking := assessment.class_scores()) is None:
        right.remove()
    else:
        _roc(right, actual, ranking, names)
    return figure


def _confusion(axes: Axes, actual: NDArray, predicted: NDArray, names: list[str]) -> None:
    n = len(names)
    counts = np.bincount(actual * n + predicted, minlength=n * n).reshape(n, n)
    shares = counts / np.maximum(counts.sum(axis=1, keepdims=True), 1)
    axes.imshow(shares, cmap="Blues", vmin=0, vmax=1)
    axes.set(xlabel="Predicted", ylabel="Actual", title="Confusion matrix")
    if n <= _MOST_BARS:
        axes.set_xticks(range(n), names, rotation=90 if n > 3 else 0)
        axes.set_yticks(range(n), names)
    for (row, column), count in np.ndenumerate(counts if n <= _MOST_COUNTED else []):
        colour = "white" if shares[row, column] > 0.6 else "black"
        axes.text(column, row, f"{count:,}", ha="center", va="center", color=colour)


def _roc(axes: Axes, actual: NDArray, ranking: NDArray, names: list[str]) -> None:
    """The second of two classes, or each of the commonest against the rest."""
    counts = np.bincount(actual, minlength=len(names))
    commonest = np.sort(np.argsort(-counts, kind="stable")[: len(COLOURS)])
    drawn = [c for c in ([1] if len(names) == 2 else commonest) if 0 < counts[c] < len(actual)]
    lines = [axes.plot(*roc_curve(actual == c, ranking[:, c])[:2])[0] for c in drawn]
    axes.plot([0, 1], [0, 1], color=PALE, linestyle="--")
    axes.set(xlabel="False positive rate", ylabel="True positive rate", title="ROC curve", aspect=1)
    axes.legend(lines, [names[c] for c in drawn], loc="lower right")


def _wrapped(name: str, width: int) -> str:
    """A long name on several lines. One that is longer still keeps its start and its end."""
    if len(name) > width * _LINES:
        name = f"{name[: width * _LINES // 2]}...{name[-width * _LINES // 2 :]}"
    return "\n".join(map(text, textwrap.wrap(name, width)))

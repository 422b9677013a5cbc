"""The figures of `swarmselect select`."""

import numpy as np
from matplotlib.figure import Figure
from matplotlib.patches import Patch
from matplotlib.ticker import MaxNLocator

from swarmselect.cli.select.answer import SCORES, Result, ranked
from swarmselect.report.style import BLUE, GREY, PALE, RED, new_figure, text
from swarmselect.selection.assessment import Assessment

_MOST_BARS = 40
_LONGEST_NAME = 50


def frequencies(result: Result) -> Figure:
    """How often the outer folds chose each column."""
    shares, selected = result["frequencies"], set(result["selected"])
    chosen = [name for name in ranked(result) if shares[name] or name in selected]
    names = chosen[:_MOST_BARS]
    figure = new_figure(2.5 + 0.4 * len(names))
    axes = figure.subplots()
    counts = [shares[name] * result["folds"] for name in names]
    colours = [BLUE if name in selected else PALE for name in names]
    axes.barh(range(len(names)), counts, color=colours)
    axes.scatter(counts, range(len(names)), c=colours, marker="|", s=80, zorder=3)  # shows a 0
    short = [n if len(n) <= _LONGEST_NAME else f"{n[:_LONGEST_NAME]}..." for n in names]
    axes.set_yticks(range(len(names)), [text(name) for name in short])
    axes.xaxis.set_major_locator(MaxNLocator(integer=True))
    axes.set(xlim=(0, result["folds"]), ylim=(len(names) - 0.4, -0.6))
    axes.set_xlabel("Folds that chose the column")
    if len(chosen) > len(names):
        axes.set_title(f"The first {len(names)} of {len(chosen)} columns ever chosen")
    keys = [Patch(color=BLUE, label="Selected"), Patch(color=PALE, label="Not selected")]
    figure.legend(handles=keys, loc="outside lower center", ncols=2)
    return figure


def scores(result: Result) -> Figure:
    """Each fold's held-out scores, their means, and the search's own score."""
    figure = new_figure(7, 10)
    axes = figure.subplots()
    offsets = np.linspace(-0.12, 0.12, result["folds"])
    for place, key in enumerate(SCORES):
        folds = axes.scatter(place + offsets, result[f"{key}_by_fold"], color=GREY, s=8)
        mean = axes.hlines(result[f"{key}_score"], place - 0.25, place + 0.25, color=BLUE)
    own = axes.hlines(result["search_score"], -0.25, 0.25, color=RED, linestyle=":")
    axes.set_xticks(range(len(SCORES)), list(SCORES.values()))
    axes.set_ylabel(f"Held-out {result['metric']}")
    labels = ["Fold", "Mean", "Search's own (optimistic)"]
    figure.legend([folds, mean, own], labels, loc="outside lower center", ncols=3)
    return figure


def convergence(assessment: Assessment) -> Figure:
    """The best fitness so far in each search."""
    figure = new_figure(7, 10)
    axes = figure.subplots()
    lines = []
    for choice in [*assessment.by_fold, assessment.final]:
        archive = choice.archive
        steps = np.transpose([*archive.history, (archive.evaluations, archive.best.fitness)])
        lines += axes.step(*steps, where="post", color=BLUE if choice is assessment.final else PALE)
    axes.set(xlabel="Evaluations", ylabel="Best fitness (lower is better)")
    labels = ["Without one fold", "Final search"]
    figure.legend(lines[-2:], labels, loc="outside lower center", ncols=2)
    return figure

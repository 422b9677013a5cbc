"""Drawings that explain the search over masks and SVM parameters. They show no result."""

from collections.abc import Callable, Iterable, Mapping
from itertools import pairwise

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.patches import Rectangle
from sklearn.svm import SVC

from swarmselect.core.space import Space
from swarmselect.report.style import new_figure
from swarmselect.runs.study import Protocol

BLUE, ORANGE, PALE_BLUE, PALE_ORANGE = "#0072B2", "#D55E00", "#DCEBF5", "#FBE6D4"


def margin() -> Figure:
    figure = new_figure(5.3, width=9)
    axes = _canvas(figure, (-3.4, 3.4), (-2, 2))
    side = np.repeat([-1, 1], 16)
    points = np.random.default_rng(4).normal(size=(32, 2)) * 0.7 + np.outer(side, [1.3, 0.3])
    model = SVC(kernel="linear", C=0.4).fit(points, side)
    (w,), (w0,) = model.coef_, model.intercept_
    for level, style in (-1, "--"), (0, "-"), (1, "--"):
        axes.axline((level - w0) * w / (w @ w), slope=-w[0] / w[1], color="0.3", linestyle=style)
    for row in model.support_:
        on_margin = points[row] + (side[row] - points[row] @ w - w0) * w / (w @ w)
        axes.plot(*np.transpose([points[row], on_margin]), color="0.55", linewidth=0.8)
    axes.plot(*points[side < 0].T, "o", markersize=3.7, color=BLUE)
    axes.plot(*points[side > 0].T, "s", markersize=3.7, color=ORANGE)
    axes.plot(*model.support_vectors_.T, "o", markersize=8.4, fillstyle="none", color="0.2")
    axes.set_aspect("equal")
    return figure


def position() -> Figure:
    genes = np.array([0.75, 0.36, 0.91, 0.12, 0.50, 0.43, 0.68])
    space = Space(len(genes) - 2, Protocol(model="svm").parameters())
    names = ["C", "γ", *(f"feature {number + 1}" for number in range(space.n_features))]  # noqa: RUF001
    meanings = [f"{value:.3g}" for value in space.values(space.levels(genes)).values()]
    meanings += ["kept" if kept else "dropped" for kept in space.masks(genes)]
    figure = new_figure(2.1, width=13)
    axes = _canvas(figure, (-0.55, len(genes) - 0.45), (-1.4, 1.4))
    for x, cells in enumerate(zip(names, (f"{gene:.2f}" for gene in genes), meanings, strict=True)):
        fill = PALE_ORANGE if x < 2 else PALE_BLUE
        axes.add_patch(Rectangle((x - 0.5, -0.5), 1, 1, facecolor=fill, edgecolor="0.3"))
        for y, cell in zip((1, 0, -1), cells, strict=True):
            axes.text(x, y, cell, ha="center", va="center")
    return figure


def hybrid() -> Figure:
    boxes = {
        "mean": (0, 0, "Take the mean\nfitness"),
        "test": (1, 0, "Is this individual\nbetter than it?"),
        "ga": (2.1, 0.6, "Cross with a mate,\nthen mutate"),
        "stoa": (2.1, -0.6, "Spiral around\nthe best position"),
        "score": (3.2, 0, "Clip, score all,\nupdate the best"),
    }
    arrows = [("mean", "test", ""), ("test", "ga", "yes"), ("test", "stoa", "no")]
    return _flow_chart(boxes, [*arrows, ("ga", "score", ""), ("stoa", "score", "")])


def procedure() -> Figure:
    boxes = {
        "data": (0, 0.6, "Shuffle, fill, scale\nand fix ten folds"),
        "propose": (1.07, 0.6, "The optimizer\nproposes positions"),
        "decode": (2.14, 0.6, "Read off C, γ\nand the mask"),  # noqa: RUF001
        "svm": (3.2, 0.6, "Cross-validate\nthe SVM"),
        "fitness": (3.2, -0.6, "Weigh error\nagainst size"),
        "budget": (1.07, -0.6, "Is the budget\nspent?"),
        "record": (0, -0.6, "Record the\nbest candidate"),
    }
    arrows = [(start, end, "") for start, end in pairwise(list(boxes)[:-1])]
    return _flow_chart(boxes, [*arrows, ("budget", "propose", "no"), ("budget", "record", "yes")])


DIAGRAMS: dict[str, Callable[[], Figure]] = {
    draw.__name__: draw for draw in (margin, position, hybrid, procedure)
}


def _flow_chart(
    boxes: Mapping[str, tuple[float, float, str]], arrows: Iterable[tuple[str, str, str]]
) -> Figure:
    figure = new_figure(3.4)
    axes = _canvas(figure, (-0.45, 3.65), (-1.05, 1.05))
    drawn = {}
    for name, (x, y, words) in boxes.items():
        fill = PALE_ORANGE if words.endswith("?") else PALE_BLUE
        box = {"boxstyle": "round,pad=0.45", "facecolor": fill, "edgecolor": "0.3"}
        drawn[name] = axes.text(x, y, words, ha="center", va="center", bbox=box).get_bbox_patch()
    for start, end, words in arrows:
        tail, head = np.array(boxes[start][:2]), np.array(boxes[end][:2])
        arrow = {"arrowstyle": "-|>", "color": "0.3", "patchA": drawn[start], "patchB": drawn[end]}
        axes.annotate("", tuple(head), tuple(tail), arrowprops=arrow)
        offset = (9, -3) if head[0] == tail[0] else (0, -11 if head[1] < tail[1] else 5)
        axes.annotate(words, (head + tail) / 2, offset, textcoords="offset points", ha="center")
    return figure


def _canvas(figure: Figure, x: tuple[float, float], y: tuple[float, float]) -> Axes:
    axes = figure.add_subplot(xlim=x, ylim=y)
    axes.set_axis_off()
    return axes

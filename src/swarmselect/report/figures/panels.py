"""What the kinds of figure share: a grid of panels, and a legend above it."""

import math
import textwrap
from collections.abc import Mapping
from typing import Literal, NamedTuple

from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.lines import Line2D

from swarmselect.report import display, names, style
from swarmselect.runs.records import Results

MAX_HEIGHT = 20.0  # in cm, which leaves room on the page for a caption
_ROW_NAME = 32  # characters in a line of a row's name


class Drawing(NamedTuple):
    figure: Figure
    note: str  # follows the item's caption


def grid(titles: list[str], height: float, margin: float = 1.4) -> tuple[Figure, list[Axes], int]:
    """A figure with a titled panel of about `height` cm for each title, and its column count."""
    n = len(titles)
    columns = n if n <= 3 else 3 if n in (5, 6, 9) else 4 if n <= 20 else 5
    rows = math.ceil(n / columns)
    height = max(height, 5.0) if n < 3 else height
    figure = style.new_figure(
        min(rows * height + margin, MAX_HEIGHT), 11 if n == 1 else style.WIDTH
    )
    cells = figure.add_gridspec(rows, columns)
    panels = [figure.add_subplot(cells[index]) for index in range(n)]
    for panel, title in zip(panels, titles, strict=True):
        # With a given y, matplotlib saves a pass of the layout.
        panel.set_title(wrapped(title, {4: 21, 5: 14}.get(columns, 28)), y=1)
    return figure, panels, columns


def dataset_grid(
    results: Results,
    measure: str,
    height: float,
    axis: Literal["x", "y"] | None,
    margin: float = 1.4,
) -> tuple[Figure, list[Axes], int]:
    """A `grid` of the data sets, with the measure named on an axis and the dummy's score on top."""
    forms, means = display.by_dataset(results, measure), display.shown(results, measure)
    figure, panels, columns = grid([names.dataset_title(results, x) for x in forms], height, margin)
    titles = [style.text(form.plain_title) for form in forms.values()]
    is_shared = len(set(titles)) == 1
    if axis and is_shared:
        (figure.supxlabel if axis == "x" else figure.supylabel)(titles[0])
    for panel, title, (name, form) in zip(panels, titles, forms.items(), strict=True):
        if axis and not is_shared:
            panel.set(**{f"{axis}label": title})
        if names.DUMMY in means:
            panel.title.set_text(
                f"{panel.get_title()}\n(dummy: {form.text(means[names.DUMMY][name])})"
            )
    return figure, panels, columns


def grid_note(results: Results, measure: str) -> str:
    """What the caption of a `dataset_grid` ends with."""
    dummy = display.DUMMY_NOTE if names.DUMMY in display.shown(results, measure) else ""
    return names.sentences(
        display.note(results, measure), dummy, names.stand_in_note(results.study)
    )


def rows_height(titles: list[str]) -> float:
    """The height in cm of a figure with a named row for each title."""
    row = 0.42 if max(map(len, titles), default=0) <= _ROW_NAME else 0.7
    return min(1.6 + row * max(len(titles), 3), MAX_HEIGHT)


def name_rows(panel: Axes, titles: list[str], shown: bool = True) -> None:
    """Rows from the top down."""
    labels = [wrapped(title, _ROW_NAME) for title in titles] if shown else []
    panel.set_yticks(range(len(labels)), labels)
    panel.set_ylim(len(titles) - 0.4, -0.6)
    panel.tick_params(left=False)


def wrapped(words: str, width: int) -> str:
    """Any text as lines of a figure; beyond three lines it is cut short."""
    lines = textwrap.wrap(words, width, max_lines=3, placeholder="…")
    return "\n".join(map(style.text, lines))


def legend(figure: Figure, entries: Mapping[str, style.Look]) -> None:
    """A legend above the panels, in as few even rows as fit."""
    handles = [Line2D([], [], **look._asdict()) for look in entries.values()]
    titles = [wrapped(title, 30) for title in entries]
    cm_each = 1.0 + 0.145 * min(max(map(len, entries)), 30)
    rows = math.ceil(len(titles) / max(1, 2.54 * figure.get_figwidth() // cm_each))
    figure.legend(handles, titles, loc="outside upper center", ncols=math.ceil(len(titles) / rows))

"""What the kinds of figure share: a grid of panels, and a legend above it."""

import math
import textwrap
import unicodedata
from collections.abc import Iterable, Mapping
from itertools import batched
from typing import Literal, NamedTuple

from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.lines import Line2D
from matplotlib.ticker import LogLocator

from swarmselect.report import display, fonts, names, style
from swarmselect.runs.records import Results

MAX_HEIGHT = 20.0  # in cm, which leaves room on the page for a caption
_ROW_NAME = 26  # characters in a line of a row's name
_LINE = 0.29  # of text, in cm


class Drawing(NamedTuple):
    figure: Figure
    note: str  # follows the item's caption


def grid(
    titles: list[str], height: float, margin: float = 1.4, compact: bool = False
) -> tuple[Figure, list[Axes], int]:
    """A figure with a titled panel of about `height` cm for each title, and its column count.

    A `compact` one has lower panels, and up to six in a row.
    """
    n = len(titles)
    columns = n if n <= 3 else 3 if n in (5, 6, 9) else 4 if n <= 20 else 5
    height = max(height, 5.0) if n < 3 else height
    if compact := compact and n > 3:
        columns = math.ceil(n / math.ceil(n / 6))
        height = 2.9 if columns == n else 2.3
    rows = math.ceil(n / columns)
    width = 120 // columns if compact else {4: 21, 5: 14}.get(columns, 28)
    titles = [wrapped(title, width) for title in titles]
    figure = style.new_figure(rows * height + margin, 11 if n == 1 else style.WIDTH)
    make_room(figure, sum(most_lines(row) - 1 for row in batched(titles, columns, strict=False)))
    cells = figure.add_gridspec(rows, columns)
    panels = [figure.add_subplot(cells[index]) for index in range(n)]
    for index, (panel, title) in enumerate(zip(panels, titles, strict=True)):
        # With a given y, matplotlib saves a pass of the layout.
        if compact:
            is_at_edge = (index + 1) % columns == 0 and len(title) > 0.85 * width
            panel.set_title(title, x=0.3 if is_at_edge else 0.42, y=1, size=6.5, pad=2.5)
            panel.tick_params(labelsize=6, pad=1.5, length=2)
        else:
            panel.set_title(title, y=1)
    if compact:
        figure.set_layout_engine("constrained", h_pad=0.025, w_pad=0.025, hspace=0, wspace=0)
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
    lines = most_lines(wrapped(title, _ROW_NAME) for title in titles)
    return min(1.4 + (0.03 + _LINE * lines) * max(len(titles), 4), MAX_HEIGHT)


def make_room(figure: Figure, lines: int) -> None:
    """Make the figure taller by so many lines of text, as far as the page allows."""
    figure.set_figheight(min(figure.get_figheight() + lines * _LINE / 2.54, MAX_HEIGHT / 2.54))


def name_rows(panel: Axes, titles: list[str], shown: bool = True) -> None:
    """Rows from the top down."""
    labels = [wrapped(title, _ROW_NAME) for title in titles] if shown else []
    panel.set_yticks(range(len(labels)), labels)
    panel.set_ylim(len(titles) - 0.4, -0.6)
    panel.tick_params(left=False)


def inches(panel: Axes) -> float:
    """About how wide the panel is."""
    return panel.bbox.width / panel.figure.dpi


def log_if_wide(panel: Axes) -> None:
    """Make the horizontal axis logarithmic if its values span more than a factor of 20."""
    low, high = panel.dataLim.intervalx
    if high > 20 * low > 0:
        panel.set_xscale("log")
        has_room = high / low < 10 ** inches(panel)  # an inch a decade
        panel.xaxis.set_major_locator(LogLocator(subs=(1, 2, 5) if has_room else (1,)))
        panel.xaxis.set_major_formatter("{x:g}")
        panel.minorticks_off()


def wrapped(words: str, width: int) -> str:
    """Any text as lines of about `width` Latin letters; beyond three lines it is cut short."""
    words = fonts.printable(words, fonts.can_draw)  # a stand-in is wider than its character
    letters = max(2, width * len(words) // max(_width(words), 1))
    lines = textwrap.wrap(words, letters, max_lines=3, placeholder="…")
    return "\n".join(map(style.text, lines))


def legend(figure: Figure, entries: Mapping[str, style.Look], bars: bool = False) -> None:
    """A legend above the panels, in as few even rows as fit."""
    handles = [
        Line2D([], [], color=look.color, linewidth=5, solid_capstyle="butt")
        if bars
        else Line2D([], [], **look._asdict())
        for look in entries.values()
    ]
    titles = [wrapped(title, 30) for title in entries]
    for rows in range(1, len(titles) + 1):
        box = figure.legend(
            handles, titles, loc="outside upper center", ncols=math.ceil(len(titles) / rows)
        )
        style.give_fonts(box)
        if rows == len(titles) or box.get_window_extent().width < 0.98 * figure.bbox.width:
            make_room(figure, rows * most_lines(titles) - 1)
            return
        box.remove()


def most_lines(texts: Iterable[str]) -> int:
    return max((text.count("\n") + 1 for text in texts), default=1)


def _width(words: str) -> int:
    """In Latin letters. A Chinese, Japanese or Korean character takes two."""
    return sum(2 if unicodedata.east_asian_width(char) in "WF" else 1 for char in words)

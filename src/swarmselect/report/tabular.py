"""Columns of cells as LaTeX tables.

A large table is cut into parts by counting its rows and characters. TeX measures each part,
gives the spare width to the columns of prose, and shrinks what is still too large.
"""

import math
import re
import textwrap
from collections.abc import Collection
from dataclasses import dataclass, replace
from functools import cached_property

from swarmselect.report.markup import Bold, Cell, Tex, escape

LINE_LENGTH = 112  # characters in a row of a part, with two for each gap
PAGE_LINES = 46  # in a part
PROSE_LENGTH = 36  # a column with a longer cell wraps
HEADING_LENGTH = 9  # a longer heading wraps, unless its cells are as long
_NARROWEST_PROSE = 11  # a column's width in ems
_BARE_PROSE = 22  # the width in ems of all prose in a bare tabular

_SMALL = r"\fontsize{9}{11}\selectfont\setlength{\tabcolsep}{4pt}"
_SHRUNK = (
    r"\resizebox*{!}{\ifdim\totalheight>0.8\textheight 0.8\textheight\else\totalheight\fi}{%" + "\n"
    r"\resizebox{\ifdim\width>\linewidth\linewidth\else\width\fi}{!}{%" + "\n"
)


@dataclass(frozen=True)
class Column:
    heading: str
    cells: list[Cell]
    is_turned: bool = False  # whether the heading reads upwards

    @cached_property
    def lengths(self) -> list[int]:
        return [len(_plain(cell)) for cell in self.cells]

    @cached_property
    def is_prose(self) -> bool:
        has_lines = any(isinstance(cell, Tex) and r"\newline" in cell.source for cell in self.cells)
        return has_lines or max(self.lengths, default=0) > PROSE_LENGTH

    @cached_property
    def is_numeric(self) -> bool:
        """Whether no cell has a letter, but for an exponent's e."""
        return not any(re.search(r"(?!(?<=\d)e)[^\W\d_]", _plain(cell)) for cell in self.cells)

    @cached_property
    def heading_lines(self) -> list[str]:
        room = 24 if self.is_turned else max(HEADING_LENGTH, *self.lengths, len(self.heading) // 3)
        words = textwrap.wrap(self.heading, room, break_long_words=len(self.heading) > PROSE_LENGTH)
        return words or [""]

    @property
    def length(self) -> int:
        """What it counts toward the length of a row."""
        if self.is_prose:
            return 2 * _NARROWEST_PROSE
        lines = self.heading_lines
        heading = 2 * len(lines) if self.is_turned else max(map(len, lines))
        return 2 + max([heading, *self.lengths])

    def head(self) -> str:
        if self.is_prose:
            return escape(self.heading)
        head = r"\\".join(map(escape, self.heading_lines))
        if len(self.heading_lines) > 1:
            side = "r" if self.is_numeric and not self.is_turned else "l"
            head = rf"\begin{{tabular}}[b]{{@{{}}{side}@{{}}}}{head}\end{{tabular}}"
        return rf"\rotatebox{{90}}{{{head}}}" if self.is_turned else head


def bare(columns: list[Column], rules: Collection[int]) -> str:
    """The whole table as one tabular, no larger than the column or the float that it is put in."""
    rows = range(len(columns[0].cells))
    body = _tabular(columns, rows, rules, "em", max(_least_prose_width(columns), _BARE_PROSE))
    return f"% Needs the packages array, booktabs and graphicx.\n\\noindent{_SHRUNK}{body}}}}}%\n"


def floats(
    columns: list[Column], caption: Cell, label: str, keys: int, rules: Collection[int]
) -> str:
    """A float for each part. All but the first are headed as its continuation."""
    turned = [replace(c, is_turned=c.is_numeric and at >= keys) for at, c in enumerate(columns)]
    title = rf"\caption{{{escape(caption)}}}\label{{{label}}}"
    lines = []
    for part in min(_side_by_side(columns, keys), _side_by_side(turned, keys), key=len):
        for rows in _pages(part, rules):
            lines += [r"\begin{table}[htbp]\centering", title, _SMALL]
            lines += [_fitted(part, rows, rules), r"\end{table}"]
            title = rf"\small Table~\ref{{{label}}}, continued\par\medskip"
    return "\n".join(lines) + "\n"


def _side_by_side(columns: list[Column], keys: int) -> list[list[Column]]:
    """The fewest groups of equally many columns that each fit a row, after the key columns."""
    leading, rest = columns[:keys], columns[keys:]
    room = max(LINE_LENGTH - sum(column.length for column in leading), LINE_LENGTH // 2)
    for count in range(1, len(rest) + 1):
        size = math.ceil(len(rest) / count)
        groups = [rest[start : start + size] for start in range(0, len(rest), size)]
        if size == 1 or all(sum(column.length for column in group) <= room for group in groups):
            return [leading + group for group in groups]
    return [columns]


def _pages(columns: list[Column], rules: Collection[int]) -> list[range]:
    """The rows of each page. A page ends before a group of rows where it can."""
    prose = [column for column in columns if column.is_prose]
    room = LINE_LENGTH - sum(column.length for column in columns if not column.is_prose)
    n_rows = len(columns[0].cells)
    heights = [
        max(1, math.ceil(sum(column.lengths[row] for column in prose) / max(room, PROSE_LENGTH)))
        + (0.5 if row in rules else 0)
        for row in range(n_rows)
    ]
    starts = [0]
    for row in range(1, n_rows):
        if sum(heights[starts[-1] : row + 1]) > PAGE_LINES:
            half_way = (starts[-1] + row) / 2
            starts.append(max((at for at in rules if half_way < at <= row), default=row))
    return list(map(range, starts, [*starts[1:], n_rows], strict=True))


def _fitted(columns: list[Column], rows: range, rules: Collection[int]) -> str:
    """TeX first sets the table with the narrowest prose, to learn how much width is left."""
    body = _tabular(columns, rows, rules, r"\dimexpr\prose\relax", 1)
    if not (least := _least_prose_width(columns)):
        return f"{_SHRUNK}{body}}}}}"
    return "\n".join(
        [
            rf"\def\tablebody{{{body}}}%",
            rf"\def\prose{{{least:.1f}em}}\sbox0{{\tablebody}}%",
            r"\ifdim\wd0<\linewidth\edef\prose{\the\dimexpr\prose+\linewidth-\wd0}\fi",
            rf"{_SHRUNK}\tablebody}}}}",
        ]
    )


def _tabular(
    columns: list[Column], rows: range, rules: Collection[int], unit: str, prose_width: float
) -> str:
    """The columns of prose divide `prose_width`, in TeX's `unit`, among them."""
    layout = ["r" if column.is_numeric else "l" for column in columns]
    for at, share in _prose_shares(columns).items():
        layout[at] = rf">{{\raggedright\arraybackslash}}p{{{share * prose_width:.3f}{unit}}}"
    lines = [rf"\begin{{tabular}}{{@{{}}{''.join(layout)}@{{}}}}", r"\toprule"]
    lines += [" & ".join(column.head() for column in columns) + r" \\", r"\midrule"]
    for row in rows:
        if row in rules and row != rows.start:
            lines.append(r"\midrule")
        lines.append(" & ".join(escape(column.cells[row]) for column in columns) + r" \\")
    return "\n".join([*lines, r"\bottomrule", r"\end{tabular}"])


def _prose_shares(columns: list[Column]) -> dict[int, float]:
    """By position, the share of each column of prose. More text gets somewhat more."""
    weights = {at: math.sqrt(sum(c.lengths)) for at, c in enumerate(columns) if c.is_prose}
    return {at: weight / sum(weights.values()) for at, weight in weights.items()}


def _least_prose_width(columns: list[Column]) -> float:
    return max((_NARROWEST_PROSE / share for share in _prose_shares(columns).values()), default=0)


def _plain(cell: Cell) -> str:
    if isinstance(cell, Tex):
        return re.sub(r"\\[a-zA-Z]+(\[\S*?\])*|[${}^]", "", cell.source)
    return cell.text if isinstance(cell, Bold) else cell

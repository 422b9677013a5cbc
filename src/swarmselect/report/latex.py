# ruff: noqa: RUF001
"""Text, tables, figures and facts as LaTeX for pdflatex.

Every string is plain text and is shown as typed; wrap LaTeX in `Tex`. A document needs `PREAMBLE`.
"""

import math
import re
import unicodedata
from collections.abc import Collection, Mapping
from dataclasses import dataclass, replace
from functools import cache
from pathlib import Path

import pandas as pd

from swarmselect.files import spreadsheet_text, write_text
from swarmselect.report.names import printable

PREAMBLE = r"\usepackage[T1]{fontenc}\usepackage{lmodern,array,booktabs,graphicx,longtable}"
TEXT_WIDTH = 455.0  # 16 cm, in points
_PADDING = 8.0  # between columns, in points
_FLOAT_LINES = 42  # a taller table may break across pages
_SMALL = rf"\fontsize{{9}}{{11}}\selectfont\setlength{{\tabcolsep}}{{{_PADDING / 2}pt}}"

_GREEK = {
    unicodedata.lookup(f"GREEK {case} LETTER {name.upper().replace('MBD', 'MD')}"): f"\\{name}"
    for case, names in {
        "SMALL": "alpha beta gamma delta epsilon zeta eta theta iota kappa lambda mu nu xi pi rho "
        "sigma tau upsilon phi chi psi omega",
        "CAPITAL": "Gamma Delta Theta Lambda Xi Pi Sigma Upsilon Phi Psi Omega",
    }.items()
    for name in names.split()
}
_MATH = (
    _GREEK
    | dict(zip("ΑΒΕΖΗΙΚΜΝΟΡΤΧ", (rf"\mathrm{{{c}}}" for c in "ABEZHIKMNOPTX"), strict=True))
    | {char: f"^{digit}" for digit, char in enumerate("⁰¹²³⁴⁵⁶⁷⁸⁹")}
    | {char: f"_{digit}" for digit, char in enumerate("₀₁₂₃₄₅₆₇₈₉")}
    | {"ο": "o", "ς": r"\varsigma", "−": "-", "⁺": "^+", "⁻": "^-", "∞": r"\infty"}
    | {"≤": r"\leq", "≥": r"\geq", "≠": r"\neq", "≈": r"\approx", "√": r"\surd"}
)
_COMMANDS = (
    {char: rf"\{char}" for char in "#$%&_{}"}
    | {char: f"{{{char}}}" for char in "[]*<>"}  # else an option of a line's end, or a ligature
    | {char: rf"\ensuremath{{{command}}}" for char, command in _MATH.items()}
    | {"\\": r"\textbackslash{}", "^": r"\textasciicircum{}", "~": r"\textasciitilde{}"}
    | {"`": r"\textasciigrave{}", '"': r"\textquotedbl{}"}
)
_EMS = {  # no character is wider than its class; those in none have 0.81
    char: em
    for em, chars in {
        0.29: ".,:;'!|il[]",
        0.36: " -fj",
        0.41: "()trIs",
        0.52: "0123456789acegz†–/*",
        0.58: "bdhknopquvxyJS",
        0.76: "BCEFLPRTZ",
        1.17: "#mMWŴΔΜÆŒæœ—‰™←→∞%©®ĲØ¼½¾√",
        1.38: "…",
    }.items()
    for char in chars
}
_NATIVE = {*map(chr, [*range(0x20, 0x7F), *range(0xA0, 0x17F)]), *"ȘșȚț–—‘’“”„†‡•…‰€™←→↑↓"}
_NATIVE -= set("ĦħĸĿŀŉŦŧ")


@dataclass(frozen=True)
class Tex:
    """LaTeX that is passed on as it is."""

    source: str


@dataclass(frozen=True)
class Bold:
    """Plain text, shown in bold."""

    text: str


Cell = str | Tex | Bold


def escape(text: Cell) -> str:
    """LaTeX that shows the text as typed, with a stand-in for a character that the fonts lack."""
    if isinstance(text, Tex):
        return text.source
    if isinstance(text, Bold):
        return rf"\textbf{{{escape(text.text)}}}"
    return " ".join(
        r"\allowbreak{}".join(map(_commands, _pieces(word))) for word in _printable(text).split(" ")
    )


def number(value: float, decimals: int = 4, signed: bool = False) -> str:
    """A number as plain text, with a true minus sign; a dash if it is missing."""
    if pd.isna(value):
        return "–"
    shown = f"{value:{'+' if signed else ''}z.{decimals}f}"
    return shown.replace("-", "−").replace("inf", "∞")


def p_value(p: float) -> str:
    return "<0.0001" if p < 0.0001 else number(p)


def write_table(
    numbers: pd.DataFrame,
    stem: Path,
    caption: Cell,
    label: str,
    shown: pd.DataFrame | None = None,
    *,
    keys: int = 1,
    rules: Collection[int] = (),
) -> None:
    """Write `numbers` to stem.csv, and `shown` (by default the same) to stem.tex. See `table`."""
    cells = numbers.map(lambda cell: spreadsheet_text(cell) if isinstance(cell, str) else cell)
    header = [spreadsheet_text(str(name)) for name in numbers.columns]
    csv = cells.to_csv(index=False, header=header, float_format="%.10g", lineterminator="\n")
    write_text(Path(f"{stem}.csv"), csv)
    source = table(numbers if shown is None else shown, caption, label, keys=keys, rules=rules)
    write_text(Path(f"{stem}.tex"), source)


def table(
    shown: pd.DataFrame, caption: Cell, label: str, *, keys: int = 1, rules: Collection[int] = ()
) -> str:
    """A captioned table that fits the text width. The index is not shown.

    Long text wraps. Columns that still do not fit go on below, after the first `keys` columns
    once more. A line is drawn above each row whose position is in `rules`.
    """
    columns = [_Column.of(name, cells) for name, cells in shown.items()]
    turned = [replace(c, is_turned=c.is_numeric and at >= keys) for at, c in enumerate(columns)]
    parts = [_fitted(part) for part in min(_parts(columns, keys), _parts(turned, keys), key=len)]
    title = rf"\caption{{{escape(caption)}}}\label{{{label}}}"
    again = rf"Table~\ref{{{label}}}, continued"
    blocks = []
    for index, part in enumerate(parts):
        layout = "{@{}" + "".join(column.layout(width) for column, width in part) + "@{}}"
        head = " & ".join(column.head(width) for column, width in part)
        head = rf"\toprule {head} \\ \midrule"
        rows = [
            (r"\midrule " if row in rules and row else "") + " & ".join(map(escape, cells)) + r" \\"
            for row, cells in enumerate(zip(*(column.cells for column, _ in part), strict=True))
        ]
        if _lines(part) <= _FLOAT_LINES:
            blocks += [r"\begin{table}[htbp]\centering"]
            blocks += [rf"\small {again}\par\medskip" if index else title, _SMALL]
            blocks += [rf"\begin{{tabular}}{layout}", head, *rows]
            blocks += [r"\bottomrule\end{tabular}\end{table}"]
        else:  # A longtable that shares its page with a waiting float runs off the page.
            later = rf"\multicolumn{{{len(part)}}}{{c}}{{{again}}}\\[1ex] {head}"
            blocks += [rf"\clearpage\begingroup{_SMALL}\setlength{{\LTcapwidth}}{{\linewidth}}"]
            blocks += [r"\addtocounter{table}{-1}" * bool(index) + rf"\begin{{longtable}}{layout}"]
            blocks += [later if index else rf"{title}\\ {head}", rf"\endfirsthead {later} \endhead"]
            blocks += [r"\bottomrule \endfoot", *rows, r"\end{longtable}\endgroup"]
    return "\n".join(blocks) + "\n"


def write_figure(root: Path, study: str, name: str, caption: Cell) -> None:
    """Write the float that shows root/figures/<study>/<name>.pdf at its own size."""
    write_text(
        root / "results" / study / "figures" / f"{name}.tex",
        "\\begin{figure}[htbp]\\centering\n"
        f"\\includegraphics{{figures/{study}/{name}.pdf}}\n"
        f"\\caption{{{escape(caption)}}}\\label{{fig:{study}:{name}}}\n"
        "\\end{figure}\n",
    )


def write_facts(path: Path, study: str, facts: Mapping[str, Cell | int]) -> None:
    """Write the words and numbers that prose cites as \\fact{study}{key}."""
    lines = (rf"\setfact{{{study}}}{{{key}}}{{{escape(_cell(facts[key]))}}}" for key in facts)
    write_text(path, "\n".join(lines) + "\n")


@dataclass(frozen=True)
class _Column:
    name: str
    cells: list[Cell]
    is_numeric: bool
    widths: list[float]  # of the cells
    is_turned: bool = False  # whether the heading reads upwards

    @classmethod
    def of(cls, name: object, values: pd.Series) -> "_Column":
        cells = [_cell(value) for value in values]
        widths = [_width(cell) for cell in cells]
        has_words = any(re.search(r"[^\W\d_]", _plain(cell)) for cell in cells)
        return cls(str(name), cells, not has_words and max(widths, default=0) < 105, widths)

    @property
    def natural(self) -> float:
        return max([10 if self.is_turned else _width(self.name), *self.widths])

    @property
    def narrowest(self) -> float:
        """With text wrapped, and the heading broken at its spaces and hyphens."""
        words = re.split(r" |(?<=-)", " ".join([self.name, *map(_plain, self.cells)]))
        longest = max(_width(piece) for word in {*words} for piece in _pieces(word) or [""])
        widest = max(self.widths, default=0)
        return min(self.natural, max(longest, min(widest, 105), 30))

    def layout(self, width: float) -> str:
        if width >= max(self.widths, default=0):
            return "r" if self.is_numeric else "l"
        return rf">{{\raggedright\arraybackslash}}p{{{width:.1f}pt}}"

    def head(self, width: float) -> str:
        if self.is_turned:
            return rf"\rotatebox{{90}}{{{escape(self.name)}}}"
        if width >= _width(self.name):
            return escape(self.name)
        side = "raggedleft" if self.layout(width) == "r" else "raggedright"
        return rf"\parbox[b]{{{width:.1f}pt}}{{\{side} {escape(self.name)}\strut}}"


def _parts(columns: list[_Column], keys: int) -> list[list[_Column]]:
    """The fewest parts of equal length that each fit."""
    leading, rest = columns[:keys], columns[keys:]
    needs = [column.narrowest + _PADDING for column in columns]
    room = TEXT_WIDTH + _PADDING - sum(needs[:keys])
    for count in range(1, len(rest) + 1):
        size = math.ceil(len(rest) / count)
        starts = range(0, len(rest), size)
        if size == 1 or all(sum(needs[keys + start :][:size]) <= room for start in starts):
            return [leading + rest[start : start + size] for start in starts]
    return [columns]


def _fitted(columns: list[_Column]) -> list[tuple[_Column, float]]:
    """Each column with its width. The spare room goes first to those that lack least."""
    widths = [column.narrowest for column in columns]
    lacks = [column.natural - width for column, width in zip(columns, widths, strict=True)]
    spare = TEXT_WIDTH - _PADDING * (len(columns) - 1) - sum(widths)
    for served, index in enumerate(sorted(range(len(columns)), key=lacks.__getitem__)):
        share = min(lacks[index], max(spare, 0) / (len(columns) - served))
        widths[index] += share + 1e-6
        spare -= share
    return list(zip(columns, widths, strict=True))


def _lines(part: list[tuple[_Column, float]]) -> int:
    heights = ([math.ceil(own / width) for own in column.widths] for column, width in part)
    return sum(map(max, zip(*heights, strict=True)))


@cache
def _width(cell: Cell) -> float:
    """An upper estimate of the width in 9-point Latin Modern, in points."""
    ems = sum(_EMS.get(char, 0.81) for char in _printable(_plain(cell)))
    return 9 * ems * (1.16 if isinstance(cell, Bold) else 1)


def _pieces(word: str) -> list[str]:
    """A long word, such as a feature's name, may break after an underscore or ten characters."""
    return re.findall(r"[^_]{1,10}_?|_", word) if len(word) > 20 else [word]


def _commands(text: str) -> str:
    """An empty group parts the characters that would form a ligature."""
    return re.sub(r"([-,'])(?=\1)", r"\1{}", "".join(_COMMANDS.get(char, char) for char in text))


def _printable(text: str) -> str:
    return printable(text, lambda char: char in _NATIVE or char in _MATH, "PDF report")


def _plain(cell: Cell) -> str:
    if isinstance(cell, Tex):
        return re.sub(r"\\[a-zA-Z]+(?=\{)|[${}^]", "", cell.source)
    return cell.text if isinstance(cell, Bold) else cell


def _cell(value: object) -> Cell:
    if isinstance(value, str | Tex | Bold):
        return value
    return number(value) if isinstance(value, float) else "–" if value is None else str(value)

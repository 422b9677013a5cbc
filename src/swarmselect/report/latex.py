# ruff: noqa: RUF001
"""Tables, figures and facts as files for pdflatex. A document that shows them needs `PREAMBLE`."""

from collections.abc import Collection, Mapping
from pathlib import Path

import pandas as pd

from swarmselect.files import spreadsheet_text, write_text
from swarmselect.report import tabular
from swarmselect.report.markup import Bold, Cell, Tex, escape, with_letters

__all__ = ["Bold", "Cell", "Tex", "escape"]

PREAMBLE = r"\usepackage[T1]{fontenc}\usepackage{lmodern,array,booktabs,graphicx}"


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
    """Write `numbers` to stem.csv, and `shown` to stem.tex and, bare, to stem.tabular.tex.

    By default the numbers are shown. See `table` for the rest.
    """
    cells = numbers.map(lambda cell: spreadsheet_text(cell) if isinstance(cell, str) else cell)
    header = [spreadsheet_text(str(name)) for name in numbers.columns]
    csv = cells.to_csv(index=False, header=header, float_format="%.10g", lineterminator="\n")
    write_text(Path(f"{stem}.csv"), csv)
    shown = numbers if shown is None else shown
    write_text(Path(f"{stem}.tex"), table(shown, caption, label, keys=keys, rules=rules))
    write_text(Path(f"{stem}.tabular.tex"), with_letters(tabular.bare(_columns(shown), rules)))


def table(
    shown: pd.DataFrame, caption: Cell, label: str, *, keys: int = 1, rules: Collection[int] = ()
) -> str:
    """A captioned table that fits the page. The index is not shown.

    A large table goes on in further floats, which repeat the first `keys` columns. A line is
    drawn above each row whose position is in `rules`.
    """
    return with_letters(tabular.floats(_columns(shown), caption, label, keys, rules))


def write_figure(root: Path, study: str, name: str, caption: Cell) -> None:
    """Write the float that shows root/figures/<study>/<name>.pdf at its own size."""
    source = (
        "\\begin{figure}[htbp]\\centering\n"
        f"\\includegraphics{{figures/{study}/{name}.pdf}}\n"
        f"\\caption{{{escape(caption)}}}\\label{{fig:{study}:{name}}}\n"
        "\\end{figure}\n"
    )
    write_text(root / "results" / study / "figures" / f"{name}.tex", with_letters(source))


def write_facts(path: Path, study: str, facts: Mapping[str, Cell | int]) -> None:
    """Write the words and numbers that prose cites as \\fact{study}{key}."""
    lines = (rf"\setfact{{{study}}}{{{key}}}{{{escape(_cell(facts[key]))}}}" for key in facts)
    write_text(path, with_letters("\n".join(lines) + "\n"))


def _columns(shown: pd.DataFrame) -> list[tabular.Column]:
    return [tabular.Column(str(name), list(map(_cell, cells))) for name, cells in shown.items()]


def _cell(value: object) -> Cell:
    if isinstance(value, str | Tex | Bold):
        return value
    return number(value) if isinstance(value, float) else "–" if value is None else str(value)

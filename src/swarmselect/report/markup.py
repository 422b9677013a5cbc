# ruff: noqa: RUF001
"""Any text as LaTeX that shows it as typed. Wrap LaTeX itself in `Tex`."""

import re
import unicodedata
from dataclasses import dataclass

from swarmselect.report import fonts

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
_T1_ONLY = '"„‚«»‹›˛ĄąĘęĮįǪǫŲųÐðĐđÞþŊŋ'
_COMMANDS = (
    {char: rf"\{char}" for char in "#$%&_{}"}
    | {char: f"{{{char}}}" for char in "[]*"}  # else an option of a line's end
    | {char: rf"\ensuremath{{{command}}}" for char, command in _MATH.items()}
    | {"\\": r"\textbackslash{}", "^": r"\textasciicircum{}", "~": r"\textasciitilde{}"}
    | {"<": r"\textless{}", ">": r"\textgreater{}", "|": r"\textbar{}", "`": r"\textasciigrave{}"}
    # A manuscript may use LaTeX's default encoding, which lacks these.
    | {char: rf"{{\fontencoding{{T1}}\selectfont {char}}}" for char in _T1_ONLY}
)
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
    """LaTeX that shows the text as typed. The file that holds it needs `with_letters`."""
    if isinstance(text, Tex):
        return text.source
    if isinstance(text, Bold):
        return rf"\textbf{{{escape(text.text)}}}"
    line = fonts.printable(text, lambda char: _is_known(char) or fonts.can_outline(char))
    return " ".join(r"\penalty300{}".join(map(_commands, _pieces(w))) for w in line.split(" "))


def with_letters(source: str) -> str:
    """The LaTeX, after a drawing of each letter in it that pdflatex has no font for.

    A drawing is passed over by a document that knows the letter, and by XeTeX and LuaTeX.
    """
    foreign = sorted(char for char in set(source) if not (char.isascii() or _is_known(char)))
    return "".join(map(_drawn, filter(fonts.can_outline, foreign))) + source


def _is_known(char: str) -> bool:
    return char in _NATIVE or char in _MATH


def _drawn(char: str) -> str:
    """An invisible x carries the letter's code, so that the PDF can be searched and copied."""
    width, path = fonts.outline(char)
    span = f"/Span<</ActualText<feff{char.encode('utf-16-be').hex()}>>>BDC"
    x = rf"\pdfliteral page{{{span} 3 Tr}}x\pdfliteral page{{0 Tr EMC}}"
    anchor = rf"\rlap{{\resizebox{{{max(width, 0.1):.3f}em}}{{\height}}{{{x}}}}}"
    shape = rf"\resizebox{{1em}}{{!}}{{\makebox[{fonts.GRID}bp][l]{{\pdfliteral{{{path}}}}}}}"
    return (
        rf"\expandafter\providecommand\csname u8:\detokenize{{{char}}}\endcsname"
        rf"{{\makebox[{width:.3f}em][l]{{{anchor}{shape}}}\penalty300{{}}}}%" + "\n"
    )


def _pieces(word: str) -> list[str]:
    """A long word, such as a feature's name, may break after an underscore or ten characters."""
    return re.findall(r"[^_]{1,10}_?|_", word) if len(word) > 16 else [word]


def _commands(text: str) -> str:
    """An empty group parts the characters that would form a ligature."""
    return re.sub(r"([-,'])(?=\1)", r"\1{}", "".join(_COMMANDS.get(char, char) for char in text))

"""The look of every figure. Figures are drawn at their printed size, so type sizes are true."""

import itertools
from collections.abc import Iterable
from pathlib import Path
from typing import Any, NamedTuple

import matplotlib.style
from matplotlib.artist import Artist
from matplotlib.figure import Figure
from matplotlib.text import Text

from swarmselect.files import atomic
from swarmselect.report import fonts

WIDTH = 16.0  # of the text on the page, in cm

# Okabe and Ito's palette without its yellow, and three of Tol's muted colours.
BLUE, ORANGE, GREEN, RED, SKY = "#0072B2", "#E69F00", "#009E73", "#D55E00", "#56B4E9"
PINK, INDIGO, WINE, OLIVE = "#CC79A7", "#332288", "#882255", "#999933"
BLACK, INK, GREY, PALE = "#000000", "#333333", "#777777", "#D0D0D0"
COLOURS = [BLUE, ORANGE, GREEN, RED, SKY, PINK, INDIGO, WINE, OLIVE]
MARKERS = ["o", "s", "^", "D", "v", "P", "X", "<", ">", "p"]

_SETTINGS: dict[str, Any] = {
    "font.family": fonts.DEFAULT,
    "font.size": 7.5,
    "text.hinting": "no_hinting",  # so that text is as wide in the PDF as in the PNG
    "figure.dpi": 150,
    "axes.titlesize": 8,
    "axes.titlepad": 4,
    "axes.labelsize": 8,
    "figure.labelsize": 8,
    "xtick.labelsize": 7,
    "ytick.labelsize": 7,
    "xtick.major.size": 2.5,
    "ytick.major.size": 2.5,
    "xtick.major.width": 0.6,
    "ytick.major.width": 0.6,
    "axes.linewidth": 0.6,
    "axes.spines.top": False,
    "axes.spines.right": False,
    "axes.axisbelow": True,
    "axes.formatter.useoffset": False,
    "axes.prop_cycle": f"cycler(color={COLOURS})",
    "grid.color": "#E6E6E6",
    "grid.linewidth": 0.5,
    "lines.linewidth": 1.1,
    "lines.markersize": 3.5,
    "legend.frameon": False,
    "legend.borderpad": 0,
    "legend.borderaxespad": 0.3,
    "legend.columnspacing": 1.4,
}


class Look(NamedTuple):
    """How an optimizer is drawn: `axes.plot(x, y, **look._asdict())`."""

    color: str
    marker: str
    linestyle: str = "-"


# Colours differ within each paper. Nobody tells 21 colours apart, so markers complete the pairs.
_LOOKS = {
    "bscso": Look(BLUE, "s"),
    "cbscso": Look(PINK, "<"),
    "sbscso": Look(INDIGO, ">"),
    "pbscso": Look(RED, "o"),
    "bgwo": Look(GREEN, "D"),
    "ga": Look(ORANGE, "^"),
    "bpso": Look(SKY, "P"),
    "sbpso": Look(BLUE, "^"),
    "vbpso": Look(RED, "v"),
    "lbpso": Look(GREEN, "P"),
    "pso": Look(SKY, "v"),
    "stoa": Look(PINK, "s"),
    "stoa-ga": Look(WINE, "o"),
    "sho": Look(OLIVE, "D"),
    "epo": Look(INDIGO, "X"),
    "efo": Look(GREEN, "s"),
    "bqoxefo": Look(INDIGO, "o"),
    "osa": Look(OLIVE, "^"),
    "sos": Look(PINK, "D"),
    "forward": Look(WINE, ">"),
    "chc": Look(SKY, "p"),
    "sift": Look(BLACK, "*"),
    "auto": Look(RED, "p"),
    "random": Look(GREY, "x", "--"),
    "all-features": Look(GREY, "+", ":"),
    "exhaustive": Look(BLACK, "_", ":"),
    "optimum": Look(BLACK, "_", ":"),
}


def looks(labels: Iterable[str]) -> dict[str, Look]:
    """A look per label. An unknown one gets the colour and marker that the others use least.

    Pass all of a study's labels, so that each is drawn alike in all of its figures.
    """
    labels = list(labels)
    chosen = {label: _LOOKS[label] for label in labels if label in _LOOKS}
    for label in labels:
        if label not in chosen:
            taken = [look[:2] for look in chosen.values()]
            uses = list(itertools.chain(*taken)).count
            pairs = itertools.product(COLOURS, MARKERS)
            chosen[label] = Look(*min(pairs, key=lambda p: (taken.count(p), *map(uses, p))))
    return {label: chosen[label] for label in labels}


def new_figure(height: float, width: float = WIDTH) -> Figure:
    """An empty figure in the report's style. Sizes are in cm."""
    matplotlib.style.use(["default", _SETTINGS])
    return Figure(figsize=(width / 2.54, height / 2.54), layout="constrained")


def text(words: str) -> str:
    """Any text in the form that matplotlib shows as typed. Pass every title and name through it."""
    return fonts.printable(words, fonts.can_draw).replace("$", r"\$")


def give_fonts(artist: Artist) -> None:
    """Let each text in it borrow the fonts that it needs. Only then can it be measured."""
    for label in artist.findobj(Text):
        label.set_fontfeatures(["-liga"])  # a ligature has the PDF embed its font a second time
        if others := fonts.further_families(label.get_text()):
            label.set_fontfamily([fonts.DEFAULT, *others])


def lay_out(figure: Figure) -> None:
    """Fix the places of the panels."""
    give_fonts(figure)
    if engine := figure.get_layout_engine():
        engine.execute(figure)
        figure.set_layout_engine(None)  # else each format is laid out and drawn twice


def save(figure: Figure, stem: Path) -> None:
    """Write stem.pdf and stem.png. The same figure gives the same bytes."""
    lay_out(figure)
    borrows = any(len(label.get_fontfamily()) > 1 for label in figure.findobj(Text))
    with atomic(Path(f"{stem}.png")) as scratch:
        figure.savefig(scratch, metadata={"Software": None})
    # Journals ask for Type 42 fonts, but only Type 3 can hold a font that is not TrueType.
    embedding = matplotlib.rc_context({"pdf.fonttype": 3 if borrows else 42})
    with embedding, atomic(Path(f"{stem}.pdf")) as scratch:
        figure.savefig(scratch, metadata=dict.fromkeys(["CreationDate", "Creator", "Producer"]))

"""Which font has a character, and its outline. Installed fonts serve where matplotlib's fail."""

import unicodedata
import warnings
from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import cache
from typing import NamedTuple

import numpy as np
from matplotlib import font_manager
from matplotlib.ft2font import FT2Font
from matplotlib.textpath import TextPath, text_to_path

from swarmselect.errors import Notice

DEFAULT = "DejaVu Sans"  # comes with matplotlib, so it is the same on every machine
SERIF = "DejaVu Serif"  # likewise
GRID = 1000  # an outline's units to the em
_OUTLINE_SIZE = 0.88  # in ems; at this size DejaVu's letters are as tall as the report's own


class Face(NamedTuple):
    family: str
    path: str
    codes: frozenset[int]


def printable(text: str, is_shown: Callable[[str], bool]) -> str:
    """The text on one line, with a stand-in such as [U+4E2D] for what cannot be shown."""
    line = " ".join(unicodedata.normalize("NFC", text).splitlines()).replace("\t", " ")
    if missing := {char: f"[U+{ord(char):04X}]" for char in line if not is_shown(char)}:
        warnings.warn(
            f"The report has no font for {' '.join(missing)}. A code such as "
            f"{next(iter(missing.values()))} stands in; the CSV files keep the text as typed.",
            Notice,
            stacklevel=3,
        )
    return "".join(missing.get(char, char) for char in line)


def can_draw(char: str) -> bool:
    return _face_with(char, DEFAULT) is not None


def can_outline(char: str) -> bool:
    """Outlines are set from left to right, which would garble Arabic and Hebrew."""
    is_leftward = unicodedata.bidirectional(char) in ("R", "AL")
    return char.isprintable() and not is_leftward and can_draw(char)


def further_families(text: str) -> list[str]:
    """The families that a figure needs for this text, besides the default."""
    faces = (_face_with(char, DEFAULT) for char in text if not char.isascii())
    return sorted({face.family for face in faces if face} - {DEFAULT})


@cache
def outline(char: str) -> tuple[float, str]:
    """A character's width in ems, and PDF operators that fill its shape."""
    face = _face_with(char, SERIF) or _face_with(char, DEFAULT)
    assert face, "ask can_outline first"
    font = font_manager.FontProperties(fname=face.path, size=_OUTLINE_SIZE * GRID)
    width = text_to_path.get_text_width_height_descent(char, font, ismath=False)[0]
    operators, here = [], (0.0, 0.0)
    for points, code in TextPath((0, 0), char, prop=font).iter_segments(simplify=False):
        if code == TextPath.CURVE3:  # PDF has cubic curves only
            control, end = points[:2], points[2:]
            points = np.concatenate([(here + 2 * control) / 3, (end + 2 * control) / 3, end])
        here = tuple(points[-2:])
        name = {TextPath.MOVETO: "m", TextPath.LINETO: "l"}.get(code, "c")
        numbers = " ".join(f"{value:z.0f}" for value in points)
        operators.append("h" if code == TextPath.CLOSEPOLY else f"{numbers} {name}")
    return width / GRID, " ".join([*operators, "f"]) if operators else ""


@cache
def _face_with(char: str, preferred: str) -> Face | None:
    return next((face for face in _faces(preferred) if ord(char) in face.codes), None)


def _faces(preferred: str) -> Iterator[Face]:
    yield _bundled(preferred)
    yield from _installed()


@cache
def _bundled(family: str) -> Face:
    font = font_manager.FontProperties(family=family, style="normal", weight="normal")
    path = font_manager.findfont(font)
    return Face(family, path, frozenset(FT2Font(path).get_charmap()))


@cache
def _installed() -> list[Face]:
    """The machine's upright fonts, also those that matplotlib's stored list does not know yet."""
    faces = []
    for path in sorted(font_manager.findSystemFonts()):
        with suppress(RuntimeError, NotImplementedError):  # bitmaps, such as coloured emoji
            font = FT2Font(path)
            if font.style_name in ("Regular", "Book", "Normal", "Medium"):
                font_manager.fontManager.addfont(path)
                faces.append(Face(font.family_name, path, frozenset(font.get_charmap())))
    return faces

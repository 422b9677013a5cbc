"""Numbers as people write them. Each is read twice: with a decimal point, and a decimal comma."""

import re
import unicodedata

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from swarmselect.arrays import Bits, Floats

PLAIN = r"^[-+]?([0-9]+[.,]?[0-9]*|[.,][0-9]+)([eE][-+]?[0-9]+)?$"
THOUSANDS = r"^[-+]?[1-9][0-9]{0,2}[.,][0-9]{3}$"  # 1,234 is about one, or about a thousand
NEGATIVE = re.compile(r"\((.+)\)|(.+)-|-(.+)")
UNIT = re.compile(r"[-+(]?([$€£¥₹] ?)?[-+]?[\d.,' ]*\d( ?(?:[%$€£¥₹]|[°µ]?[a-zA-Z/]{1,6}))?\)?")


def _grammar(decimal: str, group: str) -> re.Pattern[str]:
    grouped = rf"[1-9]\d{{0,2}}(?:[{group} ']\d{{3}})+|[1-9]\d?(?:,\d\d)+,\d{{3}}"
    return re.compile(rf"\+?({grouped}|\d+)(?:[{decimal}](\d*))?([eE][-+]?\d+)?")


GRAMMARS = _grammar(".", ","), _grammar(",", ".")


def plain(cells: pa.Array, present: Bits) -> tuple[Floats, bool] | None:
    """The quick way for numbers as programs write them: their values, and whether any has a point.

    None means that some present cell is something else, or that the points may mark thousands.
    """
    cells = cells if present.all() else cells.filter(present)
    try:
        cells[:1].cast(pa.float64())  # a failing cast is slow, so words are found out early
        numbers = np.asarray(cells.cast(pa.float64()))
    except pa.ArrowInvalid:
        return None
    points = np.asarray(pc.find_substring(cells, "."))
    has_point = points >= 0
    decimals = np.asarray(pc.binary_length(cells)) - points - 1
    is_decimal = has_point & ((decimals != 3) | (np.abs(numbers) < 1))
    if not np.isfinite(numbers).all() or has_point.any() != is_decimal.any():
        return None
    values = np.full(len(present), np.nan)
    values[present] = numbers
    return values, bool(has_point.any())


def readings(cells: pa.Array) -> Floats:
    """Two rows: each cell's value if the decimal mark is a point, and if it is a comma.

    NaN stands where a cell is no number in that reading.
    """
    values = np.full((2, len(cells)), np.nan)
    simple = _matching(cells, PLAIN)
    if simple.any():
        values[:, simple] = _simple_readings(cells.filter(simple))
    rest = cells.filter(~simple).dictionary_encode()
    distinct = np.array([_read(word) for word in rest.dictionary.to_pylist()]).reshape(-1, 2)
    values[:, ~simple] = distinct[np.asarray(rest.indices)].T
    return values


def commonest_unit(words: list[str]) -> str | None:
    """The currency or unit in words such as `$5` or `12 kg`, unless most have none."""
    sample = [UNIT.fullmatch(unicodedata.normalize("NFKC", word)) for word in words[:50]]
    units = [(found[1] or found[2] or "").strip() for found in sample if found]
    units = [unit for unit in units if unit]
    return max(units, key=units.count) if len(units) > len(sample) / 2 else None


def without(unit: str, word: str) -> str:
    return word.replace(unit, "", 1).strip()


def _simple_readings(cells: pa.Array) -> list[Floats]:
    """The readings of cells that have one mark at most."""
    number = np.asarray(pc.replace_substring(cells, ",", ".").cast(pa.float64()))
    as_thousands = np.full(len(cells), np.nan)
    grouped = _matching(cells, THOUSANDS)
    as_thousands[grouped] = np.round(number[grouped] * 1000)
    has_other_mark = (np.asarray(pc.find_substring(cells, mark)) >= 0 for mark in ",.")
    return [np.where(has_mark, as_thousands, number) for has_mark in has_other_mark]


def _matching(cells: pa.Array, pattern: str) -> Bits:
    return np.asarray(pc.match_substring_regex(cells, pattern))


def _read(word: str) -> list[float]:
    if not word.isascii():
        word = word.replace("\N{MINUS SIGN}", "-").replace("\N{EN DASH}", "-")
        word = word.replace("\N{RIGHT SINGLE QUOTATION MARK}", "'")
        # Full-width digits and narrow spaces become plain ones, but 10² must not become 102.
        word = "".join(c if c in "⁰¹²³⁴⁵⁶⁷⁸⁹" else unicodedata.normalize("NFKC", c) for c in word)
    sign = 1.0
    if negative := NEGATIVE.fullmatch(word):
        sign, word = -1.0, "".join(negative.groups("")).strip()
    if word.lower().lstrip("+") in ("inf", "infinity", "∞"):
        return [sign * np.inf] * 2
    values = []
    for grammar in GRAMMARS:
        if found := grammar.fullmatch(word):
            whole, fraction, exponent = found.groups("")
            values.append(sign * float(re.sub(r"\D", "", whole) + f".{fraction}{exponent}"))
        else:
            values.append(np.nan)
    return values

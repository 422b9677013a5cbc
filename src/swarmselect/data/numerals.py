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


def readings(cells: pa.Array) -> Floats:
    """Two rows: each cell's value if the decimal mark is a point, and if it is a comma.

    NaN stands where a cell is no number in that reading.
    """
    values = np.full((2, len(cells)), np.nan)
    plain = _matching(cells, PLAIN)
    simple = cells.filter(plain)
    number = np.asarray(pc.replace_substring(simple, ",", ".").cast(pa.float64()))
    as_thousands = np.full(len(simple), np.nan)
    grouped = _matching(simple, THOUSANDS)
    as_thousands[grouped] = np.round(number[grouped] * 1000)
    for reading, other_mark in zip(values, ",.", strict=True):
        has_mark = np.asarray(pc.find_substring(simple, other_mark)) >= 0
        reading[plain] = np.where(has_mark, as_thousands, number)

    rest = cells.filter(~plain).dictionary_encode()
    distinct = np.array([_read(word) for word in rest.dictionary.to_pylist()]).reshape(-1, 2)
    values[:, ~plain] = distinct[np.asarray(rest.indices)].T
    return values


def without_unit(words: list[str]) -> list[str] | None:
    """The words without the currency or unit that is commonest, as in `$5` or `12 kg`.

    A word without that unit becomes empty. None means that most words have no unit.
    """
    sample = [UNIT.fullmatch(unicodedata.normalize("NFKC", word)) for word in words[:50]]
    units = [(found[1] or found[2] or "").strip() for found in sample if found]
    units = [unit for unit in units if unit]
    if len(units) <= len(sample) / 2:
        return None
    unit = max(units, key=units.count)
    return [word.replace(unit, "", 1).strip() if unit in word else "" for word in words]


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

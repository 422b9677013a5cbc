"""The ways in which people write one word, and the wording of notices about them."""

import unicodedata
from collections import Counter, defaultdict
from collections.abc import Iterable

from swarmselect.errors import notify

MISSING = [
    *("", "?", "NA", "na", "N/A", "n/a", "N/a", "NaN", "nan", "NAN", "NULL", "null", "<NA>", "NaT"),
    *("\\N", "#N/A", "#DIV/0!", "#VALUE!", "#REF!", "#NAME?", "#NUM!", "#NULL!"),
]
# These are missing only among numbers or dates: "none" and "-" make good categories.
NO_NUMBER = {"", "-", "--", "\N{EN DASH}", "\N{EM DASH}", "n.a", "na", "nan", "null", "none"}
NO_NUMBER |= {"missing", "unknown"}


def listed(items: Iterable[str], most: int = 5) -> str:
    """The first few items, and how many more there are."""
    words = list(items)
    return ", ".join(words[:most]) + (f" and {len(words) - most} more" if words[most:] else "")


def folded(word: str) -> str:
    """What is left of a word without its letter case, spacing and closing full stop."""
    return " ".join(unicodedata.normalize("NFKC", word).casefold().split()).rstrip(".")


def is_no_number(word: str) -> bool:
    """Whether the word marks a gap among numbers or dates."""
    return word in MISSING or folded(word) in NO_NUMBER


def unify(name: str, counts: Counter[str]) -> dict[str, str]:
    """For each word of a column, its commonest spelling there.

    In short codes (`a` and `A`, `Aa` and `AA`) case can carry meaning, so spellings that are
    both common stay apart.
    """
    spellings = defaultdict(list)
    for word in sorted(counts, key=lambda word: (-counts[word], word)):
        spellings[folded(word)].append(word)
    unified, merged, apart = {}, [], []
    for key, (usual, *others) in spellings.items():
        shown = " ".join(unicodedata.normalize("NFC", usual).split())
        unified[usual] = key if key in ("true", "false") else shown
        for word in others:
            if len(key) <= 2 and key not in ("no", "ok") and counts[word] > counts[usual] / 5:
                unified[word] = word
                apart.append(f"{word!r} and {usual!r}")
            else:
                unified[word] = unified[usual]
                merged.append(f"{word!r} as {unified[usual]!r}")
    if merged:
        notify(f"Column {name!r}: reading {listed(merged)}.")
    if apart:
        notify(f"Column {name!r}: {listed(apart)} are taken to be different values.")
    return unified

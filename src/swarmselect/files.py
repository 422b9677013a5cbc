"""Where the project's own files are, and writing a file whole or not at all."""

import hashlib
import os
import re
import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

PACKAGE = Path(__file__).parent
# The Snakefile, config and paper sources: inside an installed wheel, or around a checkout's src/.
PROJECT = PACKAGE / "project" if (PACKAGE / "project").is_dir() else PACKAGE.parents[1]


def has_tex() -> bool:
    """Whether the programs that typeset the report are installed."""
    return all(map(shutil.which, ("latexmk", "pdflatex")))


@contextmanager
def atomic(path: Path) -> Iterator[Path]:
    """Give a scratch path that replaces `path` once the block has ended without error."""
    path.parent.mkdir(parents=True, exist_ok=True)
    scratch = path.with_name(f".partial-{os.getpid()}-{path.name}")
    try:
        yield scratch
        scratch.replace(path)
    finally:
        scratch.unlink(missing_ok=True)


def write_text(path: Path, text: str) -> None:
    """Write `text` whole or not at all."""
    with atomic(path) as scratch:
        scratch.write_text(text, encoding="utf-8", newline="\n")


def checksum(path: Path) -> str:
    """The SHA-256 of a file."""
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()


def spreadsheet_text(text: str) -> str:
    """A user's text as a CSV cell: an apostrophe keeps a spreadsheet from running it."""
    is_formula = text.startswith(("=", "+", "-", "@", "\t", "\r"))
    is_number = re.fullmatch(r"[+-]?[\d.,]*([eE][+-]?\d+)?", text)
    return f"'{text}" if is_formula and not is_number else text

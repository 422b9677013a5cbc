"""How every command speaks: results on standard output, all else on standard error."""

import sys
import warnings
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import Any

from swarmselect.errors import InputError, Notice


@contextmanager
def plainly() -> Iterator[list[str]]:
    """Print each warning once, as a line, and give the list of them so far.

    An `InputError` or `OSError` ends the command with its bare message and exit code 1.
    """
    notices: list[str] = []

    def show(message: Warning | str, *_: Any, **__: Any) -> None:
        if str(message) not in notices:
            notices.append(str(message))
            print(f"Notice: {message}", file=sys.stderr)

    if hasattr(sys.stdout, "reconfigure"):
        sys.stdout.reconfigure(errors="backslashreplace")  # for names that a terminal cannot show
    with warnings.catch_warnings(action="always", category=Notice):
        warnings.showwarning = show
        try:
            yield notices
        except (InputError, OSError) as error:
            print(f"Error: {error}", file=sys.stderr)
            sys.exit(1)


def aligned(rows: Sequence[Sequence[str]]) -> str:
    """Rows of text as indented lines, with each column as wide as its longest cell."""
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    lines = ("  ".join(map(str.ljust, row, widths)).rstrip() for row in rows)
    return "\n".join(f"  {line}" for line in lines)

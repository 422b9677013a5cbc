"""The error and the warning that are meant for users' eyes, and how a program shows them."""

import sys
import warnings
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any


class InputError(ValueError):
    """A file or setting cannot be used. The message names the cause and needs no traceback."""


class Notice(UserWarning):
    """The work goes on, in a way that the user should know of."""


def notify(message: str) -> None:
    warnings.warn(message, Notice, stacklevel=2)


@contextmanager
def plainly() -> Iterator[list[str]]:
    """Print each warning once, as a line, and give the list of them so far.

    An `InputError` or `OSError` ends the program with its bare message and exit code 1.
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

"""The error and the warning that are meant for users' eyes."""

import sys
from collections.abc import Iterator
from contextlib import contextmanager


class InputError(ValueError):
    """A file or setting cannot be used. The message names the cause and needs no traceback."""


class Notice(UserWarning):
    """The work goes on, in a way that the user should know of."""


@contextmanager
def plain_messages() -> Iterator[None]:
    """End a workflow script with the bare message of a fault that is not the program's."""
    try:
        yield
    except (InputError, OSError) as error:
        sys.exit(f"\n{error}\n")

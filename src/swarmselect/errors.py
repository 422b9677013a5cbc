"""The error and the warning that are meant for users' eyes."""


class InputError(ValueError):
    """A file or setting cannot be used. The message names the cause and needs no traceback."""


class Notice(UserWarning):
    """The work goes on, in a way that the user should know of."""

"""From a file or a DataFrame to the grid that holds the wanted table."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from swarmselect.data import layout
from swarmselect.data.file_options import FileOptions
from swarmselect.data.formats import Source, read_grids
from swarmselect.data.grid import Grid
from swarmselect.errors import InputError, notify


@contextmanager
def naming(source: object) -> Iterator[None]:
    """Begin the message of each `InputError` with the name of its source."""
    try:
        yield
    except InputError as error:
        name = source if isinstance(source, Path | str) else "The DataFrame"
        raise InputError(f"{name}: {error}") from None


def locate(
    source: Source, wanted: str | None, options: FileOptions, *, needs_target: bool = False
) -> tuple[Grid, int]:
    """The first grid that has the wanted column, and its header row.

    If no column is wanted any table will do or, with `needs_target`, any that declares its target.
    """
    misses = []
    for grid in read_grids(source, options):
        if wanted is not None:
            header = layout.find_header(grid, wanted)
        else:
            header = None if needs_target and grid.target is None else layout.first_wide_row(grid)
        if header is not None:
            if grid.sheet:
                notify(f"The workbook has several sheets; {grid.sheet!r} is read.")
            return grid, header
        misses.append((grid.index.size, layout.no_header(grid, wanted)))
    raise max(misses, key=lambda miss: miss[0])[1]

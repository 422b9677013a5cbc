"""From a file or a DataFrame to the grid that holds the wanted table."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from swarmselect.data import layout
from swarmselect.data.formats import Source, read_grids
from swarmselect.data.grid import Grid
from swarmselect.data.spelling import notify
from swarmselect.errors import InputError


@contextmanager
def naming(source: object) -> Iterator[None]:
    """Begin the message of each `InputError` with the name of its source."""
    try:
        yield
    except InputError as error:
        name = source if isinstance(source, Path | str) else "The DataFrame"
        raise InputError(f"{name}: {error}") from None


def locate(source: Source, wanted: str, sheet: str | None) -> tuple[Grid, int]:
    """The first grid that has the wanted column, and its header row."""
    misses = []
    for grid in read_grids(source, sheet):
        if (header := layout.find_header(grid, wanted)) is not None:
            if grid.sheet:
                notify(f"The workbook has several sheets; {grid.sheet!r} is read.")
            return grid, header
        misses.append((grid.index.size, layout.no_header(grid, wanted)))
    raise max(misses, key=lambda miss: miss[0])[1]

"""Excel and OpenDocument workbooks."""

from collections.abc import Iterator
from typing import IO

import numpy as np

from swarmselect.data.grid import Grid, TextStore, check_size, split_objects
from swarmselect.errors import InputError


def read_workbook(file: IO[bytes], sheet: str | None) -> Iterator[Grid]:
    """A grid for the named sheet, or else for each."""
    from python_calamine import CalamineError, CalamineWorkbook

    try:
        with CalamineWorkbook.from_filelike(file) as workbook:
            names = workbook.sheet_names
            chosen = [name for name in names if sheet is None or name.lower() == sheet.lower()]
            if not chosen:
                raise InputError(f"there is no sheet {sheet!r}. The sheets are {names}.")
            for name in chosen:
                page = workbook.get_sheet_by_name(name, load_merged_cells=False)
                check_size(page.height, page.width)
                rows = page.to_python(skip_empty_area=False)
                yield _sheet(rows, name if len(chosen) > 1 else None)
    except CalamineError as error:
        raise InputError(f"the file cannot be read as a workbook: {error}.") from error


def _sheet(rows: list[list], name: str | None) -> Grid:
    cells = np.array(rows, dtype=object, ndmin=2)
    words, numbers = split_objects(cells.ravel())
    store = TextStore()
    index = store.add(words).reshape(cells.shape)
    lines, widths = np.arange(1, len(cells) + 1), np.full(len(cells), cells.shape[1])
    return Grid(store.text(), index, numbers.reshape(cells.shape), lines, widths, sheet=name)

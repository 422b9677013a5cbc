"""One reader for each format of file. Each gives grids, and this module chooses the reader."""

from collections.abc import Iterator
from pathlib import Path

import pandas as pd

from swarmselect.data.formats.columnar import read_frame, read_parquet
from swarmselect.data.formats.delimited import read_delimited
from swarmselect.data.formats.workbook import read_workbook
from swarmselect.data.grid import Grid
from swarmselect.errors import InputError

MAX_BYTES = 1_500_000_000
WORKBOOKS = {".xlsx", ".xlsm", ".xlsb", ".xls", ".ods"}
PARQUET = {".parquet", ".parq", ".pq"}

Source = Path | str | pd.DataFrame


def read_grids(source: Source, sheet: str | None = None) -> Iterator[Grid]:
    """The source's one grid, or one for each sheet of a workbook."""
    if not isinstance(source, Path | str):
        yield read_frame(source)
        return
    path = Path(source)
    suffix = path.suffix.lower()
    try:
        if path.stat().st_size > MAX_BYTES:
            raise InputError(f"the file is over {MAX_BYTES:,} bytes. Use a sample of its rows.")
        with path.open("rb") as file:
            if suffix in WORKBOOKS:
                yield from read_workbook(file, sheet)
            elif sheet is not None:
                raise InputError(f"the file is no workbook, so it has no sheet {sheet!r}.")
            else:
                yield read_parquet(file) if suffix in PARQUET else read_delimited(file)
    except OSError as error:
        raise InputError(f"the file cannot be read: {error.strerror or error}.") from error

"""One reader for each format of file. Each gives grids, and this module chooses the reader."""

from collections.abc import Iterator
from pathlib import Path, PurePath
from typing import IO

import pandas as pd

from swarmselect.data.file_options import FileOptions, Format
from swarmselect.data.formats.columnar import read_frame, read_parquet
from swarmselect.data.formats.compressed import opened
from swarmselect.data.formats.delimited import read_delimited
from swarmselect.data.formats.libsvm import read_libsvm
from swarmselect.data.formats.matlab import read_mat
from swarmselect.data.formats.weka import read_arff
from swarmselect.data.formats.workbook import read_workbook
from swarmselect.data.grid import Grid
from swarmselect.data.reshaping import numbered, transposed
from swarmselect.errors import InputError

SUFFIXES: dict[Format, tuple[str, ...]] = {  # any other suffix means text
    "excel": (".xlsx", ".xlsm", ".xlsb", ".xls", ".ods"),
    "parquet": (".parquet", ".parq", ".pq"),
    "arff": (".arff",),
    "mat": (".mat",),
    "libsvm": (".svm", ".libsvm"),
}

type Source = Path | str | pd.DataFrame


def read_grids(source: Source, options: FileOptions) -> Iterator[Grid]:
    """The source's one grid, or one for each sheet of a workbook, with a row for each sample."""
    if not isinstance(source, Path | str):
        yield _shaped(read_frame(source, with_index=options.transpose), options)
        return
    try:
        with opened(Path(source)) as (name, file):
            yield from _read(file, options.format or _format_of(name), options)
    except OSError as error:
        raise InputError(f"the file cannot be read: {error.strerror or error}.") from error


def _format_of(name: str) -> Format:
    suffix = PurePath(name).suffix.lower()
    return next((format for format, known in SUFFIXES.items() if suffix in known), "csv")


def _read(file: IO[bytes], format: Format, options: FileOptions) -> Iterator[Grid]:
    if format == "excel":
        yield from (_shaped(grid, options) for grid in read_workbook(file, options.sheet))
    elif options.sheet is not None:
        raise InputError(f"the file is no workbook, so it has no sheet {options.sheet!r}.")
    elif format == "csv":
        yield _shaped(read_delimited(file, options.separator), options)
    elif format == "mat":  # only its matrix is turned, and not the labels beside it
        grid = read_mat(file, options.transpose)
        yield grid if options.header else numbered(grid)
    else:
        readers = {"parquet": read_parquet, "arff": read_arff, "libsvm": read_libsvm}
        yield _shaped(readers[format](file), options)


def _shaped(grid: Grid, options: FileOptions) -> Grid:
    if options.transpose:
        grid = transposed(grid, options.header)
    return grid if options.header else numbered(grid)

"""MATLAB files that hold a matrix of features, and a vector of labels beside it."""

import zlib
from dataclasses import replace
from math import prod
from typing import IO

import numpy as np

from swarmselect.data.formats.columnar import frame_of_matrix, grid_of_frame
from swarmselect.data.grid import Grid, check_size
from swarmselect.data.spelling import listed
from swarmselect.errors import InputError, notify

LABEL_NAMES = {"y", "label", "labels", "gnd", "class", "target"}
NO_NUMBERS = {"cell", "char", "struct", "object", "function", "opaque", "unknown"}


def read_mat(file: IO[bytes], transpose: bool) -> Grid:
    """The matrix's columns as x1, x2, ..., and each vector as long as they are by its own name."""
    from scipy.io import matlab

    try:
        listing = matlab.whosmat(file)
        name, shape = _matrix(listing)
        check_size(*shape)
        vectors = {n: prod(size) for n, size, _ in listing if n != name and prod(size) == max(size)}
        vectors = {n: length for n, length in vectors.items() if length in shape}
        variables = matlab.loadmat(file, variable_names=[name, *vectors], spmatrix=False)
    except NotImplementedError:
        raise InputError("MATLAB's format 7.3 cannot be read. Save the file with '-v7'.") from None
    except InputError:
        raise
    except (matlab.MatReadError, ValueError, TypeError, IndexError, zlib.error) as error:
        raise InputError(
            f"the file cannot be read as MATLAB's: {error}. If it is text, add `--format csv`."
        ) from error

    matrix = _dense(variables[name])
    if transpose or (vectors and len(matrix) not in vectors.values()):
        matrix = matrix.T
    beside = {n: _vector(variables[n]) for n, length in vectors.items() if length == len(matrix)}
    if len(beside) > 1:
        notify(f"The variables {listed(map(repr, beside))} are read as columns beside {name!r}.")
    frame = frame_of_matrix(matrix).assign(**beside)
    labels = [n for n in beside if n.lower() in LABEL_NAMES] or list(beside)
    target = frame.columns.get_loc(labels[0]) if len(labels) == 1 else None
    return replace(grid_of_frame(frame), target=target)


def _matrix(listing: list[tuple[str, tuple[int, ...], str]]) -> tuple[str, tuple[int, ...]]:
    """The name and shape of the variable X, or else of the only matrix of numbers."""
    shapes = {name: size for name, size, kind in listing if kind not in NO_NUMBERS}
    shapes = {name: size for name, size in shapes.items() if len(size) == 2}
    found = [name for name in shapes if name in ("X", "x")]
    found = found or [name for name, size in shapes.items() if min(size) > 1]
    found = found or [name for name, size in shapes.items() if size[1] > 1]  # a single row
    if len(found) != 1:
        held = listed(
            (f"{n} ({' x '.join(map(str, size))} {kind})" for n, size, kind in listing), 8
        )
        raise InputError(
            f"the file holds {held or 'nothing'}. Save the features as a matrix named X,"
            " and the labels as a vector named Y."
        )
    return found[0], shapes[found[0]]


def _dense(variable: np.ndarray) -> np.ndarray:
    """MATLAB may have written the file in another byte order."""
    dense = variable.toarray() if hasattr(variable, "toarray") else variable
    return dense.astype(dense.dtype.newbyteorder("="), copy=False)


def _vector(variable: np.ndarray) -> np.ndarray:
    """Each cell of a cell array is itself an array, of one value or none."""
    values = _dense(variable).ravel()
    if values.dtype == object:
        return np.array([next(iter(np.ravel(cell).tolist()), None) for cell in values], object)
    return values

"""LIBSVM's sparse text, in which a line is `label index:value index:value ...`."""

from dataclasses import replace
from typing import IO

from swarmselect.data.formats.columnar import frame_of_matrix, grid_of_frame
from swarmselect.data.formats.compressed import occurrences
from swarmselect.data.grid import Grid, check_size
from swarmselect.errors import InputError


def read_libsvm(file: IO[bytes]) -> Grid:
    """The columns x1, x2, ..., named by their index, and then `label`."""
    from sklearn.datasets import load_svmlight_file

    n_lines = max(1, occurrences(b"\n", file))
    check_size(n_lines, occurrences(b":", file) // n_lines)  # it has at least so many columns
    try:
        matrix, labels = load_svmlight_file(file, zero_based=True)
    except (ValueError, OverflowError) as error:
        raise InputError(
            f"the file cannot be read as libsvm, whose lines are `label index:value ...`: {error}."
        ) from error
    check_size(*matrix.shape)
    first = 0 if (matrix.indices == 0).any() else 1
    frame = frame_of_matrix(matrix[:, first:].toarray(), first).assign(label=labels)
    return replace(grid_of_frame(frame), target=frame.shape[1] - 1, is_sparse=True)

"""Joining a table with a second file that holds its labels."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from swarmselect.arrays import Ints
from swarmselect.data import layout
from swarmselect.data.file_options import FileOptions
from swarmselect.data.formats import Source, read_grids
from swarmselect.data.grid import Grid
from swarmselect.data.numerals import PLAIN
from swarmselect.data.reshaping import with_corner
from swarmselect.data.spelling import folded, listed
from swarmselect.errors import InputError

DEFAULT_NAME = "label"

Lines = list[list[str]]  # the cells of a labels file


def with_labels(
    grid: Grid, header: int, rows: Ints, labels: Source, target: str | None, also: Sequence[str]
) -> Grid:
    """The grid with the target from `labels` as a further column, and any of `also` found there.

    Rows are matched by the table's first column where that names them, and otherwise by order.
    """
    first = int(grid.filled[rows].any(axis=0).argmax())
    samples = grid.words(rows, first)
    is_named = layout.names_rows(samples)
    lines, is_spaced = _lines(labels, FileOptions())
    key = _key_column(lines, samples) if is_named else None
    if key is None and len(lines) == 1:
        lines = [[word] for word in lines[0]]
    elif key is None and is_spaced:  # the spaces are part of the labels
        lines, _ = _lines(labels, FileOptions(separator="\t"))

    if key is not None:
        names, body = _by_name(lines, key, samples)
    elif is_named and len(lines[0]) > 1:
        raise InputError(f"no column holds the table's samples, {listed(map(repr, samples), 3)}.")
    else:
        names, body = _by_order(lines, len(rows), target)

    chosen = _chosen(names, [c for c in range(len(lines[0])) if c != key], target, also)
    start = grid.index.shape[1]
    words = [*chosen.values(), *(line[column] for line in body for column in chosen)]
    grid = grid.padded(right=len(chosen)).written(np.r_[header, rows], slice(start, None), words)
    return replace(grid, target=start, sample_names=grid.sample_names if key is None else first)


def _lines(labels: Source, options: FileOptions) -> tuple[Lines, bool]:
    """The cells without empty rows and columns, and whether spaces separate them."""
    grid = next(read_grids(labels, options))
    if (first := layout.first_wide_row(grid)) is None:
        raise InputError("the file is empty.")
    grid = with_corner(grid, first)
    rows = first + np.flatnonzero(grid.is_used[first:])
    columns = np.flatnonzero(grid.filled[rows].any(axis=0))
    return [grid.words(row, columns) for row in rows.tolist()], grid.separator == " "


def _key_column(lines: Lines, samples: list[str]) -> int | None:
    """The column that holds most of the table's samples, beside at least one other."""
    wanted = set(map(folded, samples))
    counts = [len(wanted.intersection(map(folded, column))) for column in zip(*lines, strict=True)]
    return int(np.argmax(counts)) if len(counts) > 1 and max(counts) > len(wanted) / 2 else None


def _by_name(lines: Lines, key: int, samples: list[str]) -> tuple[list[str] | None, Lines]:
    """The header, if there is one, and each sample's line. A sample without one gets no label."""
    needs_case = len(set(map(folded, samples))) < len(samples)
    spelt = str if needs_case else folded
    wanted, found = list(map(spelt, samples)), [spelt(line[key]) for line in lines]
    counts = Counter(found)
    if repeated := [sample for sample in samples if counts[spelt(sample)] > 1]:
        raise InputError(f"several lines name {listed(map(repr, repeated))}. Keep one for each.")
    by_sample, nothing = dict(zip(found, lines, strict=True)), [""] * len(lines[0])
    names = None if found[0] in wanted else lines[0]
    return names, [by_sample.get(sample, nothing) for sample in wanted]


def _by_order(lines: Lines, n_rows: int, target: str | None) -> tuple[list[str] | None, Lines]:
    """The header, if there is one, and the other lines."""
    first, others = lines[0][-1], [line[-1] for line in lines[1:]]
    may_be_name = first not in others and not re.fullmatch(PLAIN, first)
    must_be_name = first == target or all(re.fullmatch(PLAIN, word) for word in others)
    has_header = may_be_name and (must_be_name or len(lines) != n_rows)
    names, body = (lines[0], lines[1:]) if has_header else (None, lines)
    if len(body) != n_rows:
        raise InputError(
            f"there are {len(body):,} labels for the table's {n_rows:,} rows. Give each row one"
            " label, and check whether the table needs `--no-header` or `--transpose`."
        )
    return names, body


def _chosen(
    names: list[str] | None, columns: list[int], target: str | None, also: Sequence[str]
) -> dict[int, str]:
    """The columns to join and their names, with the target first."""
    if names is None:
        if len(columns) > 1:
            raise InputError("there are several columns of labels. Add a line of column names.")
        return {columns[0]: target or DEFAULT_NAME}
    by_name = {folded(names[column]): column for column in columns}
    extra = [by_name[folded(name)] for name in also if folded(name) in by_name]
    left = [column for column in columns if column not in extra]
    if target is not None:
        left = [column for column in left if folded(names[column]) == folded(target)]
    if len(left) != 1:
        choices = listed((repr(names[column]) for column in columns), 12)
        raise InputError(f"name one of its columns as the target (`--target`): {choices}.")
    return {column: names[column] or DEFAULT_NAME for column in (*left, *extra)}

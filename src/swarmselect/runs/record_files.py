"""The files that hold finished runs until they are gathered, one for each block.

Every row carries a checksum, so a damaged run is known and done again, and the others are kept.
Rows are handled as text, which no reading or writing can alter.
"""

import csv
import io
from collections.abc import Iterable, Mapping
from pathlib import Path

import pandas as pd

from swarmselect.files import write_text
from swarmselect.runs.fingerprints import digest
from swarmselect.runs.plan import Block
from swarmselect.runs.records import read_table, table_text

Row = dict[str, str]
CHECKSUM = "checksum"

csv.field_size_limit(2**31 - 1)  # a cell may name 50,000 features


def as_row(record: Mapping[str, object], block: Block) -> Row:
    text = table_text(pd.DataFrame([{**record, "fingerprint": block.fingerprint}]))
    return next(csv.DictReader(io.StringIO(text, newline="")))


def as_table(rows: Iterable[Row]) -> pd.DataFrame:
    return read_table(io.StringIO(_text(rows), newline=""))


def write_rows(rows: Mapping[int, Row], path: Path) -> None:
    """Write the rows in the order of their seeds."""
    write_text(path, _text(row | {CHECKSUM: digest(row)} for _, row in sorted(rows.items())))


def intact_rows(path: Path, block: Block) -> dict[int, Row]:
    """By seed, the file's rows that are undamaged and have the block's fingerprint."""
    if not path.exists():
        return {}
    rows = {}
    with path.open(encoding="utf-8", errors="replace", newline="") as file:
        header, *lines = list(csv.reader(file)) or [[]]
    for row in (dict(zip(header, cells, strict=False)) for cells in lines):
        if row.pop(CHECKSUM, None) == digest(row) and row["fingerprint"] == block.fingerprint:
            rows[int(row["seed"])] = row | {"optimizer": block.label}
    return rows


def equal_rows(block: Block, results: Path) -> dict[int, Row]:
    """The block's runs that the studies beside `results` have finished, under any label."""
    rows: dict[int, Row] = {}
    for path in block.namesakes(results):
        rows |= intact_rows(path, block)
    return rows


def _text(rows: Iterable[Row]) -> str:
    return pd.DataFrame(rows).to_csv(index=False, lineterminator="\n")

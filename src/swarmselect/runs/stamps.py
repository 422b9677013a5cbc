"""A stamp is a small file that says what a job made, and from what.

It makes code and settings count by their content: a change is noticed even without .snakemake/,
and moving the folder is no change.
"""

import json
import os
from collections.abc import Iterable
from pathlib import Path

from swarmselect.files import checksum, write_text


def write_stamp(stamp: Path, made_from: str, outputs: Iterable[Path]) -> None:
    """Note the hash of a job's code and settings, and the checksum of each file that it made."""
    checksums = {os.path.relpath(path, stamp.parent): checksum(path) for path in outputs}
    write_text(stamp, json.dumps({"made_from": made_from, "outputs": checksums}, indent=1) + "\n")


def is_current(stamp: Path, made_from: str) -> bool:
    """Whether the job ran with this code and these settings, and its files are as it left them."""
    try:
        noted = json.loads(stamp.read_bytes())
        return noted["made_from"] == made_from and all(
            checksum(stamp.parent / name) == value for name, value in noted["outputs"].items()
        )
    except FileNotFoundError, ValueError, TypeError:
        return False

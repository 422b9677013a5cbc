"""What every script of the workflow does around its work: it keeps a log and leaves a stamp."""

import io
import sys
import traceback
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, redirect_stderr, redirect_stdout
from pathlib import Path
from typing import TYPE_CHECKING, TextIO

from swarmselect.errors import plainly
from swarmselect.runs.stamps import write_stamp

if TYPE_CHECKING:
    from snakemake.script import Snakemake


@contextmanager
def job(snakemake: Snakemake, other_outputs: Iterable[Path] = ()) -> Iterator[None]:
    """Show output, notices and errors to the user, and copy them to the rule's log.

    If the rule has a stamp, success writes it. It also covers `other_outputs`.
    """
    with _logged(Path(snakemake.log[0])), plainly():
        yield
        if stamp := snakemake.output.get("stamp"):
            outputs = [Path(name) for name in snakemake.output if name != stamp]
            write_stamp(Path(stamp), snakemake.params.made_from, [*outputs, *other_outputs])


@contextmanager
def _logged(path: Path) -> Iterator[None]:
    with (
        path.open("w", encoding="utf-8", buffering=1) as log,
        redirect_stdout(_Tee(sys.stdout, log)),
        redirect_stderr(_Tee(sys.stderr, log)),
    ):
        try:
            yield
        except Exception:
            traceback.print_exc(file=log)  # Python shows it on the terminal
            raise


class _Tee(io.TextIOWrapper):
    """Writes to the terminal and to a log."""

    def __init__(self, terminal: TextIO, log: TextIO) -> None:
        shared = io.FileIO(terminal.fileno(), "w", closefd=False)
        super().__init__(shared, terminal.encoding, "backslashreplace", line_buffering=True)
        self._log = log

    def write(self, text: str) -> int:
        self._log.write(text)
        return super().write(text)

"""Opening a file that may be compressed, within the limit on its size."""

import bz2
import gzip
import lzma
import zipfile
import zlib
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path, PurePosixPath
from tempfile import TemporaryFile
from typing import IO

from swarmselect.data.spelling import listed
from swarmselect.errors import InputError

MAX_BYTES = 1_500_000_000
UNPACKERS: dict[str, Callable] = {".gz": gzip.open, ".bz2": bz2.open, ".xz": lzma.open}
# zipfile raises RuntimeError for a password or a method that it does not know.
DAMAGE = (EOFError, RuntimeError, lzma.LZMAError, zipfile.BadZipFile, zlib.error)


@contextmanager
def opened(path: Path) -> Iterator[tuple[str, IO[bytes]]]:
    """The name and the content of the file or, if it is compressed, of the file inside it."""
    _check_bytes(path.stat().st_size)
    name, suffix = path.name, path.suffix.lower()
    with ExitStack() as stack:
        file: IO[bytes] = stack.enter_context(path.open("rb"))
        content = file
        try:
            if suffix == ".zip":
                archive = stack.enter_context(zipfile.ZipFile(file))
                name = _only_member(archive)
                content = stack.enter_context(archive.open(name))
            elif suffix in UNPACKERS:
                name, content = path.stem, stack.enter_context(UNPACKERS[suffix](file))
            if content is not file or not file.seekable():  # readers go back and forth
                file = stack.enter_context(TemporaryFile())
                while block := content.read(2**20):
                    _check_bytes(file.tell() + len(block))
                    file.write(block)
                file.seek(0)
        except DAMAGE as error:
            raise InputError(f"the file cannot be unpacked: {error}.") from error
        yield name, file


def occurrences(mark: bytes, file: IO[bytes]) -> int:
    """How often one byte is in the file, which tells the size of a table before it is parsed."""
    count = sum(block.count(mark) for block in iter(lambda: file.read(2**20), b""))
    file.seek(0)
    return count


def _check_bytes(size: int) -> None:
    if size > MAX_BYTES:
        raise InputError(f"the file is over {MAX_BYTES:,} bytes. Use a sample of its rows.")


def _only_member(archive: zipfile.ZipFile) -> str:
    """Folders do not count, nor do the hidden files that macOS adds."""
    files = [member.filename for member in archive.infolist() if not member.is_dir()]
    names = [name for name in files if not PurePosixPath(name).name.startswith(".")]
    if len(names) != 1:
        raise InputError(
            f"the archive holds {len(names)} files ({listed(names)}), not one."
            " Unpack it and name the table."
        )
    return names[0]

"""Finding files inside the archives that UCI serves: zip, rar and .Z, nested in any way."""

import io
import zipfile
from collections.abc import Collection, Iterator
from pathlib import PurePosixPath

from unlzw3 import unlzw

Member = tuple[str, bytes]  # a file's name without its folders, and its content


class ArchiveError(ValueError):
    """An archive is damaged, or this machine cannot open its kind."""


def members(path: str, content: bytes, wanted: Collection[str]) -> Iterator[Member]:
    """The files in `content`, which is one file or an archive. `wanted` names are in lower case.

    Folders within an archive do not matter and never reach the disk. A .Z file is unpacked only
    if it is wanted, as that is slow.
    """
    file = PurePosixPath(path)
    suffix = file.suffix.lower()
    if suffix in READERS:
        for member in READERS[suffix](file.name, content):
            yield from members(*member, wanted)
    elif suffix == ".z" and file.stem.lower() in wanted:
        yield file.stem, unlzw(content)
    elif content:
        yield file.name, content


def _unzip(name: str, content: bytes) -> list[Member]:
    try:
        with zipfile.ZipFile(io.BytesIO(content)) as archive:
            return [(member, archive.read(member)) for member in archive.namelist()]
    except Exception as error:  # each compression method has errors of its own
        raise ArchiveError(f"{name} is not a whole zip archive") from error


def _unrar(name: str, content: bytes) -> list[Member]:
    try:
        import libarchive
    except (ImportError, OSError, AttributeError, TypeError) as error:  # varies by platform
        raise ArchiveError(
            f"opening {name} needs the system library libarchive (`apt install libarchive-tools`,"
            " `brew install libarchive` or `conda install libarchive`)"
        ) from error
    try:
        with libarchive.memory_reader(content) as archive:
            return [(member.pathname, b"".join(member.get_blocks())) for member in archive]
    except libarchive.ArchiveError as error:
        raise ArchiveError(f"{name} is not a whole rar archive") from error


READERS = {".zip": _unzip, ".rar": _unrar}

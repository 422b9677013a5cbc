"""Finding files inside the archives that UCI serves: zip, rar and .Z, nested in any way."""

import io
import zipfile
from collections.abc import Collection, Iterator
from pathlib import PurePosixPath

from unlzw3 import unlzw

Member = tuple[str, bytes]  # a file's name without its folders, and its content


def extract(path: str, content: bytes, wanted: Collection[str]) -> Iterator[Member]:
    """The wanted files in `content`, which is one of them or an archive.

    Files are matched by name alone, so the folders within an archive do not matter and never
    reach the disk. A damaged archive raises ValueError.
    """
    file = PurePosixPath(path)
    if file.name in wanted:
        yield file.name, content
    elif file.suffix == ".Z" and file.stem in wanted:
        yield file.stem, unlzw(content)
    elif file.suffix in READERS:
        for member in READERS[file.suffix](file.name, content):
            yield from extract(*member, wanted)


def _unzip(name: str, content: bytes) -> list[Member]:
    try:
        with zipfile.ZipFile(io.BytesIO(content)) as archive:
            return [(member, archive.read(member)) for member in archive.namelist()]
    except Exception as error:  # each compression method has errors of its own
        raise ValueError(f"{name} is not a whole zip archive") from error


def _unrar(name: str, content: bytes) -> list[Member]:
    try:
        import libarchive
    except (ImportError, OSError, AttributeError, TypeError) as error:  # varies by platform
        raise ValueError(
            f"opening {name} needs the system library libarchive (`apt install libarchive-tools`,"
            " `brew install libarchive` or `conda install libarchive`)"
        ) from error
    try:
        with libarchive.memory_reader(content) as archive:
            return [(member.pathname, b"".join(member.get_blocks())) for member in archive]
    except libarchive.ArchiveError as error:
        raise ValueError(f"{name} is not a whole rar archive") from error


READERS = {".zip": _unzip, ".rar": _unrar}

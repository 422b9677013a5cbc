"""Getting a catalogue data set: from a mirror folder, from scikit-learn, or by download."""

import shutil
from collections.abc import Iterable, Iterator
from pathlib import Path, PurePosixPath
from tempfile import TemporaryDirectory
from urllib.parse import quote, urlsplit

from swarmselect.data.dataset import Dataset
from swarmselect.data.spelling import listed
from swarmselect.datasets.assembly import assemble, checksum
from swarmselect.datasets.catalogue import Bundled, Entry, Format, lookup
from swarmselect.datasets.download import download
from swarmselect.datasets.unpacking import READERS, ArchiveError, Member, members
from swarmselect.errors import InputError
from swarmselect.files import atomic

FAILURES = (OSError, ValueError, LookupError)
GITHUB = "https://raw.githubusercontent.com/"

Downloads = dict[str, str]  # for each address, the name of the file or archive there
Place = Path | Bundled | Downloads


def fetch(name: str, folder: Path, mirror: Path | None = None, server: str | None = None) -> None:
    """Put the data set's raw files into `folder`, once they are known to give the right table.

    `server` is a base address that stands in for the host of every download.
    """
    with TemporaryDirectory() as scratch:
        _obtain(name, Path(scratch), mirror, server)
        for file in Path(scratch).iterdir():
            with atomic(Path(folder, file.name)) as partial:
                shutil.copyfile(file, partial)


def parse(name: str, folder: Path) -> Dataset:
    """The verified table of the raw files that `fetch` put into `folder`."""
    entry = lookup(name)
    try:
        return _verified(entry, Path(folder))
    except FAILURES as error:
        raise _refusal(name, f"{folder}: {error}; delete that folder to fetch it anew") from error


def load(name: str, mirror: Path | None = None, server: str | None = None) -> Dataset:
    """Fetch and parse a data set, keeping no files."""
    with TemporaryDirectory() as scratch:
        return _obtain(name, Path(scratch), mirror, server)


def _obtain(name: str, scratch: Path, mirror: Path | None, server: str | None) -> Dataset:
    """Write the files of the first source that has the data set to `scratch`, and parse them."""
    entry = lookup(name)
    causes = [f"the mirror {mirror} is no folder"] if mirror and not Path(mirror).is_dir() else []
    for label, place in _places(entry, Path(mirror, name) if mirror else None, server):
        try:
            _unpack(_offered(place, entry.format), entry.format, scratch)
            return _verified(entry, scratch)
        except FAILURES as error:
            causes.append(f"{label}: {error}")
            if isinstance(place, Path) and not isinstance(error, ArchiveError):
                break  # the user should learn that the mirror has a wrong table
    raise _refusal(name, "\n  ".join(causes))


def _places(entry: Entry, local: Path | None, server: str | None) -> Iterator[tuple[str, Place]]:
    """The sources in the order in which they are tried, each with its name for a message."""
    if local and any(local.glob("[!.]*")):
        yield str(local), local
    if entry.bundled:
        yield "scikit-learn", entry.bundled
    archives = [{url: url} for url in (entry.url, entry.older_url) if url]
    for downloads in (*archives, *_copies(entry)):
        if server:
            downloads = {server.rstrip("/") + urlsplit(u).path: n for u, n in downloads.items()}
        yield next(iter(downloads)), downloads


def _copies(entry: Entry) -> Iterator[Downloads]:
    """The first copy of every file, then the second. A file that has no second keeps its first."""
    for choice in range(max(map(len, entry.copies.values()), default=0)):
        downloads = {}
        for file, paths in entry.copies.items():
            path = paths[min(choice, len(paths) - 1)]
            downloads[GITHUB + quote(path)] = (
                path if PurePosixPath(path).suffix in READERS else file
            )
        yield downloads


def _offered(place: Place, form: Format) -> list[Member]:
    """The files or archives that a source has."""
    if isinstance(place, Path):
        return [(file.name, file.read_bytes()) for file in place.glob("[!.]*") if file.is_file()]
    if isinstance(place, Bundled):
        return [(form.files[0], _in_uci_layout(place, form))]
    return [(name, download(url)) for url, name in place.items()]


def _in_uci_layout(bundled: Bundled, form: Format) -> bytes:
    """scikit-learn's copy as UCI's file has it, with 0 for the ids that the copy lacks."""
    from sklearn import datasets

    features, classes = getattr(datasets, bundled.loader)(return_X_y=True)
    lines = []
    for values, label in zip(features.tolist(), classes, strict=True):
        cells = [repr(value) for value in values]
        for column in sorted([form.label, *form.drop]):
            cells.insert(column - 1, bundled.labels[label] if column == form.label else "0")
        lines.append(",".join(cells) + "\n")
    return "".join(lines).encode()


def _unpack(offered: Iterable[Member], form: Format, scratch: Path) -> None:
    """Write the format's files, found in any letter case. Archives are opened only if needed."""
    missing, held = {*form.files, *form.label_files}, []
    known = {file: file for file in missing} | form.aliases
    wanted = {name.lower(): file for name, file in known.items()}
    for source in sorted(offered, key=lambda member: (member[0].lower() not in wanted, member[0])):
        for name, content in members(*source, wanted):
            held.append(name)
            if (file := wanted.get(name.lower(), "")) in missing:
                (scratch / file).write_bytes(content)
                missing.remove(file)
            if not missing:
                return
    raise ValueError(
        f"it lacks {', '.join(sorted(missing))}, and holds {listed(held, 20) or 'no file'}"
    )


def _verified(entry: Entry, folder: Path) -> Dataset:
    try:
        dataset = assemble(entry, folder)
    except (ValueError, LookupError) as error:
        raise ValueError(f"the content is not the expected table ({error})") from error
    if (found := checksum(dataset)) != entry.checksum:
        raise ValueError(f"the table's checksum is {found}, not {entry.checksum}")
    return dataset


def _refusal(name: str, cause: str) -> InputError:
    entry = lookup(name)
    files = ", ".join(entry.format.files + entry.format.label_files)
    caveat = " (an unconfirmed address)" if "url" in entry.unconfirmed else ""
    return InputError(
        f"Cannot get the data set {name}:\n  {cause}\n"
        f"Either download {entry.url}{caveat}, put it or its {files} into <mirror>/{name}/ and"
        " name the mirror folder in SWARMSELECT_MIRROR or the config key `mirror`,\n"
        f"or leave the data set out with `--config skip_datasets=[{name}]`."
    )

"""Getting a catalogue data set: from a mirror folder, from scikit-learn, or from UCI."""

import shutil
import zipfile
from collections.abc import Iterable
from pathlib import Path
from tempfile import TemporaryDirectory
from urllib.parse import urlsplit

from swarmselect.data.dataset import Dataset
from swarmselect.datasets.assembly import assemble, checksum
from swarmselect.datasets.catalogue import Bundled, Entry, Format, lookup
from swarmselect.datasets.unpacking import Member, extract
from swarmselect.errors import InputError
from swarmselect.files import atomic

TIMEOUT_SECONDS = 60
FAILURES = (OSError, ValueError, LookupError, zipfile.BadZipFile)


def fetch(name: str, folder: Path, mirror: Path | None = None, server: str | None = None) -> None:
    """Put the data set's raw files into `folder`, once they are known to give the right table.

    `server` is a base address that stands in for UCI's host.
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
    local = Path(mirror, name) if mirror else None
    places: list[Path | Bundled | str]
    if local and any(local.glob("[!.]*")):
        places = [local]
    elif entry.bundled:
        places = [entry.bundled]
    else:
        addresses = filter(None, [entry.url, entry.older_url])
        places = [server.rstrip("/") + urlsplit(url).path if server else url for url in addresses]

    causes = [f"The mirror {mirror} is no folder"] if mirror and not Path(mirror).is_dir() else []
    for place in places:
        try:
            _unpack(_offered(place, entry.format), entry.format, scratch)
            return _verified(entry, scratch)
        except FAILURES as error:
            causes.append(f"{'scikit-learn' if isinstance(place, Bundled) else place}: {error}")
    raise _refusal(name, "; ".join(causes))


def _offered(place: Path | Bundled | str, form: Format) -> list[Member]:
    """The files or archives that a source has."""
    if isinstance(place, Path):
        return [(file.name, file.read_bytes()) for file in place.glob("[!.]*") if file.is_file()]
    if isinstance(place, Bundled):
        return [(form.files[0], _in_uci_layout(place, form))]
    return [(place, _download(place))]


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


def _download(url: str) -> bytes:
    import pooch
    import requests

    with TemporaryDirectory() as scratch:
        file = Path(scratch, "download")
        try:
            pooch.HTTPDownloader(timeout=TIMEOUT_SECONDS)(url, file, None)
        except requests.RequestException as error:
            if error.response is not None:
                raise OSError(f"the server answered {error.response.status_code}") from error
            raise OSError(f"the download failed ({type(error).__name__})") from error
        return file.read_bytes()


def _unpack(offered: Iterable[Member], form: Format, scratch: Path) -> None:
    """Write the format's files, opening archives only while some are still missing."""
    missing = {*form.files, *form.label_files}
    wanted = {*missing, *form.aliases}
    for source in sorted(offered, key=lambda member: (member[0] not in wanted, member[0])):
        for file, content in extract(*source, wanted):
            file = form.aliases.get(file, file)
            if file in missing:
                (scratch / file).write_bytes(content)
                missing.remove(file)
        if not missing:
            return
    raise ValueError(f"it lacks {', '.join(sorted(missing))}")


def _verified(entry: Entry, folder: Path) -> Dataset:
    try:
        dataset = assemble(entry, folder)
    except (ValueError, LookupError, zipfile.BadZipFile) as error:
        raise ValueError(f"the content is not the expected table ({error})") from error
    if (found := checksum(dataset)) != entry.checksum:
        raise ValueError(f"the table's checksum is {found}, not {entry.checksum}")
    return dataset


def _refusal(name: str, cause: str) -> InputError:
    entry = lookup(name)
    files = ", ".join(entry.format.files + entry.format.label_files)
    caveat = " (an unconfirmed address)" if "url" in entry.unconfirmed else ""
    return InputError(
        f"Cannot get the data set {name}. {cause}.\n"
        f"Either download {entry.url}{caveat}, put it or its {files} into <mirror>/{name}/ and"
        " name the mirror folder in SWARMSELECT_MIRROR or the config key `mirror`,\n"
        f"or leave the data set out with `--config skip_datasets=[{name}]`."
    )

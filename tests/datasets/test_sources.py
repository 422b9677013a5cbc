"""Downloads, against a server on the loopback interface."""

import io
import struct
import sys
import threading
import zipfile
import zlib
from http.server import BaseHTTPRequestHandler, HTTPServer
from urllib.parse import urlsplit

import pytest

from swarmselect.datasets.catalogue import catalogue
from swarmselect.datasets.sources import fetch, load, parse
from swarmselect.errors import InputError

ERROR_PAGE = b"<html><body>Down for maintenance</body></html>"


def zipped(members):
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
        for name, content in members.items():
            archive.writestr(name, content)
    return buffer.getvalue()


def rar(name, content):
    """A RAR 4 archive with one stored file."""

    def block(kind, flags, body):
        header = struct.pack("<BHH", kind, flags, 7 + len(body)) + body
        return struct.pack("<H", zlib.crc32(header) & 0xFFFF) + header

    size, crc = len(content), zlib.crc32(content)
    file = struct.pack("<IIBIIBBHI", size, size, 2, crc, 0, 20, 0x30, len(name), 0x20)
    head = b"Rar!\x1a\x07\x00" + block(0x73, 0, bytes(6))
    return head + block(0x74, 0x8000, file + name.encode()) + content + block(0x7B, 0, b"")


def compressed(content):
    """A .Z file: 9-bit literal codes, with the table cleared (code 256) after every seventh."""
    groups = ([*content[start : start + 7], 256] for start in range(0, len(content), 7))
    packed = (sum(code << 9 * i for i, code in enumerate(group)) for group in groups)
    return b"\x1f\x9d\x90" + b"".join(number.to_bytes(9, "little") for number in packed)


class Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        status, body, announced = self.server.pages.get(self.path, (404, ERROR_PAGE, None))
        self.send_response(status)
        self.send_header("Content-Length", str(announced or len(body)))
        self.end_headers()
        self.wfile.write(body)

    def log_message(self, *_):
        pass


class Server(HTTPServer):
    def __init__(self):
        super().__init__(("127.0.0.1", 0), Handler)
        self.pages = {}
        self.address = f"http://127.0.0.1:{self.server_port}"

    def offer(self, url, body, status=200, announced=None):
        self.pages[urlsplit(url).path] = status, body, announced


@pytest.fixture
def server(monkeypatch):
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    with Server() as running:
        threading.Thread(target=running.serve_forever, args=[0.01], daemon=True).start()
        yield running
        running.shutdown()


@pytest.fixture
def wine(tmp_path, monkeypatch):
    """The file wine.data, in a catalogue where scikit-learn has no copy of it."""
    fetch("wine", tmp_path / "bundled")
    entry = catalogue()["wine"].model_copy(update={"bundled": None})
    monkeypatch.setitem(catalogue(), "wine", entry)
    return (tmp_path / "bundled/wine.data").read_bytes()


SHAPES = {
    "zip": lambda data: zipped({"wine.names": b"notes", "wine.data": data}),
    "folder": lambda data: zipped({"some folder/wine.data": data}),
    "zip in zip": lambda data: zipped({"inner.zip": zipped({"wine.data": data})}),
    "rar in zip": lambda data: zipped({"wine.rar": rar("wine.data", data)}),
    "Z in zip": lambda data: zipped({"other.Z": b"unread", "wine.data.Z": compressed(data)}),
    "crlf": lambda data: zipped({"wine.data": data.replace(b"\n", b"\r\n")}),
}


@pytest.mark.parametrize("shape", SHAPES)
def test_archive_shapes(shape, wine, server, tmp_path):
    server.offer(catalogue()["wine"].url, SHAPES[shape](wine))
    fetch("wine", tmp_path / "raw", None, server.address)
    assert [file.name for file in (tmp_path / "raw").iterdir()] == ["wine.data"]
    assert parse("wine", tmp_path / "raw").features.loc[0, "alcohol"] == 14.23


FAULTS = {
    "the download failed": lambda data: (zipped({"wine.data": data})[:500], 200, 10_000),
    "not a whole zip": lambda data: (ERROR_PAGE, 200, None),
    "answered 503": lambda data: (ERROR_PAGE, 503, None),
    "lacks wine.data": lambda data: (zipped({"beer.data": data}), 200, None),
    "not a whole rar": lambda data: (zipped({"w.rar": rar("wine.data", data)[:500]}), 200, None),
    "not the expected table": lambda data: (zipped({"wine.data": data[:500]}), 200, None),
    "checksum": lambda data: (zipped({"wine.data": data.replace(b"14.23", b"14.2")}), 200, None),
}


@pytest.mark.parametrize("cause", FAULTS)
def test_bad_download_leaves_nothing_and_a_retry_works(cause, wine, server, tmp_path):
    url = catalogue()["wine"].url
    server.offer(url, *FAULTS[cause](wine))
    with pytest.raises(InputError, match=cause) as refusal:
        fetch("wine", tmp_path / "raw", None, server.address)
    for part in (url, "<mirror>/wine/", "SWARMSELECT_MIRROR", "--config skip_datasets=[wine]"):
        assert part in str(refusal.value)
    assert not (tmp_path / "raw").exists()

    server.offer(url, zipped({"wine.data": wine}))
    fetch("wine", tmp_path / "raw", None, server.address)
    assert (tmp_path / "raw/wine.data").read_bytes() == wine


def test_missing_libarchive_is_named(wine, server, monkeypatch):
    monkeypatch.setitem(sys.modules, "libarchive", None)
    server.offer(catalogue()["wine"].url, SHAPES["rar in zip"](wine))
    with pytest.raises(InputError, match="needs the system library libarchive"):
        load("wine", None, server.address)


def test_mirror_may_hold_the_archive(wine, server, tmp_path):
    (tmp_path / "wine").mkdir()
    (tmp_path / "wine/wine.zip").write_bytes(zipped({"wine.data": wine}))
    assert len(load("wine", tmp_path, server.address).target) == 178


def test_wrong_table_in_the_mirror_is_not_passed_over(tmp_path):
    fetch("iris", tmp_path / "iris")
    file = tmp_path / "iris/bezdekIris.data"
    file.write_text(file.read_text().replace("setosa", "virginica", 1))
    for attempt in (lambda: load("iris", tmp_path), lambda: parse("iris", file.parent)):
        with pytest.raises(InputError, match="checksum"):
            attempt()


def test_older_address_and_ucis_own_file_name(server, mirror, tmp_path):
    (workbook,) = (mirror / "immunotherapy").glob("*.xlsx")
    server.offer(catalogue()["immunotherapy"].older_url, workbook.read_bytes())
    fetch("immunotherapy", tmp_path / "immunotherapy", None, server.address)
    assert (tmp_path / "immunotherapy/Immunotherapy.xlsx").exists()
    assert load("immunotherapy", tmp_path, server.address).features.shape == (90, 7)


def test_several_files_with_other_line_ends(server, mirror):
    files = (mirror / "forest-types").iterdir()
    members = {file.name: file.read_text().replace("\n", "\r\n") for file in files}
    server.offer(catalogue()["forest-types"].url, zipped(members))
    assert set(load("forest-types", None, server.address).target) == set("dhos")

"""Downloads, against a server on the loopback interface."""

import io
import struct
import sys
import threading
import time
import zipfile
import zlib
from http.server import BaseHTTPRequestHandler, HTTPServer
from types import SimpleNamespace
from urllib.parse import quote, urlsplit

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
        self.server.asked.append(self.path)
        answers = self.server.pages.get(self.path, [(ERROR_PAGE, 404)])
        self.answer(*(answers.pop(0) if answers[1:] else answers[0]))

    def answer(self, body, status=200, headers=None):
        self.send_response(status)
        for key, value in ({"Content-Length": len(body)} | (headers or {})).items():
            self.send_header(key, str(value))
        self.end_headers()
        self.wfile.write(body)

    def log_message(self, *_):
        pass


class Server(HTTPServer):
    def __init__(self):
        super().__init__(("127.0.0.1", 0), Handler)
        self.pages, self.asked, self.waits = {}, [], []
        self.address = f"http://127.0.0.1:{self.server_port}"

    def offer(self, url, *answer, after=()):
        """Give this answer from now on, once those of `after` are used up."""
        self.pages[urlsplit(url).path] = [*after, answer]


@pytest.fixture
def server(monkeypatch):
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    with Server() as running:
        clock = SimpleNamespace(sleep=running.waits.append, time=time.time)
        monkeypatch.setattr("urllib3.util.retry.time", clock)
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
    "capitals": lambda data: zipped({"IN.RAR": rar("Wine/WINE.DATA", data)}),
    "crlf": lambda data: zipped({"wine.data": data.replace(b"\n", b"\r\n")}),
}


@pytest.mark.parametrize("shape", SHAPES)
def test_archive_shapes(shape, wine, server, tmp_path):
    server.offer(catalogue()["wine"].url, SHAPES[shape](wine))
    fetch("wine", tmp_path / "raw", None, server.address)
    assert [file.name for file in (tmp_path / "raw").iterdir()] == ["wine.data"]
    assert parse("wine", tmp_path / "raw").features.loc[0, "alcohol"] == 14.23


FAULTS = {
    "the download failed": lambda data: (
        zipped({"wine.data": data})[:500],
        200,
        {"Content-Length": 10_000},
    ),
    "not a whole zip": lambda data: (ERROR_PAGE,),
    "answered 503": lambda data: (ERROR_PAGE, 503),
    "lacks wine.data, and holds beer.data": lambda data: (zipped({"beer.data": data}),),
    "not a whole rar": lambda data: (zipped({"w.rar": rar("wine.data", data)[:500]}),),
    "not the expected table": lambda data: (zipped({"wine.data": data[:500]}),),
    "checksum": lambda data: (zipped({"wine.data": data.replace(b"14.23", b"14.2")}),),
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


CUT = b"PK", 200, {"Content-Length": 10_000}


@pytest.mark.parametrize(
    ("faults", "waits"),
    [
        ([(ERROR_PAGE, 502)] * 3, [2, 4]),
        ([(ERROR_PAGE, 429, {"Retry-After": 17})], [17]),
        ([CUT] * 3, [2, 4]),
    ],
)
def test_a_passing_fault_is_waited_out(faults, waits, wine, server):
    server.offer(catalogue()["wine"].url, zipped({"wine.data": wine}), after=faults)
    assert len(load("wine", None, server.address).target) == 178
    assert server.waits == waits
    assert len(server.asked) == len(faults) + 1


def copy_of(name, file, choice):
    return "/" + quote(catalogue()[name].copies[file][choice])


@pytest.mark.parametrize(
    "answer", [(ERROR_PAGE, 404), (ERROR_PAGE, 502), CUT, (b"", 429, {"Retry-After": 3600})]
)
def test_a_dead_source_gives_way_to_a_copy(answer, wine, server):
    server.offer(catalogue()["wine"].url, *answer)
    server.offer(copy_of("wine", "wine.data", 0), wine.replace(b"14.23", b"14.2"))
    server.offer(copy_of("wine", "wine.data", 1), wine)
    assert load("wine", None, server.address).features.loc[0, "alcohol"] == 14.23
    assert sum(server.waits) <= 6


def test_one_message_names_the_fault_of_every_source(wine, server):
    server.offer(catalogue()["wine"].url, ERROR_PAGE, 502)
    server.offer(copy_of("wine", "wine.data", 0), *CUT)
    with pytest.raises(InputError, match=r"wine:\n.*502\n.*download failed.*\n.*404\nEither"):
        load("wine", None, server.address)


def test_copies_under_other_names_and_in_archives(server, mirror):
    for file in ("training.csv", "testing.csv"):  # this copy has swapped the two names
        server.offer(
            copy_of("forest-types", file, 0), (mirror / "forest-types" / file).read_bytes()
        )
    assert len(load("forest-types", None, server.address).target) == 523
    packed = rar("divorce.csv", (mirror / "divorce/divorce.csv").read_bytes())
    server.offer(copy_of("divorce", "divorce.csv", 1), packed)
    assert len(load("divorce", None, server.address).target) == 170


def test_without_libarchive_the_next_source_is_tried(wine, server, monkeypatch, tmp_path):
    monkeypatch.setitem(sys.modules, "libarchive", None)
    (tmp_path / "wine").mkdir()
    (tmp_path / "wine/wine.rar").write_bytes(rar("wine.data", wine))
    server.offer(catalogue()["wine"].url, SHAPES["rar in zip"](wine))
    server.offer(copy_of("wine", "wine.data", 0), wine)
    assert len(load("wine", tmp_path, server.address).target) == 178


def test_missing_libarchive_is_named(wine, server, monkeypatch):
    monkeypatch.setitem(sys.modules, "libarchive", None)
    server.offer(catalogue()["wine"].url, SHAPES["rar in zip"](wine))
    with pytest.raises(InputError, match="needs the system library libarchive"):
        load("wine", None, server.address)


def test_mirror_may_hold_the_archive(wine, server, tmp_path):
    (tmp_path / "wine").mkdir()
    (tmp_path / "wine/wine.zip").write_bytes(zipped({"wine.data": wine}))
    assert len(load("wine", tmp_path, server.address).target) == 178


def test_wrong_table_in_the_mirror_is_not_passed_over(server, tmp_path):
    fetch("iris", tmp_path / "iris")
    file = tmp_path / "iris/bezdekIris.data"
    file.write_text(file.read_text().replace("setosa", "virginica", 1))
    for attempt in (
        lambda: load("iris", tmp_path, server.address),
        lambda: parse("iris", file.parent),
    ):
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

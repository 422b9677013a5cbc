"""Running a user's Python file, so that it finds the modules beside it from any working folder."""

import importlib.util
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from types import ModuleType

from swarmselect.errors import InputError

_folders: set[Path] = set()  # of the files that have been run
_appended: list[str] = []  # those of them that the search path lacked, the latest first


def run_file(path: Path) -> ModuleType:
    """The file as a module."""
    spec = importlib.util.spec_from_file_location(f"swarmselect_user_{path.stem}", path)
    if not (path.is_file() and spec and spec.loader):
        raise InputError(f"The file {path} does not exist.")
    module = sys.modules[spec.name] = importlib.util.module_from_spec(spec)
    with helpers_beside(path):
        spec.loader.exec_module(module)
    return module


@contextmanager
def helpers_beside(path: Path) -> Iterator[None]:
    """Search a file's folder first, and after the block last, for imports inside functions."""
    _switch_to(path.parent)
    sys.path.insert(0, str(path.parent))
    try:
        yield
    finally:
        sys.path.remove(str(path.parent))


def _switch_to(folder: Path) -> None:
    """Make imports find this folder's helpers, and not another's that have the same names."""
    for other in _folders - {folder}:
        for name in [name for name in list(sys.modules) if _is_loaded_from(name, other)]:
            top = folder / name.partition(".")[0]
            if top.is_dir() or top.with_suffix(".py").is_file():
                del sys.modules[name]
    _folders.add(folder)
    for entry in set(_appended).intersection(sys.path):
        sys.path.remove(entry)
    if str(folder) not in sys.path:
        _appended[:] = dict.fromkeys([str(folder), *_appended])
    sys.path += _appended


def _is_loaded_from(name: str, folder: Path) -> bool:
    file = getattr(sys.modules[name], "__dict__", {}).get("__file__") or ""
    return file.startswith(tuple(f"{folder / name.partition('.')[0]}{end}" for end in "./\\"))

"""Running a user's Python file, so that it finds the modules beside it from any working folder."""

import importlib.util
import sys
from pathlib import Path
from types import ModuleType

from swarmselect.errors import InputError

_folders: set[Path] = set()  # of the files that have been run
_appended: list[str] = []  # the entry that was last added to the search path, if any


def run_file(path: Path) -> ModuleType:
    """The file as a module. Its folder is searched first while it runs, and last afterwards."""
    spec = importlib.util.spec_from_file_location(f"swarmselect_user_{path.stem}", path)
    if not (path.is_file() and spec and spec.loader):
        raise InputError(f"The file {path} does not exist.")
    _switch_to(path.parent)
    module = sys.modules[spec.name] = importlib.util.module_from_spec(spec)
    sys.path.insert(0, str(path.parent))
    try:
        spec.loader.exec_module(module)
    finally:
        sys.path.remove(str(path.parent))
    return module


def _switch_to(folder: Path) -> None:
    """Make imports find this folder's helpers, and not another's that have the same names."""
    for other in _folders - {folder}:
        for name in [name for name in list(sys.modules) if _is_loaded_from(name, other)]:
            top = folder / name.partition(".")[0]
            if top.is_dir() or top.with_suffix(".py").is_file():
                del sys.modules[name]
    _folders.add(folder)
    if _appended and _appended[0] in sys.path:
        sys.path.remove(_appended[0])
    _appended[:] = [str(folder)]
    sys.path.append(str(folder))


def _is_loaded_from(name: str, folder: Path) -> bool:
    file = getattr(sys.modules[name], "__dict__", {}).get("__file__") or ""
    return file.startswith(tuple(f"{folder / name.partition('.')[0]}{end}" for end in "./\\"))

"""Finding a class by its path: `package.module:Class`, or `path/to/file.py:Class`."""

import importlib
import importlib.util
import runpy
import sys
from functools import cache
from pathlib import Path
from typing import Any

from swarmselect.errors import InputError
from swarmselect.own_code import helpers_beside


def imported(path: str) -> Any:
    module, _, name = path.rpartition(":")
    if module in sys.modules:
        found = getattr(sys.modules[module], name, None)
    elif (file := file_of(module)) and module.endswith(".py"):
        found = _run(file, file.stat().st_mtime_ns).get(name)
    else:
        found = getattr(importlib.import_module(module), name, None)
    if not callable(found):
        raise InputError(f"{module} has no class {name!r}.")
    return found


def file_of(module: str) -> Path:
    """The source of a module, or the file that `module` is the path of."""
    try:
        spec = None if module.endswith(".py") else importlib.util.find_spec(module)
    except ImportError, ValueError:
        spec = None
    file = Path(spec.origin if spec and spec.origin else module).expanduser()
    if not file.is_file():
        raise InputError(
            f"The model's module {module!r} is neither installed nor a file. Name a file of your "
            "own as path/to/file.py:Class."
        )
    return file.resolve()


@cache
def _run(file: Path, version: int) -> dict[str, Any]:
    """Run as a script, so that joblib sends its classes to other processes whole."""
    with helpers_beside(file):
        return runpy.run_path(str(file))

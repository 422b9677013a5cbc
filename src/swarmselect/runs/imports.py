"""Which Python files a piece of code depends on, found by reading its imports."""

import ast
import importlib.util
import site
import sysconfig
from collections.abc import Iterable, Iterator
from functools import cache
from pathlib import Path

from swarmselect.files import PACKAGE

LIBRARY_FOLDERS = (
    sysconfig.get_path("stdlib"),
    *site.getsitepackages(),
    site.getusersitepackages(),
)


def with_imports(*sources: Path) -> set[Path]:
    """These files and all that they import, directly or not, apart from installed libraries.

    An import inside a function counts. One for type checkers does not, nor does a module that is
    loaded by its name, as optimizers and models are.
    """
    found: set[tuple[Path, Path]] = set()
    waiting = [(source.resolve(), _import_root(source.resolve())) for source in sources]
    while waiting:
        source, root = item = waiting.pop()
        if item not in found:
            found.add(item)
            waiting += [(imported, root) for imported in _imported_files(source, root)]
    return {source for source, _ in found}


def is_library(path: Path) -> bool:
    """Whether a file or folder is part of Python or of an installed package."""
    return any(path.resolve().is_relative_to(Path(folder).resolve()) for folder in LIBRARY_FOLDERS)


def _import_root(source: Path) -> Path:
    """The folder in which a user's file finds its helpers: its own."""
    is_users = PACKAGE.resolve() not in source.parents and not is_library(source)
    return source.parent if is_users else PACKAGE.parent


@cache
def _imported_files(source: Path, root: Path) -> list[Path]:
    try:
        statements = ast.parse(source.read_bytes()).body
    except SyntaxError:  # Python reports it, should the file ever be imported
        return []
    files: list[Path] = []
    for level, name in _imported_names(statements):
        parts = name.split(".")
        folder = source.parents[level - 1] if level else _folder_of(parts[0], root)
        if folder:
            files += _module_files(folder, parts)
    return files


def _imported_names(nodes: Iterable[ast.AST]) -> Iterator[tuple[int, str]]:
    """Each imported dotted name, after the number of dots that it starts with."""
    for node in nodes:
        match node:
            case ast.Import(names):
                yield from ((0, alias.name) for alias in names)
            case ast.ImportFrom(module, names, level):
                prefix = f"{module}." if module else ""
                yield from ((level, prefix + alias.name) for alias in names)
            case ast.If(ast.Name("TYPE_CHECKING")):
                yield from _imported_names(node.orelse)
            case ast.stmt() | ast.ExceptHandler() | ast.match_case():
                yield from _imported_names(ast.iter_child_nodes(node))


@cache
def _folder_of(top_name: str, root: Path) -> Path | None:
    """The folder that holds a top-level module or package, unless that is a library."""
    if top_name == PACKAGE.name:
        return PACKAGE.parent
    if root == PACKAGE.parent:
        return None  # we and the libraries import nothing of a user's
    if (root / f"{top_name}.py").is_file() or (root / top_name).is_dir():
        return root
    spec = None if top_name == "__main__" else importlib.util.find_spec(top_name)
    if spec is None or not (spec.submodule_search_locations or spec.has_location):
        return None
    place = Path(next(iter(spec.submodule_search_locations or [str(spec.origin)])))
    return None if is_library(place) else place.parent


def _module_files(folder: Path, parts: list[str]) -> Iterator[Path]:
    """The files that run when a dotted name is imported: its packages', and its own."""
    for part in parts:
        folder = folder / part
        for file in (folder / "__init__.py", folder.with_name(f"{part}.py")):
            if file.is_file():
                yield file.resolve()

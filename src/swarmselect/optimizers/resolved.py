"""An optimizer's function bound to checked settings."""

import importlib
import inspect
from annotationlib import Format, ForwardRef
from collections.abc import Callable, Mapping
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, Any

from swarmselect.errors import InputError
from swarmselect.own_code import run_file

if TYPE_CHECKING:
    from numpy.random import Generator

    from swarmselect.core.search import Proposals
    from swarmselect.core.space import Space

# A function, or a module's name or a user's file together with the name of a function in it.
Origin = Callable[..., Any] | tuple[str | Path, str]


class Resolved:
    """Called as `(space, rng, budget)`. It can be pickled, even if it comes from a user's file.

    `settings` holds every setting. `identity` names the function and the settings that differ
    from its defaults. `source` is the file that defines the function.
    """

    def __init__(self, origin: Origin, given: Mapping[str, Any], name: str | None = None) -> None:
        self.origin = origin
        definition = _definition(self.function)
        name = name or definition.__name__
        defaults, self.settings = _settings(self.function, given, name)
        changed = ", ".join(
            f"{key}={value!r}"
            for key, value in sorted(self.settings.items())
            if key not in defaults or repr(value) != repr(defaults[key])
        )
        self.identity = f"{definition.__name__}({changed})"
        self.source = Path(definition.__code__.co_filename)

    @cached_property
    def function(self) -> Callable[..., Any]:
        if callable(self.origin):
            return self.origin
        place, name = self.origin
        module = run_file(place) if isinstance(place, Path) else importlib.import_module(place)
        if not callable(getattr(module, name, None)):
            found = [key for key, value in vars(module).items() if inspect.isfunction(value)]
            raise InputError(f"{place} has no function {name!r}. It has: {', '.join(found)}.")
        return getattr(module, name)

    def __call__(self, space: Space, rng: Generator, budget: int) -> Proposals:
        return self.function(space, rng, budget, **self.settings)

    def __getstate__(self) -> dict[str, Any]:
        return {key: value for key, value in vars(self).items() if key != "function"}

    def __repr__(self) -> str:
        return self.identity


def _definition(function: Any) -> Any:
    """The Python function behind a decorator or a callable object."""
    function = inspect.unwrap(function)
    for candidate in (function, type(function).__call__):
        if hasattr(candidate, "__code__"):
            return candidate
    raise InputError(f"The optimizer {function!r} is not a generator function written in Python.")


def _settings(
    function: Callable[..., Any], given: Mapping[str, Any], name: str
) -> tuple[dict[str, Any], dict[str, Any]]:
    """The function's defaults, and those with the `given` settings checked and filled in."""
    try:
        signature = inspect.signature(function, eval_str=True)
    except NameError:  # names that are imported for type checkers only
        signature = inspect.signature(function, annotation_format=Format.FORWARDREF)
    try:
        taken = signature.bind_partial("space", "rng", "budget").arguments
    except TypeError:
        raise InputError(f"The optimizer {name} must take (space, rng, budget).") from None
    rest = [p for p in signature.parameters.values() if p.name not in taken]
    known = {p.name: p for p in rest if p.kind not in (p.VAR_KEYWORD, p.VAR_POSITIONAL)}
    defaults = {key: p.default for key, p in known.items() if p.default is not p.empty}
    settings = dict(defaults)
    for key, value in given.items():
        if key in known:
            value = _checked(value, known[key], name)
        elif not any(p.kind is p.VAR_KEYWORD for p in rest):
            choices = f"Choose from {', '.join(known)}." if known else "It has none."
            raise InputError(f"The optimizer {name} has no setting {key!r}. {choices}")
        settings[key] = value
    if missing := [key for key in known if key not in settings]:
        raise InputError(f"The optimizer {name} needs a value for {', '.join(missing)}.")
    return defaults, settings


def _checked(value: Any, parameter: inspect.Parameter, name: str) -> Any:
    from pydantic import ConfigDict, TypeAdapter, ValidationError

    hint = parameter.annotation
    if hint is parameter.empty or isinstance(hint, str | ForwardRef):
        return value
    # Inside a list, since pydantic takes no config for a bare dataclass or model.
    adapter = TypeAdapter(list[hint], config=ConfigDict(arbitrary_types_allowed=True))  # type: ignore[valid-type]
    try:
        return adapter.validate_python([value])[0]
    except ValidationError as error:
        reason = error.errors()[0]["msg"]
        raise InputError(
            f"The optimizer {name} cannot take {parameter.name}={value!r}. {reason}."
        ) from None

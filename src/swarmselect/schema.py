"""Reading YAML into strict models, with errors that name the place and the valid choices."""

from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import Any, Self

import yaml
from pydantic import BaseModel, ConfigDict, ValidationError, model_validator

from swarmselect.errors import InputError

_SafeLoader: Any = getattr(yaml, "CSafeLoader", yaml.SafeLoader)  # ten times as fast


class _Loader(_SafeLoader):
    """Refuses a key that stands twice, of which PyYAML would silently keep the last."""

    def construct_mapping(self, node: yaml.MappingNode, deep: bool = False) -> Any:
        names = [key.value for key, _ in node.value]
        for position, (key, _) in enumerate(node.value):
            if key.value in names[:position]:
                raise yaml.YAMLError(f"line {key.start_mark.line + 1} repeats {key.value!r}.")
        return super().construct_mapping(node, deep)


class Strict(BaseModel):
    """Settings that refuse a key that they do not know."""

    model_config = ConfigDict(extra="forbid", frozen=True)

    @model_validator(mode="before")
    @classmethod
    def _known_keys(cls, given: Any) -> Any:
        if isinstance(given, Mapping):
            for key in given:
                check_choice("key", key, cls.model_fields)
        return given

    @classmethod
    def checked(cls, given: Any, source: object) -> Self:
        """The model of `given`, or an error that points into `source`."""
        try:
            return cls.model_validate(given)
        except ValidationError as error:
            faults = [
                f"{source}, at {'.'.join(map(str, fault['loc'])) or 'the top'}: "
                + fault["msg"].removeprefix("Value error, ")
                for fault in error.errors()
            ]
            raise InputError("\n".join(faults)) from None


def check_choice(kind: str, name: object, choices: Iterable[str], place: str = "") -> None:
    """Refuse a name that is not among the choices."""
    if name not in list(choices):
        fault = f"unknown {kind} {name!r}; choose from {', '.join(choices)}"
        raise InputError(f"{place}: {fault}" if place else fault)


def read_yaml(path: Path) -> dict[str, Any]:
    """The mapping in a YAML file."""
    try:
        content = yaml.load(path.read_bytes(), _Loader)
    except (OSError, yaml.YAMLError) as error:
        raise InputError(f"{path} cannot be read: {error}") from None
    if not isinstance(content, dict):
        raise InputError(f"{path} must hold lines of the form `key: value`.")
    return content

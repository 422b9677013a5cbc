"""A Selection as a file: plain JSON, from which the model is fitted again."""

import json
from pathlib import Path
from typing import Any, Literal

import numpy as np
import pandas as pd
from pydantic import BaseModel, ValidationError

from swarmselect.core.rows import Rows
from swarmselect.errors import InputError
from swarmselect.files import write_text
from swarmselect.metrics import Task

FILE = "selection.json"
FORMAT = 1


class Column(BaseModel):
    """A chosen column: how it was read, and its training values. A category's are its codes."""

    name: str
    type: dict[str, Any]
    values: list[float | None]

    @classmethod
    def of(cls, values: pd.Series, kind: Any) -> Column:
        numbers = values.cat.codes if kind["kind"] == "category" else values
        return cls(name=values.name, type=kind, values=numbers.replace(np.nan, None).tolist())

    def feature(self) -> Any:
        numbers = np.array(self.values, np.float64)
        if self.type["kind"] != "category":
            return numbers
        return pd.Categorical.from_codes(numbers.astype(np.int64), self.type["levels"])


class Saved(BaseModel):
    format: Literal[1] = 1
    task: Task
    classes: list[bool | int | float | str]  # as the user wrote them; `y` holds their places
    model: str
    metric: str
    parameters: dict[str, float]
    seed: int
    columns: list[Column]
    y: list[float]
    groups: list[int] | None
    weights: list[float] | None
    result: dict[str, Any]

    def rows(self) -> Rows:
        return Rows(
            pd.DataFrame({column.name: column.feature() for column in self.columns}),
            np.array(self.y, np.int64 if self.classes else np.float64),
            self.task,
            None if self.groups is None else np.array(self.groups),
            weights=None if self.weights is None else np.array(self.weights),
        )

    def write(self, folder: Path) -> None:
        write_text(folder / FILE, self.model_dump_json() + "\n")

    @classmethod
    def read(cls, folder: Path) -> Saved:
        path = folder if folder.is_file() else folder / FILE
        if not path.is_file():
            raise InputError(
                f"{folder} holds no {FILE}. Write one with `swarmselect select ... --out {folder}`."
            )
        try:
            content = json.loads(path.read_bytes())
            if content["format"] > FORMAT:
                raise InputError(f"{path} was written by a later swarmselect. Upgrade to read it.")
            saved = cls.model_validate(content)
        except ValidationError, json.JSONDecodeError, UnicodeDecodeError, KeyError, TypeError:
            raise InputError(f"{path} is damaged, or is no saved selection.") from None
        if any(len(column.values) != len(saved.y) for column in saved.columns):
            raise InputError(f"{path} is damaged: its columns differ in length.")
        return saved

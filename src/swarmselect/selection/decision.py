"""`select`, from a table to chosen columns and a model that predicts new rows."""

from collections import Counter
from collections.abc import Callable, Mapping
from functools import cached_property
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import NDArray
from sklearn.base import BaseEstimator

from swarmselect.core.examined import NO_TIME
from swarmselect.core.fitted import Fitted
from swarmselect.core.problem import Setup
from swarmselect.core.rows import label_codes
from swarmselect.data.formats import Source
from swarmselect.data.formats.columnar import as_pandas
from swarmselect.data.new_rows import read_like
from swarmselect.data.table import OpenedTable, open_table
from swarmselect.errors import InputError
from swarmselect.metrics import find_metric
from swarmselect.models import NAMED, NEIGHBORS
from swarmselect.models.importing import imported
from swarmselect.models.named import named_model
from swarmselect.selection.assessment import Assessment
from swarmselect.selection.paths import Progress
from swarmselect.selection.procedure import Procedure
from swarmselect.selection.result import result_of
from swarmselect.selection.saved import Column, Saved
from swarmselect.selection.settings import Settings
from swarmselect.selection.wording import as_text

READING = ("groups", "ignore", "task", "sheet", "format", "header", "transpose", "labels")


class Selection:
    """Chosen columns, how they were read, and the model. It holds their training rows.

    `result` has all that `swarmselect select --json` prints, and `print` shows it as text.
    """

    def __init__(self, saved: Saved) -> None:
        self._saved, self.result = saved, saved.result
        self.selected: list[str] = [column.name for column in saved.columns]
        self.model, self.metric, self.classes = saved.model, saved.metric, saved.classes
        self.held_out_score: float = saved.result["held_out_score"]
        self.curve = pd.DataFrame(saved.result["curve"])

    def predict(self, rows: Source, **reading: Any) -> NDArray:
        """One prediction for each row of a DataFrame or a file that has the chosen columns."""
        return self.predictions(rows, **reading)["prediction"].to_numpy()

    def predict_proba(self, rows: Source, **reading: Any) -> NDArray:
        """Each row's probability of each of `classes`."""
        if not self._has_probabilities:
            raise InputError(f"The model {self.model} gives no probabilities.")
        return self.predictions(rows, **reading).iloc[:, 1:].to_numpy()

    def predictions(self, rows: Source, **reading: Any) -> pd.DataFrame:
        """A `prediction` column, then each class's probability if the model gives them."""
        types: Any = {column.name: column.type for column in self._saved.columns}
        features = read_like(rows, types, **reading)
        predicted = self._fitted.respond(features)
        table = {"prediction": np.array(self.classes)[predicted] if self.classes else predicted}
        if self._has_probabilities:
            shares = self._fitted.respond(features, "predict_proba")
            table |= {f"probability_{c}": s for c, s in zip(self.classes, shares.T, strict=True)}
        return pd.DataFrame(table, index=rows.index if isinstance(rows, pd.DataFrame) else None)

    def save(self, folder: Path | str) -> None:
        """Write selection.json, which `load` and `swarmselect predict` read."""
        self._saved.write(Path(folder))

    @classmethod
    def load(cls, folder: Path | str, model: str | None = None) -> Selection:
        """A saved file never runs code of its choice: a `model` of one's own is named again."""
        saved = Saved.read(Path(folder))
        is_own = saved.model not in NAMED and not _is_scikit_learns(saved.model)
        if is_own and not model:
            raise InputError(
                f"This selection's model is {saved.model!r}, which is code of your own. If you "
                "trust it, name it again with --model."
            )
        if model and model != saved.model and not (is_own and ":" in model):
            raise InputError(f"These columns were chosen for {saved.model}. Leave out --model.")
        return cls(saved.model_copy(update={"model": model or saved.model}))

    def __getstate__(self) -> dict[str, Any]:
        return {key: value for key, value in vars(self).items() if key != "_fitted"}

    def __repr__(self) -> str:
        return as_text(self.result)

    @cached_property
    def _fitted(self) -> Fitted:
        saved, rows, metric = self._saved, self._saved.rows(), find_metric(self.metric)
        neighbors = min(NEIGHBORS, len(rows))
        model = named_model(saved.model, saved.task, metric, saved.seed, neighbors=neighbors)
        return Fitted(rows, Setup(model, metric), saved.parameters)

    @property
    def _has_probabilities(self) -> bool:
        return bool(self.classes) and hasattr(self._fitted.estimator, "predict_proba")


def select(table: Source, target: str | None = None, **options: Any) -> Selection:
    """Choose the columns of a DataFrame or a file that predict `target`, and a model for them.

    The options are those of `swarmselect select`, such as `groups`, `model`, `metric`, `keep`,
    `tolerance` and `seed`. `costs` is a dict, and `header=False` stands for `--no-header`.

    >>> from sklearn.datasets import load_iris
    >>> frame = load_iris(as_frame=True).frame
    >>> select(frame, "target").predict(frame.head(2))
    array([0, 0])
    """
    return Decision(table, target, options).selection


class Decision:
    """One run of `select`, with all that was computed on the way."""

    def __init__(
        self,
        source: Source,
        target: str | None,
        options: Mapping[str, Any],
        progress: Callable[[Procedure], Progress] = lambda _: lambda _: None,
    ) -> None:
        settings = Settings.checked(
            {k: v for k, v in options.items() if k not in READING}, "select"
        )
        reading = {key: value for key, value in options.items() if key in READING}
        time = None if settings.time == NO_TIME else settings.time
        self.table = open_table(source, target, time=time, **reading)
        procedure = Procedure(self.table.dataset, settings)
        self.assessment = Assessment(procedure, progress(procedure))
        self.result = result = result_of(self.table.dataset, self.assessment)
        rows, model = procedure.rows, result["model"]
        saved = Saved(
            task=procedure.task,
            classes=_as_written(self.table, source) if procedure.classes else [],
            model=model,
            metric=result["metric"],
            parameters=result["parameters"],
            seed=procedure.seed("model"),
            columns=[Column.of(rows.features[n], self.table.types[n]) for n in result["selected"]],
            y=rows.y.tolist(),
            groups=None if rows.groups is None else rows.groups.tolist(),
            weights=None if rows.weights is None else rows.weights.tolist(),
            result=result,
        )
        self.selection = Selection(saved)


def _as_written(table: OpenedTable, source: Source) -> list[Any]:
    """Each class in the spelling, and of the type, that most of its rows have."""
    target = table.dataset.target
    codes, names = label_codes(target)
    cells = table.cells_of([target.name])
    if cells.shape[1] != 1:
        return names
    values = cells.iloc[:, 0]
    if not isinstance(source, str | Path):
        frame, column = as_pandas(source), table.names.index(target.name)
        if frame.shape[1] == len(table.names):  # else the target is from a second table
            values = frame.iloc[table.rows - 1, column].astype(object)
    written = [
        Counter(values[codes == code].tolist()).most_common(1)[0][0] for code in range(len(names))
    ]
    if not all(isinstance(label, bool | int | float | str) for label in written):
        return names
    return [label.strip() if isinstance(label, str) else label for label in written]


def _is_scikit_learns(path: str) -> bool:
    module = path.rpartition(":")[0]
    if not module.startswith("sklearn.") or module.endswith(".py"):
        return False
    return isinstance(found := imported(path), type) and issubclass(found, BaseEstimator)

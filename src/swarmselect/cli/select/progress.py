"""What `select` shows while it works, and when it is interrupted."""

import statistics
import sys
import time
from typing import Self

import numpy as np
from rich.console import Console
from rich.progress import BarColumn, Progress, TextColumn

from swarmselect.models import model_title
from swarmselect.selection.paths import Step
from swarmselect.selection.procedure import Procedure


class Display:
    """A bar on a terminal, and elsewhere a line as each search starts."""

    def __init__(self) -> None:
        self._console = console = Console(stderr=True)
        columns = TextColumn("{task.description}", markup=False), BarColumn()
        self._bar = Progress(
            *columns, console=console, transient=True, disable=not console.is_terminal
        )
        self._task = self._bar.add_task("Reading the table", total=None)
        self._latest: Step | None = None
        self._starts: list[float] = []

    def __enter__(self) -> Self:
        self._bar.start()
        return self

    def __exit__(self, kind: type[BaseException] | None, *_: object) -> None:
        self._bar.stop()
        if kind is KeyboardInterrupt and self._latest and self._latest.archive:
            best, procedure = self._latest.archive.best, self._procedure
            names = [name for name, kept in zip(procedure.names, best.mask, strict=True) if kept]
            print(
                f"Interrupted. The best so far of the search at hand, whose own score of "
                f"{procedure.metric.text(best.score)} is optimistic: {', '.join(names)}",
                file=sys.stderr,
            )

    def start(self, procedure: Procedure) -> Self:
        self._procedure = procedure
        return self

    def __call__(self, step: Step) -> None:
        if step.archive:
            self._latest = step if step.archive.history else self._latest
            return
        done = len(self._starts)
        self._starts.append(time.monotonic())
        text, left = self._describe(step)
        if done > 1:  # the median passes over a step that waited for the compiler
            pace = statistics.median_low(np.diff(self._starts[-4:]))
            text += f", about {_duration(pace * left)} left"
        self._bar.update(self._task, description=text, completed=done, total=done + left)
        if not self._console.is_terminal:
            print(text, file=sys.stderr)

    def _describe(self, step: Step) -> tuple[str, int]:
        """The step in words, and how many steps are likely to be left with it."""
        procedure = self._procedure
        n_folds, model = len(procedure.outer), model_title(step.model, procedure.task)
        if step.fold is None:
            return f"Making the final choice for {model}", 1
        place, left = f"fold {step.fold + 1} of {n_folds}", n_folds - step.fold + 1
        if step.is_test:
            return f"Testing {model} on {place}", left
        later = procedure.models[procedure.models.index(step.model) + 1 :]
        left += n_folds * len(later) if procedure.is_auto else 0
        return f"Searching for {model} without {place}", left


def _duration(seconds: float) -> str:
    return f"{max(round(seconds), 1)} s" if seconds < 120 else f"{round(seconds / 60)} min"

"""A study's runs as arrays, and the paired bootstrap over their seeds."""

from functools import cache

import numpy as np
import pandas as pd

from swarmselect.analysis.aggregates import as_loss, best_so_far, per_run
from swarmselect.analysis.claims.definitions import Measure, Statistic
from swarmselect.arrays import Floats, Ints
from swarmselect.runs.records import KEY, Results

RESAMPLES = 2000
_COLUMNS = {"size": "n_selected", "convergence": "convergence_iteration"}


class Lacking(Exception):
    """The records lack something that a check needs. The message says what."""


@cache
def resamples(n_runs: int) -> Ints:
    """A row of seeds per resample, alike for every entrant. Row 0 is the runs as they are."""
    drawn = np.random.default_rng(0).integers(n_runs, size=(RESAMPLES, n_runs))
    return np.vstack([np.arange(n_runs), drawn])


def resampled(values: Floats, statistic: Statistic = "mean") -> Floats:
    """Replace the last axis, of seeds, by a statistic of each resample. The best is the lowest."""
    drawn = values[..., resamples(values.shape[-1])]
    if statistic == "std":
        if values.shape[-1] < 2:
            raise Lacking("a standard deviation takes two runs")
        return drawn.std(axis=-1, ddof=1)
    return drawn.min(axis=-1) if statistic == "best" else drawn.mean(axis=-1)


class Sample:
    """The runs that a claim is judged on: the seeds that its entrants share on its data sets."""

    def __init__(self, results: Results, labels: list[str], datasets: list[str]) -> None:
        self.results = results
        if missing := [label for label in labels if label not in results.study.optimizers]:
            raise Lacking(f"no runs of {', '.join(missing)}")
        counts = results.runs.groupby(["dataset", "optimizer"]).size().to_dict()
        fewest = {name: min(counts.get((name, label), 0) for label in labels) for name in datasets}
        if missing := [name for name, count in fewest.items() if not count]:
            which = ", ".join(missing) if len(missing) <= 3 else f"{len(missing)} of its data sets"
            raise Lacking(f"no runs on {which}")
        self.n_runs = min(fewest.values(), default=0)

    def values(self, measure: Measure, labels: list[str], datasets: list[str]) -> Floats:
        """A measure by label, data set and seed."""
        return self._arranged(self._table(measure), labels, datasets)

    def losses(self, measure: Measure, labels: list[str], datasets: list[str]) -> Floats:
        """The same, with the sign that makes lower better."""
        return self._arranged(as_loss(self._table(measure), measure), labels, datasets)

    def fitness_after(self, evaluations: int, labels: list[str], datasets: list[str]) -> Floats:
        """The best fitness so far by label, data set and seed; infinite before the first subset."""
        if evaluations > (budget := self.results.study.protocol.evaluations):
            raise Lacking(f"the runs end after {budget} evaluations")
        so_far = best_so_far(self.results.runs.history, np.array([evaluations]))[:, 0]
        return self._arranged(self._pivot(np.nan_to_num(so_far, nan=np.inf)), labels, datasets)

    def _table(self, measure: Measure) -> pd.DataFrame:
        if measure != "curve":
            return per_run(self.results, _COLUMNS.get(measure, measure))
        steps = np.arange(1, self.results.study.protocol.evaluations + 1)
        return self._pivot(np.nanmean(best_so_far(self.results.runs.history, steps), axis=1))

    def _pivot(self, values: Floats) -> pd.DataFrame:
        return pd.Series(values, pd.MultiIndex.from_frame(self.results.runs[KEY])).unstack(1)

    def _arranged(self, table: pd.DataFrame, labels: list[str], datasets: list[str]) -> Floats:
        rows = pd.MultiIndex.from_product([datasets, range(self.n_runs)])
        chosen = table.loc[rows, labels]
        if blank := list(chosen.columns[chosen.isna().any()]):  # NaN would pass for a tie
            raise Lacking(f"the measure has no value for {', '.join(blank)}")
        return chosen.to_numpy().T.reshape(len(labels), len(datasets), -1)

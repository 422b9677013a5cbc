"""What one entrant gains over another, on runs that share their splits."""

import math
from typing import NamedTuple

from swarmselect.analysis.aggregates import mean_over, per_dataset, per_run
from swarmselect.analysis.paired_tests import wilcoxon_within
from swarmselect.analysis.significance import ALPHA, mean_interval
from swarmselect.runs.records import Results


class Gain(NamedTuple):
    """In points of accuracy: the mean with its interval, and the central 95% of the runs."""

    mean: float = math.nan
    low: float = math.nan
    high: float = math.nan
    runs_low: float = math.nan
    runs_high: float = math.nan


class Change(NamedTuple):
    """The gain in fitness with its interval over the seeds, and the data sets that show one."""

    gain: float
    low: float
    high: float
    size_change: float
    better: float  # missing, as `worse` is, if the runs are too few for Wilcoxon's test
    worse: float


def accuracy_gain(results: Results, dataset: str, label: str, over: str) -> Gain:
    if dataset not in results.study.datasets:
        return Gain()
    accuracy = 100 * per_run(results, "accuracy").loc[dataset]
    gains = (accuracy[label] - accuracy[over]).dropna()
    return Gain(*mean_interval(gains)[:3], *gains.quantile([ALPHA / 2, 1 - ALPHA / 2]))


def effect_of_change(results: Results, datasets: list[str], changed: str, plain: str) -> Change:
    fitness = per_run(results, "fitness").loc[datasets]
    gain = mean_interval((fitness[plain] - fitness[changed]).dropna().groupby("seed").mean())
    sizes = mean_over(per_dataset(results, "n_selected"), results, datasets)
    tests = wilcoxon_within(results, "fitness", changed, [plain])
    winners = list(tests.winner[tests.dataset.isin(datasets)])
    better, worse = (math.nan if "?" in winners else winners.count(sign) for sign in "+-")
    return Change(*gain[:3], sizes[changed] - sizes[plain], better, worse)

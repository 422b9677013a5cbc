"""The uncertainty that figures show. It is that of a comparison, as entrants share their splits."""

import math
from collections.abc import Mapping

import numpy as np
import pandas as pd

from swarmselect.analysis.aggregates import is_held_out, per_dataset, per_run
from swarmselect.analysis.significance import mean_and_error, mean_interval
from swarmselect.arrays import Floats
from swarmselect.runs.records import Results


def paired_errors(runs: Mapping[str, Floats]) -> dict[str, Floats]:
    """Standard errors without the luck of the split, by Cousineau's and Morey's method.

    Each label's array has a row per seed. A label with fewer seeds than the others keeps its plain
    error, since its mean is of other splits.
    """
    errors = {label: mean_and_error(values)[1] for label, values in runs.items()}
    most = max(map(len, runs.values()), default=0)
    paired = {label: values for label, values in runs.items() if len(values) == most}
    if len(paired) > 1:
        shared = np.mean(list(paired.values()), axis=0)
        correction = math.sqrt(len(paired) / (len(paired) - 1))
        for label, values in paired.items():
            errors[label] = correction * mean_and_error(values - shared)[1]
    return errors


def intervals_about(
    results: Results, measure: str, datasets: list[str], labels: list[str], reference: str
) -> pd.DataFrame:
    """By label, the 95% interval of its difference from `reference`, plus the reference's mean.

    The sample is the data sets' means, or for one data set its runs. Held-out rows overlap from
    run to run, which widens the interval as in the corrected t-test.
    """
    overlap = 0.0
    if len(datasets) > 1 or measure == "stability":
        sample = per_dataset(results, measure).loc[datasets]
    else:
        runs = per_run(results, measure)
        sample = runs[runs.index.isin(datasets, level="dataset")]
        if is_held_out(measure) and (share := results.study.protocol.held_out):
            overlap = share / (1 - share)
    ends = {
        label: mean_interval(differences, overlap)[1:3]
        for label in labels
        if label != reference and len(differences := (sample[label] - sample[reference]).dropna())
    }
    table = pd.DataFrame(list(ends.values()), list(ends), ["low", "high"], dtype=float)
    return table.reindex(labels) + sample[reference].mean()

"""The order of a study's entrants by a measure."""

import pandas as pd

from swarmselect.analysis.aggregates import comparable_losses, per_dataset
from swarmselect.runs.records import Results

TIED_DECIMALS = 4  # means that agree to so many decimals share a place, as in the papers


def places(losses: pd.DataFrame) -> pd.DataFrame:
    """Each column's place in its row, from 1. Tied columns share the better place."""
    return losses.round(TIED_DECIMALS).rank(axis=1, method="min")


def ranked_losses(results: Results, measure: str, labels: list[str] | None = None) -> pd.DataFrame:
    """The compared entrants' means as losses, on the data sets that all of them have."""
    losses = comparable_losses(results, per_dataset(results, measure), measure)
    return losses[labels or results.study.labels("compared")].dropna(axis=1, how="all").dropna()

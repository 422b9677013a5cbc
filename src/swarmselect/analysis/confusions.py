"""Rates from confusion counts, which have a row per true class and a column per predicted one."""

from typing import NamedTuple

import numpy as np
import pandas as pd


class Rates(NamedTuple):
    accuracy: float = np.nan
    f1: float = np.nan
    sensitivity: float = np.nan
    specificity: float = np.nan


def rates(confusion: list[list[int]], positive: int | None) -> Rates:
    """The rates of the positive class, or else their means over the classes that have one."""
    counts = np.array(confusion)
    hits, members, claimed = counts.diagonal(), counts.sum(axis=1), counts.sum(axis=0)
    others = counts.sum() - members
    parts = [(2 * hits, members + claimed), (hits, members), (others - claimed + hits, others)]
    chosen = slice(None) if positive is None else [positive]
    return Rates(
        float(hits.sum() / counts.sum()),
        *(_mean_share(part[chosen], whole[chosen]) for part, whole in parts),
    )


def rates_of_runs(confusions: pd.Series, positive: int | None) -> pd.DataFrame:
    """A row of rates per run, which is empty where the record has no counts."""
    rows = [
        rates(counts, positive) if isinstance(counts, list) and counts else Rates()
        for counts in confusions
    ]
    return pd.DataFrame(rows, confusions.index, list(Rates._fields))


def positive_class(classes: list[str], named: str | None) -> int | None:
    """The place of the named class, or else of the second of two, as for the metric `f1`."""
    if named in classes:
        return classes.index(named)
    return 1 if len(classes) == 2 else None


def _mean_share(parts: np.ndarray, wholes: np.ndarray) -> float:
    return float(np.mean(parts[wholes > 0] / wholes[wholes > 0])) if wholes.any() else np.nan

"""Two-sided tests of whether optimizers differ. docs/statistics.md says which is for what."""

import math
from collections.abc import Callable
from typing import NamedTuple

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike
from scipy import special  # its distribution functions, without the slow import of scipy.stats

from swarmselect.arrays import Floats

ALPHA = 0.05
ROUND_OFF = 1e-10  # values this close are tied; records keep 12 decimals
_EXACT_PAIRS = 200


class SignedRank(NamedTuple):
    h_plus: float  # the rank sum of the pairs in which the first sample is larger
    h_minus: float
    p: float
    effect: float  # the rank-biserial correlation, from -1 to 1
    pairs: int  # those that differ


PairedTest = Callable[[ArrayLike, ArrayLike], SignedRank]


class Friedman(NamedTuple):
    statistic: float
    p: float


class Estimate(NamedTuple):
    """A mean with its 95% interval, and the p-value against zero. One value gives neither."""

    mean: float
    low: float
    high: float
    p: float


def ranks(values: ArrayLike) -> Floats:
    """Ranks from 1 for the smallest. Values equal but for round-off share their mean rank."""
    numbers = np.asarray(values, dtype=float)
    order = np.argsort(numbers, kind="stable")
    group = np.cumsum(np.diff(numbers[order], prepend=-np.inf) > ROUND_OFF) - 1
    sizes = np.bincount(group)
    result = np.empty(len(numbers))
    result[order] = (np.cumsum(sizes) - (sizes - 1) / 2)[group]
    return result


def signed_rank(first: ArrayLike, second: ArrayLike) -> SignedRank:
    """Wilcoxon's test on paired samples. Equal pairs are dropped; with none left, p is 1."""
    differences = _differences(first, second)
    differences = differences[differences != 0]
    if not len(differences):
        return SignedRank(0.0, 0.0, 1.0, 0.0, 0)
    rank = ranks(np.abs(differences))
    plus, minus = float(rank[differences > 0].sum()), float(rank[differences < 0].sum())
    p = min(1.0, 2 * _lower_tail(rank, min(plus, minus)))
    return SignedRank(plus, minus, p, (plus - minus) / (plus + minus), len(rank))


def sign_test(first: ArrayLike, second: ArrayLike) -> SignedRank:
    """The test for pairs whose differences are in unlike units: Wilcoxon's on their signs alone."""
    return signed_rank(np.sign(_differences(first, second)), 0)


def holm(p_values: ArrayLike) -> Floats:
    """Holm's adjusted p-values. A missing one stays missing and is not counted."""
    p = np.asarray(p_values, dtype=float)
    order = np.argsort(p)[: np.count_nonzero(~np.isnan(p))]
    adjusted = np.full(len(p), np.nan)
    adjusted[order] = np.maximum.accumulate(p[order] * np.arange(len(order), 0, -1)).clip(max=1)
    return adjusted


def pairs_needed(comparisons: int = 1) -> int:
    """The fewest runs or data sets with which Wilcoxon-Holm can give a p below ALPHA."""
    return math.floor(math.log2(2 * max(comparisons, 1) / ALPHA)) + 1


def too_few(
    pairs: int, comparisons: int = 1, unit: str = "data sets", test: str = "Wilcoxon's test"
) -> str:
    """A sentence if no outcome could be significant, else an empty string."""
    if pairs >= (needed := pairs_needed(comparisons)):
        return ""
    adjusted = f" after Holm's adjustment for {comparisons} comparisons" if comparisons > 1 else ""
    return (
        f"There are too few {unit} ({pairs}) for {test} to be significant{adjusted}; "
        f"that takes at least {needed}."
    )


def mean_ranks(losses: pd.DataFrame) -> pd.Series:
    """Each column's rank, 1 for the lowest loss, averaged over the rows (data sets)."""
    return pd.DataFrame(_row_ranks(losses), columns=losses.columns).mean()


def friedman(losses: pd.DataFrame) -> Friedman:
    """Friedman's chi-squared test, corrected for ties, of whether the columns rank alike."""
    n_columns = losses.shape[1]
    centred = _row_ranks(losses) - (n_columns + 1) / 2
    if not centred.any():
        return Friedman(0.0, 1.0)
    statistic = (n_columns - 1) * (centred.sum(axis=0) ** 2).sum() / (centred**2).sum()
    return Friedman(float(statistic), float(special.chdtrc(n_columns - 1, statistic)))


def friedman_can_reject(n_rows: int, n_columns: int) -> bool:
    """Whether the chance that all rows share one order, the smallest exact p, is below ALPHA."""
    return (1 - n_rows) * math.lgamma(n_columns + 1) < math.log(ALPHA)


def cliques(losses: pd.DataFrame, test: PairedTest = signed_rank) -> list[tuple[int, int]]:
    """The longest spans of neighbouring columns in which the test, with Holm, parts no pair."""
    values, n = losses.to_numpy().T, losses.shape[1]
    pairs = np.triu_indices(n, 1)
    differs = np.zeros((n, n), dtype=bool)
    p = [test(values[i], values[j]).p for i, j in zip(*pairs, strict=True)]
    differs[pairs] = holm(p) < ALPHA
    spans: list[tuple[int, int]] = []
    for first in range(n):
        last = max(j for j in range(first, n) if not differs[first : j + 1, first : j + 1].any())
        if last > max(first, spans[-1][1] if spans else 0):
            spans.append((first, last))
    return spans


def corrected_t(first: ArrayLike, second: ArrayLike, test_share: float) -> Estimate:
    """Nadeau and Bengio's t-test of first - second, for scores on re-splits of one data set."""
    return mean_interval(_differences(first, second), test_share / (1 - test_share))


def mean_interval(values: ArrayLike, overlap: float = 0.0) -> Estimate:
    """Student's interval of the mean, whose variance is taken as (1/n + overlap) s^2."""
    sample = np.asarray(values, dtype=float)
    n, mean = len(sample), float(sample.mean())
    if n < 2:
        return Estimate(mean, math.nan, math.nan, math.nan if mean else 1.0)
    error = math.sqrt((1 / n + overlap) * sample.var(ddof=1))
    margin = float(special.stdtrit(n - 1, 1 - ALPHA / 2)) * error
    # Values that never vary give no t. The chance that all n fall on one side stands in.
    constant = 2.0 ** (1 - n) if mean else 1.0
    p = 2 * special.stdtr(n - 1, -abs(mean) / error) if error > ROUND_OFF else constant
    return Estimate(mean, mean - margin, mean + margin, float(p))


def mean_and_error(runs: Floats) -> tuple[Floats, Floats]:
    """The mean over the rows, and its standard error, which is 0 for one row."""
    return runs.mean(axis=0), runs.std(axis=0) / math.sqrt(max(len(runs) - 1, 1))


def _differences(first: ArrayLike, second: ArrayLike) -> Floats:
    differences = np.asarray(first, dtype=float) - np.asarray(second, dtype=float)
    return np.where(np.abs(differences) <= ROUND_OFF, 0.0, differences)


def _row_ranks(losses: pd.DataFrame) -> Floats:
    return np.array([ranks(row) for row in losses.to_numpy()]).reshape(losses.shape)


def _lower_tail(rank: Floats, observed: float) -> float:
    """The chance of a rank sum up to `observed` under random signs; exact for tied ranks too."""
    if len(rank) > _EXACT_PAIRS:
        return float(special.ndtr((observed - rank.sum() / 2) / math.sqrt((rank**2).sum() / 4)))
    chance = np.zeros(round(2 * observed) + 1)  # of each sum of doubled ranks, which are whole
    chance[0] = 1
    for step in (2 * rank).round().astype(int):
        chance[step:] = chance[step:] + chance[:-step]
        chance /= 2
    return float(chance.sum())

"""Each kind of check, on the runs as they are and on all resamples of their seeds at once."""

from functools import lru_cache, singledispatch
from typing import NamedTuple

import numpy as np
from scipy.stats import mannwhitneyu

from swarmselect.analysis.claims import definitions
from swarmselect.analysis.claims.sample import Lacking, Sample, resampled, resamples
from swarmselect.analysis.ranking import TIED_DECIMALS
from swarmselect.analysis.significance import ALPHA, ROUND_OFF, signed_rank
from swarmselect.arrays import Bits, Floats
from swarmselect.errors import InputError
from swarmselect.runs.entrants import share_of_search_moves


class Finding(NamedTuple):
    """What the runs show, and whether the check holds: per resample, or once and for all."""

    value: str
    holds: Bits | bool


@singledispatch
def examine(
    check: definitions.Check, sample: Sample, labels: list[str], datasets: list[str]
) -> Finding:
    """Apply a check to its labels, subject first, on its data sets."""
    raise NotImplementedError


@examine.register
def _rank(
    check: definitions.Rank, sample: Sample, labels: list[str], datasets: list[str]
) -> Finding:
    losses = [sample.fitness_after(step, labels, datasets) for step in check.after]
    stacked = np.stack(losses or [sample.losses(check.measure, labels, datasets)], axis=1)
    scores = resampled(stacked, check.statistic)  # by label, checkpoint, data set and resample
    if check.over == "average":
        scores = scores.mean(axis=2, keepdims=True)
    scores = scores.round(TIED_DECIMALS)
    own, rivals = scores[0], scores[1:]
    first, last = 1 + (rivals < own).sum(axis=0), 1 + (rivals <= own).sum(axis=0)
    placed = (first <= check.place) & (check.or_better | (check.place <= last))
    in_doubt = last > check.place if check.or_better else first < last
    shared = placed.all(axis=0) & in_doubt.any(axis=0)
    holds = placed.all(axis=0) & ~(shared & check.alone)
    value, verdicts = _counted(holds, "all" if check.over == "average" else check.over)
    ties = int(shared[:, 0].sum())
    if own[..., 0].size > 1:
        if ties:
            value += f" ({ties} more tied)" if check.alone else f" ({ties} tied)"
        return Finding(value, verdicts)
    if len(rivals) == 1:
        sign = -1 if check.measure == "accuracy" and check.statistic != "std" else 1
        ours, theirs = sign * scores[:, 0, 0, 0]
        return Finding(f"{ours:.{TIED_DECIMALS}f} against {theirs:.{TIED_DECIMALS}f}", verdicts)
    flag = " (tied)" if first.flat[0] < last.flat[0] else ""
    return Finding(f"rank {first.flat[0]}{flag}", verdicts)


@examine.register
def _size(
    check: definitions.Size, sample: Sample, labels: list[str], datasets: list[str]
) -> Finding:
    sizes = resampled(sample.values("size", labels, datasets))
    target = sizes[1] if isinstance(check.near, str) else check.near
    widths = sample.results.datasets.features[datasets].to_numpy()[:, None]
    margin = np.maximum(check.within, check.within_share * widths)
    return _counted(np.abs(sizes[0] - target) <= margin + ROUND_OFF, check.over)


@examine.register
def _significant(
    check: definitions.Significant, sample: Sample, labels: list[str], datasets: list[str]
) -> Finding:
    own, rival = sample.losses("fitness", labels, datasets)
    wins = _rank_sum_wins if check.test == "rank-sum" else _signed_rank_wins
    return _counted(np.array(list(map(wins, own, rival, strict=True))), check.over)


def _rank_sum_wins(own: Floats, rival: Floats) -> Bits:
    """In each resample, by the normal approximation, corrected for ties and continuity."""
    ours, theirs = np.rint(np.array([own, rival]) / ROUND_OFF)[:, resamples(len(own))]
    test = mannwhitneyu(ours, theirs, alternative="less", axis=1, method="asymptotic")
    return test.pvalue < ALPHA / 2


def _signed_rank_wins(own: Floats, rival: Floats) -> Bits:
    """In each resample. The test sees only signs and order, so equal patterns share one call."""
    drawn = np.where(np.abs(rival - own) > ROUND_OFF, rival - own, 0)[resamples(len(own))]
    smaller = np.abs(drawn)[:, None] < np.abs(drawn)[:, :, None] - ROUND_OFF
    patterns = np.sort(np.sign(drawn).astype(int) * (1 + smaller.sum(axis=2)))
    return np.array([_wins(tuple(pattern)) for pattern in patterns.tolist()])


@lru_cache(2**16)
def _wins(leads: tuple[int, ...]) -> bool:
    test = signed_rank(leads, 0)
    return test.p < ALPHA and test.h_plus > test.h_minus


@examine.register
def _hard(
    check: definitions.Hard, sample: Sample, labels: list[str], datasets: list[str]
) -> Finding:
    if check.dataset not in datasets:
        raise Lacking(f"no runs on {check.dataset}")
    means = resampled(sample.values("accuracy", labels, datasets)).round(TIED_DECIMALS)
    return _counted(means[:, datasets.index(check.dataset)] < np.median(means, axis=1), "all")


@examine.register
def _quoted(
    check: definitions.Quoted, sample: Sample, labels: list[str], datasets: list[str]
) -> Finding:
    percent = 100 * sample.values("accuracy", labels, datasets).mean(axis=1)
    per_seed = percent[0] - percent[1] if check.minus else percent[0]
    spread = resampled(per_seed)[1:] if check.source == "mean" else per_seed
    low, high = np.quantile(spread, [ALPHA / 2, 1 - ALPHA / 2]).round(check.decimals)
    mean, start, end = (f"{x:z.{check.decimals}f}" for x in (per_seed.mean(), low, high))
    agrees = low - ROUND_OFF <= check.percent <= high + ROUND_OFF
    return Finding(f"{mean} ({start} to {end})", bool(agrees))


@examine.register
def _schedule(
    check: definitions.Schedule, sample: Sample, labels: list[str], datasets: list[str]
) -> Finding:
    study, shares = sample.results.study, []
    for label in labels:
        share = share_of_search_moves(study.optimizers[label], study.protocol.evaluations)
        if share is None:
            raise InputError(f"{study.name}: a claim compares schedules, and {label} has none.")
        shares.append(round(share, TIED_DECIMALS))
    return Finding(f"{shares[0]:.3f} against {shares[1]:.3f}", shares[0] > shares[1])


def _counted(holds: Bits, quorum: definitions.Quorum) -> Finding:
    """Whether enough rows hold, in each column."""
    total, counts = len(holds), holds.sum(axis=0)
    words = {"all": total, "most": total // 2 + 1, "none": 0}
    needed = quorum if isinstance(quorum, int) else words[quorum]
    if needed > total:
        raise Lacking(f"the claim is about more than {total} data sets")
    return Finding(f"{counts[0]} of {total}", counts == 0 if quorum == "none" else counts >= needed)

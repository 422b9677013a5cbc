"""A study's entrants compared within each data set and across them.

The `compared` entrants are one family for Holm's adjustment, and all others a second.
"""

import numpy as np
import pandas as pd

from swarmselect.analysis import significance
from swarmselect.analysis.aggregates import as_loss, comparable_losses, per_dataset, per_run
from swarmselect.analysis.significance import ALPHA, Estimate, PairedTest, SignedRank
from swarmselect.analysis.units import magnitudes, pools
from swarmselect.runs.records import Results
from swarmselect.runs.study import Study


def wilcoxon_within(
    results: Results, measure: str, first: str, rivals: list[str], adjusted: bool = True
) -> pd.DataFrame:
    """A signed-rank test per data set and rival. H+ counts for `first`."""
    losses = comparable_losses(results, per_run(results, measure), measure)
    rows = [
        (dataset, rival, len(ours), *significance.signed_rank(theirs, ours))
        for dataset, rival, ours, theirs in _pairs(results.study, losses, first, rivals)
    ]
    tests = pd.DataFrame(rows, columns=["dataset", "rival", "runs", *SignedRank._fields])
    return _judged(tests, results.study, tests.effect, tests.runs, adjusted)


def corrected_t_within(
    results: Results, measure: str, first: str, rivals: list[str], adjusted: bool = True
) -> pd.DataFrame:
    """A corrected t-test per data set and rival, of `first` minus the rival."""
    protocol, units = results.study.protocol, magnitudes(results, measure)
    values = per_run(results, measure).div(units, axis=0, level=0)
    share = protocol.held_out or protocol.test_share
    rows = [
        (dataset, rival, len(ours), *significance.corrected_t(ours, theirs, share))
        for dataset, rival, ours, theirs in _pairs(results.study, values, first, rivals)
    ]
    tests = pd.DataFrame(rows, columns=["dataset", "rival", "runs", *Estimate._fields])
    for column in ("mean", "low", "high"):
        tests[column] *= tests.dataset.map(units)
    tests = _judged(tests, results.study, -as_loss(tests["mean"], measure), None, adjusted)
    return tests.assign(winner=tests.winner.mask(tests.runs < 2, "?"))


def suited_test(results: Results, measure: str) -> PairedTest:
    """Wilcoxon's test weighs differences against each other, so unlike ones get the sign test."""
    return significance.signed_rank if len(pools(results, measure)) == 1 else significance.sign_test


def wilcoxon_across(results: Results, measure: str, first: str, rivals: list[str]) -> pd.DataFrame:
    """Per rival, the `suited_test` on the data sets' means, and the sets won, tied and lost."""
    losses = comparable_losses(results, per_dataset(results, measure), measure)
    rows, paired_test = [], suited_test(results, measure)
    for rival in rivals:
        lead = (losses[rival] - losses[first]).dropna()
        test = paired_test(lead, 0)
        won = int((lead > significance.ROUND_OFF).sum())
        rows.append((rival, len(lead), won, len(lead) - test.pairs, test.pairs - won, *test))
    columns = ["rival", "datasets", "won", "tied", "lost", *SignedRank._fields]
    tests = pd.DataFrame(rows, columns=columns)
    return _judged(tests, results.study, tests.effect, tests.datasets).set_index("rival")


def _pairs(
    study: Study, values: pd.DataFrame, first: str, rivals: list[str]
) -> list[tuple[str, str, np.ndarray, np.ndarray]]:
    """The values of `first` and of each rival, on the seeds that both have."""
    tables = dict(iter(values.groupby(level="dataset")))
    return [
        (dataset, rival, ours[both], theirs[both])
        for dataset in study.datasets
        if dataset in tables
        for rival in rivals
        for ours, theirs in [(tables[dataset][first].to_numpy(), tables[dataset][rival].to_numpy())]
        if (both := ~np.isnan(ours + theirs)).any()
    ]


def _judged(
    tests: pd.DataFrame,
    study: Study,
    lead: pd.Series,
    pairs: pd.Series | None,
    adjusted: bool = True,
) -> pd.DataFrame:
    """With `p_holm`, the `family` size, and a `winner`: +, -, =, or ? if the pairs are too few."""
    is_compared = tests.rival.isin(study.labels("compared"))
    keys = [tests.dataset, is_compared] if "dataset" in tests else [is_compared]
    families = tests.p.astype(float).groupby(keys)
    p_holm = families.transform(significance.holm)
    family = families.transform("size") if adjusted else pd.Series(1, tests.index)
    winner = np.where((p_holm if adjusted else tests.p) < ALPHA, np.where(lead > 0, "+", "-"), "=")
    if pairs is not None:
        winner[(winner == "=") & (pairs < family.map(significance.pairs_needed))] = "?"
    return tests.assign(p_holm=p_holm, family=family, winner=winner)

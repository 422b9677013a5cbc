"""From a paper's claims and its runs to verdicts, under the default reading and under others."""

import math
from collections.abc import Mapping
from dataclasses import replace
from typing import NamedTuple

import numpy as np
import pandas as pd

from swarmselect.analysis.claims.checks import examine
from swarmselect.analysis.claims.definitions import Claim, Paper
from swarmselect.analysis.claims.sample import Lacking, Sample
from swarmselect.analysis.significance import pairs_needed
from swarmselect.runs.records import Results
from swarmselect.runs.study import Study

VERDICTS = ["reproduced", "not reproduced", "inconclusive", "untestable", "not run"]
JUDGED = VERDICTS[:3]
HIGH_SUPPORT, LOW_SUPPORT = 0.95, 0.05
REDUCED, STAND_IN, RECONSTRUCTED = "reduced run", "stand-in data", "reconstructed equations"
AS_PRINTED = "the paper's data and equations"
FEWEST_RUNS = pairs_needed()  # fewer all agree too often by chance, and so do their resamples


class Verdict(NamedTuple):
    our_value: str
    verdict: str
    support: float  # NaN where no share of resamples decides
    basis: str


def judge(
    paper: Paper, claim: Claim, results: Results | None, within: list[str] | None = None
) -> Verdict:
    """The verdict on a claim. With `within`, the claim is narrowed to those data sets."""
    if claim.untestable:
        return Verdict("", "untestable", math.nan, claim.untestable)
    try:
        if results is None:
            raise Lacking("the study is not in this run")
        return _tested(paper, claim, results, within or paper.study.datasets)
    except Lacking as lack:
        return Verdict("", "not run", math.nan, str(lack))


def claim_verdicts(paper: Paper, results: Mapping[str, Results]) -> pd.DataFrame:
    """The paper's rows of claims.csv."""
    study = paper.study.name
    return pd.DataFrame(
        {"claim": name, "study": study, "statement": claim.statement, "paper_value": claim.paper}
        | judge(paper, claim, results.get(study))._asdict()
        for name, claim in paper.claims.items()
    )


def reading_verdicts(paper: Paper, results: Mapping[str, Results]) -> pd.DataFrame:
    """Each headline claim under the default and under each reading, on the same splits."""
    rows, parent = [], results.get(paper.study.name)
    for name in paper.readings:
        default = other = within = None
        if parent and (reading := results.get(name)):
            default, other = side_by_side(parent, reading)
            within = reading.study.datasets + reading.study.left_out
        for claim in paper.headlines:
            row = {"reading": name, "claim": claim}
            for prefix, runs in (("default_", default), ("", other)):
                verdict = judge(paper, paper.claims[claim], runs, within)
                row |= {prefix + field: value for field, value in verdict._asdict().items()}
            rows.append(row)
    columns = [prefix + field for prefix in ("default_", "") for field in Verdict._fields]
    return pd.DataFrame(rows, columns=["reading", "claim", *columns])


def side_by_side(parent: Results, reading: Results) -> tuple[Results, Results]:
    """The parent's runs on the reading's data sets and seeds, and the reading's laid over those.

    Under another protocol the parent's runs are not comparable, and the reading borrows none.
    """
    study = reading.study
    shared = parent.runs[parent.runs.dataset.isin(study.datasets) & (parent.runs.seed < study.runs)]
    default = replace(parent, runs=shared)
    if study.protocol != parent.study.protocol:
        return default, reading
    runs = pd.concat([shared[~shared.optimizer.isin(study.optimizers)], reading.runs])
    entrants = parent.study.optimizers | study.optimizers
    merged = study.model_copy(update={"optimizers": entrants})
    return default, replace(reading, study=merged, runs=runs.reset_index(drop=True))


def _tested(paper: Paper, claim: Claim, results: Results, within: list[str]) -> Verdict:
    parts = []
    for check in claim.checks:
        wanted = check.scope(paper.study.datasets)
        scope = [name for name in wanted if name in within]
        if wanted and not scope:
            raise Lacking("the reading has none of its data sets")
        parts.append((check, check.labels(paper.study), scope))
    labels = list(dict.fromkeys(label for _, own, _ in parts for label in own))
    datasets = list(dict.fromkeys(name for _, _, scope in parts for name in scope))
    sample = Sample(results, labels, datasets)
    findings = [examine(check, sample, own, scope) for check, own, scope in parts]
    value = "; ".join(finding.value for finding in findings)
    basis = _basis(paper, results.study, labels, datasets)
    if datasets and sample.n_runs < FEWEST_RUNS:
        return Verdict(value, "inconclusive", math.nan, f"{basis}; under {FEWEST_RUNS} runs")
    holds = np.all(np.broadcast_arrays(*(finding.holds for finding in findings)), axis=0)
    support = float(holds[1:].mean() if holds.ndim else holds)
    verdict = "inconclusive"
    if not LOW_SUPPORT < support < HIGH_SUPPORT:
        verdict = "reproduced" if support >= HIGH_SUPPORT else "not reproduced"
    return Verdict(value, verdict, support if holds.ndim else math.nan, basis)


def _basis(paper: Paper, study: Study, labels: list[str], datasets: list[str]) -> str:
    grounds = {
        STAND_IN: set(datasets) & set(paper.study.stand_ins),
        RECONSTRUCTED: paper.reconstructed == "all" or set(labels) & set(paper.reconstructed),
    }
    basis = ", ".join(words for words, applies in grounds.items() if applies)
    return f"{REDUCED}; " * study.reduced + (basis or AS_PRINTED)

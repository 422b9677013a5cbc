"""The verdict on one claim from one set of runs. readings.py weighs several such verdicts."""

import math
from typing import NamedTuple

import numpy as np

from swarmselect.analysis.claims.checks import examine
from swarmselect.analysis.claims.definitions import Claim, Paper
from swarmselect.analysis.claims.sample import Lacking, Sample
from swarmselect.analysis.significance import pairs_needed
from swarmselect.runs.records import Results

REPRODUCED, NOT_REPRODUCED = "reproduced", "not reproduced"
DEPENDS, INCONCLUSIVE = "depends on reading", "inconclusive"
UNTESTABLE, NOT_RUN = "untestable", "not run"
JUDGED = [REPRODUCED, DEPENDS, NOT_REPRODUCED, INCONCLUSIVE]
VERDICTS = [*JUDGED, UNTESTABLE, NOT_RUN]
HIGH_SUPPORT, LOW_SUPPORT = 0.95, 0.05
REDUCED, STAND_IN, RECONSTRUCTED = "reduced run", "stand-in data", "reconstructed equations"
AS_PRINTED = "the paper's data and equations"
FEWEST_RUNS = pairs_needed()  # fewer all agree too often by chance, and so do their resamples


class Verdict(NamedTuple):
    our_value: str
    verdict: str
    support: float  # NaN where no share of resamples decides
    basis: str


def judge(paper: Paper, claim: Claim, results: Results | None) -> Verdict:
    if claim.untestable:
        return Verdict("", UNTESTABLE, math.nan, claim.untestable)
    try:
        if results is None:
            raise Lacking("the study is not in this run")
        return _tested(paper, claim, results)
    except Lacking as lack:
        return Verdict("", NOT_RUN, math.nan, str(lack))


def our_parts(paper: Paper, claim: Claim) -> list[str]:
    """What a claim rests on that is ours and not the paper's. One without checks rests on all."""
    study = paper.study
    datasets = claim.scope(study) if claim.checks else study.datasets
    labels = claim.labels(study) or study.optimizers
    parts = {
        STAND_IN: set(datasets) & set(study.stand_ins),
        RECONSTRUCTED: paper.reconstructed == "all" or set(labels) & set(paper.reconstructed),
    }
    return [words for words, applies in parts.items() if applies]


def _tested(paper: Paper, claim: Claim, results: Results) -> Verdict:
    study, datasets = paper.study, claim.scope(paper.study)
    sample = Sample(results, claim.labels(study), datasets)
    findings = [
        examine(check, sample, check.labels(study), check.scope(study.datasets))
        for check in claim.checks
    ]
    value = "; ".join(finding.value for finding in findings)
    remarks = [", ".join(our_parts(paper, claim)) or AS_PRINTED, claim.caveat]
    basis = "; ".join(filter(None, [REDUCED, *remarks] if results.study.reduced else remarks))
    if datasets and sample.n_runs < FEWEST_RUNS:
        return Verdict(value, INCONCLUSIVE, math.nan, f"{basis}; under {FEWEST_RUNS} runs")
    holds = np.all(np.broadcast_arrays(*(finding.holds for finding in findings)), axis=0)
    support = float(holds[1:].mean() if holds.ndim else holds)
    verdict = INCONCLUSIVE
    if not LOW_SUPPORT < support < HIGH_SUPPORT:
        verdict = REPRODUCED if support >= HIGH_SUPPORT else NOT_REPRODUCED
    return Verdict(value, verdict, support if holds.ndim else math.nan, basis)

"""A paper under each of its readings, and the verdicts that follow from all of them together."""

from collections.abc import Iterable, Mapping
from dataclasses import replace
from functools import cached_property

import pandas as pd

from swarmselect.analysis.claims.definitions import Claim, Paper, Reading, Significant
from swarmselect.analysis.claims.verdicts import (
    DEPENDS,
    INCONCLUSIVE,
    JUDGED,
    NOT_RUN,
    REPRODUCED,
    judge,
    our_parts,
)
from swarmselect.analysis.ranking import places, ranked_losses
from swarmselect.runs.records import KEY, Results

DEFAULT = "default"
OWN, OURS = "paper", "reconstruction"  # what a claim rests on
RANKED = ["fitness", "accuracy", "n_selected"]


def weighed(default: str, others: list[str]) -> str:
    """The verdict, from that under the default reading and those under the others.

    A claim fails only if it fails under all, so a reading that was not run leaves it open.
    """
    if default == REPRODUCED or default not in JUDGED:
        return default
    if REPRODUCED in others:
        return DEPENDS
    return INCONCLUSIVE if {INCONCLUSIVE, NOT_RUN} & set(others) else default


def laid_over(parent: Results, other: Results, labels: list[str]) -> Results:
    """The other study's runs of these labels, and the parent's of the rest on the same splits.

    Under another protocol the parent's runs are not comparable, and none is borrowed.
    """
    study, borrowed = other.study, parent.runs
    runs = other.runs[other.runs.optimizer.isin(labels)]
    entrants = {label: entrant for label, entrant in study.optimizers.items() if label in labels}
    if study.protocol == parent.study.protocol:
        shared = borrowed.dataset.isin(study.datasets) & (borrowed.seed < study.runs)
        runs = pd.concat([borrowed[shared & ~borrowed.optimizer.isin(labels)], runs])
        entrants = parent.study.optimizers | entrants
    merged = study.model_copy(update={"optimizers": entrants})
    return replace(other, study=merged, runs=runs.reset_index(drop=True))


class Readings:
    """A paper with the results of its own study and of those of its readings that were run."""

    def __init__(self, paper: Paper, results: Mapping[str, Results]) -> None:
        self.paper = paper
        self.default = results.get(paper.study.name)
        self.runs: dict[str, Results] = {}  # by reading
        self.waiting = list(paper.readings)  # those that lack some of the default's runs
        for name, reading in paper.readings.items():
            other = results.get(reading.study) if reading.study else self.default
            if self.default and other:
                self.runs[name] = laid_over(self.default, other, reading.labels)
                if _has_runs_of(self.default, other, reading.labels):
                    self.waiting.remove(name)

    @cached_property
    def by_reading(self) -> pd.DataFrame:
        """A row per claim and reading that bears on it, the default first."""
        rows = []
        for name, claim in self.paper.claims.items():
            verdicts = {DEFAULT: judge(self.paper, claim, self.default)}
            if verdicts[DEFAULT].verdict in JUDGED:
                for key, reading in self._bearing_on(claim).items():
                    runs = None if key in self.waiting else self.runs[key]
                    verdicts[key] = judge(self.paper, _as_read(claim, reading), runs)
            rows += [{"claim": name, "reading": key} | v._asdict() for key, v in verdicts.items()]
        return pd.DataFrame(rows)

    @cached_property
    def verdicts(self) -> pd.DataFrame:
        """The paper's rows of claims.csv."""
        rows = []
        for name, claim in self.paper.claims.items():
            under = self.by_reading[self.by_reading.claim == name].set_index("reading")
            default, others = under.iloc[0], under.verdict.iloc[1:]
            holds, judged = (under.verdict == REPRODUCED).sum(), under.verdict.isin(JUDGED).sum()
            row = {"claim": name, "study": self.paper.study.name, "statement": claim.statement}
            row |= {"paper_value": claim.paper, **default}
            row |= {
                "verdict": weighed(default.verdict, others.tolist()),
                "readings": f"{holds} of {judged}" if judged else "",
                "default_verdict": default.verdict,
                "holds_under": "; ".join(self.titles(others.index[others == REPRODUCED])),
                "awaits": "; ".join(self.titles(others.index[others == NOT_RUN])),
                "rests_on": OURS if our_parts(self.paper, claim) else OWN,
            }
            rows.append(row)
        return pd.DataFrame(rows)

    @cached_property
    def ranks(self) -> pd.DataFrame:
        """Per reading that changes the runs: the proposed entrant's place by each mean measure."""
        proposed, labels = self.paper.study.proposed, self.paper.study.labels("compared")
        runs = {name: own for name, own in self.runs.items() if self.paper.readings[name].study}
        rows = []
        for name, results in ({DEFAULT: self.default} | runs).items():
            if not results or proposed not in labels or set(labels) - set(results.study.optimizers):
                continue
            losses = {measure: ranked_losses(results, measure, labels) for measure in RANKED}
            overall = places(pd.DataFrame({key: own.mean() for key, own in losses.items()}).T)
            rows.append(
                [
                    name,
                    name not in self.waiting,
                    results.study.runs,
                    len(losses["fitness"]),
                    *overall[proposed].astype(int),
                    (places(losses["fitness"])[proposed] == 1).sum(),
                    overall.loc["fitness"].idxmin(),
                ]
            )
        columns = ["reading", "decides", "runs", "datasets", *RANKED, "first_on", "leader"]
        return pd.DataFrame(rows, columns=columns)

    def titles(self, readings: Iterable[str]) -> list[str]:
        return [self.paper.readings[name].title for name in readings]

    def _bearing_on(self, claim: Claim) -> dict[str, Reading]:
        """The readings that change a claim's runs or test. Of two that do so alike, the first."""
        labels = set(claim.labels(self.paper.study))
        distinct: dict[object, str] = {}
        for name, reading in self.paper.readings.items():
            changed = frozenset(labels.intersection(reading.labels))
            if changed or _as_read(claim, reading) != claim:
                distinct.setdefault((reading.study, reading.test, changed), name)
        return {name: self.paper.readings[name] for name in distinct.values()}


def _has_runs_of(parent: Results, other: Results, labels: list[str]) -> bool:
    """Whether the other study ran these labels on all of the parent's data sets and seeds."""
    wanted, found = (
        set(runs[runs.optimizer.isin(labels)].set_index(KEY).index)
        for runs in (parent.runs, other.runs)
    )
    return wanted <= found


def _as_read(claim: Claim, reading: Reading) -> Claim:
    """The claim with the reading's test, if it has one, in place of its own."""
    checks = [
        check.model_copy(update={"test": reading.test or check.test})
        if isinstance(check, Significant)
        else check
        for check in claim.checks
    ]
    return claim.model_copy(update={"checks": checks})

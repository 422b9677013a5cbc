"""The verdicts on the papers' claims as tables: every claim, and their counts by basis."""

import re

import pandas as pd

from swarmselect.analysis.claims.definitions import Paper
from swarmselect.analysis.claims.readings import OURS, OWN
from swarmselect.analysis.claims.verdicts import (
    AS_PRINTED,
    DEPENDS,
    FEWEST_RUNS,
    HIGH_SUPPORT,
    INCONCLUSIVE,
    JUDGED,
    LOW_SUPPORT,
    NOT_RUN,
    RECONSTRUCTED,
    STAND_IN,
    VERDICTS,
)
from swarmselect.files import write_text
from swarmselect.report import latex
from swarmselect.report.audit.reading_tables import write_ranks
from swarmselect.report.audit.scope import Audit, Row, lines
from swarmselect.report.names import sentences
from swarmselect.runs.papers import AUDIT

_MARKS = {AS_PRINTED: "P", STAND_IN: "S", RECONSTRUCTED: "R"}
_BASES = {OWN: "the paper's", OURS: "ours"}


def write_claims(audit: Audit) -> None:
    """Write claims.csv, each paper's claims and ranks, and the counts of verdicts."""
    csv = audit.claims.to_csv(index=False, lineterminator="\n")
    folder = "results" if audit.name == AUDIT else f"results/{audit.name}"
    write_text(audit.root / folder / "claims.csv", csv)
    for name, paper in audit.papers.items():
        own = audit.readings[name].verdicts
        shown = [_shown_claim(paper, claim) for claim in own.to_dict("records")]
        audit.write_table(f"claims-{name}", own, shown, _caption(paper), paper.claim_studies())
        write_ranks(audit, name)
    _write_counts(audit)


def counts(claims: pd.DataFrame) -> dict[str, int]:
    verdicts = claims.verdict.tolist()
    return {"claims": len(verdicts)} | {verdict: verdicts.count(verdict) for verdict in VERDICTS}


def _write_counts(audit: Audit) -> None:
    groups = {name: own.verdicts for name, own in audit.readings.items()} | {"all": audit.claims}
    rows: list[Row] = [
        {"study": name, "rests_on": basis, **counts(part)}
        for name, claims in groups.items()
        for basis, part in claims.groupby("rests_on")
    ]
    titles = {name: paper.title for name, paper in audit.papers.items()} | {"all": "All"}
    verdicts = [x for x in VERDICTS if x != NOT_RUN or any(row[x] for row in rows)]
    shown = [
        {"Paper": titles[row["study"]], "Basis": _BASES[row["rests_on"]]}
        | {key.capitalize(): row[key] for key in ["claims", *verdicts]}
        for row in rows
    ]
    caption = (
        "Verdicts on the papers' claims. The basis is the paper's where a claim rests on its own "
        "data and equations, and ours where it rests on stand-in data or reconstructed equations. "
        "A miss on our basis does not refute the paper."
    )
    studies = [study for paper in audit.papers.values() for study in paper.claim_studies()]
    audit.write_table("verdicts", pd.DataFrame(rows), shown, caption, studies)


def _shown_claim(paper: Paper, claim: Row) -> Row:
    judged = claim["verdict"] in JUDGED
    marks = [mark for words, mark in _MARKS.items() if words in claim["basis"]]
    ours = claim["our_value"] if judged else f"none; {claim['basis']}"
    remarks = [paper.claims[claim["claim"]].caveat] if judged else []
    if claim["verdict"] == DEPENDS:
        remarks.insert(0, f"namely {claim['holds_under']}")
    elif claim["verdict"] == INCONCLUSIVE and claim["awaits"]:
        remarks.insert(0, "more awaited")
    if judged:
        remarks.insert(0, f"readings: {claim['readings']}")
    remark = "; ".join(filter(None, remarks))
    return {
        "Claim": claim["claim"],
        "Statement": claim["statement"],
        "Values": lines(f"Paper: {claim['paper_value']}", f"Ours: {_with_minus(ours)}"),
        "Support": latex.number(claim["support"], 3),
        "Verdict": lines(latex.Bold(claim["verdict"]), remark),
        "Basis": ", ".join(marks) if judged else None,
    }


def _with_minus(text: str) -> str:
    return re.sub(r"(?<!\w)-(?=\d)", "\N{MINUS SIGN}", text)


def _caption(paper: Paper) -> str:
    checks = [check for claim in paper.claims.values() for check in claim.checks]
    sources = {check.source for check in checks if check.kind == "quoted"}
    ranges = {
        "mean": "A quoted mean holds if it lies in the 95% interval of ours, in brackets.",
        "run": "A number that may come from one run holds if it lies in the central 95% of ours.",
    }
    return sentences(
        f"{paper.title}: the paper's claims. Our value and the support, the share of bootstrap "
        "resamples of the seeds in which a claim holds, are those of the default reading. A claim "
        f"holds from {HIGH_SUPPORT} and fails up to {LOW_SUPPORT}, given at least {FEWEST_RUNS} "
        "runs. Readings: under how many of those that bear on it and have run in full it holds. "
        "Values such as 3 of 8 say how often a condition is met, and semicolons part a claim's "
        f"conditions. Basis: {'; '.join(f'{mark}, {words}' for words, mark in _MARKS.items())}.",
        *(words for source, words in ranges.items() if source in sources),
        paper.note,
    )

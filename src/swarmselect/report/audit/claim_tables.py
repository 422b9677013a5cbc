"""The verdicts on the papers' claims, under the default readings and under others."""

import re

import pandas as pd

from swarmselect.analysis.claims.definitions import Paper
from swarmselect.analysis.claims.verdicts import (
    AS_PRINTED,
    FEWEST_RUNS,
    HIGH_SUPPORT,
    JUDGED,
    LOW_SUPPORT,
    RECONSTRUCTED,
    REDUCED,
    STAND_IN,
    VERDICTS,
    claim_verdicts,
    reading_verdicts,
)
from swarmselect.files import write_text
from swarmselect.report import latex
from swarmselect.report.audit.scope import Audit, Facts, Row, sentence, stacked
from swarmselect.report.names import counted, listed

_MARKS = {AS_PRINTED: "P", STAND_IN: "S", RECONSTRUCTED: "R"}


def write_claims(audit: Audit) -> None:
    """Write claims.csv, a table per paper and the counts of verdicts."""
    claims = _all_verdicts(audit)
    csv = claims.to_csv(index=False, lineterminator="\n")
    write_text(audit.root / "results" / "claims.csv", csv)
    counts = []
    for name, paper in audit.papers.items():
        own = claims[claims.study == name]
        shown = [_shown_claim(claim) for claim in own.to_dict("records")]
        audit.write_table(f"claims-{name}", own, shown, _caption(paper), [name])
        counts.append({"study": name} | _counts(own))
    counts.append({"study": "all"} | _counts(claims))
    titles = [paper.title for paper in audit.papers.values()] + ["All"]
    shown = [
        {"Paper": title} | {key.capitalize(): row[key] for key in ["claims", *VERDICTS]}
        for title, row in zip(titles, counts, strict=True)
    ]
    caption = (
        "Verdicts on the papers' claims. One that rests on stand-in data or reconstructed "
        "equations does not refute its paper."
    )
    audit.write_table("verdicts", pd.DataFrame(counts), shown, caption, audit.papers)


def verdict_facts(audit: Audit) -> Facts:
    """Counts and sentences on what held, in all and per paper."""
    claims = _all_verdicts(audit)
    studies = [study for paper in audit.papers.values() for study in paper.studies()]
    facts = _count_facts(claims, "")
    facts["scale"] = audit.scale(studies) or "All of the audit's studies ran at their full size."
    for name, paper in audit.papers.items():
        own = claims[claims.study == name]
        facts |= _count_facts(own, f"{name}-")
        facts[f"{name}-headlines"] = _headlines(paper, own.set_index("claim"))
    return facts


def write_readings(audit: Audit) -> Facts:
    """Write the headline claims under each reading, and say which verdicts change."""
    tables, shown, facts = {}, [], Facts()
    for name, paper in audit.papers.items():
        tables[name] = table = reading_verdicts(paper, audit.results)
        facts[f"{name}-readings"] = _changes(paper, table)
        for row in table.itertuples():
            changed = row.verdict != row.default_verdict and row.verdict in JUDGED
            verdict = latex.Bold(row.verdict) if changed else row.verdict
            shown.append(
                {
                    "Reading": f"{paper.title}: {paper.readings[row.reading]}",
                    "Claim": f"{row.claim}: {paper.headlines[row.claim]}",
                    "By default": _lines(row.default_verdict, row.default_our_value),
                    "Under the reading": _lines(verdict, row.our_value),
                }
            )
    caption = (
        "The main claims under our default reading of each paper and under another; a verdict that "
        "changes is bold. Both sides use only the data sets and seeds of the reading's study, so "
        "the default's verdict can differ from that in the paper's own table."
    )
    studies = [study for name, paper in audit.papers.items() for study in (name, *paper.readings)]
    audit.write_table("readings", stacked(tables), shown, caption, studies)
    return facts


def _all_verdicts(audit: Audit) -> pd.DataFrame:
    tables = [claim_verdicts(paper, audit.results) for paper in audit.papers.values()]
    return pd.concat(tables, ignore_index=True)


def _shown_claim(claim: Row) -> Row:
    judged = claim["verdict"] in JUDGED
    marks = [mark for words, mark in _MARKS.items() if words in claim["basis"]]
    ours = claim["our_value"] if judged else f"none; {claim['basis']}"
    return {
        "Claim": claim["claim"],
        "Statement": claim["statement"],
        "Values": _lines(f"Paper: {claim['paper_value']}", f"Ours: {_with_minus(ours)}"),
        "Support": latex.number(claim["support"], 3),
        "Verdict": claim["verdict"],
        "Basis": ", ".join(marks) if judged else None,
    }


def _with_minus(text: str) -> str:
    return re.sub(r"(?<!\w)-(?=\d)", "\N{MINUS SIGN}", text)


def _lines(*texts: latex.Cell) -> latex.Tex:
    """Texts below each other, where their column wraps."""
    return latex.Tex(r" \newline{}".join(latex.escape(text) for text in texts if text))


def _caption(paper: Paper) -> str:
    checks = [check for claim in paper.claims.values() for check in claim.checks]
    quoted = (
        " A quoted number is reproduced if it lies in our 95% range, in brackets: that of our "
        "mean for a mean, and that of our runs for a number that may come from a single run."
    )
    return (
        f"{paper.title}: the paper's claims. Support is the share of bootstrap resamples of "
        f"the seeds in which a claim holds. It is reproduced from {HIGH_SUPPORT} and not "
        f"reproduced up to {LOW_SUPPORT}, given at least {FEWEST_RUNS} runs. Counts such as 3 of 8 "
        "say how often a condition is met, and semicolons part a claim's conditions. Basis: "
        f"{'; '.join(f'{mark}, {words}' for words, mark in _MARKS.items())}."
        f"{quoted * any(check.kind == 'quoted' for check in checks)} {paper.note}"
    ).strip()


def _counts(claims: pd.DataFrame) -> dict[str, int]:
    verdicts = claims.verdict.tolist()
    return {"claims": len(verdicts)} | {verdict: verdicts.count(verdict) for verdict in VERDICTS}


def _count_facts(claims: pd.DataFrame, prefix: str) -> Facts:
    counts = _counts(claims)
    parts = [f"{n} {'is' if n == 1 else 'are'} {v}" for v in VERDICTS if (n := counts[v])]
    facts: Facts = {prefix + key.replace(" ", "-"): count for key, count in counts.items()}
    facts[f"{prefix}verdicts"] = sentence(
        f"Of {counted(len(claims), 'claim')}, {listed(parts)}", _is_reduced(claims)
    )
    return facts


def _is_reduced(verdicts: pd.DataFrame) -> bool:
    return bool(verdicts.basis.str.startswith(REDUCED).any())


def _headlines(paper: Paper, claims: pd.DataFrame) -> str:
    sentences = []
    for verdict in VERDICTS:
        names = [name for name in paper.headlines if claims.verdict[name] == verdict]
        if gists := [_gist(paper, name, claims.our_value[name], verdict) for name in names]:
            scale = " in this reduced run" * _is_reduced(claims.loc[names])
            sentences.append(f"{verdict.capitalize()}{scale}: {'; '.join(gists)}.")
    return " ".join(sentences)


def _gist(paper: Paper, name: str, our_value: str, verdict: str) -> str:
    """A claim in a few words. Beside a quoted number stands ours, or it would pass for ours."""
    is_quoted = verdict in JUDGED and paper.claims[name].checks[0].kind == "quoted"
    ours = f"; our mean is {our_value.partition(' (')[0]}" * is_quoted
    return f"{paper.headlines[name]} ({name}{ours})"


def _changes(paper: Paper, table: pd.DataFrame) -> str:
    judged = table[table.verdict.isin(JUDGED) & table.default_verdict.isin(JUDGED)]
    if judged.empty:
        return "No main claim was checked under another reading in this run."
    changed = judged[judged.verdict != judged.default_verdict]
    moves = [
        f"{row.claim} goes from {row.default_verdict} to {row.verdict} "
        f"({paper.readings[row.reading]})"
        for row in changed.itertuples()
    ]
    return (
        f"Other readings change {len(changed) or 'none'} of {counted(len(judged), 'verdict')} on "
        f"main claims{' in this reduced run' * _is_reduced(judged)}"
        f"{': ' * bool(moves)}{'; '.join(moves)}."
    )

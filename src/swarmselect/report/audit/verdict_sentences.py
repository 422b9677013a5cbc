"""The verdicts as counts and sentences for the report's prose."""

import pandas as pd

from swarmselect.analysis.claims.readings import OURS, OWN, Readings
from swarmselect.analysis.claims.verdicts import (
    DEPENDS,
    INCONCLUSIVE,
    JUDGED,
    NOT_REPRODUCED,
    NOT_RUN,
    REDUCED,
    REPRODUCED,
    UNTESTABLE,
    VERDICTS,
)
from swarmselect.report.audit.claim_tables import counts
from swarmselect.report.audit.scope import Audit, Facts, Row, sentence
from swarmselect.report.names import counted, listed, sentences

_BASES = {OWN: "the paper's own data and equations", OURS: "our reconstruction"}
_EVERYWHERE, _WAITING = "everywhere", "waiting"
# What is true under every reading comes first.
_HEADINGS = {
    _EVERYWHERE: "Reproduced under every reading",
    NOT_REPRODUCED: "Not reproduced under any reading",
    REPRODUCED: "Reproduced under our default reading",
    DEPENDS: "Reproduced only under another reading",
    INCONCLUSIVE: "Inconclusive",
    _WAITING: "Failing under our default reading, and awaiting the others",
    UNTESTABLE: "Untestable",
    NOT_RUN: "Not run",
}


def verdict_facts(audit: Audit) -> Facts:
    """Counts and sentences on what held, in all and per paper."""
    studies = [study for paper in audit.papers.values() for study in paper.studies()]
    facts = _count_facts(audit.claims, "")
    facts["scale"] = audit.scale(studies) or _trials(audit)
    for name, readings in audit.readings.items():
        facts |= _count_facts(readings.verdicts, f"{name}-")
        facts[f"{name}-headlines"] = _headlines(readings)
        facts[f"{name}-readings"] = _changes(readings.verdicts)
    return facts


def _trials(audit: Audit) -> str:
    """Which papers have readings whose records are smaller than their own."""
    papers = [own.paper.title for own in audit.readings.values() if own.waiting]
    if not papers:
        return "All of the audit's studies ran at their full size."
    return f"Some readings have run only as a trial, which decides nothing ({listed(papers)})."


def _count_facts(claims: pd.DataFrame, prefix: str) -> Facts:
    facts: Facts = {prefix + key.replace(" ", "-"): n for key, n in counts(claims).items()}
    parts = []
    for basis, part in claims.groupby("rests_on"):
        found = [_so_many(n, verdict) for verdict in VERDICTS if (n := counts(part)[verdict])]
        rest = "rests" if len(part) == 1 else "rest"
        words = f"Of the {counted(len(part), 'claim')} that {rest} on {_BASES[str(basis)]}"
        parts.append(sentence(f"{words}, {listed(found)}", _is_reduced(claims)))
    if waiting := _waiting(claims):
        parts.append(
            f"Among the inconclusive, {listed(waiting)} can be settled only once all readings "
            "have run in full."
        )
    return facts | {f"{prefix}verdicts": sentences(*parts)}


def _so_many(count: int, verdict: str) -> str:
    if verdict == DEPENDS:
        return f"{count} {'depends' if count == 1 else 'depend'} on the reading"
    return f"{count} {'is' if count == 1 else 'are'} {verdict}"


def _waiting(claims: pd.DataFrame) -> list[str]:
    return claims.claim[(claims.verdict == INCONCLUSIVE) & (claims.awaits != "")].tolist()


def _is_reduced(claims: pd.DataFrame) -> bool:
    return bool(claims.basis.str.startswith(REDUCED).any())


def _headlines(readings: Readings) -> str:
    """The main claims, each in a few words, grouped by how they fare."""
    claims, under = readings.verdicts, readings.by_reading
    gists: dict[str, list[str]] = {group: [] for group in _HEADINGS}
    for claim in claims[claims.claim.isin(readings.paper.headlines)].to_dict("records"):
        group = claim["verdict"]
        if (under.verdict[under.claim == claim["claim"]] == REPRODUCED).all():
            group = _EVERYWHERE
        elif (group, claim["default_verdict"]) == (INCONCLUSIVE, NOT_REPRODUCED) and claim[
            "awaits"
        ]:
            group = _WAITING
        gists[group].append(_gist(readings, claim))
    return sentences(
        *(
            sentence(f"{_HEADINGS[group]}: {'; '.join(words)}", _is_reduced(claims))
            for group, words in gists.items()
            if words
        )
    )


def _gist(readings: Readings, claim: Row) -> str:
    """Beside a quoted number stands ours, or it would pass for ours."""
    name = claim["claim"]
    definition, remarks = readings.paper.claims[name], [name]
    if claim["verdict"] == DEPENDS:
        remarks.append(claim["holds_under"].replace(";", " or"))
    if claim["verdict"] in JUDGED:
        if definition.checks[0].kind == "quoted":
            remarks.append(f"our mean is {claim['our_value'].partition(' (')[0]}")
        remarks.append(definition.caveat)
    return f"{readings.paper.headlines[name]} ({'; '.join(filter(None, remarks))})"


def _changes(claims: pd.DataFrame) -> str:
    """The verdicts that the default reading alone would not give."""
    changed = claims[claims.verdict != claims.default_verdict]
    parts = [
        f"{row.claim} holds only under another reading ({row.holds_under.replace(';', ' or')})"
        for row in changed[changed.verdict == DEPENDS].itertuples()
    ]
    if opened := changed.claim[(changed.verdict == INCONCLUSIVE) & (changed.awaits == "")].tolist():
        parts.append(f"Another reading leaves open what the default denies in {listed(opened)}")
    if waiting := _waiting(claims):
        parts.append(f"Readings that have not run in full could change {listed(waiting)}")
    parts = parts or ["No reading that has run in full changes a verdict"]
    return sentences(*(sentence(words, _is_reduced(claims)) for words in parts))

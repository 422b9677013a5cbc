"""The numbers and words that the article cites as \\found{key}, beyond the studies' own facts."""

from collections.abc import Callable, Iterable
from functools import partial

import pandas as pd

from swarmselect.analysis.claims.readings import DEFAULT, OWN
from swarmselect.analysis.claims.verdicts import REPRODUCED
from swarmselect.report.article.evidence import Evidence
from swarmselect.report.audit.scope import Facts, percent
from swarmselect.report.latex import number
from swarmselect.report.names import label_title, label_titles, listed
from swarmselect.report.tables.inference import p_prose
from swarmselect.runs.records import KEY

_PLACES = ["first", "second", "third", "fourth", "fifth", "sixth", "seventh", "eighth", "ninth"]


def cited(evidence: Evidence) -> Facts:
    """All that this run has the records for."""
    topics: list[tuple[str, Callable[[Evidence], Facts]]] = [
        (f"{paper}-", partial(topic, paper=paper))
        for paper in evidence.papers
        for topic in (_places, _tests, _optimum, _optimism)
    ]
    topics += [("", topic) for topic in (_claims, _gains, _held_out, _arena, _work)]
    topics += [("", partial(_auto, ending=ending)) for ending in ("", "-linear")]
    return {
        prefix + key: value
        for prefix, topic in topics
        for key, value in (evidence.answer(topic) or {}).items()
    }


def _places(evidence: Evidence, paper: str) -> Facts:
    """The keys on waiting readings and trials exist only while there are any."""
    readings, places = evidence.papers[paper], evidence.places(paper)
    facts: Facts = {f"place-{name}": _place(place) for name, place in places.fitness.items()}
    facts |= {"places": _span(places.fitness, _place), "readings": len(places)}
    if readings.waiting:
        facts["waiting"] = len(readings.waiting)
    if len(trials := readings.ranks[~readings.ranks.decides]):
        facts["trial-places"] = _span(trials.fitness, _place)
    return facts


def _tests(evidence: Evidence, paper: str) -> Facts:
    winners = evidence.within(paper).winner.tolist()
    return {
        "pairings": len(winners),
        "wins": winners.count("+"),
        "losses": winners.count("-"),
        "random-p": p_prose(evidence.across(paper, "fitness").p["random"]),
    }


def _optimum(evidence: Evidence, paper: str) -> Facts:
    return {f"optimum-{x}": _share(v, 0) for x, v in evidence.optimum_found(paper).items()}


def _optimism(evidence: Evidence, paper: str) -> Facts:
    table = evidence.optimism(paper)
    own, unselected = table.loc[evidence.proposed(paper)], table.loc["all-features"]
    return {
        "reported": _share(own.reported),
        "held-out": _share(own.held_out),
        "optimism": percent(own.optimism),
        "reported-gain": percent(own.reported - unselected.reported),
        "held-out-gain": percent(own.held_out - unselected.held_out),
    }


def _claims(evidence: Evidence) -> Facts:
    claims = pd.concat(readings.verdicts for readings in evidence.papers.values())
    others = pd.concat(evidence.places(paper).drop(DEFAULT) for paper in evidence.papers)
    under = pd.concat(readings.by_reading for readings in evidence.papers.values())
    return {
        "own-claims": (claims.rests_on == OWN).sum(),
        "robust-claims": under.verdict.eq(REPRODUCED).groupby(under.claim).all().sum(),
        "other-readings": len(others),
        "first-under-others": (others.fitness == 1).sum(),
    }


def _gains(evidence: Evidence) -> Facts:
    """The particle swarm paper's claims C1 to C9 are its printed gains."""
    verdicts = [evidence.claim("bpso", f"C{n}").default_verdict for n in range(1, 10)]
    return {"bpso-gains-matched": verdicts.count(REPRODUCED)}


def _held_out(evidence: Evidence) -> Facts:
    tests = evidence.held_out_tests()
    leads = tests.groupby(["optimizer", "rival"]).lead.mean()
    return {
        "optimism": _span(evidence.gaps(), percent),
        "held-out-tests": len(tests),
        "held-out-leads": _span(leads, _signed),
    }


def _arena(evidence: Evidence) -> Facts:
    """The study more-rivals holds the arena's runs too."""
    study = "more-rivals"
    by_score = evidence.mean_ranks(study, "held_out_score")
    tests = evidence.across(study, "held_out_score").loc[by_score.index.drop("sift")]
    settings = evidence.results[study].study
    return {
        "arena-rivals": len(tests),
        "arena-held-out-losers": listed(label_titles(settings, tests.index[tests.winner == "+"])),
        "arena-random-p": p_prose(tests.p["random"]),
        "arena-random-adjusted-p": p_prose(tests.p_holm["random"]),
        "arena-leader": label_title(settings, by_score.idxmin()),
        "arena-correlation": number(evidence.rank_correlation(study), 2),
        "arena-reported-over-random": percent(evidence.lead(study, "score", "sift", "random")),
        "arena-held-out-over-random": percent(
            evidence.lead(study, "held_out_score", "sift", "random")
        ),
    }


def _auto(evidence: Evidence, ending: str) -> Facts:
    return {f"auto-leads{ending}": _span(evidence.auto_leads(ending), _signed)}


def _work(evidence: Evidence) -> Facts:
    """A run that several studies share counts once."""
    timed = (
        own.runs[[*KEY, "fingerprint"]].merge(own.timings) for own in evidence.results.values()
    )
    runs = pd.concat(timed).drop_duplicates(["dataset", "fingerprint", "seed"])
    return {"runs": f"{len(runs):,}", "cpu-hours": number(runs.cpu_seconds.sum() / 3600, 1)}


def _place(place: float) -> str:
    return _PLACES[int(place) - 1]


def _share(share: float, decimals: int = 1) -> str:
    return f"{percent(share, decimals)}%"


def _signed(lead: float) -> str:
    return percent(lead, signed=True)


def _span(values: Iterable[float], worded: Callable[[float], str]) -> str:
    """Such as "second to fourth", or one value if the ends read alike."""
    ordered = sorted(values)
    return " to ".join(dict.fromkeys(map(worded, (ordered[0], ordered[-1]))))

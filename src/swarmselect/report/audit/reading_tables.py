"""What other readings of a paper change: the proposed optimizer's rank, and the claims."""

from swarmselect.analysis.claims.readings import DEFAULT, Readings
from swarmselect.analysis.claims.verdicts import INCONCLUSIVE, JUDGED, NOT_REPRODUCED, REPRODUCED
from swarmselect.report.audit.scope import Audit, Facts, sentence, stacked
from swarmselect.report.names import counted, label_title, listed, sentences

_OUTCOMES = {REPRODUCED: "holds", INCONCLUSIVE: "is open", NOT_REPRODUCED: "fails"}


def write_ranks(audit: Audit, name: str) -> None:
    """Where a paper's proposed optimizer stands under each reading."""
    readings = audit.readings[name]
    paper, ranks, study = readings.paper, readings.ranks, readings.paper.study
    shown = []
    for row in ranks.itertuples():
        title = "our default" if row.reading == DEFAULT else paper.readings[row.reading].title
        shown.append(
            {
                "Reading": title if row.decides else f"{title} (trial)",
                "Runs": row.runs,
                "Rank by fitness": row.fitness,
                "By accuracy": row.accuracy,
                "By size": row.n_selected,
                "First on": f"{row.first_on} of {row.datasets}",
                "Best fitness": label_title(study, row.leader),
            }
        )
    proposed = label_title(study, study.proposed) if study.proposed else "the proposed optimizer"
    trial = "A trial has fewer runs or data sets than the paper, and decides nothing."
    caption = sentences(
        f"{paper.title}: the rank of {proposed} among {len(study.labels('compared'))} methods "
        "under each reading, by the mean over runs and data sets. “First on” counts the data sets "
        "on which it has or shares the best mean fitness.",
        "" if ranks.decides.all() else trial,
    )
    audit.write_table(f"ranks-{name}", ranks, shown, caption, paper.claim_studies())


def rank_facts(audit: Audit) -> Facts:
    return {f"{name}-ranks": _rank_sentences(own) for name, own in audit.readings.items()}


def write_readings(audit: Audit) -> None:
    """Every claim under every reading in the CSV file, and those that differ in the report."""
    shown = []
    for readings in audit.readings.values():
        judged = readings.by_reading[readings.by_reading.verdict.isin(JUDGED)]
        for claim, under in judged.groupby("claim", sort=False):
            default, others = under.iloc[0], under.iloc[1:]
            differing = others[others.verdict != default.verdict]
            for row, title in zip(
                differing.itertuples(), readings.titles(differing.reading), strict=True
            ):
                shown.append(
                    {
                        "Claim": claim,
                        "By default it": _outcome(default.verdict, default.our_value),
                        "Reading": title,
                        "Under that it": _outcome(row.verdict, row.our_value),
                    }
                )
    caption = (
        "The claims that fare otherwise under another reading than under our default one, with "
        "our values. The CSV file has every claim under every reading that bears on it."
    )
    numbers = stacked({name: own.by_reading for name, own in audit.readings.items()})
    studies = [study for paper in audit.papers.values() for study in paper.claim_studies()]
    audit.write_table("readings", numbers, shown or [{"Claim": "none"}], caption, studies)


def _outcome(verdict: str, value: str) -> str:
    return f"{_OUTCOMES[verdict]}: {value}"


def _rank_sentences(readings: Readings) -> str:
    study, ranks = readings.paper.study, readings.ranks
    if ranks.empty or not readings.default:
        return "No rank was computed in this run."
    full = ranks[ranks.decides]
    scope = "our default reading"
    if len(full) > 1:
        scope = f"all {counted(len(full), 'reading')} that have run in full"
    span = " to ".join(dict.fromkeys(map(_ordinal, (full.fitness.min(), full.fitness.max()))))
    waiting = readings.titles(readings.waiting)
    return sentences(
        sentence(
            f"Under {scope}, {label_title(study, str(study.proposed))} ranks {span} of "
            f"{len(study.labels('compared'))} by mean fitness",
            readings.default.study.reduced,
        ),
        f"Still to run in full: {listed(waiting)}." if waiting else "",
    )


def _ordinal(place: int) -> str:
    endings = {} if 11 <= place % 100 <= 13 else {1: "st", 2: "nd", 3: "rd"}
    return f"{place}{endings.get(place % 10, 'th')}"

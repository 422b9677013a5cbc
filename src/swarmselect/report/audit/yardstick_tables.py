"""The papers' optimizers against random search, and against the true optimum."""

from typing import Any

import pandas as pd

from swarmselect.analysis.paired_tests import wilcoxon_across
from swarmselect.analysis.significance import ALPHA, too_few
from swarmselect.analysis.yardsticks import OUTCOMES, against_random, optimum_hits, random_labels
from swarmselect.report import latex
from swarmselect.report.audit.scope import Audit, Facts, percent, sentence, stacked
from swarmselect.report.names import counted, label_title, listed, sentences
from swarmselect.report.tables.inference import p_prose
from swarmselect.runs.records import Results
from swarmselect.runs.study import Study

_NO_CONTROL = "The comparison with random search was not run."
_NO_OPTIMUM = "This run enumerated the subsets of none of this study's data sets."


def write_controls(audit: Audit) -> Facts:
    facts: Facts = {f"{name}-controls": _NO_CONTROL for name in audit.papers}
    tables, shown = {}, []
    for name in filter(audit.results.__contains__, audit.papers):
        study = audit.results[name].study
        tables[name] = against_random(audit.results[name])
        for row in tables[name].itertuples():
            shown.append(
                {
                    "Paper": audit.papers[name].title,
                    "Optimizer": label_title(study, row.optimizer),
                    "Runs": row.runs,
                    "Fitness lead": latex.number(row.fitness_lead, signed=True),
                    "Accuracy lead": percent(row.accuracy_lead, 2, signed=True),
                    "Extra features": latex.number(row.extra_features, 1, signed=True),
                }
                | {outcome.capitalize(): getattr(row, outcome) for outcome in OUTCOMES}
            )
            if row.optimizer == study.proposed:
                facts[f"{name}-controls"] = _control_sentences(audit.results[name], row)
    numbers = stacked(tables)
    caption = (
        "Each paper's optimizers against uniform random subsets, with the same budget and splits. "
        "A lead is a mean over data sets, and positive where the optimizer is ahead; accuracy is "
        "in points. The last three columns count data sets by the signed-rank test on fitness, at "
        f"{ALPHA} and unadjusted. {too_few(numbers.runs.min(), unit='runs') if shown else ''}"
    )
    audit.write_table("controls", numbers, shown, caption.strip(), audit.papers)
    return facts


def write_optima(audit: Audit) -> Facts:
    facts: Facts = {f"{name}-optima": _NO_OPTIMUM for name in audit.papers}
    tables, shown = {}, []
    enumerated = [name for name, paper in audit.papers.items() if paper.study.labels("optimum")]
    for name in filter(audit.results.__contains__, enumerated):
        results = audit.results[name]
        tables[name] = optimum_hits(results)
        for label, hits in tables[name].groupby("optimizer", sort=False):
            row = {
                "Paper": audit.papers[name].title,
                "Optimizer": label_title(results.study, label),
            }
            row["All"] = _found(hits)
            for dataset, own in hits.groupby("dataset"):
                about = results.datasets.loc[dataset]
                row[f"{about.title} ({about.features})"] = _found(own)
            shown.append(row)
        if len(tables[name]):
            facts[f"{name}-optima"] = _optima_sentence(results.study, tables[name])
    caption = (
        "The percentage of runs that reach the best fitness of any subset on their split, where a "
        "data set is narrow enough to score them all. Brackets give the number of features."
    )
    audit.write_table("optima", stacked(tables), shown, caption, enumerated)
    return facts


def _control_sentences(results: Results, row: Any) -> str:
    """Leads that are each too small to be significant can be so together, so both are told."""
    if caveat := too_few(row.runs, unit="runs against random search"):
        return caveat
    study = results.study
    total = counted(row.better + row.undecided + row.worse, "data set")
    across = wilcoxon_across(results, "fitness", row.optimizer, random_labels(study)[:1]).iloc[0]
    verdict = "significant" if across.p < ALPHA else "not significant"
    return sentences(
        sentence(
            f"Against random search, the fitness of {label_title(study, row.optimizer)} is "
            f"significantly better on {row.better} of {total} and worse on {row.worse}",
            study.reduced,
        ),
        f"Across them, its mean lead of {latex.number(row.fitness_lead)} is {verdict} "
        f"({p_prose(across.p)})." * (across.winner != "?"),
    )


def _found(hits: pd.DataFrame) -> str:
    return percent(hits.found.sum() / hits.runs.sum(), 0)


def _optima_sentence(study: Study, hits: pd.DataFrame) -> str:
    shares = [
        f"{_found(own)}% of the runs of "
        + (label_title(study, label) if label == study.proposed else "random search")
        for label, own in hits.groupby("optimizer", sort=False)
        if label in (study.proposed, *study.labels("control"))
    ]
    datasets = counted(hits.dataset.nunique(), "enumerated data set")
    return sentence(f"On {datasets}, {listed(shares)} find the best subset", study.reduced)

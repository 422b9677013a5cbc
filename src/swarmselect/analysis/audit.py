"""A study's optimizers beside its yardsticks: random search, and the true optimum."""

import pandas as pd

from swarmselect.analysis.significance import ALPHA, ROUND_OFF, signed_rank
from swarmselect.analysis.summaries import per_run
from swarmselect.runs.records import Results
from swarmselect.study import Study

_CONTROLS = ["optimizer", "runs", "fitness_lead", "accuracy_lead", "extra_features"]
OUTCOMES = ["better", "undecided", "worse"]


def outcome(lead: float, p: float) -> str:
    """What a test says of a lead."""
    return ("better" if lead > 0 else "worse") if p < ALPHA else "undecided"


def against_random(results: Results) -> pd.DataFrame:
    """A row per compared entrant, from the seeds that it shares with random search.

    Leads are means over data sets, positive where the entrant is ahead. `OUTCOMES` count the data
    sets by the signed-rank test on fitness.
    """
    fitness, accuracy, size = (per_run(results, m) for m in ("fitness", "accuracy", "n_selected"))
    rows = []
    for control in _random_labels(results.study)[:1]:
        for label in results.study.labels("compared"):
            leads = (fitness[control] - fitness[label]).dropna().groupby("dataset")
            tests = [signed_rank(lead, 0) for _, lead in leads]
            outcomes = [outcome(test.effect, test.p) for test in tests]
            gaps = [(m[label] - m[control]).groupby("dataset").mean() for m in (accuracy, size)]
            means = [by_dataset.mean() for by_dataset in (leads.mean(), *gaps)]
            rows.append([label, leads.size().min(), *means, *map(outcomes.count, OUTCOMES)])
    return pd.DataFrame(rows, columns=_CONTROLS + OUTCOMES)


def optimum_hits(results: Results) -> pd.DataFrame:
    """Per enumerated data set and entrant: the runs, and how many reach the optimum's fitness."""
    study, fitness = results.study, per_run(results, "fitness")
    rows = []
    for optimum in study.labels("optimum")[:1]:
        for label in [*study.labels("compared"), *_random_labels(study)]:
            gaps = (fitness[label] - fitness[optimum]).dropna()
            for dataset, gap in gaps.groupby("dataset"):
                rows.append([label, dataset, len(gap), int((gap <= ROUND_OFF).sum()), gap.mean()])
    return pd.DataFrame(rows, columns=["optimizer", "dataset", "runs", "found", "mean_gap"])


def _random_labels(study: Study) -> list[str]:
    controls = study.labels("control")
    return [label for label in controls if study.optimizers[label].optimizer == "random"]

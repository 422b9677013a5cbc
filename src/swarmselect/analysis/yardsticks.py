"""A study's optimizers beside its yardsticks: random search, and the true optimum."""

import pandas as pd

from swarmselect.analysis.aggregates import per_run
from swarmselect.analysis.paired_tests import wilcoxon_within
from swarmselect.analysis.significance import ROUND_OFF
from swarmselect.runs.records import Results
from swarmselect.runs.study import Study

_CONTROLS = ["optimizer", "runs", "fitness_lead", "accuracy_lead", "extra_features"]
OUTCOMES = ["better", "undecided", "worse"]


def worded(tests: pd.DataFrame) -> pd.DataFrame:
    """The tests with an `outcome` in words in place of the winner's sign."""
    words = tests.winner.map({"+": "better", "-": "worse"}).fillna("undecided")
    return tests.drop(columns="winner").assign(outcome=words)


def outcomes(tests: pd.DataFrame) -> dict[str, int]:
    """How many of the worded tests have each outcome."""
    return {word: int((tests.outcome == word).sum()) for word in OUTCOMES}


def against_random(results: Results) -> pd.DataFrame:
    """A row per compared entrant, from the seeds that it shares with random search.

    Leads are means over data sets, positive where the entrant is ahead. `OUTCOMES` count the data
    sets by the signed-rank test on fitness.
    """
    signs = {"fitness": -1, "accuracy": 1, "n_selected": 1}
    measures = [sign * per_run(results, measure) for measure, sign in signs.items()]
    rows = []
    for control in random_labels(results.study)[:1]:
        for label in results.study.labels("compared"):
            tests = worded(wilcoxon_within(results, "fitness", label, [control], adjusted=False))
            gaps = [(m[label] - m[control]).groupby("dataset").mean().mean() for m in measures]
            rows.append([label, tests.runs.min(), *gaps, *outcomes(tests).values()])
    return pd.DataFrame(rows, columns=_CONTROLS + OUTCOMES)


def optimum_hits(results: Results) -> pd.DataFrame:
    """Per enumerated data set and entrant: the runs, and how many reach the optimum's fitness."""
    study, fitness = results.study, per_run(results, "fitness")
    rows = []
    for optimum in study.labels("optimum")[:1]:
        for label in [*study.labels("compared"), *random_labels(study)]:
            gaps = (fitness[label] - fitness[optimum]).dropna()
            for dataset, gap in gaps.groupby("dataset"):
                rows.append([label, dataset, len(gap), int((gap <= ROUND_OFF).sum()), gap.mean()])
    return pd.DataFrame(rows, columns=["optimizer", "dataset", "runs", "found", "mean_gap"])


def random_labels(study: Study) -> list[str]:
    controls = study.labels("control")
    return [label for label in controls if study.optimizers[label].optimizer == "random"]

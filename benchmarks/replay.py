"""What the published run's evaluations would cost through scikit-learn, from a random sample.

For each study and data set, a few runs are drawn in proportion to their evaluations and searched
again, and `cross_val_score` is timed on a few candidates of each.
"""

import warnings

import numpy as np
import pandas as pd
from harness import cpu_seconds, dataset, show
from sklearn.model_selection import cross_val_score

from swarmselect.files import PROJECT
from swarmselect.runs.records import read_results
from swarmselect.runs.runner import run
from swarmselect.runs.trial import Trial

RUNS, SAMPLE = 6, 3  # of each data set, and candidates of each run
rng = np.random.default_rng(0)


def replay(study, record):
    """scikit-learn's CPU seconds for a candidate of this run, and the share that were no repeat."""
    trial = Trial(record.dataset, dataset(record.dataset), study.protocol, record.seed)
    problem = trial.problem
    scores, scored = problem.scores, []

    def noting(masks, levels):
        scored.extend(zip(problem.prepared.columns(masks), levels, strict=True))
        return scores(masks, levels)

    problem.scores = noting
    run(study, trial, record.optimizer)
    scored.pop()  # the record scores its subset once more

    def scikit_learn():
        for columns, levels in (scored[i] for i in rng.integers(len(scored), size=SAMPLE)):
            model = problem.model.twin(problem.space().values(levels))
            cross_val_score(
                model, problem.model_input[:, columns], problem.rows.y, cv=problem.splits
            )

    return cpu_seconds(scikit_learn, repeats=1) / SAMPLE, len(scored) / record.evaluations


def costs(folder):
    results, every, distinct = read_results(folder), 0, 0
    for _, runs in results.runs.groupby("dataset"):
        total = runs.evaluations.sum()
        for drawn in rng.choice(len(runs), RUNS, p=runs.evaluations / total):
            seconds, share = replay(results.study, runs.iloc[drawn])
            every += seconds * total / RUNS
            distinct += seconds * total / RUNS * share
    return {
        "runs": float(len(results.runs)),
        "evaluations": float(results.runs.evaluations.sum()),
        "CPU s": results.timings.cpu_seconds.sum(),
        "wall s": results.timings.wall_seconds.sum(),
        "scikit-learn CPU h": every / 3600,
        "without repeats": distinct / 3600,
    }


if __name__ == "__main__":
    warnings.simplefilter("ignore")
    folders = sorted((PROJECT / "data/published").iterdir())
    table = pd.DataFrame({folder.name: costs(folder) for folder in folders}).T
    table.loc["all"] = table.sum()
    table["times faster"] = table["scikit-learn CPU h"] * 3600 / table["CPU s"]
    show("The searches of the published run", table.reset_index(names="study").to_dict("records"))

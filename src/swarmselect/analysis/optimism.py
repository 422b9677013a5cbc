"""Accuracy on the rows that guided a search, beside accuracy on rows that no step saw."""

import pandas as pd

from swarmselect.analysis.aggregates import per_dataset
from swarmselect.analysis.paired_tests import corrected_t_within
from swarmselect.analysis.yardsticks import worded
from swarmselect.runs.records import Results


def optimism(results: Results) -> pd.DataFrame:
    """A row per entrant, of means over runs and then over data sets."""
    measures = {"reported": "accuracy", "held_out": "held_out_accuracy", "kept": "share_selected"}
    table = pd.DataFrame({name: per_dataset(results, m).mean() for name, m in measures.items()})
    table.insert(2, "optimism", table.reported - table.held_out)
    return table.rename_axis("optimizer").reset_index()


def held_out_tests(results: Results) -> pd.DataFrame:
    """The proposed entrant's held-out lead over each other one, tested within each data set."""
    study = results.study
    first = study.proposed or next(iter(study.optimizers))
    rivals = [label for label in study.optimizers if label != first]
    tests = corrected_t_within(results, "held_out_accuracy", first, rivals)
    tests.insert(1, "optimizer", first)
    return worded(tests).rename(columns={"mean": "lead"})

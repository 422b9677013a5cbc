"""Accuracy on the rows that guided a search, beside accuracy on rows that no step saw."""

import pandas as pd

from swarmselect.analysis.audit import outcome
from swarmselect.analysis.significance import Estimate, corrected_t, holm
from swarmselect.analysis.summaries import per_run, summary
from swarmselect.runs.records import Results


def optimism(results: Results) -> pd.DataFrame:
    """A row per entrant, of means over runs and then over data sets."""
    measures = {"reported": "accuracy", "held_out": "held_out_accuracy", "kept": "share_selected"}
    table = pd.DataFrame({name: summary(results, m).mean() for name, m in measures.items()})
    table.insert(2, "optimism", table.reported - table.held_out)
    return table.rename_axis("optimizer").reset_index()


def held_out_tests(results: Results) -> pd.DataFrame:
    """The proposed entrant's held-out lead over each other one, within each data set.

    The test is the corrected resampled t-test, with Holm's adjustment over a data set's rivals.
    """
    study, rows = results.study, []
    if study.proposed and (share := study.protocol.held_out):
        scores = per_run(results, "held_out_accuracy")
        for dataset in study.datasets:
            for rival in study.optimizers:
                pairs = scores.loc[dataset, [study.proposed, rival]].dropna().to_numpy()
                if rival != study.proposed and len(pairs):
                    rows.append([dataset, rival, *corrected_t(pairs[:, 0], pairs[:, 1], share)])
    table = pd.DataFrame(rows, columns=["dataset", "rival", *Estimate._fields])
    table = table.rename(columns={"mean": "lead"})
    table["p_holm"] = table.groupby("dataset").p.transform(holm)
    return table.assign(outcome=list(map(outcome, table.lead, table.p_holm)))

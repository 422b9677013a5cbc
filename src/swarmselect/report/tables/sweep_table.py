"""The table of a sweep's points."""

import pandas as pd

from swarmselect.analysis.ranking import ranked_losses
from swarmselect.analysis.significance import mean_ranks
from swarmselect.report import display, names
from swarmselect.report.kinds import SweepTable
from swarmselect.report.latex import number
from swarmselect.report.tables.descriptive import column_name
from swarmselect.report.tables.tabulation import Tabulation
from swarmselect.runs.records import Results


def sweep(results: Results, item: SweepTable) -> Tabulation:
    """A row per point, with its means over the data sets. Nothing is tested."""
    study, points = results.study, results.study.sweep_points(item.of)
    labels, settings = list(points), list(study.sweep[item.of])
    values = pd.DataFrame([*points.values()], labels, dtype=object)
    ranks = mean_ranks(ranked_losses(results, "fitness", labels)).reindex(labels)
    numbers = [values, ranks.rename("fitness_rank")]
    shown = [
        values.map(names.setting_value).rename(columns=names.setting_title),
        ranks.map(lambda rank: number(rank, 2)).rename("Mean rank"),
    ]
    score = display.main_score(study)
    for measure in ("fitness", score, "n_selected"):
        for form, means in display.averages(results, measure):
            numbers.append(means[labels].rename(column_name(results, measure, form)))
            shown.append(means[labels].map(form.text).rename(form.title))
    notes = [
        f"Means of {names.label_title(study, item.of)} over",
        f"{names.counted(len(study.datasets), 'data set')} and",
        f"{names.runs_note(study, [item.of])}.",
        "The rank is by fitness, among these rows.",
        display.note(results, "fitness"),
        display.note(results, score),
        display.dummy_sentence(results, score),
    ]
    table = pd.concat(numbers, axis=1).rename_axis("optimizer").reset_index(allow_duplicates=True)
    return Tabulation(table, pd.concat(shown, axis=1), names.sentences(*notes), len(settings))

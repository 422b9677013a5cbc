"""The table of how often each feature was chosen."""

import pandas as pd

from swarmselect.analysis.aggregates import frequencies_of
from swarmselect.report import names
from swarmselect.report.kinds import Frequencies
from swarmselect.report.tables.tabulation import Tabulation, group_starts, once
from swarmselect.runs.records import Results


def frequencies(results: Results, item: Frequencies) -> Tabulation:
    """In how many runs each label chose each feature."""
    study = results.study
    labels = item.labels or names.main_labels(study)
    lead = study.proposed if study.proposed in labels else labels[0]
    counts = {name: frequencies_of(results, name, labels, lead) for name in study.datasets}
    numbers = pd.concat(counts, names=["dataset", "feature"])
    top = numbers.groupby(level="dataset", sort=False).head(item.top)
    datasets, features = (top.index.get_level_values(level) for level in (0, 1))
    shown = top.set_axis(names.label_titles(study, labels), axis=1)
    shown.insert(0, "Feature", features, allow_duplicates=True)
    if several := len(study.datasets) > 1:
        titles = once(names.dataset_title(results, name) for name in datasets)
        shown.insert(0, "Data set", titles, allow_duplicates=True)
    n_runs = results.runs.dataset[results.runs.optimizer == lead].value_counts()
    always = [
        f"{feature} ({names.dataset_title(results, name, marked=False)})" if several else feature
        for (name, feature), count in numbers[lead].items()
        if count and count == n_runs[name]
    ]
    note = names.sentences(
        f"Counts out of {names.runs_note(study, labels)}, in the order of "
        f"{names.label_title(study, lead)}'s.",
        f"At most {item.top} features of a data set are shown." if len(top) < len(numbers) else "",
        names.stand_in_note(study) if several else "",
    )
    return Tabulation(
        numbers.reset_index(allow_duplicates=True),
        shown,
        note,
        keys=2 if several else 1,
        rules=group_starts(datasets),
        facts={"always": names.listed(always)},
    )

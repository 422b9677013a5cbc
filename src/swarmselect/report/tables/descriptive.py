"""Tables that summarise runs."""

from collections.abc import Sequence

import numpy as np
import pandas as pd

from swarmselect.analysis.aggregates import (
    as_loss,
    frequencies_of,
    per_dataset,
    runs_of,
    sensitivity_specificity,
)
from swarmselect.analysis.ranking import places, ranked_losses
from swarmselect.analysis.significance import mean_ranks
from swarmselect.report import display, names
from swarmselect.report.contents import Diagnosis, Frequencies, Overview, Summary
from swarmselect.report.display import DISPLAYS, PERCENT
from swarmselect.report.latex import Bold, Cell, number
from swarmselect.report.tables.tabulation import Tabulation, group_starts, once
from swarmselect.runs.records import Results
from swarmselect.runs.study import Study
from swarmselect.schema import check_choice

ALL = "(all)"  # the name of the rows that average over data sets
_WORDS = {"mean": "mean", "std": "standard deviation", "best": "best"}


def summary(results: Results, item: Summary) -> Tabulation:
    """A row per data set and statistic, a column per label."""
    study, form = results.study, DISPLAYS[item.measure]
    labels = item.labels or by_role(study)
    rivals = study.labels("compared", "variant") if item.labels else study.labels("compared")
    rivals = [label for label in labels if label in rivals]
    parts = {
        title: _statistic(results, item.measure, statistic, labels, rivals)
        for title, statistic in item.statistics.items()
    }
    rows = [(name, title) for name in _rows(study) for title in parts]
    numbers = pd.DataFrame([parts[title][0].loc[name] for name, title in rows])
    numbers.index = pd.MultiIndex.from_arrays(
        [[name for name, _ in rows], [item.statistics[title] for _, title in rows]],
        names=["dataset", "statistic"],
    )
    cells = [parts[title][1].loc[name].tolist() for name, title in rows]
    shown = pd.DataFrame(cells, columns=names.label_titles(study, labels))
    titles = ["Average" if name == ALL else names.dataset_title(results, name) for name, _ in rows]
    if len(parts) > 1:
        shown.insert(0, " ", [title for _, title in rows], allow_duplicates=True)
    shown.insert(0, "Data set", once(titles), allow_duplicates=True)
    starts = group_starts(name for name, _ in rows)
    words = [_WORDS[statistic] for statistic in item.statistics.values() if statistic in _WORDS]
    what = "Computed" if item.measure == "stability" else names.listed(words, "Mean").capitalize()
    unit = f", in {form.unit}" if form.unit else ""
    among = "" if item.labels or rivals == labels else " of the compared optimizers"
    note = names.sentences(
        f"{what} over {names.runs_note(study, labels)}{unit}.",
        display.note(study, item.measure),
        "Means that agree to four decimals share the better rank."
        * ("rank" in item.statistics.values()),
        f"Bold marks the best{among}." * (len(rivals) > 1),
        names.stand_in_note(study),
    )
    rules = starts if len(parts) > 2 else starts[len(study.datasets) :]
    numbers = numbers.reset_index(allow_duplicates=True)
    return Tabulation(numbers, shown, note, keys=1 + (len(parts) > 1), rules=rules)


def overview(results: Results, item: Overview) -> Tabulation:
    """A row per label, with each measure's mean over the data sets."""
    study = results.study
    score = "held_out_accuracy" if study.protocol.held_out else "accuracy"
    usual = ["fitness", score, "n_selected", "share_selected", "stability"]
    chosen = list(item.measures or usual)
    ranks = mean_ranks(ranked_losses(results, "fitness")).sort_values(kind="stable")
    complete = display.average(results, "fitness").notna()
    others = [label for label in by_role(study) if label not in ranks and complete[label]]
    labels = item.labels or [*ranks.index, *others]
    ranked = [label for label in labels if label in ranks]
    numbers = pd.DataFrame({"optimizer": labels, "fitness_rank": ranks.reindex(labels).to_numpy()})
    shown: dict[str, Sequence[Cell]] = {
        "Optimizer": names.label_titles(study, labels),
        "Mean rank": [number(rank, 2) for rank in numbers.fitness_rank],
    }
    for measure in chosen:
        means = display.average(results, measure)[labels]
        loss = display.shown_as_loss(study, means, measure)
        is_best = places(loss[ranked].to_frame().T).iloc[0].reindex(labels) == 1
        numbers[measure] = means.to_numpy()
        shown[DISPLAYS[measure].title] = list(
            map(_marked, means.map(DISPLAYS[measure].text), is_best & (len(ranked) > 1))
        )
    note = names.sentences(
        f"Means over {names.counted(len(study.datasets), 'data set')} and "
        f"{names.runs_note(study, labels)}, in the order of the mean rank by fitness.",
        "Those below the line are not ranked." * (ranked != labels),
        *(display.note(study, measure) for measure in chosen),
    )
    return Tabulation(numbers, pd.DataFrame(shown), note, rules=[len(ranked)])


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
        f"At most {item.top} features of a data set are shown." * (len(top) < len(numbers)),
        names.stand_in_note(study) * several,
    )
    return Tabulation(
        numbers.reset_index(allow_duplicates=True),
        shown,
        note,
        keys=1 + several,
        rules=group_starts(datasets),
        facts={"always": names.listed(always)},
    )


def diagnosis(results: Results, item: Diagnosis) -> Tabulation:
    """Accuracy, sensitivity and specificity per label, on a study's first data set."""
    study, dataset = results.study, results.study.datasets[0]
    labels = item.labels or by_role(study)
    classes = results.datasets.class_names[dataset]
    check_choice("class", item.positive, classes, f"{study.name}, at positive")
    rows, cells = [], []
    facts: dict[str, str] = {}
    for label in labels:
        runs = runs_of(results, dataset, label)
        rates = [sensitivity_specificity(c, classes.index(item.positive)) for c in runs.confusion]
        scores = pd.DataFrame(rates, runs.index, ["sensitivity", "specificity"])
        scores.insert(0, "accuracy", runs.accuracy)
        mean, std, size = scores.mean(), scores.std(), runs.n_selected.mean()
        rows.append({"optimizer": label, **mean, **std.add_suffix("_std"), "n_selected": size})
        spreads = [f"{PERCENT.text(mean[rate])} ± {PERCENT.text(std[rate])}" for rate in scores]
        cells.append([names.label_title(study, label), *spreads, number(size, 1)])
        facts |= {f"{label}-{rate}": PERCENT.prose(mean[rate]) for rate in scores}
    columns = ["Optimizer", "Accuracy (%)", "Sensitivity (%)", "Specificity (%)", "Subset size"]
    note = names.sentences(
        f"Mean ± standard deviation over {names.runs_note(study, labels)} on "
        f"{names.dataset_title(results, dataset)}.",
        "All three rates come from the rows that guided the search, so they are optimistic.",
        names.stand_in_note(study),
    )
    rules = [len(study.labels("compared"))] * (not item.labels)
    return Tabulation(
        pd.DataFrame(rows), pd.DataFrame(cells, columns=columns), note, 1, rules, facts
    )


def by_role(study: Study) -> list[str]:
    roles = ("compared", "variant", "control", "optimum")
    return [label for role in roles for label in study.labels(role)]


def _rows(study: Study) -> list[str]:
    return study.datasets + [ALL] * (len(study.datasets) > 1)


def _statistic(
    results: Results, measure: str, statistic: str, labels: list[str], rivals: list[str]
) -> tuple[pd.DataFrame, pd.DataFrame]:
    """The numbers and the cells of one statistic, by data set and label."""
    if statistic == "size":
        measure, statistic = "n_selected", "mean"
    if statistic == "rank":
        values = places(as_loss(per_dataset(results, measure)[rivals], measure))
    else:
        values = display.shown(results, measure, statistic)
    values = values.reindex(columns=labels)
    values.loc[ALL] = values.mean(skipna=False)
    if statistic == "rank":
        loss, texts = values, values.map(lambda place: number(place, 0))
        texts.loc[ALL] = values.loc[ALL].map(lambda mean: number(mean, 2))
    else:
        loss = (
            values if statistic == "std" else display.shown_as_loss(results.study, values, measure)
        )
        texts = values.map(DISPLAYS[measure].text)
    is_best = (places(loss[rivals]).reindex(columns=labels) == 1) & (len(rivals) > 1)
    cells = np.frompyfunc(_marked, 2, 1)(texts.to_numpy(), is_best.to_numpy())
    return values, pd.DataFrame(cells, values.index)


def _marked(text: str, is_best: bool) -> Cell:
    return Bold(text) if is_best else text

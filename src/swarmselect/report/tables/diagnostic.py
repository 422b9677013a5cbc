"""Tables of F1, sensitivity and specificity, from the runs' confusion counts."""

import pandas as pd

from swarmselect.analysis.aggregates import runs_of
from swarmselect.analysis.confusions import Rates, positive_class, rates_of_runs
from swarmselect.analysis.units import searched_metrics
from swarmselect.report import display, names
from swarmselect.report.display import DUMMY, PERCENT
from swarmselect.report.kinds import ClassRates, Diagnosis
from swarmselect.report.latex import number
from swarmselect.report.tables.tabulation import Tabulation, group_starts, once
from swarmselect.runs.records import Results
from swarmselect.schema import check_choice

_MOST_ROWS = 90  # a longer table shows the means over the data sets


def rates(results: Results, item: ClassRates) -> Tabulation:
    """The searched metric and the rates by data set and label, on held-out rows if any."""
    study, metrics = results.study, searched_metrics(results)
    prefix = "held_out_" if study.protocol.held_out else ""
    datasets = [name for name in study.datasets if metrics[name].task != "regression"]
    labels, scores = item.labels or names.by_role(study), display.shown(results, f"{prefix}score")
    rows, positives = [], {}
    for dataset in datasets:
        classes = results.datasets.class_names[dataset]
        place = positive_class(classes, item.positive)
        positives[dataset] = "" if place is None else classes[place]
        for label, score in scores.loc[dataset].reindex([*labels, DUMMY]).dropna().items():
            means = rates_of_runs(runs_of(results, dataset, label)[f"{prefix}confusion"], place)
            keys = [dataset, label, positives[dataset], metrics[dataset].name.removeprefix("neg_")]
            rows.append([*keys, score, *means.astype(float).mean()])
    columns = ["dataset", "optimizer", "positive", "metric", "score", *Rates._fields]
    numbers = pd.DataFrame(rows, columns=columns)
    if item.positive:
        known = [name for classes in results.datasets.class_names[datasets] for name in classes]
        check_choice("class", item.positive, dict.fromkeys(known), f"{study.name}, at positive")
    if not datasets:
        return Tabulation(numbers, pd.DataFrame({"Outcome": ["No data set has classes."]}))
    return _rates_shown(results, numbers, f"{prefix}score", labels)


def diagnosis(results: Results, item: Diagnosis) -> Tabulation:
    """Accuracy, sensitivity and specificity per label, on a study's first data set."""
    study, dataset = results.study, results.study.datasets[0]
    labels = item.labels or names.by_role(study)
    classes = results.datasets.class_names[dataset]
    check_choice("class", item.positive, classes, f"{study.name}, at positive")
    rows, cells = [], []
    facts: dict[str, str] = {}
    for label in labels:
        runs = runs_of(results, dataset, label)
        scores = rates_of_runs(runs.confusion, classes.index(item.positive))
        scores = scores.drop(columns="f1").assign(accuracy=runs.accuracy)
        mean, std, size = scores.mean(), scores.std(), runs.n_selected.mean()
        rows.append({"optimizer": label, **mean, **std.add_suffix("_std"), "n_selected": size})
        spreads = [PERCENT.spread(mean[rate], std[rate]) for rate in scores]
        cells.append([names.label_title(study, label), *spreads, number(size, 1)])
        facts |= {f"{label}-{rate}": PERCENT.prose(mean[rate]) for rate in scores}
    columns = ["Optimizer", "Accuracy (%)", "Sensitivity (%)", "Specificity (%)", "Subset size"]
    note = names.sentences(
        f"Mean ± standard deviation over {names.runs_note(study, labels)} on "
        f"{names.dataset_title(results, dataset)}.",
        "All three rates come from the rows that guided the search, so they are optimistic.",
        display.dummy_sentence(results, "accuracy") if len(study.datasets) == 1 else "",
        names.stand_in_note(study),
    )
    rules = [] if item.labels else [len(study.labels("compared"))]
    shown = pd.DataFrame(cells, columns=columns)
    return Tabulation(pd.DataFrame(rows), shown, note, rules=rules, facts=facts)


def _rates_shown(
    results: Results, numbers: pd.DataFrame, measure: str, labels: list[str]
) -> Tabulation:
    study, form = results.study, display.by_dataset(results, measure)[numbers.dataset[0]]
    over = names.runs_note(study, labels)
    if is_pooled := len(numbers) > _MOST_ROWS:
        by_label = numbers.groupby("optimizer", sort=False)[["score", *Rates._fields]]
        rows = by_label.mean()[by_label.size() == numbers.dataset.nunique()].reset_index()
        over = f"{names.counted(numbers.dataset.nunique(), 'data set')} and {over}"
        shown = {}
    else:
        rows = numbers
        titles = [
            names.dataset_title(results, name) + (f" (positive: {positive})" if positive else "")
            for name, positive in zip(rows.dataset, rows.positive, strict=True)
        ]
        shown = {"Data set": once(titles)}
    shown["Optimizer"] = names.label_titles(study, rows.optimizer)
    shown[form.title] = list(map(form.text, rows.score))
    for rate in Rates._fields:
        if rate != numbers.metric[0]:
            shown[f"{rate.capitalize()} (%)"] = list(map(PERCENT.text, rows[rate]))
    notes = [f"Means over {over}.", display.note(results, measure)]
    notes.append("The rates are those of the positive class, or else means over all classes.")
    if is_pooled:
        notes.append("The CSV file has each data set, with its positive class.")
    if DUMMY in set(rows.optimizer):
        notes.append(display.DUMMY_NOTE)
    if rows.f1[rows.optimizer != DUMMY].isna().any():
        notes.append("A dash marks runs whose records lack the counts.")
    rules = [] if is_pooled else group_starts(rows.dataset)
    keys = 1 if is_pooled else 2
    return Tabulation(numbers, pd.DataFrame(shown), names.sentences(*notes), keys, rules)

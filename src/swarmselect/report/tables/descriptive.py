"""Tables of measures: by data set, and averaged over the data sets."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
import pandas as pd

from swarmselect.analysis.aggregates import comparable_losses, per_dataset
from swarmselect.analysis.ranking import places, ranked_losses
from swarmselect.analysis.significance import mean_ranks
from swarmselect.analysis.units import magnitudes
from swarmselect.arrays import Floats
from swarmselect.report import display, names
from swarmselect.report.display import DUMMY, DUMMY_NOTE
from swarmselect.report.kinds import Overview, Summary
from swarmselect.report.latex import Cell, number
from swarmselect.report.tables.tabulation import Tabulation, bold_if, group_starts, once
from swarmselect.runs.records import Results

ALL = "(all)"  # in a CSV file, the name of the rows that average over data sets
_WORDS = {"mean": "mean", "std": "standard deviation", "best": "best"}


class Row(NamedTuple):
    """A data set, or the average of several."""

    name: str
    title: str
    datasets: list[str]


def summary(results: Results, item: Summary) -> Tabulation:
    """A row per data set and statistic, a column per label."""
    study = results.study
    labels = item.labels or names.by_role(study)
    rivals = study.labels("compared", "variant") if item.labels else study.labels("compared")
    rivals = [label for label in labels if label in rivals]
    has_dummy = DUMMY in display.shown(results, item.measure)
    columns = [*labels, DUMMY] if has_dummy else labels
    rows = dataset_rows(results, item.measure)
    parts = {
        title: _statistic(results, item.measure, statistic, rows, columns, rivals)
        for title, statistic in item.statistics.items()
    }
    lines = [(at, title) for at in range(len(rows)) for title in parts]
    keys = {
        "dataset": [rows[at].name for at, _ in lines],
        **display.metric_column(results, item.measure, [rows[at].datasets[0] for at, _ in lines]),
        "statistic": [item.statistics[title] for _, title in lines],
    }
    values = pd.DataFrame([parts[title][0][at] for at, title in lines], columns=columns)
    numbers = pd.concat([pd.DataFrame(keys), values], axis=1)
    cells = [parts[title][1][at] for at, title in lines]
    shown = pd.DataFrame(cells, columns=names.label_titles(study, columns))
    if len(parts) > 1:
        shown.insert(0, " ", [title for _, title in lines], allow_duplicates=True)
    shown.insert(0, "Data set", once(rows[at].title for at, _ in lines), allow_duplicates=True)

    words = [_WORDS[statistic] for statistic in item.statistics.values() if statistic in _WORDS]
    what = "Computed" if item.measure == "stability" else names.listed(words, "Mean").capitalize()
    notes = [f"{what} over {names.runs_note(study, labels)}{unit_note(results, item.measure)}."]
    notes.append(display.note(results, item.measure))
    if has_dummy:
        notes.append(DUMMY_NOTE)
    if "rank" in item.statistics.values():
        notes.append("Means that agree to four decimals share the better rank.")
    if len(rivals) > 1:
        among = "" if item.labels or rivals == labels else " of the compared optimizers"
        notes.append(f"Bold marks the best{among}.")
    note = names.sentences(*notes, names.stand_in_note(study))
    starts = group_starts(at for at, _ in lines)
    rules = starts if len(parts) > 2 else starts[len(study.datasets) :][:1]
    return Tabulation(numbers, shown, note, keys=2 if len(parts) > 1 else 1, rules=rules)


def overview(results: Results, item: Overview) -> Tabulation:
    """A row per label, with each measure's mean over the data sets."""
    study = results.study
    score = display.main_score(study)
    chosen = item.measures or ["fitness", score, "n_selected", "share_selected", "stability"]
    ranks = mean_ranks(ranked_losses(results, "fitness")).sort_values(kind="stable")
    complete = per_dataset(results, "fitness").notna().all()
    others = [label for label in names.by_role(study) if label not in ranks and complete[label]]
    averages = {measure: display.averages(results, measure) for measure in chosen}
    labels = item.labels or [*ranks.index, *others]
    has_dummy = any(DUMMY in means[0][1] for means in averages.values())
    rows = [*labels, DUMMY] if has_dummy else labels
    ranked = [label for label in labels if label in ranks]
    numbers = pd.DataFrame({"optimizer": rows, "fitness_rank": ranks.reindex(rows).to_numpy()})
    columns: list[tuple[str, Sequence[Cell]]] = [
        ("Optimizer", names.label_titles(study, rows)),
        ("Mean rank", [number(rank, 2) for rank in numbers.fitness_rank]),
    ]
    for measure, pooled in averages.items():
        losses = comparable_losses(results, per_dataset(results, measure), measure)[ranked]
        for form, means in pooled:
            numbers[column_name(results, measure, form)] = means.reindex(rows).to_numpy()
            is_best = _is_best(losses.loc[form.datasets].mean().to_frame().T).iloc[0]
            cells = [bold_if(is_best.get(x, False), form.text(means.get(x))) for x in rows]
            columns.append((form.title, cells))
    notes = [
        f"Means over {names.counted(len(study.datasets), 'data set')} and "
        f"{names.runs_note(study, labels)}, in the order of the mean rank by fitness."
    ]
    if ranked != rows:
        notes.append("Those below the line are not ranked.")
    notes += dict.fromkeys(display.note(results, measure) for measure in chosen)
    if has_dummy:
        notes.append(DUMMY_NOTE)
    shown = pd.DataFrame([cells for _, cells in columns], [title for title, _ in columns]).T
    return Tabulation(numbers, shown, names.sentences(*notes), rules=[len(ranked)])


def dataset_rows(results: Results, measure: str) -> list[Row]:
    """Each data set, and then an average for those that are alike."""
    forms = display.by_dataset(results, measure)
    rows = [Row(name, dataset_title(results, name, form), [name]) for name, form in forms.items()]
    for form in display.displays(results, measure):
        if len(form.datasets) > 1:
            rows.append(Row(ALL, _scoped("Average", form), form.datasets))
    return rows


def dataset_title(results: Results, name: str, form: display.Display) -> str:
    """With the metric, where the data sets have different ones."""
    title = names.dataset_title(results, name)
    return title if title.startswith(form.scope) else _scoped(title, form)


def column_name(results: Results, measure: str, form: display.Display) -> str:
    """A mean's name in a CSV file."""
    name = display.column_of(results, measure)
    return f"{name} ({form.scope})" if form.scope else name


def unit_note(results: Results, measure: str) -> str:
    first, *others = display.displays(results, measure)
    return f", in {first.unit}" if first.unit and not others else ""


def _scoped(title: str, form: display.Display) -> str:
    within = ", ".join(filter(None, [form.scope, form.unit]))
    return f"{title} ({within})" if form.scope else title


def _statistic(
    results: Results,
    measure: str,
    statistic: str,
    rows: list[Row],
    columns: list[str],
    rivals: list[str],
) -> tuple[Floats, list[list[Cell]]]:
    """The numbers and the cells of one statistic, by row and column."""
    if statistic == "size":
        measure, statistic = "n_selected", "mean"
    if statistic == "rank":
        means = per_dataset(results, measure)[rivals]
        losses = values = places(comparable_losses(results, means, measure))
    elif statistic == "std":
        values = display.shown(results, measure, statistic)
        losses = values.div(magnitudes(results, measure), axis=0)
    else:
        values = display.shown(results, measure, statistic)
        losses = comparable_losses(results, per_dataset(results, measure, statistic), measure)
    forms = display.by_dataset(results, measure)
    numbers = _row_means(values.reindex(columns=columns), rows)
    is_best = _is_best(_row_means(losses[rivals], rows)).reindex(columns=columns, fill_value=False)
    cells = []
    for row, own, marks in zip(rows, numbers.to_numpy(), is_best.to_numpy(), strict=True):
        form = forms[row.datasets[0]]
        if statistic == "rank":
            form = display.Display("rank", 2 if row.name == ALL else 0)
        cells.append(list(map(bold_if, marks, map(form.text, own), strict=True)))
    return numbers.to_numpy(), cells


def _row_means(values: pd.DataFrame, rows: list[Row]) -> pd.DataFrame:
    by_name = dict(zip(values.index, values.to_numpy(float), strict=True))
    means = [np.mean([by_name[name] for name in row.datasets], axis=0) for row in rows]
    return pd.DataFrame(means, columns=values.columns)


def _is_best(losses: pd.DataFrame) -> pd.DataFrame:
    """Whether a label has first place in its row; none has if there is no rival."""
    return (places(losses) == 1) & (losses.shape[1] > 1)

"""Tables of what a method brings: gains and ablations."""

from itertools import product

import pandas as pd

from swarmselect.analysis.effects import Change, Gain, accuracy_gain, effect_of_change
from swarmselect.report import display, names
from swarmselect.report.display import DISPLAYS, Display
from swarmselect.report.kinds import Ablation, Gains
from swarmselect.report.latex import number
from swarmselect.report.tables.tabulation import Tabulation, group_starts, once
from swarmselect.runs.records import Results


def gains(results: Results, item: Gains) -> Tabulation:
    """A paper's printed gains in accuracy beside ours, in percentage points."""
    study, points = results.study, Display("gain", 2)
    rows = [
        (dataset, label, value, *accuracy_gain(results, dataset, label, item.over))
        for dataset, printed in item.printed.items()
        for label, value in printed.items()
    ]
    numbers = pd.DataFrame(rows, columns=["dataset", "optimizer", "printed", *Gain._fields])
    shown = {
        "Data set": once(names.dataset_title(results, name) for name in numbers.dataset),
        "Optimizer": names.label_titles(study, numbers.optimizer),
        "Paper": numbers.printed.map(points.text),
        "Our mean": numbers["mean"].map(points.text),
        "95% interval of the mean": list(
            map(points.interval, numbers.low, numbers.high, strict=True)
        ),
        "Central 95% of runs": list(
            map(points.interval, numbers.runs_low, numbers.runs_high, strict=True)
        ),
    }
    note = names.sentences(
        f"A gain is accuracy minus that of “{names.label_title(study, item.over)}” on the same "
        f"split, in percentage points, over {names.counted(study.runs, 'run')}.",
        "A dash marks a data set that was not run." if numbers["mean"].isna().any() else "",
    )
    sentence = "None of the data sets with a printed gain was run."
    if n_run := numbers["mean"].count():
        near_runs = numbers.printed.between(numbers.runs_low, numbers.runs_high).sum()
        near_mean = numbers.printed.between(numbers.low, numbers.high).sum()
        sentence = (
            f"Of {names.counted(n_run, 'printed gain')}, the central 95% of our runs hold "
            f"{near_runs}, and the 95% interval of our mean holds {near_mean}."
        )
    rules = group_starts(numbers.dataset)
    return Tabulation(numbers, pd.DataFrame(shown), note, 2, rules, {"summary": sentence})


def ablation(results: Results, item: Ablation) -> Tabulation:
    """A row per change: the entrant with it against the one without."""
    study, form, rows = results.study, DISPLAYS["fitness"], []
    averages = display.averages(results, "fitness")
    for (title, (changed, plain)), (pool, means) in product(item.changes.items(), averages):
        effect = effect_of_change(results, pool.datasets, changed, plain)
        scoped = f"{title} ({pool.scope})" if pool.scope else title
        rows.append([scoped, means[plain], means[changed], *effect])
    numbers = pd.DataFrame(rows, columns=["change", "before", "after", *Change._fields])
    shown = {
        "Change": numbers.change,
        "Without": numbers.before.map(form.text),
        "With": numbers.after.map(form.text),
        "Gain": [form.text(gain, signed=True) for gain in numbers.gain],
        "95% interval": list(map(form.interval, numbers.low, numbers.high, strict=True)),
        "Size": [number(change, 1, signed=True) for change in numbers.size_change],
        "Better": [number(count, 0) for count in numbers.better],
        "Worse": [number(count, 0) for count in numbers.worse],
    }
    note = names.sentences(
        f"Mean fitness over {names.counted(len(study.datasets), 'data set')}, the gain with its "
        f"interval over {names.counted(study.runs, 'seed')}, and the change in subset size.",
        "The last columns count the data sets with an unadjusted Wilcoxon p below 0.05.",
        "A dash: too few runs for that test." if numbers.better.isna().any() else "",
    )
    above, below = (
        "; ".join(numbers.change[rows]) or "none" for rows in (numbers.low > 0, numbers.high < 0)
    )
    sentence = f"Changes whose interval shows a gain: {above}. Those with a loss: {below}."
    return Tabulation(numbers, pd.DataFrame(shown), note, facts={"summary": sentence})

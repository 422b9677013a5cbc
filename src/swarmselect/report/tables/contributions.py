"""Tables of what a method brings: gains, ablations and figures of merit."""

import math

import pandas as pd

from swarmselect.analysis.aggregates import per_dataset, per_run
from swarmselect.analysis.merit import merit_by_dataset
from swarmselect.analysis.paired_tests import wilcoxon_within
from swarmselect.analysis.significance import mean_interval
from swarmselect.report import display, names
from swarmselect.report.contents import Ablation, Gains, Merit
from swarmselect.report.display import DISPLAYS, PERCENT
from swarmselect.report.latex import number
from swarmselect.report.tables.tabulation import Tabulation, group_starts, once
from swarmselect.runs.records import Results


def gains(results: Results, item: Gains) -> Tabulation:
    """A paper's printed gains in accuracy beside ours, in percentage points."""
    study, accuracy = results.study, 100 * per_run(results, "accuracy")
    rows = []
    for dataset, printed in item.printed.items():
        for label, value in printed.items():
            row = [dataset, label, value]
            if dataset in study.datasets:
                ours = (accuracy[label] - accuracy[item.over])[dataset].dropna()
                row += [*mean_interval(ours)[:3], *ours.quantile([0.025, 0.975])]
            rows.append(row + [math.nan] * (8 - len(row)))
    columns = ["dataset", "optimizer", "printed", "mean", "low", "high", "runs_low", "runs_high"]
    numbers = pd.DataFrame(rows, columns=columns)
    points = PERCENT._replace(scale=1)
    shown = {
        "Data set": once(names.dataset_title(results, name) for name in numbers.dataset),
        "Optimizer": names.label_titles(study, numbers.optimizer),
        "Paper": numbers.printed.map(points.text),
        "Our mean": numbers["mean"].map(points.text),
        "95% interval of the mean": list(map(points.interval, numbers.low, numbers.high)),
        "Central 95% of runs": list(map(points.interval, numbers.runs_low, numbers.runs_high)),
    }
    note = names.sentences(
        f"A gain is accuracy minus that of “{names.label_title(study, item.over)}” on the same "
        f"split, in percentage points, over {names.counted(study.runs, 'run')}.",
        "A dash marks a data set that was not run." * bool(numbers["mean"].isna().any()),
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
    study, form = results.study, DISPLAYS["fitness"]
    fitness, means = per_run(results, "fitness"), display.average(results, "fitness")
    sizes = display.average(results, "n_selected")
    rows = []
    for title, (changed, plain) in item.changes.items():
        gain = mean_interval((fitness[plain] - fitness[changed]).dropna().groupby("seed").mean())
        winners = wilcoxon_within(results, "fitness", changed, [plain]).winner
        counts = [math.nan if "?" in set(winners) else (winners == sign).sum() for sign in "+-"]
        size = sizes[changed] - sizes[plain]
        rows.append([title, means[plain], means[changed], *gain[:3], size, *counts])
    columns = ["change", "before", "after", "gain", "low", "high", "size_change", "better", "worse"]
    numbers = pd.DataFrame(rows, columns=columns)
    shown = {
        "Change": numbers.change,
        "Without": numbers.before.map(form.text),
        "With": numbers.after.map(form.text),
        "Gain": [form.text(gain, signed=True) for gain in numbers.gain],
        "95% interval": list(map(form.interval, numbers.low, numbers.high)),
        "Size": [number(change, 1, signed=True) for change in numbers.size_change],
        "Better": [number(count, 0) for count in numbers.better],
        "Worse": [number(count, 0) for count in numbers.worse],
    }
    note = names.sentences(
        f"Mean fitness over {names.counted(len(study.datasets), 'data set')}, the gain with its "
        f"interval over {names.counted(study.runs, 'seed')}, and the change in subset size.",
        "The last columns count the data sets with an unadjusted Wilcoxon p below 0.05.",
        "A dash: too few runs for that." * bool(numbers.better.isna().any()),
    )
    above, below = (
        "; ".join(numbers.change[rows]) or "none" for rows in (numbers.low > 0, numbers.high < 0)
    )
    sentence = f"Changes whose interval shows a gain: {above}. Those with a loss: {below}."
    return Tabulation(numbers, pd.DataFrame(shown), note, facts={"summary": sentence})


def merit(results: Results, item: Merit) -> Tabulation:
    """The figures of merit, on the development sets and on the reserved ones."""
    study, sets = results.study, _merit_sets(results, item)
    ours, reference = names.label_titles(study, [str(study.proposed), item.reference])
    others = [label for label in study.labels("compared") if label != study.proposed]
    held_out = per_dataset(results, "held_out_accuracy")[others]
    rows = []
    facts: dict[str, str] = {}
    headings = {
        "datasets": "Data sets",
        "fitness": "1. Mean fitness at least as good as the best other entrant's",
        "budget": "2. Share of the budget that reaches the best published optimizer (median)",
        "held-out": "3. Mean held-out accuracy",
        "reference": f"The same for “{reference}”",
        "rival-held-out": "The same for the other entrant that does best by it",
        "rival": "That entrant",
        "share": "Features kept",
    }
    shown = {"Figure of merit": list(headings.values())}
    for group in ("development", "reserved"):
        part = sets[sets.group == group]
        rivals = held_out.loc[part.index].mean()
        row = {
            "group": group,
            "datasets": len(part),
            "as_good": part.as_good.sum(),
            "budget_share": part.budget_share.median(),
            **part[["held_out", "reference_held_out", "share_selected"]].mean(),
            "best_other": rivals.idxmax() if len(part) else "",
            "best_other_held_out": rivals.max(),
        }
        words = _merit_words(results, row)
        shown[group.capitalize()] = [words[key] for key in headings]
        words["summary"] = _merit_sentence(ours, reference, group, words)
        facts |= {f"{group}-{key}": text for key, text in words.items()}
        rows.append(row)
    note = (
        f"They are those of {ours}, on the data sets with over {item.over_features} features. The "
        "reserved sets had no part in its development. In 1 and 2 the rival is picked per data set."
    )
    return Tabulation(pd.DataFrame(rows), pd.DataFrame(shown), note, rules=[1, 2, 3], facts=facts)


def merit_per_dataset(results: Results, item: Merit) -> Tabulation:
    study, sets = results.study, _merit_sets(results, item)
    ours, reference = names.label_titles(study, [str(study.proposed), item.reference])
    fitness, share = DISPLAYS["fitness"], DISPLAYS["share_selected"]
    shown = {
        "Data set": [names.dataset_title(results, name) for name in sets.index],
        "Fitness": list(map(fitness.text, sets.fitness)),
        "Best other": names.label_titles(study, sets.best_other),
        "Its fitness": list(map(fitness.text, sets.best_other_fitness)),
        "Budget (%)": list(map(share.text, sets.budget_share)),
        "Held out (%)": list(map(PERCENT.text, sets.held_out)),
        f"{reference} (%)": list(map(PERCENT.text, sets.reference_held_out)),
        "Kept (%)": list(map(share.text, sets.share_selected)),
    }
    note = (
        f"Means of {ours}; the reserved sets follow the line. Budget: the share after which it has "
        "the final fitness of the best published optimizer, or ∞ if it never does."
    )
    return Tabulation(sets.reset_index(), pd.DataFrame(shown), note, rules=group_starts(sets.group))


def _merit_sets(results: Results, item: Merit) -> pd.DataFrame:
    sets = merit_by_dataset(results, str(results.study.proposed), item.published, item.reference)
    sets.insert(
        0, "group", ["reserved" if x in item.reserved else "development" for x in sets.index]
    )
    return sets[results.datasets.features > item.over_features].sort_values("group", kind="stable")


def _merit_words(results: Results, row: dict) -> dict[str, str]:
    share, n, dash = DISPLAYS["share_selected"], row["datasets"], number(math.nan)
    as_good = f"{row['as_good']} of {n} ({row['as_good'] / n:.0%})" if n else dash
    return {
        "datasets": str(n),
        "fitness": as_good,
        "budget": "over 100%"
        if math.isinf(row["budget_share"])
        else share.prose(row["budget_share"]),
        "held-out": PERCENT.prose(row["held_out"]),
        "reference": PERCENT.prose(row["reference_held_out"]),
        "rival": names.label_title(results.study, row["best_other"]) if n else dash,
        "rival-held-out": PERCENT.prose(row["best_other_held_out"]),
        "share": share.prose(row["share_selected"]),
    }


def _merit_sentence(ours: str, reference: str, group: str, words: dict[str, str]) -> str:
    if words["datasets"] == "0":
        return f"No {group} set was run."
    return (
        f"On {words['fitness']} of the {group} sets, {ours}'s mean fitness is at least as good as "
        "that of the best other entrant. To reach the best published optimizer's final fitness it "
        f"needs a median of {words['budget']} of the budget. It keeps {words['share']} of the "
        f"features, and its held-out accuracy is {words['held-out']}, against {words['reference']} "
        f"for {reference.lower()} and {words['rival-held-out']} for {words['rival']}, the best of "
        "the others."
    )

"""Tables of how one entrant fares against the best of the others."""

import math

import pandas as pd

from swarmselect.analysis.merit import merit_by_dataset, merit_of_group
from swarmselect.report import display, names
from swarmselect.report.display import DISPLAYS, Display
from swarmselect.report.kinds import Aims, Merit
from swarmselect.report.latex import number
from swarmselect.report.tables.tabulation import Tabulation, group_starts
from swarmselect.runs.records import Results

_SCORES = ["held_out", "reference_held_out", "best_other_held_out"]


def merit(results: Results, item: Merit) -> Tabulation:
    """The figures of merit, on the development sets and on the reserved ones."""
    study, sets = results.study, _merit_sets(results, item)
    ours, reference = names.label_titles(study, [str(study.proposed), item.reference])
    form = display.sole(results, "held_out_score", item.kind)
    rows = []
    facts: dict[str, str] = {}
    headings = {
        "datasets": "Data sets",
        "fitness": "1. Mean fitness at least as good as the best other entrant's",
        "budget": "2. Share of the budget that reaches the best published optimizer (median)",
        "held-out": f"3. Mean {form.name}",
        "reference": f"The same for “{reference}”",
        "rival-held-out": "The same for the other entrant that does best by it",
        "rival": "That entrant",
        "share": "Features kept",
    }
    shown = {"Figure of merit": list(headings.values())}
    for group in ("development", "reserved"):
        part = sets[sets.group == group]
        row = {"group": group} | merit_of_group(results, str(study.proposed), part)
        verdict = _aims_sentence(row, item.aims) if item.aims and len(part) else ""
        for key in _SCORES:
            row[key] = form.turned(row[key])
        words = _merit_words(results, row, form)
        shown[group.capitalize()] = [words[key] for key in headings]
        summary = _merit_sentence(ours, reference, group, words, form.name)
        words |= {"missed": verdict, "summary": names.sentences(summary, verdict)}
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
    form = display.sole(results, "held_out_score", item.kind)
    sets[_SCORES[:2]] = form.turned(sets[_SCORES[:2]])
    shown = {
        "Data set": [names.dataset_title(results, name) for name in sets.index],
        "Fitness": list(map(fitness.text, sets.fitness)),
        "Best other": names.label_titles(study, sets.best_other),
        "Its fitness": list(map(fitness.text, sets.best_other_fitness)),
        "Budget (%)": list(map(share.text, sets.budget_share)),
        form.title: list(map(form.text, sets.held_out)),
        reference: list(map(form.text, sets.reference_held_out)),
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


def _merit_words(results: Results, row: dict, form: Display) -> dict[str, str]:
    share, n, dash = DISPLAYS["share_selected"], row["datasets"], number(math.nan)
    as_good = f"{row['as_good']} of {n} ({row['as_good'] / n:.0%})" if n else dash
    return {
        "datasets": str(n),
        "fitness": as_good,
        "budget": "over 100%"
        if math.isinf(row["budget_share"])
        else share.prose(row["budget_share"]),
        "held-out": form.prose(row["held_out"]),
        "reference": form.prose(row["reference_held_out"]),
        "rival": names.label_title(results.study, row["best_other"]) if n else dash,
        "rival-held-out": form.prose(row["best_other_held_out"]),
        "share": share.prose(row["share_selected"]),
    }


def _aims_sentence(row: dict, aims: Aims) -> str:
    lag = row["best_other_held_out"] - row["held_out"]
    misses = {
        f"the best fitness on {aims.as_good:.0%} of the sets": (
            row["as_good"] < aims.as_good * row["datasets"]
        ),
        f"needing at most {aims.budget_share:.0%} of the budget": (
            row["budget_share"] > aims.budget_share
        ),
        "a held-out score above the reference's": row["held_out"] <= row["reference_held_out"],
        f"a held-out score within {aims.held_out_lag:g} of the best other's": (
            lag > aims.held_out_lag
        ),
        f"keeping at most {aims.share_selected:.0%} of the features": (
            row["share_selected"] > aims.share_selected
        ),
    }
    if missed := [f"of {aim}" for aim, is_missed in misses.items() if is_missed]:
        return f"It misses its {'aim' if len(missed) == 1 else 'aims'} {names.listed(missed)}."
    return "It meets all of its aims."


def _merit_sentence(
    ours: str, reference: str, group: str, words: dict[str, str], score: str
) -> str:
    if words["datasets"] == "0":
        return f"No {group} set was run."
    return (
        f"On {words['fitness']} of the {group} sets, {ours}'s mean fitness is at least as good as "
        "that of the best other entrant. To reach the best published optimizer's final fitness it "
        f"needs a median of {words['budget']} of the budget. It keeps {words['share']} of the "
        f"features, and its {score} is {words['held-out']}, against {words['reference']} "
        f"for {reference.lower()} and {words['rival-held-out']} for {words['rival']}, the best of "
        "the others."
    )

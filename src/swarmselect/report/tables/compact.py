# ruff: noqa: RUF001
"""The table that journals expect: mean ± SD, a mark for each test, and the marks' counts."""

import pandas as pd

from swarmselect.analysis import paired_tests
from swarmselect.analysis.aggregates import is_held_out
from swarmselect.analysis.ranking import places, ranked_losses
from swarmselect.analysis.significance import mean_ranks
from swarmselect.report import display, names
from swarmselect.report.display import DUMMY
from swarmselect.report.kinds import Tests
from swarmselect.report.latex import Cell, Tex, escape, number
from swarmselect.report.tables.descriptive import dataset_title, unit_note
from swarmselect.report.tables.inference import CORRECTED_T, SIGNS, WILCOXON, sides
from swarmselect.report.tables.tabulation import Tabulation, bold_if
from swarmselect.runs.records import Results


def compact(results: Results, item: Tests) -> Tabulation:
    study, measure = results.study, item.measure
    first, rivals = sides(study, item)
    test, run_tests = WILCOXON, paired_tests.wilcoxon_within
    if is_held_out(measure):
        test, run_tests = CORRECTED_T, paired_tests.corrected_t_within
    tests = run_tests(results, measure, first, rivals, item.adjusted)
    winners = tests.set_index(["dataset", "rival"]).winner.to_dict()
    means, stds = (display.shown(results, measure, statistic) for statistic in ("mean", "std"))
    labels = [first, *rivals, *means.columns.intersection([DUMMY])]
    ranked = [label for label in labels if label in (item.labels or study.labels("compared"))]
    losses = ranked_losses(results, measure, ranked)
    is_best = (places(losses) == 1).reindex(index=study.datasets, columns=labels, fill_value=False)

    rows: list[list[Cell]] = []
    records = []
    for name, form in display.by_dataset(results, measure).items():
        rows.append([dataset_title(results, name, form)])
        for label in labels:
            mean, std = means.at[name, label], stds.at[name, label]
            text = bold_if(is_best.at[name, label] and len(ranked) > 1, form.spread(mean, std))
            rows[-1].append(marked(text, winners.get((name, label))) if label in rivals else text)
            records.append([name, label, mean, std, winners.get((name, label), "")])
    counts = {rival: _counts(list(tests.winner[tests.rival == rival])) for rival in rivals}
    ranks = mean_ranks(losses)
    rows.append(["W/T/L", *(counts.get(label, "") for label in labels)])
    rows.append(["Mean rank", *(number(ranks[x], 2) if x in ranks else "" for x in labels)])

    numbers = pd.DataFrame(records, columns=["dataset", "optimizer", "mean", "std", "winner"])
    numbers = numbers.assign(**display.metric_column(results, measure, list(numbers.dataset)))
    shown = pd.DataFrame(rows, columns=["Data set", *names.label_titles(study, labels)])
    notes = [
        f"Mean ± standard deviation over {names.runs_note(study, [first, *rivals])}"
        f"{unit_note(results, measure)}.",
        display.note(results, measure),
        f"A + says that {names.label_title(study, first)} is better than that rival and a − that "
        f"it is worse, by {test} at 0.05 {'with' if item.adjusted else 'without'} Holm's "
        "adjustment; an = says that the test finds no difference. W/T/L counts +, = and −.",
    ]
    if "?" in winners.values():
        notes.append("A ? counts as =, and says that the runs are too few for that test.")
    if len(ranked) > 1:
        notes.append("Bold marks the best mean of those that are ranked.")
    if DUMMY in labels:
        notes.append(display.DUMMY_NOTE)
    note = names.sentences(*notes, names.stand_in_note(study))
    facts = {f"{rival}-wtl": count for rival, count in counts.items()}
    return Tabulation(numbers, shown, note, rules=[len(study.datasets)], facts=facts)


def marked(text: Cell, winner: str | None) -> Tex:
    """The mark gets a box of its own, so that the numbers stay in line."""
    return Tex(rf"{escape(text)}\makebox[1.1em][r]{{{escape(SIGNS.get(winner or '', ''))}}}")


def _counts(winners: list[str]) -> str:
    won, lost = winners.count("+"), winners.count("-")
    return f"{won}/{len(winners) - won - lost}/{lost}"

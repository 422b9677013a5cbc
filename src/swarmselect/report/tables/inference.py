# ruff: noqa: RUF001
"""Tables of significance tests."""

import pandas as pd

from swarmselect.analysis import paired_tests, ranking, significance
from swarmselect.report import display, names
from swarmselect.report.contents import Item, Ranks, Tests
from swarmselect.report.display import DISPLAYS
from swarmselect.report.latex import number, p_value
from swarmselect.report.tables.tabulation import Tabulation, group_starts, once
from swarmselect.runs.records import Results
from swarmselect.runs.study import Study

_SIGNS = {"+": "+", "-": "−", "=": "=", "?": "?"}


def wilcoxon(results: Results, item: Tests) -> Tabulation:
    first, rivals = _sides(results.study, item)
    tests = paired_tests.wilcoxon_within(results, item.measure, first, rivals, item.adjusted)
    method = "Wilcoxon's signed-rank test"
    key = (
        "H+ is the rank sum of the runs that it wins, and the effect the rank-biserial correlation."
    )
    return _within(results, item, tests, _signed_rank_cells(tests), method, key)


def corrected_t(results: Results, item: Tests) -> Tabulation:
    first, rivals = _sides(results.study, item)
    tests = paired_tests.corrected_t_within(results, item.measure, first, rivals, item.adjusted)
    form = DISPLAYS[item.measure]
    cells = {
        "Difference": [form.text(mean, signed=True) for mean in tests["mean"]],
        "95% interval": list(map(form.interval, tests.low, tests.high)),
    }
    key = "Differences are in percentage points." * (form.unit == "%")
    return _within(results, item, tests, cells, "Nadeau and Bengio's corrected t-test", key)


def ranks(results: Results, item: Ranks) -> Tabulation:
    """Mean ranks, Friedman's test, and Wilcoxon-Holm of the proposed entrant against the others."""
    study, form = results.study, DISPLAYS[item.measure]
    losses = ranking.ranked_losses(results, item.measure, item.labels)
    rank = significance.mean_ranks(losses).sort_values(kind="stable")
    labels = [*rank.index, *(x for x in study.labels("control") if x not in rank)]
    best = (ranking.places(losses) == 1).sum()
    columns = {"mean": display.average(results, item.measure), "mean_rank": rank, "best_on": best}
    numbers = pd.DataFrame(columns).reindex(labels)
    shown = {
        "Optimizer": names.label_titles(study, labels),
        form.title: numbers["mean"].map(form.text).tolist(),
        "Mean rank": [number(value, 2) for value in numbers.mean_rank],
        "Best on": [number(value, 0) for value in numbers.best_on],
    }
    facts, note = {"friedman": friedman_sentence(losses), "summary": ""}, ""
    if first := study.proposed:
        rivals = [label for label in labels if label != first]
        tests = paired_tests.wilcoxon_across(results, item.measure, first, rivals)
        numbers = numbers.join(tests.drop(columns="family"))
        cells = {"W/T/L": [f"{t.won}/{t.tied}/{t.lost}" for t in tests.itertuples()]}
        cells |= _signed_rank_cells(tests) | _verdict_cells(tests)
        shown |= pd.DataFrame(cells, tests.index).reindex(labels, fill_value="").to_dict("list")
        facts["summary"] = _across_sentence(study, first, form.name, tests)
        note = names.sentences(
            f"W/T/L counts the data sets that {names.label_title(study, first)} wins, ties and "
            "loses against the row; Wilcoxon's test is on their means.",
            _winner_key(tests, tests.datasets, "data sets"),
        )
    note = names.sentences(
        f"Rank 1 is the best mean on a data set, of {len(losses)} in all.",
        "Exact ties share their mean rank; “Best on” also counts ties at four decimals.",
        "Controls, below the line, are not ranked." * (len(rank) < len(labels)),
        facts["friedman"],
        note,
    )
    numbers = numbers.rename_axis("optimizer").reset_index()
    return Tabulation(numbers, pd.DataFrame(shown), note, rules=[len(rank)], facts=facts)


def friedman_sentence(losses: pd.DataFrame) -> str:
    n_datasets, n_labels = losses.shape
    if not significance.friedman_can_reject(n_datasets, n_labels):
        return f"There are too few data sets ({n_datasets}) for Friedman's test to be significant."
    test = significance.friedman(losses)
    verdict = "differ" if test.p < significance.ALPHA else "do not differ"
    return (
        f"By Friedman's test the ranks {verdict} significantly "
        f"(χ² = {test.statistic:.1f}, {p_prose(test.p)})."
    )


def p_prose(p: float) -> str:
    return f"p = {p_value(p)}".replace("= <", "< ").replace(" ", "\N{NO-BREAK SPACE}")


def _sides(study: Study, item: Item) -> tuple[str, list[str]]:
    first = study.proposed or next(iter(study.optimizers))
    labels = item.labels or study.labels("compared") + study.labels("control")
    return first, [label for label in labels if label != first]


def _within(
    results: Results,
    item: Tests,
    tests: pd.DataFrame,
    cells: dict[str, list[str]],
    method: str,
    key: str,
) -> Tabulation:
    """A row per data set and rival; with many rivals, a column of winners for each."""
    study = results.study
    first, rivals = _sides(study, item)
    ours, rival_titles = names.label_title(study, first), names.label_titles(study, tests.rival)
    titles = [names.dataset_title(results, name) for name in tests.dataset]
    if len(rivals) > names.MANY:
        grid = tests.pivot(index="dataset", columns="rival", values="winner")
        grid = grid.reindex(index=study.datasets, columns=rivals).map(lambda w: _SIGNS.get(w, ""))
        shown = grid.set_axis(names.label_titles(study, rivals), axis=1)
        titles = [names.dataset_title(results, name) for name in grid.index]
        shown.insert(0, "Data set", titles, allow_duplicates=True)
        key, keys, rules = "The CSV file has the statistics.", 1, []
    else:
        columns = {"Data set": once(titles), "Rival": rival_titles} | cells | _verdict_cells(tests)
        shown, keys = pd.DataFrame(columns), 2
        rules = group_starts(tests.dataset) * (len(rivals) > 1)
    verdicts = _winner_key(tests, tests.runs, "runs", item.adjusted)
    note = names.sentences(
        f"{method} of {ours} against each rival,",
        f"on {names.runs_note(study, rivals)} paired by split.",
        key,
        verdicts,
        names.stand_in_note(study),
    )
    compared = tests[tests.rival.isin(study.labels("compared"))]
    count = (compared if len(compared) else tests).winner.value_counts()
    summary = (
        f"Of {names.counted(count.sum(), 'pairing')} of a data set and a rival, {ours} is "
        f"significantly better in {count.get('+', 0)} "
        f"and significantly worse in {count.get('-', 0)}."
    )
    if count.get("?", 0) == count.sum():
        summary = "The runs are too few for any test within a data set to be significant."
    elif "?" in count:
        summary += f" In {count['?']} the runs are too few for any result to be significant."
    return Tabulation(tests.drop(columns="family"), shown, note, keys, rules, {"summary": summary})


def _signed_rank_cells(tests: pd.DataFrame) -> dict[str, list[str]]:
    return {
        "H+": [number(value, 1) for value in tests.h_plus],
        "H−": [number(value, 1) for value in tests.h_minus],
        "Effect": [number(value, 2, signed=True) for value in tests.effect],
    }


def _verdict_cells(tests: pd.DataFrame) -> dict[str, list[str]]:
    return {
        "p": list(map(p_value, tests.p)),
        "Holm p": list(map(p_value, tests.p_holm)),
        "Winner": [_SIGNS[winner] for winner in tests.winner],
    }


def _winner_key(tests: pd.DataFrame, pairs: pd.Series, unit: str, adjusted: bool = True) -> str:
    which = "Holm's p" if adjusted else "the unadjusted p"
    key = f"Winner: + if it is better and − if it is worse, with {which} below 0.05; otherwise =."
    if not (open_ := tests.winner == "?").any():
        return key
    reason = significance.too_few(pairs[open_].min(), tests.family[open_].max(), unit)
    return f"{key} A ? leaves it open. {reason}"


def _across_sentence(study: Study, first: str, measure: str, tests: pd.DataFrame) -> str:
    tests = tests[tests.index.isin(study.labels("compared"))]
    if len(tests) and (tests.winner == "?").all():
        return significance.too_few(tests.datasets.max(), len(tests))
    findings = [
        f"{word} than that of "
        + ("every rival" if len(found) == len(tests) > 2 else names.listed(found))
        for sign, word in (("+", "significantly better"), ("-", "significantly worse"))
        if (found := names.label_titles(study, tests.index[tests.winner == sign]))
    ]
    finding = ", and ".join(findings) or "not significantly different from that of any rival"
    return f"Across the data sets, {names.label_title(study, first)}'s {measure} is {finding}."

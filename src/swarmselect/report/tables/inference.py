# ruff: noqa: RUF001
"""Tables of significance tests, within each data set and across them."""

import numpy as np
import pandas as pd

from swarmselect.analysis import paired_tests, ranking, significance
from swarmselect.report import display, names
from swarmselect.report.display import DUMMY
from swarmselect.report.kinds import Item, Ranks, Tests
from swarmselect.report.latex import number, p_value
from swarmselect.report.tables.descriptive import dataset_title
from swarmselect.report.tables.tabulation import Tabulation, group_starts, once
from swarmselect.runs.records import Results
from swarmselect.runs.study import Study

SIGNS = {"+": "+", "-": "−", "=": "=", "?": "?"}
WILCOXON, SIGN_TEST, CORRECTED_T = "Wilcoxon's test", "the sign test", "the corrected t-test"
_FULL_NAMES = {
    WILCOXON: "Wilcoxon's signed-rank test",
    CORRECTED_T: "Nadeau and Bengio's corrected t-test",
}


def wilcoxon(results: Results, item: Tests) -> Tabulation:
    first, rivals = sides(results.study, item)
    tests = paired_tests.wilcoxon_within(results, item.measure, first, rivals, item.adjusted)
    key = (
        "H+ is the rank sum of the runs that it wins, and the effect the rank-biserial correlation."
    )
    return _within(results, item, tests, _signed_rank_cells(tests), WILCOXON, key)


def corrected_t(results: Results, item: Tests) -> Tabulation:
    first, rivals = sides(results.study, item)
    tests = paired_tests.corrected_t_within(results, item.measure, first, rivals, item.adjusted)
    by_name = display.by_dataset(results, item.measure)
    forms = [by_name[name] for name in tests.dataset]
    is_turned = np.array([form.origin is not None for form in forms], bool)
    ends = tests.loc[is_turned, ["mean", "high", "low"]].to_numpy()
    tests.loc[is_turned, ["mean", "low", "high"]] = -ends
    rows = list(zip(forms, tests.itertuples(), strict=True))
    cells = {
        "Difference": [form.text(test.mean, signed=True) for form, test in rows],
        "95% interval": [form.interval(test.low, test.high) for form, test in rows],
    }
    key = f"A difference is its {display.name_of(results, item.measure)} minus the rival's"
    key += ", with shares in percentage points." if any(f.unit == "%" for f in forms) else "."
    return _within(results, item, tests, cells, CORRECTED_T, key)


def ranks(results: Results, item: Ranks) -> Tabulation:
    """Mean ranks, Friedman's test, and the proposed entrant tested against each other one."""
    study, test = results.study, name_of_test(results, item.measure)
    losses = ranking.ranked_losses(results, item.measure, item.labels)
    rank = significance.mean_ranks(losses).sort_values(kind="stable")
    labels = [*rank.index, *(x for x in study.labels("control") if x not in rank)]
    (form, means), *unlike = display.averages(results, item.measure)
    rows = [*labels, DUMMY] if DUMMY in means and not unlike else labels
    best = (ranking.places(losses) == 1).sum()
    numbers = pd.DataFrame({"mean": means, "mean_rank": rank, "best_on": best}).reindex(rows)
    shown = {
        "Optimizer": names.label_titles(study, rows),
        form.title: list(map(form.text, numbers["mean"])),
        "Mean rank": [number(value, 2) for value in numbers.mean_rank],
        "Best on": [number(value, 0) for value in numbers.best_on],
    }
    facts = {"friedman": friedman_sentence(losses), "summary": ""}
    notes = [
        f"Rank 1 is the best mean on a data set, of {len(losses)} in all.",
        "Exact ties share their mean rank; “Best on” also counts ties at four decimals.",
    ]
    if unlike:
        numbers["mean"] = float("nan")
        del shown[form.title]
        notes.append("The data sets' values are in unlike units, so they have no mean.")
        notes.append(display.dummy_sentence(results, item.measure))
    if len(rank) < len(rows):
        notes.append("Those below the line are not ranked.")
    notes.append(facts["friedman"])
    if first := study.proposed:
        rivals = [label for label in labels if label != first]
        tests = paired_tests.wilcoxon_across(results, item.measure, first, rivals)
        numbers = numbers.join(tests.drop(columns="family"))
        cells = {"W/T/L": [f"{t.won}/{t.tied}/{t.lost}" for t in tests.itertuples()]}
        cells |= ({} if unlike else _signed_rank_cells(tests)) | _verdict_cells(tests)
        shown |= pd.DataFrame(cells, tests.index).reindex(rows, fill_value="").to_dict("list")
        facts["summary"] = _across_sentence(results, first, item.measure, tests)
        notes.append(
            f"W/T/L counts the data sets that {names.label_title(study, first)} wins, ties and "
            f"loses against the row; p is that of {test} on their means."
        )
        notes.append(_winner_key(tests, tests.datasets, "data sets", test))
    numbers = numbers.rename_axis("optimizer").reset_index()
    note = names.sentences(*notes)
    return Tabulation(numbers, pd.DataFrame(shown), note, rules=[len(rank)], facts=facts)


def name_of_test(results: Results, measure: str) -> str:
    """That of the test across the data sets."""
    is_wilcoxon = paired_tests.suited_test(results, measure) is significance.signed_rank
    return WILCOXON if is_wilcoxon else SIGN_TEST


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


def sides(study: Study, item: Item) -> tuple[str, list[str]]:
    """The label that is tested, and its rivals."""
    first = study.proposed or next(iter(study.optimizers))
    labels = item.labels or study.labels("compared") + study.labels("control")
    return first, [label for label in labels if label != first]


def _within(
    results: Results,
    item: Tests,
    tests: pd.DataFrame,
    cells: dict[str, list[str]],
    test: str,
    key: str,
) -> Tabulation:
    """A row per data set and rival; with many rivals, a column of winners for each."""
    study = results.study
    first, rivals = sides(study, item)
    ours, forms = names.label_title(study, first), display.by_dataset(results, item.measure)
    titles = {name: dataset_title(results, name, form) for name, form in forms.items()}
    if len(rivals) > names.MANY:
        grid = tests.pivot(index="dataset", columns="rival", values="winner")
        grid = grid.reindex(index=study.datasets, columns=rivals).map(lambda w: SIGNS.get(w, ""))
        shown = grid.set_axis(names.label_titles(study, rivals), axis=1)
        shown.insert(0, "Data set", list(titles.values()), allow_duplicates=True)
        key, keys, rules = "The CSV file has the statistics.", 1, []
    else:
        leading = {
            "Data set": once(titles[name] for name in tests.dataset),
            "Rival": names.label_titles(study, tests.rival),
        }
        shown, keys = pd.DataFrame(leading | cells | _verdict_cells(tests)), 2
        rules = group_starts(tests.dataset) if len(rivals) > 1 else []
    note = names.sentences(
        f"{_FULL_NAMES[test]} of {ours} against each rival,",
        f"on {names.runs_note(study, rivals)} paired by split.",
        key,
        _winner_key(tests, tests.runs, "runs", test, item.adjusted),
        names.stand_in_note(study),
    )
    metrics = display.metric_column(results, item.measure, list(tests.dataset))
    numbers = tests.drop(columns="family").assign(**metrics)
    summary = _within_sentence(study, ours, test, tests)
    return Tabulation(numbers, shown, note, keys, rules, {"summary": summary})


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
        "Winner": [SIGNS[winner] for winner in tests.winner],
    }


def _winner_key(
    tests: pd.DataFrame, pairs: pd.Series, unit: str, test: str, adjusted: bool = True
) -> str:
    which = "Holm's p" if adjusted else "the unadjusted p"
    key = f"Winner: + if it is better and − if it is worse, with {which} below 0.05; otherwise =."
    if not (open_ := tests.winner == "?").any():
        return key
    if test == CORRECTED_T:
        return f"{key} A ? leaves it open, since {test} takes two runs."
    reason = significance.too_few(pairs[open_].min(), tests.family[open_].max(), unit, test)
    return f"{key} A ? leaves it open. {reason}"


def _within_sentence(study: Study, ours: str, test: str, tests: pd.DataFrame) -> str:
    compared = tests[tests.rival.isin(study.labels("compared"))]
    count = (compared if len(compared) else tests).winner.value_counts()
    if count.get("?", 0) == count.sum():
        return f"Within a data set, the runs are too few for {test} to be significant."
    sentence = (
        f"By {test} within each data set, {ours} is significantly better in {count.get('+', 0)} "
        f"of {names.counted(count.sum(), 'pairing')} of a data set and a rival, "
        f"and significantly worse in {count.get('-', 0)}."
    )
    if "?" in count:
        sentence += f" In {count['?']} the runs are too few for that test to be significant."
    return sentence


def _across_sentence(results: Results, first: str, measure: str, tests: pd.DataFrame) -> str:
    study, test = results.study, name_of_test(results, measure)
    tests = tests[tests.index.isin(study.labels("compared"))]
    if len(tests) and (tests.winner == "?").all():
        return significance.too_few(tests.datasets.max(), len(tests), test=f"{test} across them")
    findings = [
        f"{word} than that of "
        + ("every rival" if len(found) == len(tests) > 2 else names.listed(found))
        for sign, word in (("+", "significantly better"), ("-", "significantly worse"))
        if (found := names.label_titles(study, tests.index[tests.winner == sign]))
    ]
    finding = ", and ".join(findings) or "not significantly different from that of any rival"
    ours = f"{names.label_title(study, first)}'s {display.name_of(results, measure)}"
    return f"By {test} across the data sets, {ours} is {finding}."

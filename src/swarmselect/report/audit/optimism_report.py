"""Reported beside held-out accuracy: two tables, a figure and their sentences."""

import pandas as pd
from matplotlib.axes import Axes

from swarmselect.analysis.optimism import held_out_tests, optimism
from swarmselect.analysis.significance import ALPHA
from swarmselect.analysis.yardsticks import outcomes
from swarmselect.report import latex, style
from swarmselect.report.audit.scope import Audit, Facts, percent, sentence, stacked
from swarmselect.report.figures.comparison import REFERENCE_LINE, labels_running
from swarmselect.report.figures.panels import wrapped
from swarmselect.report.names import counted, label_title, label_titles
from swarmselect.runs.records import Results
from swarmselect.runs.study import Study

_NOT_RUN = "Accuracy on held-out rows was not measured in this run."


def write_optimism(audit: Audit) -> Facts:
    facts: Facts = {f"{name}-optimism": _NOT_RUN for name in audit.papers}
    tables, shown, proposed = {}, [], []
    for name, results in _held_out(audit).items():
        study = results.study
        tables[name], datasets = optimism(results), counted(len(study.datasets), "data set")
        for row in tables[name].itertuples():
            title = label_title(study, row.optimizer)
            shown.append(
                {
                    "Paper": f"{audit.papers[name].title} ({datasets})",
                    "Optimizer": title,
                    "Reported": percent(row.reported),
                    "Held out": percent(row.held_out),
                    "Optimism": percent(row.optimism, signed=True),
                    "Features kept": percent(row.kept, 0),
                }
            )
            if row.optimizer == study.proposed:
                proposed.append(row.optimism)
                facts[f"{name}-optimism"] = sentence(
                    f"Under our reading of the protocol, over {datasets}, {title} scores "
                    f"{percent(row.reported)}% on the rows that guide its search and "
                    f"{percent(row.held_out)}% on rows that no step sees"
                    f"{_unselected(tables[name])}",
                    study.reduced,
                )
    facts["optimism"] = _overall(proposed, any(r.study.reduced for r in _held_out(audit).values()))
    caption = (
        "Accuracy as our reading of each paper's protocol reports it, on the rows that guided the "
        "search, and the same subsets' accuracy on rows that no step saw, in percent; optimism is "
        "their difference. All are means over runs and data sets. A subject's rows are held out "
        "together. The searches see fewer rows here than in the papers' own studies, which may "
        "widen the gap."
    )
    audit.write_table("optimism", stacked(tables), shown, caption, _studies(audit))
    _write_figure(audit, tables)
    return facts


def write_optimism_tests(audit: Audit) -> None:
    tables, shown = {}, []
    for name, results in _held_out(audit).items():
        study = results.study
        tables[name] = held_out_tests(results)
        for pair, tests in tables[name].groupby(["optimizer", "rival"], sort=False):
            shown.append(
                {
                    "Paper": audit.papers[name].title,
                    "Comparison": " against ".join(label_titles(study, pair)),
                    "Mean lead": percent(tests.lead.mean(), signed=True),
                }
                | {outcome.capitalize(): count for outcome, count in outcomes(tests).items()}
                | {"Least p": latex.p_value(tests.p_holm.min())}
            )
    caption = (
        "Each paper's proposed optimizer against its rivals on held-out rows. The lead is in "
        "points of accuracy. The counts are of data sets, by the corrected resampled t-test at "
        f"{ALPHA} with Holm's adjustment over a data set's compared rivals. The test has little "
        "power with few runs, so undecided does not mean equal. The CSV file has every test."
    )
    audit.write_table("optimism-tests", stacked(tables), shown, caption, _studies(audit))


def _studies(audit: Audit) -> list[str]:
    return [paper.held_out for paper in audit.papers.values() if paper.held_out]


def _held_out(audit: Audit) -> dict[str, Results]:
    """The held-out studies that were run, by the name of their paper."""
    studies = {name: paper.held_out or "" for name, paper in audit.papers.items()}
    return {name: audit.results[own] for name, own in studies.items() if own in audit.results}


def _unselected(table: pd.DataFrame) -> str:
    scores = table.held_out[table.optimizer == "all-features"]
    return "".join(f", where all features score {percent(score)}%" for score in scores)


def _overall(gaps: list[float], reduced: bool) -> str:
    if not gaps:
        return _NOT_RUN
    span = " to ".join(dict.fromkeys(percent(gap, signed=True) for gap in (min(gaps), max(gaps))))
    return sentence(
        f"Under our reading of the protocols, reported minus held-out accuracy comes to {span} "
        f"points for the proposed {'optimizer' if len(gaps) == 1 else 'optimizers'} of "
        f"{counted(len(gaps), 'paper')}",
        reduced,
    )


def _write_figure(audit: Audit, tables: dict[str, pd.DataFrame]) -> None:
    figure, held_out = style.new_figure(height=4.6), _held_out(audit)
    panels = figure.subplots(1, len(audit.papers), squeeze=False)[0]
    for axes, (name, paper) in zip(panels, audit.papers.items(), strict=True):
        axes.set_title(style.text(paper.title))
        if name in tables:
            _draw(axes, held_out[name].study, tables[name])
            axes.set_ylim(max(map(len, tables.values())) - 0.5, -0.5)
        else:
            axes.set_axis_off()
            axes.text(0.5, 0.5, "not run", ha="center", color=style.GREY)
    if drawn := [axes for axes in panels if axes.axison]:
        # The panels differ in level but share one scale, so that gaps compare by eye.
        span = max(axes.viewLim.width for axes in drawn)
        for axes in drawn:
            left = axes.get_xlim()[0]
            axes.set_xlim(left, left + span)
            axes.set_xticks([x for x in axes.get_xticks() if left <= x <= min(left + span, 100)])
        figure.legend(*drawn[0].get_legend_handles_labels(), loc="outside lower center", ncols=2)
    style.save(figure, audit.root / "figures" / audit.name / "optimism")
    words = (
        "The optimism of each paper's protocol, as we read it. A diamond is the accuracy on the "
        "rows that guided the search, which that protocol reports, and a dot that of the same "
        "subsets on rows that no step saw. Both are our own means over runs and data sets, and "
        "the number is their difference in points. A dashed line marks the held-out accuracy with "
        "all features: selection gains only where a dot lies to its right."
    )
    stem = audit.root / "results" / audit.name / "figures" / "optimism"
    latex.write_figure(
        audit.root, audit.name, "optimism", audit.caption(words, _studies(audit), stem)
    )


def _draw(axes: Axes, study: Study, table: pd.DataFrame) -> None:
    rows, reported, held_out = range(len(table)), 100 * table.reported, 100 * table.held_out
    axes.hlines(rows, held_out, reported, color=style.PALE, linewidth=2, zorder=1)
    axes.plot(held_out, rows, "o", color=style.BLUE, label="Accuracy (%) on held-out rows")
    searched = "Accuracy (%) on the rows that guided the search"
    axes.plot(reported, rows, "D", color=style.RED, mfc="none", label=searched)
    for level in held_out[table.optimizer.isin(labels_running(study, "all-features"))]:
        axes.axvline(level, **REFERENCE_LINE)
    for row, end, gap in zip(rows, reported.clip(lower=held_out), table.optimism, strict=True):
        words = f"  {percent(gap, signed=True)}"
        axes.text(end, row, words, va="center", size=6, in_layout=False)
    axes.set_yticks(rows, [wrapped(title, 14) for title in label_titles(study, table.optimizer)])
    low, high = axes.dataLim.intervalx
    span = max(high - low, 1)
    axes.set_xlim(low - 0.12 * span, high + 0.5 * span)  # with room for the numbers
    axes.tick_params(axis="y", length=0)
    axes.locator_params(axis="x", nbins=4, steps=[1, 2, 5, 10])

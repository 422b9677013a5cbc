"""The article's own tables. Their captions are written in paper/article/."""

from collections.abc import Callable
from functools import partial

import pandas as pd

from swarmselect.analysis.claims.sample import Lacking
from swarmselect.analysis.claims.verdicts import INCONCLUSIVE, JUDGED
from swarmselect.analysis.paired_tests import wilcoxon_within
from swarmselect.report import display, latex
from swarmselect.report.article.evidence import SELECTOR_STUDIES, Evidence
from swarmselect.report.audit.scope import percent
from swarmselect.report.kinds import Summary, Tests
from swarmselect.report.names import capitalised, label_title
from swarmselect.report.tables.compact import marked
from swarmselect.report.tables.descriptive import summary
from swarmselect.report.tables.inference import sides
from swarmselect.report.tables.tabulation import bold_if, group_starts, once

CAPTION = latex.Tex(r"\givencaption")
Layout = tuple[pd.DataFrame, list[int]]  # the cells, and the rows with a line above them


def article_tables(evidence: Evidence) -> dict[str, str]:
    """By name, the LaTeX of each table that this run has the records for."""
    makers: dict[str, Callable[[Evidence], Layout]] = {
        paper: partial(_main_table, paper=paper) for paper in evidence.papers
    }
    makers |= {"headlines": _headlines, "selectors": _selectors}
    return {
        name: latex.table(layout[0], CAPTION, f"tab:article:{name}", rules=layout[1])
        for name, make in makers.items()
        if (layout := evidence.answer(make))
    }


def _main_table(evidence: Evidence, paper: str) -> Layout:
    """Mean fitness by data set with each rival's test, and below it the fitness's two parts."""
    results = evidence.results[paper]
    study = results.study
    first, rivals = sides(study, Tests(kind="compact", measure="fitness"))
    labels = [first, *rivals]
    item = Summary(kind="summary", measure="fitness", labels=labels, statistics={"Mean": "mean"})
    rows = summary(results, item).shown.to_numpy().tolist()
    for measure, title in {"accuracy": "Accuracy (%)", "n_selected": "Subset size"}.items():
        [(form, means)] = display.averages(results, measure)
        rows.append([title, *(form.text(means[label]) for label in labels)])
    tests = wilcoxon_within(results, "fitness", first, rivals)
    winners = tests.set_index(["dataset", "rival"]).winner.to_dict()
    for row, dataset in zip(rows, [*study.datasets, *[None] * len(rows)], strict=False):
        row[2:] = [marked(row[at], winners.get((dataset, x))) for at, x in enumerate(rivals, 2)]
    columns = ["Data set", *(label_title(study, label) for label in labels)]
    return pd.DataFrame(rows, columns=columns), [len(study.datasets)]


def _headlines(evidence: Evidence) -> Layout:
    """Each paper's main claims in words, with their verdicts."""
    rows = []
    for readings in evidence.papers.values():
        paper, claims = readings.paper, readings.verdicts.set_index("claim")
        for name, words in paper.headlines.items():
            claim = claims.loc[name]
            is_waiting = claim.verdict == INCONCLUSIVE and claim.awaits
            rows.append(
                {
                    "Paper": paper.title,
                    "Claim": capitalised(words),
                    "Readings": claim.readings if claim.verdict in JUDGED else None,
                    "Verdict": claim.verdict + ("*" if is_waiting else ""),
                }
            )
    shown = pd.DataFrame(rows)
    return shown.assign(Paper=once(shown.Paper)), group_starts(shown.Paper)


def _selectors(evidence: Evidence) -> Layout:
    """A row per search and a column per study, of the mean held-out score and the median size."""
    columns = {}
    for name in filter(evidence.results.__contains__, SELECTOR_STUDIES):
        study = evidence.results[name].study
        scores = evidence.means(name, "held_out_score")
        sizes = evidence.by_dataset(name, "n_selected").median()
        columns[SELECTOR_STUDIES[name]] = {
            label_title(study, label): _score_and_size(score, sizes[label], scores.max())
            for label, score in scores.items()
        }
    if not columns:
        raise Lacking("no study of selectors")
    shown = pd.DataFrame(columns).rename_axis("Search").reset_index()
    return shown, [len(shown) - 1]


def _score_and_size(score: float, size: float, best: float) -> latex.Tex:
    """The size gets a box of its own, so that the scores stay in line."""
    text = bold_if(percent(score) == percent(best), percent(score))
    return latex.Tex(rf"{latex.escape(text)}\makebox[3.6em][r]{{({size:,.0f})}}")

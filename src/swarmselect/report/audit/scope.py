"""What the audit's tables share: their inputs, their place and the words on a run's scale."""

from collections.abc import Collection, Iterable, Mapping
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Any, Self

import pandas as pd

from swarmselect.analysis.claims.definitions import Paper, load_papers
from swarmselect.analysis.claims.readings import Readings
from swarmselect.files import write_text
from swarmselect.report import latex
from swarmselect.report.names import listed, sentences
from swarmselect.runs.papers import AUDIT
from swarmselect.runs.records import Results, read_results

Row = dict[str, Any]
Facts = dict[str, str | int]


@dataclass(frozen=True)
class Audit:
    """The papers, the results of those of their studies that were run, and where outputs go."""

    papers: Mapping[str, Paper]
    results: Mapping[str, Results]
    root: Path
    name: str = AUDIT  # of its folders in results/ and figures/, and in LaTeX

    @classmethod
    def read(cls, root: Path, studies: Iterable[str], claims: Iterable[Path], name: str) -> Self:
        results = {study: read_results(root / "results" / study) for study in studies}
        return cls(load_papers(claims), results, root, name)

    @cached_property
    def readings(self) -> dict[str, Readings]:
        return {name: Readings(paper, self.results) for name, paper in self.papers.items()}

    @cached_property
    def claims(self) -> pd.DataFrame:
        """The verdicts on all papers' claims."""
        return pd.concat([own.verdicts for own in self.readings.values()], ignore_index=True)

    def scale(self, studies: Collection[str]) -> str:
        """Sentences on how these studies fall short of their full size; empty if they do not."""
        absent = [name for name in studies if name not in self.results]
        run = [self.results[name].study for name in studies if name in self.results]
        left_out = sorted({name for study in run for name in study.left_out})
        notes = []
        if reduced := [study for study in run if study.reduced]:
            runs = max(study.runs for study in reduced)
            budget = max(study.protocol.evaluations for study in reduced)
            notes.append(
                f"This is a reduced run (runs: at most {runs}; evaluations: at most {budget}), "
                "so its outcomes are not those of the full studies."
            )
        if left_out:
            notes.append(f"The configuration leaves out {_few(left_out, 'data sets')}.")
        if absent:
            notes.append(f"Not run: {_few(absent, 'of the studies behind this')}.")
        return sentences(*notes)

    def caption(self, words: str, studies: Collection[str], stem: Path) -> str:
        """The whole caption, also written to stem.rst for Snakemake's report."""
        caption = sentences(words, self.scale(studies))
        write_text(Path(f"{stem}.rst"), f"{caption}\n")
        return caption

    def write_table(
        self,
        name: str,
        numbers: pd.DataFrame,
        shown: list[Row],
        caption: str,
        studies: Collection[str],
    ) -> None:
        """Write a table of these studies, with its rows grouped by the first column."""
        cells = pd.DataFrame(shown or [{"Outcome": "not run"}])
        rules = []
        if (repeated := cells.iloc[:, 0].duplicated()).any():
            rules = list(cells.index[~repeated])
            cells.iloc[repeated.to_numpy(), 0] = ""
        stem = self.root / "results" / self.name / "tables" / name
        caption = self.caption(caption, studies, stem)
        latex.write_table(numbers, stem, caption, f"tab:{self.name}:{name}", cells, rules=rules)


def stacked(tables: Mapping[str, pd.DataFrame]) -> pd.DataFrame:
    """The papers' tables as one, with a first column that names the study."""
    if not (filled := {study: table for study, table in tables.items() if len(table)}):
        return pd.DataFrame(columns=["study", *next(iter(tables.values()), [])])
    return pd.concat(filled, names=["study"]).reset_index(level=0).reset_index(drop=True)


def sentence(words: str, reduced: bool) -> str:
    """An outcome as a sentence, which says so if it is a reduced run's."""
    return f"{words} (in this reduced run)." if reduced else f"{words}."


def lines(*texts: latex.Cell) -> latex.Tex:
    """Texts below each other, where their column wraps."""
    return latex.Tex(r" \newline{}".join(latex.escape(text) for text in texts if text))


def percent(share: float, decimals: int = 1, signed: bool = False) -> str:
    return latex.number(100 * share, decimals, signed)


def _few(names: list[str], kind: str) -> str:
    return listed(names) if len(names) <= 3 else f"{len(names)} {kind}"

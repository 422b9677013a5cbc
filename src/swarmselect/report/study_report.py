"""Writing a study's tables, figures and facts."""

import re
from collections.abc import Callable
from pathlib import Path
from typing import Any

from swarmselect.files import write_text
from swarmselect.report import latex, style
from swarmselect.report.contents import Contents, Item
from swarmselect.report.facts import study_facts
from swarmselect.report.figures import curves, side_by_side
from swarmselect.report.figures.panels import Drawing
from swarmselect.report.names import sentences
from swarmselect.report.tables import contributions, descriptive, inference, setup
from swarmselect.report.tables.tabulation import Tabulation
from swarmselect.runs.records import Results

TABLES: dict[str, Callable[[Results, Any], Tabulation]] = {
    "datasets": setup.datasets,
    "protocol": setup.protocol,
    "settings": setup.settings,
    "summary": descriptive.summary,
    "overview": descriptive.overview,
    "frequencies": descriptive.frequencies,
    "diagnosis": descriptive.diagnosis,
    "wilcoxon": inference.wilcoxon,
    "corrected-t": inference.corrected_t,
    "ranks": inference.ranks,
    "gains": contributions.gains,
    "ablation": contributions.ablation,
    "merit": contributions.merit,
    "merit-by-dataset": contributions.merit_per_dataset,
}
FIGURES: dict[str, Callable[[Results, Any], Drawing]] = {
    "curves": curves.curves,
    "progress": curves.progress,
    "transfer": curves.transfer,
    "bars": side_by_side.bars,
    "ranks": side_by_side.ranks,
    "scatter": side_by_side.scatter,
    "frequencies": side_by_side.frequencies,
}


def write_report(results: Results, contents: Contents, root: Path) -> None:
    """Write everything under root/results/<study>/ and root/figures/<study>/."""
    write_tables(results, contents, root)
    write_figures(results, contents, root)


def write_tables(results: Results, contents: Contents, root: Path) -> None:
    """Write the tables, and the facts."""
    study = results.study.name
    folder, facts = root / "results" / study, study_facts(results)
    for name, item in contents.tables.items():
        table = TABLES[item.kind](results, item)
        stem, label = folder / "tables" / name, f"tab:{study}:{name}"
        caption = _captioned(results, item, table.note, stem)
        latex.write_table(
            table.numbers, stem, caption, label, table.shown, keys=table.keys, rules=table.rules
        )
        facts |= {f"{name}-{key}": text for key, text in table.facts.items()}
    latex.write_facts(folder / "facts.tex", study, facts)


def write_figures(results: Results, contents: Contents, root: Path) -> None:
    study = results.study.name
    for name, item in contents.figures.items():
        figure, note = FIGURES[item.kind](results, item)
        style.save(figure, root / "figures" / study / name)
        caption = _captioned(results, item, note, root / "results" / study / "figures" / name)
        latex.write_figure(root, study, name, caption)


def _captioned(results: Results, item: Item, note: str, stem: Path) -> str:
    """The whole caption, also written to stem.rst as inert text for Snakemake's report."""
    caption = sentences(item.caption, note, "Reduced run." * results.study.reduced)
    inert = re.sub(r"([!-/:-@\[-`{-~])", r"\\\1", " ".join(caption.split()))
    write_text(Path(f"{stem}.rst"), f"{inert}\n")
    return caption

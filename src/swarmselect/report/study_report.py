"""Writing a study's tables, figures and facts."""

import re
from collections.abc import Callable
from pathlib import Path
from typing import Any

from swarmselect.files import write_text
from swarmselect.report import display, latex, style
from swarmselect.report.contents import Contents
from swarmselect.report.facts import study_facts
from swarmselect.report.figures import (
    bar_plots,
    box_plots,
    curves,
    front_plots,
    side_by_side,
    sweep_plots,
    trade_off,
)
from swarmselect.report.figures.panels import Drawing
from swarmselect.report.kinds import Item, Measured
from swarmselect.report.names import capitalised, sentences
from swarmselect.report.tables import (
    chosen_features,
    compact,
    contributions,
    descriptive,
    diagnostic,
    figures_of_merit,
    inference,
    setup,
    sweep_table,
)
from swarmselect.report.tables.tabulation import Tabulation
from swarmselect.runs.records import Results

TABLES: dict[str, Callable[[Results, Any], Tabulation]] = {
    "datasets": setup.datasets,
    "protocol": setup.protocol,
    "settings": setup.settings,
    "summary": descriptive.summary,
    "overview": descriptive.overview,
    "frequencies": chosen_features.frequencies,
    "diagnosis": diagnostic.diagnosis,
    "rates": diagnostic.rates,
    "compact": compact.compact,
    "wilcoxon": inference.wilcoxon,
    "corrected-t": inference.corrected_t,
    "ranks": inference.ranks,
    "sweep": sweep_table.sweep,
    "gains": contributions.gains,
    "ablation": contributions.ablation,
    "merit": figures_of_merit.merit,
    "merit-by-dataset": figures_of_merit.merit_per_dataset,
}
FIGURES: dict[str, Callable[[Results, Any], Drawing]] = {
    "curves": curves.curves,
    "progress": curves.progress,
    "transfer": curves.transfer,
    "bars": bar_plots.bars,
    "boxes": box_plots.boxes,
    "fronts": front_plots.fronts,
    "diversity": curves.diversity,
    "ranks": side_by_side.ranks,
    "sweep": sweep_plots.sweep,
    "scatter": trade_off.scatter,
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
        facts[f"has-table-{name}"] = "yes"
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
    words = item.caption
    if isinstance(item, Measured):
        name = display.name_of(results, item.measure)
        words = (words or "{Measure}.").replace("{measure}", name)
        words = words.replace("{Measure}", capitalised(name))
    caption = sentences(words, note, "Reduced run." if results.study.reduced else "")
    inert = re.sub(r"([!-/:-@\[-`{-~])", r"\\\1", " ".join(caption.split()))
    write_text(Path(f"{stem}.rst"), f"{inert}\n")
    return caption

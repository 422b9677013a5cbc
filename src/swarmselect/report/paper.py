"""Typesetting the report from the sources in paper/ and the generated tables and figures."""

import os
import shutil
import subprocess
from collections.abc import Mapping, Sequence
from pathlib import Path

import pandas as pd

from swarmselect.datasets.catalogue import catalogue
from swarmselect.errors import InputError
from swarmselect.files import PROJECT, atomic, write_text
from swarmselect.report import latex
from swarmselect.report.names import listed
from swarmselect.runs.study import Study

SOURCES = PROJECT / "paper"
BUILD = Path("build/paper")  # under the run's root
# A fixed date makes the PDF's bytes reproducible. The last line keeps the log's messages whole.
ENVIRONMENT = {"SOURCE_DATE_EPOCH": "0", "FORCE_SOURCE_DATE": "1", "max_print_line": "1000"}


def build_paper(
    root: Path,
    studies: Mapping[str, Study],
    chapters: Sequence[str],
    floats: Mapping[str, Sequence[Path]],
    skipped: Sequence[str],
    is_audited: bool,
) -> None:
    """Write root/paper/report.pdf.

    The studies in `chapters` have their own text. Those in `floats` get the general chapter, with
    the figures and tables listed there.
    """
    build = root / BUILD
    shutil.rmtree(build, ignore_errors=True)
    for source in [*SOURCES.rglob("*.tex"), *SOURCES.glob("*.bib")]:
        write_text(build / source.relative_to(SOURCES), source.read_text("utf-8"))
    notice = _notice(studies, skipped)
    facts = {f"has-{name}": "yes" for name in chapters} | ({"notice": notice} if notice else {})
    latex.write_facts(build / "facts.tex", "run", facts)
    write_text(build / "run.tex", _run(studies, floats, is_audited))

    search_path = os.pathsep.join([".", os.path.relpath(root, build), ""])
    done = subprocess.run(
        ["latexmk", "-norc", "-pdf", "-interaction=nonstopmode", "-halt-on-error", "report"],
        cwd=build,
        env=os.environ | ENVIRONMENT | {"TEXINPUTS": search_path},
        capture_output=True,
    )
    if done.returncode:
        lines = done.stdout.decode(errors="replace").splitlines()
        faults = "\n".join(line for line in lines if line.startswith(("!", "l.")))
        raise InputError(f"LaTeX failed; see {build / 'report.log'}.\n{faults}")
    with atomic(root / "paper/report.pdf") as scratch:
        shutil.copyfile(build / "report.pdf", scratch)


def _notice(studies: Mapping[str, Study], skipped: Sequence[str]) -> str:
    sentences = []
    if any(study.reduced for study in studies.values()):
        sentences.append(
            "Reduced run. It has fewer data sets, runs and evaluations than the protocols in the "
            "text, and only shows that the workflow works. Its numbers say nothing of the papers."
        )
    if skipped:
        sentences.append(f"Left out by the configuration: {listed(list(skipped))}.")
    return " ".join(sentences)


def _run(
    studies: Mapping[str, Study], floats: Mapping[str, Sequence[Path]], is_audited: bool
) -> str:
    """What report.tex needs to know of this run."""
    sources_of_facts = [*studies, *["audit"] * is_audited]
    lines = [r"\input{./facts}", *(rf"\input{{results/{name}/facts}}" for name in sources_of_facts)]
    lines += [r"\auditedtrue" * is_audited, r"\newcommand{\otherstudies}{"]
    for name, paths in floats.items():
        lines.append(rf"\def\studyname{{{name}}}\input{{sections/study}}")
        lines += [rf"\input{{{path.as_posix()}}}" for path in paths]
    return "\n".join([*lines, "}", rf"\newcommand{{\datacredits}}{{{_credits(studies)}}}", ""])


def _credits(studies: Mapping[str, Study]) -> str:
    names = {name for s in studies.values() for name in s.datasets if name not in s.files}
    if not names:
        return ""
    rows = [
        (
            entry.title,
            entry.credit + "*" * ("credit" in entry.unconfirmed),
            entry.licence + "*" * ("licence" in entry.unconfirmed),
            entry.doi,
        )
        for entry in (catalogue()[name] for name in sorted(names))
    ]
    shown = pd.DataFrame(rows, columns=["Data set", "Credit", "Licence", "DOI"], dtype=object)
    caption = "Credits for the data. An asterisk marks what we could not confirm."
    return (
        r"\FloatBarrier\section{Data} The public data sets come from the UCI Machine Learning "
        r"Repository (\tab{run}{credits}). We joined training and test files, and removed ids and "
        "columns that leak the label.\n" + latex.table(shown, caption, "tab:run:credits")
    )

"""Typesetting the report from the sources in paper/ and the generated tables and figures."""

import os
import shutil
import subprocess
from collections.abc import Mapping, Sequence
from pathlib import Path

from swarmselect.errors import InputError
from swarmselect.files import PROJECT, atomic, write_text
from swarmselect.report import latex
from swarmselect.report.credits import data_credits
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
    folder: Path | None = None,
) -> None:
    """Write report.pdf into `folder`, by default root/paper.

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
    write_text(build / "credits.tex", data_credits(studies.values()))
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
    with atomic((folder or root / "paper") / "report.pdf") as scratch:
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
    return "\n".join([*lines, "}", r"\newcommand{\datacredits}{\input{./credits}}", ""])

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
from swarmselect.runs.papers import Chapter
from swarmselect.runs.study import Study

SOURCES = PROJECT / "paper"
BUILD = Path("build/paper")  # under the run's root
ATTACHED = "attached"  # the folder in there for the files that come with a user's chapter
# A fixed date makes the PDF's bytes reproducible. The last line keeps the log's messages whole.
ENVIRONMENT = {"SOURCE_DATE_EPOCH": "0", "FORCE_SOURCE_DATE": "1", "max_print_line": "1000"}


def build_paper(
    root: Path,
    summary_root: Path,
    studies: Mapping[str, Study],
    chapters: Sequence[Chapter],
    audits: Sequence[str],
    skipped: Sequence[str],
) -> None:
    """Write summary_root/paper/report.pdf from the tables and figures under the two roots."""
    build = summary_root / BUILD
    shutil.rmtree(build, ignore_errors=True)
    _copy_sources(build, chapters)
    latex.write_facts(build / "facts.tex", "run", _facts(studies, chapters, skipped))
    write_text(build / "credits.tex", data_credits(studies.values()))
    write_text(build / "run.tex", _run([*studies, *audits], chapters))
    for name, precedes in {"audited-chapters": True, "other-chapters": False}.items():
        parts = [_chapter(chapter) for chapter in chapters if chapter.precedes_audit == precedes]
        write_text(build / f"{name}.tex", "".join(parts))

    roots = [os.path.relpath(folder, build) for folder in (summary_root, root)]
    search_path = os.pathsep.join([".", *roots, ""])
    done = subprocess.run(
        ["latexmk", "-norc", "-pdf", "-interaction=nonstopmode", "-halt-on-error", "report"],
        cwd=build,
        env=os.environ | ENVIRONMENT | {"TEXINPUTS": search_path},
        capture_output=True,
    )
    if done.returncode:
        lines = done.stdout.decode(errors="replace").splitlines()
        faults = "\n".join(line for line in lines if line.startswith(("!", "l.", "Repeated entry")))
        raise InputError(f"LaTeX failed; see {build / 'report.log'}.\n{faults}")
    with atomic(summary_root / "paper/report.pdf") as scratch:
        shutil.copyfile(build / "report.pdf", scratch)


def _copy_sources(build: Path, chapters: Sequence[Chapter]) -> None:
    ours = [*SOURCES.rglob("*.tex"), *SOURCES.glob("*.bib")]
    copies = {source.relative_to(SOURCES): source for source in ours}
    for chapter in chapters:
        if chapter.files.chapter:
            copies[Path("chapters", f"{chapter.name}.tex")] = chapter.files.chapter
        copies |= {Path(ATTACHED, chapter.name, f.name): f for f in chapter.files.attachments}
    for name, source in copies.items():
        (build / name).parent.mkdir(parents=True, exist_ok=True)
        shutil.copyfile(source, build / name)


def _facts(
    studies: Mapping[str, Study], chapters: Sequence[Chapter], skipped: Sequence[str]
) -> dict[str, str]:
    """A report of one paper bears that paper's title."""
    written = [chapter.name for chapter in chapters if chapter.files.chapter]
    facts = {f"has-{name}": "yes" for name in written}
    if len(written) == len(chapters) == 1:
        facts["title"] = studies[written[0]].title
    if notice := _notice(studies, skipped):
        facts["notice"] = notice
    return facts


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


def _run(sources_of_facts: Sequence[str], chapters: Sequence[Chapter]) -> str:
    """What report.tex needs to know of this run."""
    lines = [r"\input{./facts}", *(rf"\input{{results/{name}/facts}}" for name in sources_of_facts)]
    if any(chapter.precedes_audit for chapter in chapters):
        lines.append(r"\auditedtrue")
    bibliographies = ["references"] + [
        f"{ATTACHED}/{chapter.name}/{file.stem}"
        for chapter in chapters
        for file in chapter.files.attachments
        if file.suffix == ".bib"
    ]
    lines.append(rf"\newcommand{{\bibliographies}}{{{','.join(bibliographies)}}}")
    return "\n".join([*lines, r"\newcommand{\datacredits}{\input{./credits}}", ""])


def _chapter(chapter: Chapter) -> str:
    if chapter.files.chapter:
        folder = f"{{{ATTACHED}/{chapter.name}/}}"  # where its own files are looked for
        lines = [
            rf"\graphicspath{{{folder}}}\makeatletter\def\input@path{{{folder}}}\makeatother",
            rf"\studychapter{{{chapter.name}}}",
        ]
    else:
        lines = [rf"\def\studyname{{{chapter.name}}}\input{{sections/study}}"]
        lines += [rf"\input{{{path}}}" for path in chapter.floats]
    return "\n".join([*lines, ""])

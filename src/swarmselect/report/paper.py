"""Typesetting the PDFs from the sources in paper/ and the generated tables and figures."""

import os
import shutil
import subprocess
from collections.abc import Mapping, Sequence
from pathlib import Path

from swarmselect.errors import InputError
from swarmselect.files import PROJECT, atomic, write_text
from swarmselect.report import latex
from swarmselect.report.article.evidence import SELECTOR_STUDIES
from swarmselect.report.article.parts import write_article
from swarmselect.report.audit.scope import Facts
from swarmselect.report.credits import data_credits
from swarmselect.report.names import listed
from swarmselect.runs.papers import Chapter
from swarmselect.runs.records import read_results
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
    article_studies: Sequence[str],
) -> None:
    """Write the PDFs in summary_root/paper/ from the tables and figures under the two roots.

    With `article_studies`, the report is the article on them, and their chapters make its
    supplement. Without, the report holds all chapters.
    """
    build = summary_root / BUILD
    shutil.rmtree(build, ignore_errors=True)
    _copy_sources(build, chapters)
    facts = _facts(studies, chapters, skipped)
    documents = ["report"]
    if article_studies:
        results = {name: read_results(root / "results" / name) for name in article_studies}
        facts |= write_article(results, build)
        chapters = [chapter for chapter in chapters if chapter.name not in SELECTOR_STUDIES]
        documents = ["report", "supplement", "report"]  # each cites the other's numbers
    latex.write_facts(build / "facts.tex", "run", facts)
    write_text(build / "credits.tex", data_credits(studies.values()))
    write_text(build / "run.tex", _run([*studies, *audits], chapters, bool(article_studies)))
    parts = dict.fromkeys(["audited", "other", "appended"], "")
    for chapter in chapters:
        part = "audited" if chapter.precedes_audit else "other"
        if article_studies and chapter.name not in article_studies:
            part = "appended"  # a user's, which stays in the report
        parts[part] += _chapter(chapter)
    for part, source in parts.items():
        write_text(build / f"{part}-chapters.tex", source)

    for document in documents:
        _typeset(document, build, [summary_root, root])
    for document in set(documents):
        with atomic(summary_root / f"paper/{document}.pdf") as scratch:
            shutil.copyfile(build / f"{document}.pdf", scratch)


def _typeset(document: str, build: Path, roots: Sequence[Path]) -> None:
    search_path = os.pathsep.join([".", *(os.path.relpath(root, build) for root in roots), ""])
    done = subprocess.run(
        ["latexmk", "-norc", "-g", "-pdf", "-interaction=nonstopmode", "-halt-on-error", document],
        cwd=build,
        env=os.environ | ENVIRONMENT | {"TEXINPUTS": search_path},
        capture_output=True,
    )
    if done.returncode:
        lines = done.stdout.decode(errors="replace").splitlines()
        faults = "\n".join(line for line in lines if line.startswith(("!", "l.", "Repeated entry")))
        raise InputError(f"LaTeX failed; see {build / document}.log.\n{faults}")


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
) -> Facts:
    """A report of one paper bears that paper's title."""
    written = [chapter.name for chapter in chapters if chapter.files.chapter]
    facts: Facts = {f"has-{name}": "yes" for name in written}
    if len(written) == len(chapters) == 1:
        facts["title"] = studies[written[0]].title
    if any(study.reduced for study in studies.values()):
        facts["reduced"] = "yes"
    if skipped:
        facts["skipped"] = listed(list(skipped))
    return facts


def _run(sources_of_facts: Sequence[str], chapters: Sequence[Chapter], is_article: bool) -> str:
    """What the documents need to know of this run."""
    lines = [r"\input{./facts}", *(rf"\input{{results/{name}/facts}}" for name in sources_of_facts)]
    if any(chapter.precedes_audit for chapter in chapters):
        lines.append(r"\auditedtrue")
    if is_article:
        lines.append(r"\articletrue")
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

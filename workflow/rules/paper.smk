"""The PDFs, and the lists of all that a run makes."""

from swarmselect.files import has_tex
from swarmselect.runs.papers import Chapter, published_folders


def chapter(study):
    files = PAPER_FILES[study]
    parts = figure_files("", study) + table_files("", study)
    if files.claims:
        parts = audit_tables("", files.audit, [f"claims-{study}"]) + parts
    floats = [p for p in parts if p.endswith(".tex") and not p.endswith(("/facts.tex", ".tabular.tex"))]
    return Chapter(study, files, floats, precedes_audit=study in AUDITED.get(AUDIT, []))


# A paper's further studies appear where its text or audit shows them, unless they have a text.
FURTHER = {path for files in PAPER_FILES.values() for path in files.further}
CHAPTERS = [
    chapter(name) for name, files in PAPER_FILES.items() if files.chapter or files.study not in FURTHER
]
CHAPTER_FILES = [
    path for part in CHAPTERS for path in (part.files.chapter, *part.files.attachments) if path
]
# The studies that the article is written from. A run that lacks one of its papers has no article.
ARTICLE = [name for name in CONFIG.packaged() if name in STUDIES]
if audited_papers().keys() - ARTICLE:
    ARTICLE = []
PROVENANCE = [
    path for folder in published_folders(ARTICLE).values() for path in folder.glob("provenance.json")
]
DIAGRAMS = [
    f"figures/diagrams/{name}.{suffix}"
    for name in ("margin", "position", "hybrid", "procedure")
    for suffix in ("pdf", "png")
]
SHOWS_DIAGRAMS = any(
    b"figures/diagrams/" in part.files.chapter.read_bytes() for part in CHAPTERS if part.files.chapter
)
DIAGRAMS_STAMP = Stamp("{root}results/.stamps/diagrams", lambda wildcards: code("draw_diagrams.py"))
PAPER_STAMP = Stamp(
    "{root}results/.stamps/paper",
    lambda wildcards: [
        list(STUDIES),
        CONFIG.skip_datasets,
        list(CLAIMS),
        fingerprints.of_files(CHAPTER_FILES + PROVENANCE),
        code("build_paper.py"),
        texts("paper/**/*.tex", "paper/*.bib", "config/datasets.yaml"),
    ],
)


def study_files(root, study):
    return result_files(root, study) + table_files(root, study) + figure_files(root, study)


def all_tables(root):
    tables = [path for name in STUDIES for path in table_files(root, name)]
    return tables + [path for audit in CLAIMS for path in audit_table_files(root, audit)]


def all_figures(root):
    figures = [path for name in STUDIES for path in figure_files(root, name)]
    figures += [path for audit in CLAIMS for path in audit_figure_files(summary_root(root), audit)]
    return figures + [root + path for path in DIAGRAMS if SHOWS_DIAGRAMS]


def all_results(root):
    return [path for name in STUDIES for path in result_files(root, name)]


def report_parts(root):
    """A stamp stands for all tables and figures of its job: thousands of files make planning slow."""
    stamps = [report_stamp(root, name).path for name in STUDIES]
    for audit in CLAIMS:
        stamps.append(audit_stamp_path(root, audit, "check_claims"))
        stamps.append(audit_stamp_path(summary_root(root), audit, "audit_papers"))
    if SHOWS_DIAGRAMS:
        stamps.append(DIAGRAMS_STAMP.path.format(root=root))
    return all_results(root) + stamps


def pdfs(root):
    names = ["report", "supplement"] if ARTICLE else ["report"]
    return [f"{summary_root(root)}paper/{name}.pdf" for name in names]


def everything(root):
    return report_parts(root) + (pdfs(root) if CONFIG.pdf else [])


def paper_inputs(wildcards):
    """Called while the jobs are planned, so that missing TeX is known before any search."""
    if not has_tex():
        raise WorkflowError(
            "The PDF needs TeX. Install it, on Debian or Ubuntu with\n    sudo apt-get install "
            "--no-install-recommends texlive-latex-recommended latexmk lmodern\n"
            "or leave the PDF out with `--config pdf=false`."
        )
    return report_parts(studies_root(wildcards.root))


rule draw_diagrams:
    input:
        DIAGRAMS_STAMP.check,
    output:
        ["{root}" + path for path in DIAGRAMS],
        stamp=DIAGRAMS_STAMP.path,
    log:
        "{root}logs/draw_diagrams.log",
    localrule: True
    params:
        made_from=DIAGRAMS_STAMP.made_from,
    script:
        "../../scripts/draw_diagrams.py"


rule build_paper:
    input:
        paper_inputs,
        PAPER_STAMP.check,
    output:
        pdfs("{root}"),
        stamp=PAPER_STAMP.path,
    log:
        "{root}logs/build_paper.log",
    wildcard_constraints:
        root=f"{only(SUMMARY_ROOT)}|{only(PUBLISHED_ROOT)}",
    localrule: True
    params:
        made_from=PAPER_STAMP.made_from,
        studies_root=lambda wildcards: studies_root(wildcards.root),
        studies=list(STUDIES),
        chapters=CHAPTERS,
        audits=list(CLAIMS),
        article=ARTICLE,
        skipped=lambda wildcards: [] if wildcards.root == PUBLISHED_ROOT else CONFIG.skip_datasets,
    script:
        "../../scripts/build_paper.py"

"""The report, and the lists of all that a run makes."""

from swarmselect.files import has_tex

# A study gets the general chapter, unless it has its own or is one of the audit's.
CHAPTERS = [name for name in PACKAGED if (PROJECT / f"paper/chapters/{name}.tex").exists()]
GENERAL = [name for name in STUDIES if name not in CHAPTERS and not (CLAIMED and name in AUDITED)]
DIAGRAMS = [
    f"figures/diagrams/{name}.{suffix}"
    for name in ("margin", "position", "hybrid", "procedure")
    for suffix in ("pdf", "png")
]
DIAGRAMS_STAMP = Stamp("{root}results/.stamps/diagrams", lambda wildcards: code("draw_diagrams.py"))
PAPER_STAMP = Stamp(
    "{root}results/.stamps/paper",
    lambda wildcards: [
        list(STUDIES),
        CONFIG.skip_datasets,
        code("build_paper.py"),
        texts("paper/**/*.tex", "paper/*.bib", "config/datasets.yaml"),
    ],
)


def study_files(root, study):
    return result_files(root, study) + table_files(root, study) + figure_files(root, study)


def all_tables(root):
    return [path for name in STUDIES for path in table_files(root, name)] + audit_table_files(root)


def all_figures(root):
    diagrams = [root + path for path in DIAGRAMS if "sooty-tern" in CHAPTERS]
    figures = [path for name in STUDIES for path in figure_files(root, name)]
    return figures + audit_figure_files(summary_root(root)) + diagrams


def report_parts(root):
    """The records are asked for too, or committed figures would make a new clone look finished."""
    records = [path for name in STUDIES for path in result_files(root, name)]
    return records + all_tables(root) + all_figures(root)


def pdfs(root):
    return [f"{summary_root(root)}paper/report.pdf"]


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
        floats={
            name: [
                path
                for path in figure_files("", name) + table_files("", name)
                if path.endswith(".tex") and not path.endswith(("/facts.tex", ".tabular.tex"))
            ]
            for name in GENERAL
        },
        skipped=lambda wildcards: [] if wildcards.root == PUBLISHED_ROOT else CONFIG.skip_datasets,
        is_audited=bool(CLAIMED),
    script:
        "../../scripts/build_paper.py"

"""The audit across studies: verdicts on the papers' claims, controls, readings and optimism."""

from swarmselect.study import STUDIES as STUDY_FOLDER
from swarmselect.study import study_file

PAPERS = sorted(path.stem for path in (PROJECT / "config/claims").glob("*.yaml"))

# A user's own study has no claims, even if it bears the name of a paper's.
PACKAGED = [
    path.stem
    for path in map(study_file, CONFIG.studies)
    if path.stem in STUDIES and path.resolve().parent == STUDY_FOLDER.resolve()
]
CLAIMED = [name for name in PACKAGED if name in PAPERS]
AUDITED = CLAIMED + [name for name in PACKAGED if STUDIES[name].extends in PAPERS]
if CLAIMED and "audit" in STUDIES:
    sys.exit("config, at studies: the name audit is taken by the audit of the papers.")

CLAIM_TABLES = ["verdicts", *(f"claims-{name}" for name in PAPERS)]
AUDIT_TABLES = ["controls", "optima", "readings", "optimism", "optimism-tests"]


def audit_tables(root, names, suffix):
    return [f"{root}results/audit/tables/{name}.{suffix}" for name in names]


def audit_table_files(root):
    names = CLAIM_TABLES + AUDIT_TABLES
    tables = audit_tables(root, names, "csv") + audit_tables(root, names, "tex")
    others = [f"{root}results/claims.csv", f"{root}results/audit/facts.tex"]
    return tables + others if CLAIMED else []


def audit_figure_files(root):
    images = [f"{root}figures/audit/optimism.{suffix}" for suffix in ("pdf", "png")]
    return [*images, f"{root}results/audit/figures/optimism.tex"] if CLAIMED else []


if CLAIMED:
    AUDIT_SOURCES = sources(
        "config/claims/*.yaml",
        "config/studies/*.yaml",
        "analysis/claims/*.py",
        "analysis/audit.py",
        "analysis/optimism.py",
        "analysis/significance.py",
        "analysis/summaries.py",
        "optimizers/*.py",
        "report/audit/*.py",
        "report/latex.py",
        "report/names.py",
        "report/style.py",
    )

    rule check_claims:
        input:
            [path for name in CLAIMED for path in result_files("{root}", name)],
            stamp("claims", AUDIT_SOURCES, CLAIMED),
        output:
            report("{root}results/claims.csv", category="Audit"),
            audit_tables("{root}", CLAIM_TABLES, "csv"),
            audit_tables("{root}", CLAIM_TABLES, "tex"),
        localrule: True
        params:
            studies=CLAIMED,
        script:
            "../../scripts/check_claims.py"

    rule audit_papers:
        input:
            [path for name in AUDITED for path in result_files("{root}", name)],
            stamp("audit", AUDIT_SOURCES, AUDITED),
        output:
            [report(path, category="Audit") for path in audit_tables("{root}", AUDIT_TABLES, "csv")],
            audit_tables("{root}", AUDIT_TABLES, "tex"),
            report("{root}figures/audit/optimism.png", category="Audit"),
            "{root}figures/audit/optimism.pdf",
            "{root}results/audit/figures/optimism.tex",
            "{root}results/audit/facts.tex",
        localrule: True
        params:
            studies=AUDITED,
        script:
            "../../scripts/audit_papers.py"

"""The audit across studies: verdicts on the papers' claims, controls, readings and optimism."""

PAPERS = sorted(path.stem for path in (PROJECT / "config/claims").glob("*.yaml"))
CLAIMED = [name for name in PACKAGED if name in PAPERS]
AUDITED = CLAIMED + [name for name in PACKAGED if STUDIES[name].extends in PAPERS]
if CLAIMED and "audit" in STUDIES:
    sys.exit("config, at studies: the name audit is taken by the audit of the papers.")

CLAIM_TABLES = ["verdicts", *(f"claims-{name}" for name in PAPERS)]
AUDIT_TABLES = ["controls", "optima", "readings", "optimism", "optimism-tests"]
AUDIT_SOURCES = sources(
    "config/claims/*.yaml",
    "config/studies/*.yaml",
    "analysis/claims/*.py",
    *(f"analysis/{name}.py" for name in ("audit", "comparisons", "optimism", "significance", "summaries")),
    "optimizers/*.py",
    "report/audit/*.py",
    "report/tables/comparison.py",
    *(f"report/{name}.py" for name in ("latex", "names", "style")),
    "scripts/audit_papers.py",
    "scripts/check_claims.py",
)


def audit_tables(root, names):
    stems = (f"{root}results/audit/tables/{name}" for name in names)
    return [f"{stem}.{suffix}" for stem in stems for suffix in ("csv", "tex", "rst")]


def audit_table_files(root):
    others = [f"{root}results/claims.csv", f"{root}results/audit/facts.tex"]
    return audit_tables(root, CLAIM_TABLES + AUDIT_TABLES) + others if CLAIMED else []


def audit_figure_files(root):
    images = [f"{root}figures/audit/optimism.{suffix}" for suffix in ("pdf", "png")]
    texts = [f"{root}results/audit/figures/optimism.{suffix}" for suffix in ("tex", "rst")]
    return images + texts if CLAIMED else []


# A caption's path cannot hold a wildcard: hence a pair of rules for each root.
for ending, audit_root in {"": ROOT, "_published": PUBLISHED_ROOT}.items() if CLAIMED else ():

    rule:
        name:
            f"check_claims{ending}"
        input:
            [path for name in CLAIMED for path in result_files("{root}", name)],
            stamp("claims", AUDIT_SOURCES, CLAIMED),
        output:
            "{root}results/claims.csv",
            [captioned(path, audit_root, "audit") for path in audit_tables("{root}", CLAIM_TABLES)],
        wildcard_constraints:
            root=re.escape(audit_root) or "(?:)",
        localrule: True
        params:
            studies=CLAIMED,
        script:
            "../../scripts/check_claims.py"

    rule:
        name:
            f"audit_papers{ending}"
        input:
            [path for name in AUDITED for path in result_files("{root}", name)],
            stamp(
                "audit",
                AUDIT_SOURCES,
                AUDITED,
                force=replaced("figures/audit/optimism.*", "results/audit/facts.tex"),
            ),
        output:
            "{root}results/audit/facts.tex",
            [captioned(path, audit_root, "audit") for path in audit_tables("{root}", AUDIT_TABLES)],
            [captioned(path, audit_root, "audit") for path in audit_figure_files("{root}")],
        wildcard_constraints:
            root=re.escape(audit_root) or "(?:)",
        localrule: True
        params:
            studies=AUDITED,
        script:
            "../../scripts/audit_papers.py"

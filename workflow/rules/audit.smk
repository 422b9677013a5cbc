"""The audit across studies: verdicts on the papers' claims, controls, readings and optimism."""

PAPERS = sorted(path.stem for path in (PROJECT / "config/claims").glob("*.yaml"))
CLAIMED = [name for name in PACKAGED if name in PAPERS]
AUDITED = CLAIMED + [name for name in PACKAGED if STUDIES[name].extends in PAPERS]
if CLAIMED and "audit" in STUDIES:
    sys.exit("config, at studies: the name audit is taken by the audit of the papers.")

JUDGED = [name for name in AUDITED if not STUDIES[name].protocol.held_out or name in CLAIMED]

CLAIM_TABLES = ["verdicts", *(f"{kind}-{name}" for name in PAPERS for kind in ("claims", "ranks"))]
AUDIT_TABLES = ["controls", "optima", "readings", "optimism", "optimism-tests"]
AUDIT_TEXTS = ["config/claims/*.yaml", "config/studies/*.yaml"]
CLAIMS_STAMP = Stamp(
    "{root}results/.stamps/claims",
    lambda wildcards: [JUDGED, code("check_claims.py"), texts(*AUDIT_TEXTS)],
)
AUDIT_STAMP = Stamp(
    "{root}results/.stamps/audit",
    lambda wildcards: [AUDITED, code("audit_papers.py"), texts(*AUDIT_TEXTS)],
)


def audit_tables(root, names):
    stems = (f"{root}results/audit/tables/{name}" for name in names)
    return [f"{stem}.{suffix}" for stem in stems for suffix in TABLE_SUFFIXES]


def audit_table_files(root):
    claims = [f"{root}results/claims.csv", *audit_tables(root, CLAIM_TABLES)]
    facts = f"{summary_root(root)}results/audit/facts.tex"
    return [*claims, facts, *audit_tables(summary_root(root), AUDIT_TABLES)] if CLAIMED else []


def audit_figure_files(root):
    images = [f"{root}figures/audit/optimism.{suffix}" for suffix in ("pdf", "png")]
    texts = [f"{root}results/audit/figures/optimism.{suffix}" for suffix in ("tex", "rst")]
    return images + texts if CLAIMED else []


# A caption's path cannot hold a wildcard: hence a pair of rules for each root.
for audit_root, ending in RULE_ENDINGS.items() if CLAIMED else ():

    rule check_claims:
        name:
            f"check_claims{ending}"
        input:
            [path for name in JUDGED for path in result_files("{root}", name)],
            CLAIMS_STAMP.check,
        output:
            "{root}results/claims.csv",
            [captioned(path, audit_root, "audit") for path in audit_tables("{root}", CLAIM_TABLES)],
            stamp=CLAIMS_STAMP.path,
        log:
            "{root}logs/check_claims.log",
        wildcard_constraints:
            root=only(audit_root),
        localrule: True
        params:
            studies=JUDGED,
            made_from=CLAIMS_STAMP.made_from,
        script:
            "../../scripts/check_claims.py"

    rule audit_papers:
        name:
            f"audit_papers{ending}"
        input:
            [path for name in AUDITED for path in result_files(audit_root, name)],
            AUDIT_STAMP.check,
        output:
            "{root}results/audit/facts.tex",
            [
                captioned(path, summary_root(audit_root), "audit")
                for path in audit_tables("{root}", AUDIT_TABLES) + audit_figure_files("{root}")
            ],
            stamp=AUDIT_STAMP.path,
        log:
            "{root}logs/audit_papers.log",
        wildcard_constraints:
            root=only(summary_root(audit_root)),
        localrule: True
        params:
            studies_root=audit_root,
            studies=AUDITED,
            made_from=AUDIT_STAMP.made_from,
        script:
            "../../scripts/audit_papers.py"

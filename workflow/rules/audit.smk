"""Audits: verdicts on papers' claims, controls, readings and optimism.

The papers of config/audit.yaml share one audit. Any other paper with claims has its own.
"""

from swarmselect.runs.papers import AUDIT, audited_papers

# By audit: the claims file of each of its papers, and the chosen studies that it reads.
CLAIMS, AUDITED = {}, {}
for name, files in PAPER_FILES.items():
    if files.claims:
        CLAIMS[files.audit] = audited_papers() if files.audit == AUDIT else {name: files.claims}
        further = [other for other, its in PAPER_FILES.items() if its.study in files.further]
        AUDITED[files.audit] = [*AUDITED.get(files.audit, []), name, *further]
for name in CLAIMS.keys() & STUDIES.keys():
    sys.exit(f"config, at studies: the name {name} is taken by the audit of a paper.")

AUDIT_TABLES = ["controls", "optima", "readings", "optimism", "optimism-tests"]


def judged(audit):
    """The studies that verdicts may rest on: all but those that only measure optimism."""
    return [
        name
        for name in AUDITED[audit]
        if audit != AUDIT or name in CLAIMS[audit] or not STUDIES[name].protocol.held_out
    ]


def audit_tables(root, audit, names):
    stems = (f"{root}results/{audit}/tables/{name}" for name in names)
    return [f"{stem}.{suffix}" for stem in stems for suffix in TABLE_SUFFIXES]


def claims_csv(root, audit):
    return f"{root}results/claims.csv" if audit == AUDIT else f"{root}results/{audit}/claims.csv"


def claim_tables(root, audit):
    names = (f"{kind}-{paper}" for paper in CLAIMS[audit] for kind in ("claims", "ranks"))
    return audit_tables(root, audit, ["verdicts", *names])


def audit_table_files(root, audit):
    facts = f"{summary_root(root)}results/{audit}/facts.tex"
    tables = claim_tables(root, audit) + audit_tables(summary_root(root), audit, AUDIT_TABLES)
    return [claims_csv(root, audit), facts, *tables]


def audit_figure_files(root, audit):
    images = [f"{root}figures/{audit}/optimism.{suffix}" for suffix in ("pdf", "png")]
    return images + [f"{root}results/{audit}/figures/optimism.{suffix}" for suffix in ("tex", "rst")]


def audit_stamp_path(root, audit, script):
    return f"{root}results/.stamps/{audit}.{script}"


def audit_stamp(audit, script, studies):
    """Claims are judged against their studies at full size, so the studies' files count too."""

    def content(wildcards):
        files = [*CLAIMS[audit].values(), *(PAPER_FILES[name].study for name in studies)]
        packaged = texts("config/studies/*.yaml")
        return [studies, code(f"{script}.py"), fingerprints.of_files(files), packaged]

    return Stamp(audit_stamp_path("{root}", audit, script), content)


# A caption's path cannot hold a wildcard: hence a pair of rules for each audit and root.
for audit, (audit_root, ending) in product(CLAIMS, RULE_ENDINGS.items()):
    ending = ending if audit == AUDIT else f"_{audit}{ending}"
    CLAIMS_STAMP = audit_stamp(audit, "check_claims", judged(audit))
    AUDIT_STAMP = audit_stamp(audit, "audit_papers", AUDITED[audit])

    rule check_claims_of_audit:
        name:
            f"check_claims{ending}"
        input:
            [path for name in judged(audit) for path in result_files(audit_root, name)],
            CLAIMS_STAMP.check,
        output:
            claims_csv("{root}", audit),
            [captioned(path, audit_root, audit) for path in claim_tables("{root}", audit)],
            stamp=CLAIMS_STAMP.path,
        log:
            "{root}" + f"logs/check_claims/{audit}.log",
        wildcard_constraints:
            root=only(audit_root),
        localrule: True
        params:
            audit=audit,
            claims=list(CLAIMS[audit].values()),
            studies=judged(audit),
            made_from=CLAIMS_STAMP.made_from,
        script:
            "../../scripts/check_claims.py"

    rule audit_papers_of_audit:
        name:
            f"audit_papers{ending}"
        input:
            [path for name in AUDITED[audit] for path in result_files(audit_root, name)],
            AUDIT_STAMP.check,
        output:
            "{root}" + f"results/{audit}/facts.tex",
            [
                captioned(path, summary_root(audit_root), audit)
                for path in audit_tables("{root}", audit, AUDIT_TABLES)
                + audit_figure_files("{root}", audit)
            ],
            stamp=AUDIT_STAMP.path,
        log:
            "{root}" + f"logs/audit_papers/{audit}.log",
        wildcard_constraints:
            root=only(summary_root(audit_root)),
        localrule: True
        params:
            audit=audit,
            claims=list(CLAIMS[audit].values()),
            studies_root=audit_root,
            studies=AUDITED[audit],
            made_from=AUDIT_STAMP.made_from,
        script:
            "../../scripts/audit_papers.py"

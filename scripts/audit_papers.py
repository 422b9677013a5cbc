from dataclasses import replace
from pathlib import Path

from swarmselect.report.audit.audit_report import write_audit
from swarmselect.report.audit.scope import Audit
from swarmselect.runs.job import job

params = snakemake.params

with job(snakemake):
    audit = Audit.read(Path(params.studies_root), params.studies, params.claims, params.audit)
    write_audit(replace(audit, root=Path(snakemake.wildcards.root)))

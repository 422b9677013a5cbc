from dataclasses import replace
from pathlib import Path

from swarmselect.report.audit.audit_report import write_audit
from swarmselect.report.audit.scope import Audit
from swarmselect.runs.job import job

with job(snakemake):
    audit = Audit.read(Path(snakemake.params.studies_root), snakemake.params.studies)
    write_audit(replace(audit, root=Path(snakemake.wildcards.root)))

from pathlib import Path

from swarmselect.report.audit.audit_report import write_audit
from swarmselect.report.audit.scope import Audit
from swarmselect.runs.job import job

with job(snakemake):
    write_audit(Audit.read(Path(snakemake.wildcards.root), snakemake.params.studies))

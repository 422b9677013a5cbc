from pathlib import Path

from swarmselect.report.audit.claim_tables import write_claims
from swarmselect.report.audit.scope import Audit
from swarmselect.runs.job import job

with job(snakemake):
    write_claims(Audit.read(Path(snakemake.wildcards.root), snakemake.params.studies))

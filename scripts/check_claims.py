from pathlib import Path

from swarmselect.report.audit.claim_tables import write_claims
from swarmselect.report.audit.scope import Audit
from swarmselect.runs.job import job

params = snakemake.params

with job(snakemake):
    root = Path(snakemake.wildcards.root)
    write_claims(Audit.read(root, params.studies, params.claims, params.audit))

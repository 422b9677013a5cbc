from pathlib import Path

from swarmselect.errors import plainly
from swarmselect.report.audit.claim_tables import write_claims
from swarmselect.report.audit.scope import Audit

with plainly():
    write_claims(Audit.read(Path(snakemake.wildcards.root), snakemake.params.studies))

from pathlib import Path

from swarmselect.errors import plainly
from swarmselect.report.audit.claims import write_claims
from swarmselect.report.audit.common import Audit

with plainly():
    write_claims(Audit.read(Path(snakemake.wildcards.root), snakemake.params.studies))

from pathlib import Path

from swarmselect.errors import plainly
from swarmselect.report.audit.common import Audit
from swarmselect.report.audit.summary import write_audit

with plainly():
    write_audit(Audit.read(Path(snakemake.wildcards.root), snakemake.params.studies))

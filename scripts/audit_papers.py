from pathlib import Path

from swarmselect.errors import plainly
from swarmselect.report.audit.audit_report import write_audit
from swarmselect.report.audit.scope import Audit

with plainly():
    write_audit(Audit.read(Path(snakemake.wildcards.root), snakemake.params.studies))

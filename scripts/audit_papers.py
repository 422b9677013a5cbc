from pathlib import Path

from swarmselect.errors import plain_messages
from swarmselect.report.audit.common import Audit
from swarmselect.report.audit.summary import write_audit

with plain_messages():
    write_audit(Audit.read(Path(snakemake.wildcards.root), snakemake.params.studies))

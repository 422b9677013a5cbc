from pathlib import Path

from swarmselect.errors import InputError, plainly
from swarmselect.runs.completion import complete
from swarmselect.runs.plan import jobs

study, receipt = snakemake.params.study, Path(snakemake.output[0])

with plainly():
    blocks = jobs(study).get(snakemake.wildcards.job)
    if blocks is None:
        raise InputError("The code or data changed after the workflow started. Start it again.")
    complete(study, blocks, receipt.parents[1])
    receipt.touch()

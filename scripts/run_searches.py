from pathlib import Path

from swarmselect.runs.completion import complete
from swarmselect.runs.job import job

study, blocks = snakemake.params.study, snakemake.params.blocks
folder = Path(snakemake.output.stamp).parents[1]

with job(snakemake, other_outputs=[block.path(folder) for block in blocks]):
    complete(study, blocks, folder)

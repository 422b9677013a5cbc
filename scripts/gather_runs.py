from pathlib import Path

from swarmselect.errors import plain_messages
from swarmselect.runs.gather import gather
from swarmselect.runs.records import write_results

folder = Path(snakemake.output[0]).parent

with plain_messages():
    write_results(gather(snakemake.params.study, folder), folder)

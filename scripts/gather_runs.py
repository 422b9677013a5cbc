from pathlib import Path

from swarmselect.errors import plainly
from swarmselect.runs.gather import gather
from swarmselect.runs.records import write_results

folder = Path(snakemake.output[0]).parent

with plainly():
    write_results(gather(snakemake.params.study, folder), folder)

from pathlib import Path

from swarmselect.runs.gather import gather
from swarmselect.runs.job import job
from swarmselect.runs.records import write_results

folder = Path(snakemake.output[0]).parent

with job(snakemake):
    write_results(gather(snakemake.params.study, folder), folder)

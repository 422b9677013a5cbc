from pathlib import Path

from swarmselect.runs.job import job
from swarmselect.runs.records import read_results, write_results

with job(snakemake):
    write_results(read_results(Path(snakemake.input[0]).parent), Path(snakemake.output[0]).parent)

from swarmselect.runs.job import job
from swarmselect.runs.preparing import prepare_dataset

with job(snakemake):
    prepare_dataset(snakemake.params.study, snakemake.wildcards.dataset, snakemake.params.config)

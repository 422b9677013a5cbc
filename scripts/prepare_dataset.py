from pathlib import Path

from swarmselect.datasets import sources, store
from swarmselect.runs.job import job

name, own, config = snakemake.wildcards.dataset, snakemake.params.own, snakemake.params.config

with job(snakemake):
    if own:
        from swarmselect.runs.own_tables import read_file

        dataset = read_file(own)
    else:
        raw = Path("data/raw", name)
        sources.fetch(name, raw, config.mirror_folder(), config.uci_server)
        dataset = sources.parse(name, raw)
    store.write(dataset, Path(snakemake.output[0]))

from pathlib import Path

from swarmselect.data import sources, tidy
from swarmselect.errors import plainly

name, own, config = snakemake.wildcards.dataset, snakemake.params.own, snakemake.params.config

with plainly():
    if own:
        from swarmselect.comparison import read_classes

        dataset = read_classes(own)
    else:
        raw = Path("data/raw", name)
        sources.fetch(name, raw, config.mirror_folder(), config.uci_server)
        dataset = sources.parse(name, raw)
    tidy.write(dataset, Path(snakemake.output[0]))

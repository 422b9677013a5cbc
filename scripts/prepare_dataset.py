from pathlib import Path

from swarmselect.data import sources, tidy
from swarmselect.errors import InputError, plain_messages

name, own, config = snakemake.wildcards.dataset, snakemake.params.own, snakemake.params.config

with plain_messages():
    if own:
        from swarmselect.data.table import read_table

        options = own.model_dump(include={"groups", "ignore", "sheet"})
        dataset = read_table(Path(own.path), own.target, **options)
        if dataset.target.dtype.kind == "f":
            raise InputError(
                f"{own.path}: {own.target} is continuous, and a study compares classifiers. "
                "`swarmselect select` handles regression."
            )
    else:
        raw = Path("data/raw", name)
        sources.fetch(name, raw, config.mirror_folder(), config.uci_server)
        dataset = sources.parse(name, raw)
    tidy.write(dataset, Path(snakemake.output[0]))

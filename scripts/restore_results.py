from pathlib import Path

from swarmselect.errors import plainly
from swarmselect.runs.records import read_results, write_results

with plainly():
    write_results(read_results(Path(snakemake.input[0]).parent), Path(snakemake.output[0]).parent)

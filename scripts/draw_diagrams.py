from pathlib import Path

from swarmselect.report.diagrams import DIAGRAMS
from swarmselect.report.style import save
from swarmselect.runs.job import job

with job(snakemake):
    for name, draw in DIAGRAMS.items():
        save(draw(), Path(snakemake.output[0]).with_name(name))

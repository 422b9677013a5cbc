from pathlib import Path

from swarmselect.report.study_report import write_report
from swarmselect.runs.job import job
from swarmselect.runs.records import read_results

with job(snakemake):
    results = read_results(Path(snakemake.input[0]).parent)
    write_report(results, snakemake.params.contents, Path(snakemake.params.root))

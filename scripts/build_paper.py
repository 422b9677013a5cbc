from pathlib import Path

from swarmselect.report.paper import build_paper
from swarmselect.runs.job import job
from swarmselect.runs.records import read_study

params = snakemake.params
root, summary_root = Path(params.studies_root), Path(snakemake.wildcards.root)

with job(snakemake):
    studies = {name: read_study(root / "results" / name) for name in params.studies}
    build_paper(
        root, summary_root, studies, params.chapters, params.audits, params.skipped, params.article
    )
    print(f"The report is {snakemake.output[0]}")

from pathlib import Path

from swarmselect.report.paper import build_paper
from swarmselect.runs.job import job
from swarmselect.runs.records import read_study

params, report = snakemake.params, Path(snakemake.output[0])
root, folder = Path(params.studies_root), report.parent

with job(snakemake):
    studies = {name: read_study(root / "results" / name) for name in params.studies}
    floats = {name: list(map(Path, paths)) for name, paths in params.floats.items()}
    build_paper(root, studies, params.chapters, floats, params.skipped, params.is_audited, folder)
    print(f"The report is {report}")

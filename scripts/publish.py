from pathlib import Path

from swarmselect.errors import InputError
from swarmselect.replication.publish import publish
from swarmselect.runs.job import job
from swarmselect.runs.study import packaged_studies

with job(snakemake):
    for name, study in snakemake.params.studies.items():
        if name in packaged_studies() and name not in snakemake.params.packaged:
            raise InputError(f"your study would replace the packaged {name}. Rename its file.")
        publish(study, Path(snakemake.params.root, "results", name), Path("data/published", name))
        print(f"Published data/published/{name}/")

from pathlib import Path

from swarmselect.errors import InputError
from swarmselect.replication.publish import publish
from swarmselect.runs.job import job
from swarmselect.runs.published import PUBLISHED
from swarmselect.runs.study import packaged_studies

params = snakemake.params

with job(snakemake):
    for name in params.studies:
        if name in packaged_studies() and name not in params.packaged:
            raise InputError(f"Your study would replace the packaged {name}. Rename its file.")
    publish(list(params.studies.values()), Path(params.root, "results"), PUBLISHED)
    print(f"Published in data/published/: {', '.join(params.studies)}.")

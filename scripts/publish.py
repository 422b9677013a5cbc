import sys
from pathlib import Path

from swarmselect.errors import InputError
from swarmselect.replication.publish import publish
from swarmselect.runs.study import packaged_studies

refusals = []
for name, study in snakemake.params.studies.items():
    try:
        if name in packaged_studies() and name not in snakemake.params.packaged:
            raise InputError(f"your study would replace the packaged {name}. Rename its file.")
        publish(study, Path(snakemake.params.root, "results", name), Path("data/published", name))
        print(f"Published data/published/{name}/")
    except InputError as error:
        refusals.append(f"Not published: {error}")
if refusals:
    sys.exit("\n".join(refusals))

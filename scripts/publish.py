import sys
from pathlib import Path

from swarmselect.errors import InputError
from swarmselect.replication.publish import publish

refusals = []
for name, study in snakemake.params.studies.items():
    try:
        publish(study, Path(snakemake.params.root, "results", name), Path("data/published", name))
        print(f"Published data/published/{name}/")
    except InputError as error:
        refusals.append(f"Not published: {error}")
if refusals:
    sys.exit("\n".join(refusals))

from pathlib import Path

from swarmselect.replication.package import write_archive
from swarmselect.runs.job import job

ARCHIVE = Path("build/swarmselect.zip")

results = {name: Path(name) for name in snakemake.input.data}
for name in snakemake.input.report:
    results[name.removeprefix(snakemake.params.report_root)] = Path(name)

with job(snakemake):
    own_files = write_archive(ARCHIVE, snakemake.params.config, results)
    print(f"Wrote {ARCHIVE}")
    if own_files:
        print("It holds these files of yours:", *own_files, sep="\n  ")

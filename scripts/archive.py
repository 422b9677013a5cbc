from pathlib import Path

from swarmselect.replication.package import write_archive
from swarmselect.runs.job import job

ARCHIVE = Path("build/swarmselect.zip")
published, studies = Path(snakemake.params.published), snakemake.params.studies

members = {name: Path(name) for name in snakemake.input.data}
for name in snakemake.input.report:
    members[name.removeprefix(snakemake.params.report_root)] = Path(name)
for study in studies:
    members |= {f"data/published/{study}/{f.name}": f for f in (published / study).glob("[!.]*")}
from_uci = [name for s in studies.values() for name in s.datasets if name not in s.files]

with job(snakemake):
    write_archive(ARCHIVE, members, from_uci)
    print(f"Wrote {ARCHIVE}")

import secrets
from pathlib import Path

import pandas as pd

from swarmselect.errors import InputError
from swarmselect.replication.verify import DIFFERENT, verify
from swarmselect.runs.job import job
from swarmselect.runs.records import read_results, write_table

config, verdicts = snakemake.params.config, []
seed = secrets.randbelow(10**6) if config.verify_seed is None else config.verify_seed

with job(snakemake):
    print(f"Sampling with verify_seed={seed}.")
    for name, study in snakemake.params.studies.items():
        published = read_results(Path(snakemake.params.published, name))
        found = verify(published, study.datasets, config.verify_runs, seed, snakemake.threads)
        counts = found["verdict"].value_counts()
        print(f"{name}: {', '.join(f'{n} {verdict}' for verdict, n in counts.items())}")
        verdicts.append(found)
    table = pd.concat(verdicts)
    write_table(table, Path("build/verify.csv"))

    print("build/verify.csv lists each run's verdict.")
    if len(different := table[table["verdict"] == DIFFERENT]):
        first = different.head(20).to_string(index=False)
        raise InputError(f"{len(different)} runs are different:\n{first}")

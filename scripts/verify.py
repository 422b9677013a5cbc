import secrets
from pathlib import Path

import pandas as pd

from swarmselect.errors import InputError
from swarmselect.replication.verify import DIFFERENT, verify
from swarmselect.runs.job import job
from swarmselect.runs.preparing import unavailable
from swarmselect.runs.published import published_folder
from swarmselect.runs.records import read_results, write_table

config, studies, verdicts = snakemake.params.config, snakemake.params.studies, []
seed = secrets.randbelow(10**6) if config.verify_seed is None else config.verify_seed

with job(snakemake):
    print(f"Sampling with verify_seed={seed}.")
    lacking = unavailable(studies.values(), config)
    for name, study in studies.items():
        published = read_results(published_folder(name))
        skipped = [dataset for dataset in study.datasets if (name, dataset) in lacking]
        if skipped:
            print(f"{name}: skipped on {', '.join(skipped)}, which could not be fetched")
        if datasets := set(study.datasets) - set(skipped):
            found = verify(published, datasets, config.verify_runs, seed, snakemake.threads)
            counts = found["verdict"].value_counts()
            print(f"{name}: {', '.join(f'{n} {verdict}' for verdict, n in counts.items())}")
            verdicts.append(found)
    if not verdicts:
        raise InputError(f"No run could be checked. Skipped: {', '.join(studies)}.")

    table = pd.concat(verdicts)
    write_table(table, Path("build/verify.csv"))
    print("build/verify.csv lists each run's verdict.")
    if len(different := table[table["verdict"] == DIFFERENT]):
        first = different.head(20).to_string(index=False)
        raise InputError(f"{len(different)} runs are different:\n{first}")

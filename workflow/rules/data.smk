"""From UCI's files, or the user's own, to one tidy table per data set."""

PREPARED = {
    name: {dataset: str(plan.prepared_path(study, dataset)) for dataset in study.datasets}
    for name, study in STUDIES.items()
}
OWN_TABLES = {
    Path(PREPARED[name][dataset]).stem: table
    for name, study in STUDIES.items()
    for dataset, table in study.files.items()
    if dataset in study.datasets
}


# It goes first and takes every core, so that no search starts while a data set may yet be missing.
rule prepare_dataset:
    output:
        "data/prepared/{dataset}.{hash,[0-9a-f]+}.parquet",
    log:
        ROOT + "logs/prepare_dataset/{dataset}.{hash}.log",
    localrule: True
    priority: 100
    threads: ALL_CORES
    params:
        own=lambda wildcards: OWN_TABLES.get(f"{wildcards.dataset}.{wildcards.hash}"),
        config=CONFIG,
    script:
        "../../scripts/prepare_dataset.py"


rule datasets:
    input:
        sorted({path for paths in PREPARED.values() for path in paths.values()}),
    localrule: True

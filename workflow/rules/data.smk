"""From the catalogue's files, or the user's own, to one prepared table per data set."""

PREPARED = {
    name: {dataset: str(plan.prepared_path(study, dataset)) for dataset in study.datasets}
    for name, study in STUDIES.items()
}
# A study that needs each file, and so says how it is read.
NEEDED_BY = {path: STUDIES[name] for name, paths in PREPARED.items() for path in paths.values()}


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
        study=lambda wildcards, output: NEEDED_BY[output[0]],
        config=CONFIG,
    script:
        "../../scripts/prepare_dataset.py"


rule datasets:
    input:
        sorted(NEEDED_BY),
    localrule: True

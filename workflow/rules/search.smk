"""Seeded searches, and their records joined into one table per study.

Record files are no rule's output, since Snakemake deletes a job's outputs before it reruns it and
after it fails. A job adds the runs that its record files lack, and leaves a receipt.
"""


def receipt(study, job):
    return f"{ROOT}results/{study}/jobs/{job}.done"


def job_minutes(wildcards):
    study = STUDIES[wildcards.study]
    blocks = JOBS[study.name][wildcards.job]
    return sum(plan.estimated_seconds(study, block) for block in blocks) / 60


GATHER_SOURCES = sources("runs/gather.py", "runs/records.py", "config/datasets.yaml")
PLANS = {
    name: stamp(f"{name}.plan", study, list(JOBS[name]), GATHER_SOURCES)
    for name, study in STUDIES.items()
}

# A receipt is void once one of its record files has been deleted.
for name, jobs in JOBS.items() if workflow.is_main_process else ():
    for job, blocks in jobs.items():
        if not all(block.path(Path(f"{ROOT}results/{name}")).exists() for block in blocks):
            Path(receipt(name, job)).unlink(missing_ok=True)


rule run_searches:
    input:
        lambda wildcards: list(PREPARED[wildcards.study].values()),
    output:
        receipt("{study}", "{job}"),
    resources:
        mem_mb=2000,
        runtime=lambda wildcards, attempt: attempt * round(30 + 20 * job_minutes(wildcards)),
    params:
        study=lambda wildcards: STUDIES[wildcards.study],
    script:
        "../../scripts/run_searches.py"


rule gather_runs:
    input:
        lambda wildcards: [receipt(wildcards.study, job) for job in JOBS[wildcards.study]],
        lambda wildcards: list(PREPARED[wildcards.study].values()),
        lambda wildcards: PLANS[wildcards.study],
    output:
        result_files(ROOT, "{study}"),
    localrule: True
    params:
        study=lambda wildcards: STUDIES[wildcards.study],
    script:
        "../../scripts/gather_runs.py"

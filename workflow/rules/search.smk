"""Seeded searches, and their records joined into one table per study.

Record files are no rule's output, since Snakemake deletes a job's outputs before it reruns it and
after it fails. A job adds the runs that its record files lack, and its stamp vouches for them.
"""

# A job's name is a hash of its runs.
SEARCH_STAMP = Stamp(ROOT + "results/{study}/jobs/{job}.done", lambda wildcards: wildcards.job)
GATHER_STAMP = Stamp(
    ROOT + "results/.stamps/{study}.gather",
    lambda wildcards: [
        STUDIES[wildcards.study],
        list(JOBS[wildcards.study]),
        code("gather_runs.py"),
        joined_runs(STUDIES[wildcards.study]),
        texts("config/datasets.yaml"),
    ],
)


def joined_runs(study):
    return fingerprints.of_files(published_folder(study.joins).glob("*.gz")) if study.joins else None


def job_minutes(wildcards):
    study = STUDIES[wildcards.study]
    blocks = JOBS[study.name][wildcards.job]
    return sum(plan.estimated_seconds(study, block) for block in blocks) / 60


rule run_searches:
    input:
        lambda wildcards: list(PREPARED[wildcards.study].values()),
        SEARCH_STAMP.check,
    output:
        stamp=SEARCH_STAMP.path,
    log:
        ROOT + "logs/run_searches/{study}.{job}.log",
    resources:
        mem_mb=2000,
        runtime=lambda wildcards, attempt: attempt * round(30 + 20 * job_minutes(wildcards)),
    params:
        study=lambda wildcards: STUDIES[wildcards.study],
        blocks=lambda wildcards: JOBS[wildcards.study][wildcards.job],
        made_from=SEARCH_STAMP.made_from,
    script:
        "../../scripts/run_searches.py"


rule gather_runs:
    input:
        lambda wildcards: expand(SEARCH_STAMP.path, study=wildcards.study, job=JOBS[wildcards.study]),
        lambda wildcards: list(PREPARED[wildcards.study].values()),
        GATHER_STAMP.check,
    output:
        result_files(ROOT, "{study}"),
        stamp=GATHER_STAMP.path,
    log:
        ROOT + "logs/gather_runs/{study}.log",
    localrule: True
    params:
        study=lambda wildcards: STUDIES[wildcards.study],
        made_from=GATHER_STAMP.made_from,
    script:
        "../../scripts/gather_runs.py"

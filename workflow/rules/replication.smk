"""Publishing results, and the ways to check published ones short of running everything."""

from swarmselect.datasets.catalogue import catalogue

# An archive holds these. Of the other data sets it gives only the address and the checksum.
SHARED_DATA = sorted(
    path
    for name, study in STUDIES.items()
    for dataset, path in PREPARED[name].items()
    if dataset in study.files or catalogue()[dataset].may_be_shared
)


def published_files(study):
    try:
        folder = published_folder(study)
    except InputError as error:
        raise WorkflowError(str(error)) from None
    return [folder / name for name in ("study.json", "datasets.csv", "timings.csv.gz", "runs.csv.gz")]


def report_files(root):
    return all_results(root) + all_tables(root) + all_figures(root) + (pdfs(root) if CONFIG.pdf else [])


rule publish:
    log:
        ROOT + "logs/publish.log",
    localrule: True
    params:
        studies=STUDIES,
        packaged=CONFIG.packaged(),
        root=ROOT,
    script:
        "../../scripts/publish.py"


rule restore_results:
    input:
        lambda wildcards: published_files(wildcards.study),
    output:
        result_files(PUBLISHED_ROOT, "{study}"),
    log:
        PUBLISHED_ROOT + "logs/restore_results/{study}.log",
    localrule: True
    script:
        "../../scripts/restore_results.py"


rule from_published:
    input:
        everything(PUBLISHED_ROOT),
    localrule: True


rule verify:
    input:
        lambda wildcards: [path for study in STUDIES for path in published_files(study)],
        SHARED_DATA,
    log:
        ROOT + "logs/verify.log",
    localrule: True
    threads: ALL_CORES
    params:
        studies=STUDIES,
        config=CONFIG,
    script:
        "../../scripts/verify.py"


# It declares no output, so that it is built anew whenever it is asked for.
rule archive:
    input:
        data=SHARED_DATA,
        report=lambda wildcards: report_files(PUBLISHED_ROOT),
    log:
        ROOT + "logs/archive.log",
    localrule: True
    params:
        config=CONFIG,
        report_root=PUBLISHED_ROOT,
    script:
        "../../scripts/archive.py"

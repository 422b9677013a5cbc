"""Publishing results, and the ways to check published ones short of running everything."""


def published_files(study):
    packed = ["study.json", "datasets.csv", "timings.csv.gz", "runs.csv.gz"]
    return [f"{PUBLISHED}/{study}/{name}" for name in packed]


# Records that were published from this folder come before those that came with the package.
PUBLISHED = "data/published"
if not Path(PUBLISHED).is_dir() and (PROJECT / PUBLISHED).is_dir():
    PUBLISHED = str(PROJECT / PUBLISHED)


rule publish:
    log:
        ROOT + "logs/publish.log",
    localrule: True
    params:
        studies=STUDIES,
        packaged=PACKAGED,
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
        records=[path for study in STUDIES for path in published_files(study)],
        data=rules.datasets.input,
    log:
        ROOT + "logs/verify.log",
    localrule: True
    threads: ALL_CORES
    params:
        studies=STUDIES,
        config=CONFIG,
        published=PUBLISHED,
    script:
        "../../scripts/verify.py"


# It declares no output, so that it is built anew whenever it is asked for.
rule archive:
    input:
        records=rules.verify.input.records,
        data=rules.datasets.input,
        report=rules.from_published.input,
    log:
        ROOT + "logs/archive.log",
    localrule: True
    params:
        studies=STUDIES,
        published=PUBLISHED,
        report_root=PUBLISHED_ROOT,
    script:
        "../../scripts/archive.py"

"""swarmselect: four papers on swarm feature selection, from the UCI files to the report."""

import os
import sys

# A checkout runs its own code, here and in every job, whichever copy is installed.
if os.path.isdir(checkout := os.path.join(workflow.basedir, "src")):
    sys.path.insert(0, checkout)
    os.environ["PYTHONPATH"] = os.pathsep.join([checkout, os.environ.get("PYTHONPATH", checkout)])


configfile: os.path.join(workflow.basedir, "config/config.yaml")


include: "workflow/rules/common.smk"
include: "workflow/rules/data.smk"  # datasets
include: "workflow/rules/search.smk"
include: "workflow/rules/report.smk"
include: "workflow/rules/audit.smk"
include: "workflow/rules/paper.smk"
include: "workflow/rules/replication.smk"  # publish, from_published, verify, archive


# Under a limit on jobs per second, Snakemake polls once more each second for every job that has
# ended, which soon takes a whole core. Only a cluster needs the limit, and no option lifts it.
onstart:
    if workflow.local_exec:
        workflow.scheduler.job_rate_limiter = None


rule all:
    input:
        everything(ROOT),
    default_target: True


rule tables:
    input:
        all_tables(ROOT),


rule figures:
    input:
        all_figures(ROOT),


rule paper:
    input:
        pdfs(ROOT),


for chosen in STUDIES:

    rule one_study:
        name:
            target_name(chosen)
        input:
            study_files(ROOT, chosen),

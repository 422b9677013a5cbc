"""swarmselect: four papers on swarm feature selection, from the UCI files to the report."""

import os
import sys

from snakemake.utils import min_version

min_version("9.0")

# A checkout runs its own code, here and in every job, whichever copy is installed.
if os.path.isdir(sources := os.path.join(workflow.basedir, "src")):
    sys.path.insert(0, sources)
    os.environ["PYTHONPATH"] = os.pathsep.join([sources, os.environ.get("PYTHONPATH", sources)])


configfile: os.path.join(workflow.basedir, "config/config.yaml")


include: "workflow/rules/common.smk"
include: "workflow/rules/data.smk"
include: "workflow/rules/search.smk"

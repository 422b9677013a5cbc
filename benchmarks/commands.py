"""The command line and the workflow as whole processes: two sections of doors.py."""

import json
import os
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import pandas as pd
from harness import dataset, show
from sklearn.datasets import make_classification

# A small process in between: a child of this one would report this one's memory as its own peak.
METER = """
import json, resource, subprocess, sys
subprocess.run(sys.argv[1:], stdout=sys.stderr, check=True)
print(json.dumps(resource.getrusage(resource.RUSAGE_CHILDREN)[:3]))
"""
TABLES = ["wdbc", "telco", "ames", "leukemia"]
RSS_PER_MB = 1e6 if sys.platform == "darwin" else 1e3


def commands():
    """`select` and `compare` with their defaults, from an empty cache of kernels."""
    select = "select wdbc.csv --target class"
    compare = "compare wdbc.csv --target class"
    cases = {
        "--help": "--help",
        "select, first call (compiles)": select,
        "select": select,
        "select --out": f"{select} --out result",
        "select --model svm, first call (compiles the SVM)": f"{select} --model svm",
        "select --model svm": f"{select} --model svm",
        **{f"select, {name}": f"select {name}.csv --target class" for name in TABLES[1:]},
        "select, 100,000 x 50": "select tall.csv --target class",
        "compare": compare,
        "compare again (nothing to do)": compare,
    }
    with tempfile.TemporaryDirectory() as folder:
        for name in TABLES:
            table = dataset(name)
            frame = pd.concat([table.features, table.target.rename("class")], axis=1)
            frame.to_csv(Path(folder, f"{name}.csv"), index=False)
        X, y = make_classification(100_000, 50, n_informative=6, random_state=0)
        tall = pd.DataFrame(X.round(5)).add_prefix("x").assign(**{"class": y})
        tall.to_csv(Path(folder, "tall.csv"), index=False)
        cache = {"NUMBA_CACHE_DIR": str(Path(folder, "kernels"))}
        show(
            "swarmselect, on wdbc unless a size is given",
            [run(*case, folder, cache) for case in cases.items()],
        )


def workflow():
    """`swarmselect run` in an empty folder."""
    quick = "run --configfile config/quick.yaml"
    cases = {
        "dry run of the full workflow": "run --dry-run",
        "dry run again": "run --dry-run",
        "quick run": quick,
        "quick run again (nothing to do)": quick,
    }
    with tempfile.TemporaryDirectory() as folder:
        show("The workflow", [run(*case, folder, {}) for case in cases.items()])


def run(title, arguments, folder, environment):
    """A row of the table. The memory is that of the largest process."""
    command = [Path(sys.executable).with_name("swarmselect"), *arguments.split()]
    start = time.perf_counter()
    done = subprocess.run(
        [sys.executable, "-c", METER, *command],
        cwd=folder,
        env=os.environ | environment,
        capture_output=True,
        text=True,
    )
    wall = time.perf_counter() - start
    if done.returncode:
        log = "\n".join(line[:200] for line in done.stderr.splitlines()[-60:])
        sys.exit(f"swarmselect {arguments} failed:\n{log}")
    user, system, peak = json.loads(done.stdout)
    return {"command": title, "CPU s": user + system, "wall s": wall, "MB": peak / RSS_PER_MB}

"""What the benchmarks share: data, timing and the table that they print."""

import os
import time
from functools import cache
from pathlib import Path

import pandas as pd
from scipy.stats import gmean

from swarmselect.datasets.sources import load


@cache
def dataset(name):
    """A catalogued data set, from the mirror if there is one."""
    mirror = os.environ.get("SWARMSELECT_MIRROR")
    return load(name, Path(mirror) if mirror else None)


def cpu_seconds(work, repeats=3):
    """The least CPU time that `work()` takes."""
    times = []
    for _ in range(repeats):
        start = time.process_time()
        work()
        times.append(time.process_time() - start)
    return min(times)


def show(title, rows, ratios=()):
    """Print dicts as a Markdown table, with the geometric mean of the `ratios` columns."""
    table = pd.DataFrame(rows)
    if ratios:
        means = {column: gmean(table[column].dropna()) for column in ratios}
        table.loc[len(table)] = {table.columns[0]: "geometric mean", **means}
    print(f"\n{title}\n\n{table.map(_cell).to_markdown(index=False, disable_numparse=True)}")


def _cell(value):
    if not isinstance(value, float):
        return value
    return "" if pd.isna(value) else f"{value:,.0f}" if value >= 100 else f"{value:.3g}"

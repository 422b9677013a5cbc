"""CPU time and peak memory of reading large tables: `python benchmarks/reading.py [CASE ...]`."""

import subprocess
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np
import pandas as pd

CASES = {  # rows, columns, decimals
    "ordinary.csv": (100_000, 50, 5),
    "tall.csv": (1_000_000, 52, 5),
    "wide.csv": (1_100, 50_000, 5),
    "digits.csv": (1_000_000, 52, 17),
    "tall.parquet": (1_000_000, 52, None),
    "words.csv": (500, 2_000, None),
}
# A new process for each table. Linux's VmHWM, unlike ru_maxrss, forgets the parent's peak.
READ = """
import re, sys, time
from swarmselect.data.table import open_table
start = time.process_time()
table = open_table(sys.argv[1], "y")
seconds, status = time.process_time() - start, open("/proc/self/status").read()
peak, kept = (int(size) * 1024e-9 for size in re.findall(r"Vm(?:HWM|RSS):\\s*(\\d+)", status))
print(f"{table.dataset.features.shape}: {seconds:.1f} s, peak {peak:.1f} GB, then {kept:.1f} GB")
"""


def write_numbers(path, rows, columns, decimals, rng):
    """Random numbers from 0 to 10, written digit by digit since formatting them is slow."""
    with path.open("wb") as file:
        file.write(",".join([*(f"x{n}" for n in range(columns)), "y\n"]).encode())
        for part in np.array_split(rng.choice([b"a\n", b"b\n"], rows), 100):
            cells = rng.integers(48, 58, (len(part), columns, decimals + 3), np.uint8)
            cells[..., 1], cells[..., -1] = ord("."), ord(",")
            labels = part.view(np.uint8).reshape(-1, 2)
            file.write(np.hstack([cells.reshape(len(part), -1), labels]).tobytes())


def write(path, rows, columns, decimals):
    rng = np.random.default_rng(0)
    if decimals:
        write_numbers(path, rows, columns, decimals, rng)
        return
    is_parquet = path.suffix == ".parquet"
    size = rows, columns
    frame = pd.DataFrame(rng.random(size) if is_parquet else rng.choice(["AA", "AB", "BB"], size))
    frame = pd.concat([frame.add_prefix("x"), pd.Series(rng.choice(2, rows), name="y")], axis=1)
    (frame.to_parquet if is_parquet else frame.to_csv)(path, index=False)


if __name__ == "__main__":
    for case in sys.argv[1:] or CASES:
        with TemporaryDirectory() as folder:
            write(path := Path(folder, case), *CASES[case])
            print(case, f"({path.stat().st_size / 1e6:.0f} MB)", end=" ", flush=True)
            subprocess.run([sys.executable, "-c", READ, path], check=True)

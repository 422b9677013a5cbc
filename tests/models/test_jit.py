import os
import subprocess
import sys

SCRIPT = """
import sys, numba
from swarmselect.jit import kernel

@kernel
def one(): return 1

@kernel
def two(): return 2

numba.njit(lambda: 0)()
print("another library has compiled", file=sys.stderr)
print(one() + two())
"""


def test_says_once_that_it_compiles_and_nothing_when_it_loads(tmp_path):
    script = tmp_path / "kernels.py"
    script.write_text(SCRIPT)
    environment = os.environ | {"NUMBA_CACHE_DIR": str(tmp_path)}
    first, second = (
        subprocess.run([sys.executable, script], env=environment, capture_output=True, text=True)
        for _ in range(2)
    )
    assert first.stdout == second.stdout == "3\n"
    other, notice = first.stderr.splitlines()
    assert "compiling" in notice
    assert second.stderr.splitlines() == [other]

import os
from pathlib import Path

import pytest


@pytest.fixture(scope="session")
def mirror():
    """The folder of UCI files. A test that asks for it is skipped where there is none."""
    folder = os.environ.get("SWARMSELECT_MIRROR")
    if not folder:
        pytest.skip("SWARMSELECT_MIRROR is not set")
    return Path(folder).resolve()

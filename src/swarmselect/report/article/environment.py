"""Which code, language and machines gave the published records."""

import json
from collections.abc import Iterable

import pandas as pd

from swarmselect.report import latex
from swarmselect.report.audit.scope import Facts
from swarmselect.report.names import counted, listed
from swarmselect.runs.papers import published_folders

_LIBRARIES = {"numpy": "NumPy", "scipy": "SciPy", "scikit-learn": "scikit-learn", "numba": "Numba"}


def environments(studies: Iterable[str]) -> pd.DataFrame:
    """A row per published study."""
    rows = []
    for study, folder in published_folders(studies).items():
        origin = json.loads((folder / "provenance.json").read_bytes())
        commit, _, edited = (origin["commit"] or "unknown").partition("-")
        rows.append(
            {"Commit": f"{commit[:7]} {edited}".strip(), "Python": origin["python"]}
            | {title: origin["libraries"][name] for name, title in _LIBRARIES.items()}
            | {"System": origin["system"], "Processor": origin["cpu"], "Studies": study}
        )
    return pd.DataFrame(rows)


def environment_facts(origins: pd.DataFrame) -> Facts:
    facts: Facts = {
        title.lower(): listed(list(values.unique())) for title, values in origins.items()
    }
    return facts | {
        "commits": counted(origins.Commit.nunique(), "commit"),
        "processors": counted(origins.Processor.nunique(), "kind") + " of processor",
    }


def environment_table(origins: pd.DataFrame) -> str:
    keys = list(origins.columns.drop(["System", "Studies"]))
    shown = origins.groupby(keys, sort=False).Studies.agg(", ".join).reset_index()
    caption = (
        "The commit, versions and processor that were recorded when each study was published. "
        "A processor has the name that the compiler LLVM gives it."
    )
    return latex.table(shown, caption, "tab:run:environment", rules=range(len(shown)))

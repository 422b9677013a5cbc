"""The report's section that says where the catalogued data sets come from."""

from collections.abc import Iterable

import pandas as pd

from swarmselect.datasets.catalogue import catalogue
from swarmselect.report import latex
from swarmselect.runs.study import Study

UCI = "UCI"


def data_credits(studies: Iterable[Study]) -> str:
    """The section as LaTeX; empty if the studies use only the user's own tables."""
    names = {name for study in studies for name in study.datasets if name not in study.files}
    if not (entries := [catalogue()[name] for name in sorted(names)]):
        return ""
    shown = pd.DataFrame(
        {
            "Data set": entry.title,
            "Credit": _marked(entry.credit, "credit" in entry.unconfirmed),
            "Licence": _marked(entry.licence, "licence" in entry.unconfirmed),
            "Source": f"{entry.origin} {entry.doi}" if entry.doi else entry.origin,
        }
        for entry in entries
    )
    caption = "Credits for the data. An asterisk marks what we could not confirm."
    if shown.Source.str.startswith(UCI).any():
        caption += (
            f" {UCI} is the UCI Machine Learning Repository, followed by the DOI if there is one."
        )
    return (
        r"\FloatBarrier\section{Data} \tab{run}{credits} says where each public data set comes "
        "from. We joined training and test files where there are both, and removed ids "
        "and columns that leak the target.\n" + latex.table(shown, caption, "tab:run:credits")
    )


def _marked(text: str, is_unconfirmed: bool) -> str:
    return f"{text}*" if is_unconfirmed else text

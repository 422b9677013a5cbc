"""Rows that are copies of one another, as after oversampling or a repeated export."""

import numpy as np
import pandas as pd

from swarmselect.data.spelling import notify

HARMLESS_SHARE = 0.01  # of the rows: fewer copies can lift an accuracy by no more than this
FINE = 0.1  # two rows agree less often in a column of measurements than in one of a few levels


def groups_of_copies(features: pd.DataFrame) -> pd.Series | None:
    """A group for each distinct row, if rows repeat far more often than chance explains.

    A model that has seen one copy knows the other, so copies must not straddle a split. Rows of
    a few coarse columns repeat by nature, and new rows will too: those get no groups.
    """
    n_rows = len(features)
    rows = np.zeros(n_rows, np.int64)
    chance_pairs = n_rows**2 / 2
    for _, column in features.items():
        values = pd.factorize(column, use_na_sentinel=False)[0]
        rows = pd.factorize(rows * n_rows + values)[0]
        n_copies = n_rows - 1 - rows.max()
        if n_copies <= HARMLESS_SHARE * n_rows:
            return None
        agreement = np.square(np.bincount(values) / n_rows).sum()
        chance_pairs *= agreement if agreement < FINE else 1
    if chance_pairs > 0.01 * n_copies:
        return None
    notify(
        f"{n_copies:,} of {n_rows:,} rows repeat an earlier row in every feature. A row and its "
        "copies stay on the same side of every split."
    )
    return pd.Series(rows).astype("str")

import numpy as np
import pandas as pd
import pytest

from swarmselect.data.copies import groups_of_copies
from swarmselect.errors import Notice

RNG = np.random.default_rng(0)
MEASURED = pd.DataFrame(RNG.normal(size=(200, 4)).round(2))


def test_copies_share_a_group_even_with_gaps_and_categories():
    features = MEASURED.mask(MEASURED > 1.5).assign(kind=pd.Categorical(["a", "b"] * 100))
    origins = np.r_[:200, 5, 5, 9, 120]
    with pytest.warns(Notice, match="4 of 204 rows"):
        groups = groups_of_copies(features.take(origins))
    assert groups.astype(int).tolist() == origins.tolist()


@pytest.mark.parametrize(
    "features",
    [
        MEASURED.take(np.r_[:200, 5]),
        MEASURED[[0]],
        pd.DataFrame(RNG.integers(2, size=(30, 40))).take(RNG.integers(30, size=200)),
        MEASURED.mul(MEASURED.index % 2, axis=0).abs(),
    ],
    ids=["one copy", "one rounded column", "yes or no", "half of the rows are zero"],
)
def test_rows_that_repeat_by_nature_get_no_groups(features):
    assert groups_of_copies(features) is None

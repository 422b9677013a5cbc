import numpy as np
import pandas as pd
import pytest

from swarmselect.core.examined import examine_table
from swarmselect.data.table import read_table

pytestmark = pytest.mark.filterwarnings("ignore::swarmselect.errors.Notice")

ROWS = 400
RNG = np.random.default_rng(0)
WALKS = pd.DataFrame(RNG.normal(size=(ROWS, 4)).cumsum(axis=0), columns=list("abcy"))


@pytest.mark.parametrize(
    ("clock", "order"),
    [
        (pd.date_range("2020-01-01", periods=ROWS), np.arange(ROWS)[::-1]),
        (np.arange(ROWS), RNG.permutation(ROWS)),
    ],
)
def test_a_column_that_the_reader_leaves_out_still_orders_the_rows(clock, order):
    dataset = read_table(WALKS.assign(when=clock).iloc[order], "y")
    examined = examine_table(dataset)
    assert list(dataset.features) == list(examined.rows.features) == list("abc")
    assert examined.n_features == 3
    np.testing.assert_array_equal(examined.rows.time.argsort(), order.argsort())


def test_a_row_number_hides_no_copies_and_orders_nothing():
    distinct = pd.DataFrame(RNG.normal(size=(ROWS // 2, 4)), columns=list("abcy"))
    table = pd.concat([distinct, distinct]).assign(n=range(ROWS))
    table["day"] = pd.date_range("2020-01-01", periods=ROWS)
    rows = examine_table(read_table(table, "y")).rows
    assert len(set(rows.groups)) == ROWS // 2
    assert rows.time is None

import json

import numpy as np
import pandas as pd
import pytest

from swarmselect.data.new_rows import read_like
from swarmselect.data.table import open_table
from swarmselect.errors import InputError, Notice

pytestmark = pytest.mark.filterwarnings("error", "ignore::swarmselect.errors.Notice")

ROWS = 24
EARLIER = pd.DataFrame(
    {
        "price": [f"{n},5 €" for n in range(ROWS)],
        "ratio": ["1,234", "0,5"] * 12,
        "seen": ["01/31/2024", "02/01/2024"] * 12,
        "rooms": ["1", "2", "3+"] * 8,
        "grade": ["Good", "good", "Good", "Average"] * 6,
        "y": ["a", "b"] * 12,
    }
)


@pytest.fixture
def table(tmp_path):
    EARLIER.to_csv(tmp_path / "earlier.csv", sep=";", index=False)
    return open_table(tmp_path / "earlier.csv", "y")


@pytest.fixture
def read(table, tmp_path):
    def read(text, *names):
        (tmp_path / "new.csv").write_text(text, "utf-8")
        types = json.loads(json.dumps(table.types))
        return read_like(tmp_path / "new.csv", {name: types[name] for name in names or types})

    return read


def test_each_row_alone_is_read_as_it_was_among_the_others(table, read):
    for row in range(4):
        given = EARLIER.iloc[[row], -2::-1].rename(columns=str.upper)
        expected = table.dataset.features.iloc[[row]].reset_index(drop=True)
        pd.testing.assert_frame_equal(read(given.to_csv(sep=";", index=False)), expected)
        pd.testing.assert_frame_equal(read_like(given, table.types), expected)


def test_every_row_is_kept(read):
    with pytest.warns(Notice, match="'grade' has values that were not seen before: 'Poor'"):
        new = read("price,grade\n3,GOOD\n,\n\n-,Poor\n4.5 €,Average\n", "grade", "price")
    np.testing.assert_array_equal(new.price, [3, np.nan, np.nan, 4.5])
    assert new.grade.cat.categories.tolist() == ["Average", "Good", "Poor"]
    assert new.grade.cat.codes.tolist() == [1, -1, 2, 0]


def test_a_column_of_gaps_keeps_its_type(table, read):
    new = read("price,ratio,seen,rooms,grade\n,,,2.0,\n")
    assert new.dtypes.equals(table.dataset.features.dtypes)
    assert new.isna().sum().sum() == 4 and new.rooms[0] == "2"


def test_durations_are_read_in_the_earlier_unit():
    waits = pd.to_timedelta([5, 90, 5, 7], unit="s")
    table = open_table(pd.DataFrame({"wait": waits.as_unit("ms"), "y": list("abab")}), "y")
    new = read_like(pd.DataFrame({"wait": waits.as_unit("s")}), table.types)
    pd.testing.assert_frame_equal(new, table.dataset.features)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("price,sen\n1,2\n", "no column 'seen'. Did you mean 'sen'"),
        ("price,seen\ncheap,\n", "line 2, column 'price': 'cheap' is not a number"),
        ("price,seen\n$3,\n", "is not a number"),
        ("price,seen\n1,soon\n", "'soon' is no date"),
        ("price,seen,other\n1.234,,0.5\n", "may mean 1.234 or 1234"),
        ("price,seen\n", "no rows"),
    ],
)
def test_bad_input(text, message, read):
    with pytest.raises(InputError, match=f"new.csv: .*{message}"):
        read(text, "price", "seen")


def test_a_file_of_one_column_has_no_separator(read):
    new = read("Price\n1,5 €\n\n2,5 €\n\n", "price")
    np.testing.assert_array_equal(new.price, [1.5, np.nan, 2.5])

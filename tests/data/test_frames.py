import datetime
from decimal import Decimal

import numpy as np
import pandas as pd
import pyarrow as pa
import pytest

from swarmselect.data.frames import date_columns, typed_features
from swarmselect.data.table import open_table, read_table
from swarmselect.errors import InputError, Notice

pytestmark = pytest.mark.filterwarnings("error", "ignore::swarmselect.errors.Notice")

ROWS = 24
RNG = np.random.default_rng(0)
MIXED = pd.DataFrame(
    {
        "price": [f"${n}" for n in RNG.integers(500, size=ROWS)],
        "dose": RNG.normal(size=ROWS),
        "seen": pd.Timestamp("2024-01-31") + pd.to_timedelta(np.arange(ROWS) // 2, unit="D"),
        "smokes": RNG.random(ROWS) < 0.5,
        "age": pd.array([None, *RNG.integers(20, 30, ROWS - 1)], "Int64"),
        "city": pd.array(
            [None, "ROME", *RNG.choice(["Rome", "Oslo"], ROWS - 2)], "string[pyarrow]"
        ),
        "written": ["31.01.2024", "01.02.2024"] * (ROWS // 2),
    }
)
WITH_TARGET = MIXED.assign(y=["a", "b"] * (ROWS // 2))


@pytest.mark.parametrize("suffix", ["csv", "parquet"])
def test_a_frame_is_read_as_its_file(suffix, tmp_path):
    path = tmp_path / f"table.{suffix}"
    getattr(WITH_TARGET, f"to_{suffix}")(path, index=False)
    filed, framed = read_table(path, "y"), read_table(WITH_TARGET, "y")
    for features in (framed.features, typed_features(MIXED), typed_features(pa.table(MIXED))):
        pd.testing.assert_frame_equal(features, filed.features, check_exact=True)
    pd.testing.assert_series_equal(framed.target, filed.target)
    assert framed.dates == filed.dates == ("seen", "written")
    assert date_columns(MIXED) == [2, 6]
    assert filed.features.price[0] == float(MIXED.price[0][1:])
    assert filed.features.seen[0] == filed.features.written[0] == 45322


@pytest.mark.parametrize(
    ("column", "expected"),
    [
        (pd.to_timedelta([1, 2, None], unit="s").as_unit("s"), [1, 2, np.nan]),
        (pd.to_datetime(["1900-01-01 13:00", None]).tz_localize("Etc/GMT-1"), [2.5, np.nan]),
        (pd.period_range("1900-01-01", periods=2, freq="D"), [2, 3]),
        ([datetime.date(1900, 1, 1), None], [2, np.nan]),
        ([datetime.time(6), datetime.time(12)], [0.25, 0.5]),
        ([Decimal("1.234"), None], [1.234, np.nan]),
        ([1.234, "?", "2,5", 7], [1.234, np.nan, 2.5, 7]),
        ([10**30, 1], [1e30, 1]),
        ([None, None], [np.nan, np.nan]),
        (pd.arrays.SparseArray([0.0, 2.0]), [0, 2]),
        (pd.array([True, None], "boolean"), ["true", np.nan]),
        (pd.Categorical([2, None, 1]), ["2", np.nan, "1"]),
        (pd.cut([1, 3], [0, 2, 4]), ["(0, 2]", "(2, 4]"]),
        ([[1], {"a": 1}], ["[1]", "{'a': 1}"]),
        ([b"a", b"b"], ["a", "b"]),
    ],
)
def test_every_dtype(column, expected):
    frame = pd.DataFrame({"x": column, "text": "a"}).set_axis([7, 7], axis=1)
    frame.index += 5
    features = typed_features(frame)
    assert features.columns.tolist() == [7, 7]
    kind = "category" if isinstance(expected[0], str) else float
    pd.testing.assert_series_equal(features.iloc[:, 0], pd.Series(expected, dtype=kind, name=7))


def test_a_polars_frame():
    polars = pytest.importorskip("polars")
    frame = polars.from_pandas(WITH_TARGET).with_columns(
        polars.col("city").cast(polars.Categorical)
    )
    pd.testing.assert_frame_equal(typed_features(frame.drop("y")), typed_features(MIXED))
    pd.testing.assert_frame_equal(read_table(frame, "y").features, typed_features(MIXED))
    assert date_columns(frame) == [2, 6]


def test_numbers_are_not_copied():
    X = RNG.normal(size=(5, 3))
    for given in (X, pd.DataFrame(X, copy=False)):
        assert np.shares_memory(typed_features(given).to_numpy(), X)
    np.testing.assert_array_equal(typed_features(X > 0), X > 0)
    np.testing.assert_array_equal(typed_features(X.astype(str)), X)
    assert date_columns(X) == []


@pytest.mark.parametrize(
    ("values", "doubt"),
    [
        ([*range(20), "tbc"], "'tbc', which is not a number"),
        (["1,234", "2,345"], "'1,234', which may mean 1234 or 1.234"),
        (["01/02/2024", "03/04/2024"], "'01/02/2024', which may have the day or the month first"),
    ],
)
def test_a_doubtful_column_becomes_categories(values, doubt):
    with pytest.warns(Notice, match=f"'x' is read as categories, since it holds {doubt}"):
        features = typed_features(pd.DataFrame({"x": values}))
    assert features.x.tolist() == [str(value) for value in values]


@pytest.mark.parametrize(
    ("values", "message"),
    [([1, np.inf], "'x' holds infinity"), (["1", "-inf"], "'x' holds inf"), ([1j, 2], "Complex")],
)
def test_refusals(values, message):
    with pytest.raises(InputError, match=message):
        typed_features(pd.DataFrame({"x": values}))


def test_the_time_column_is_no_feature():
    table = open_table(WITH_TARGET.set_index("seen"), "y", time="SEEN")
    assert table.dataset.time[:3].tolist() == [45322, 45322, 45323]
    assert table.dataset.dates == ("written",)
    assert "seen" not in table.dataset.features and "seen" not in table.types
    running = read_table(WITH_TARGET.assign(step=range(ROWS)), "y", time="step")
    assert running.time.tolist() == list(range(ROWS))


@pytest.mark.parametrize(("time", "cell"), [("age", "row 1.*''"), ("city", "row 2.*'ROME'")])
def test_every_row_needs_a_time(time, cell):
    with pytest.raises(InputError, match=f"The DataFrame: {cell} is no time"):
        read_table(WITH_TARGET, "y", time=time)


def test_dates_that_only_number_the_rows_are_kept_aside():
    table = open_table(WITH_TARGET.assign(day=pd.date_range("1900-01-01", periods=ROWS)[::-1]), "y")
    assert "day" not in table.dataset.features
    assert table.dataset.left_out_dates.to_dict("list") == {"day": list(range(ROWS + 1, 1, -1))}

import numpy as np
import pandas as pd
import pytest

from swarmselect.data.dataset import Dataset
from swarmselect.datasets import store

FEATURES = pd.DataFrame(
    {
        "class": [0.1 + 0.2, np.nan, -1e-300],
        "group": pd.Categorical(["b", None, "NA"], ["b", "unused", "NA"], ordered=True),
        "fat_% (cm²)": pd.Categorical([3, 1, 3]),
        "features": [1.0, 2.0, 3.0],
    }
)


@pytest.mark.parametrize("groups", [None, pd.Series(["01", "1", "01"], name="patient")])
@pytest.mark.parametrize(
    "target", [pd.Series(["1", "01", "NA"], name="class"), pd.Series([1.0, 2.0, 1 / 3])]
)
def test_round_trip_is_exact_and_reproducible(target, groups, tmp_path):
    first, second = (tmp_path / f"{name}{store.SUFFIX}" for name in "ab")
    store.write(Dataset(FEATURES, target, groups), first)
    dataset = store.read(first)
    pd.testing.assert_frame_equal(dataset.features, FEATURES, check_exact=True)
    pd.testing.assert_series_equal(dataset.target, target, check_exact=True)
    if groups is None:
        assert dataset.groups is None
    else:
        pd.testing.assert_series_equal(dataset.groups, groups)
    store.write(dataset, second)
    assert first.read_bytes() == second.read_bytes()


def test_dates_and_time_are_kept(tmp_path):
    time = pd.Series([3.0, 1.5, 2.0], name="day")
    days = FEATURES[["class", "features"]]
    written = Dataset(FEATURES, time, dates=("class",), time=time, left_out_dates=days)
    store.write(written, tmp_path / "table")
    dataset = store.read(tmp_path / "table")
    assert dataset.dates == ("class",)
    pd.testing.assert_series_equal(dataset.time, time)
    pd.testing.assert_frame_equal(dataset.left_out_dates, days)
    assert dataset.left_out_numbers is None

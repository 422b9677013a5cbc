import numpy as np
import pandas as pd
import pytest
from scipy.signal import lfilter

from swarmselect.data.dependence import examine
from swarmselect.errors import InputError


def follows_the_date(make, features, y, days):
    date = make.insert(features, 44_000 + days)
    for rows, found in make.examined(features, y, dates=[date]):
        assert np.array_equal(found.time, 44_000 + days[rows])
        assert found.left_out == (date,)
        assert not found.suspects
    return date


def test_walks_with_a_date_in_any_order(make):
    n_rows = make.size(60, 800)
    features, y = make.walks(n_rows), make.walk(n_rows)
    date = follows_the_date(make, features, y, make.rng.integers(1, 4, n_rows).cumsum())
    make.finds_nothing(features, y, dates=[date], find_time=False)


def test_classes_that_drift(make):
    n_rows = make.size(600, 1500)
    risk = 0.5 + 0.45 * np.sin(np.linspace(0, 16, n_rows))
    y = (make.rng.random(n_rows) < risk).astype(int)
    follows_the_date(make, make.noise(n_rows), y, np.arange(n_rows))


def test_a_panel_with_several_rows_for_each_date(make):
    n_days, n_shops = make.size(80, 200), make.size(3, 30)
    features = pd.concat([make.table(np.c_[make.walk(n_days)]).set_axis(["x"], axis=1)] * n_shops)
    features["noise"] = make.rng.normal(size=len(features))
    make.insert(features, np.arange(n_shops).repeat(n_days).astype(str))
    y = np.concatenate([make.walk(n_days) + make.rng.normal(0, 20) for _ in range(n_shops)])
    follows_the_date(make, features, y, np.tile(np.arange(n_days), n_shops))


def test_given_groups_need_time_too_only_if_they_share_a_course(make):
    days, shops = np.tile(np.arange(100), 12), np.arange(12).repeat(100)
    features, own = make.noise(1200), make.rng.normal(size=12)[shops]
    date = make.insert(features, 44_000 + days)
    for y, shared in [(own, False), (own + make.walk(100)[days], True)]:
        y = y + make.rng.normal(0, 0.1, 1200)
        for rows, found in make.examined(features, y, groups=shops, dates=[date]):
            assert (found.time is not None) == shared
            assert make.same_partition(found.groups, shops[rows])


def test_a_date_that_does_not_matter_is_a_plain_feature(make):
    features = make.noise(n_rows := make.size(30, 2000))
    y = features.iloc[:, 0].to_numpy() + make.rng.normal(size=n_rows)
    born = make.insert(features, make.rng.integers(15_000, 36_000, n_rows))
    make.finds_nothing(features, y, dates=[born])
    make.finds_nothing(features, (y > 1.5).astype(int), dates=[born])


def test_a_mere_trend_in_a_date_could_be_an_effect_of_age(make):
    features, days = make.noise(500), make.rng.integers(15_000, 36_000, 500)
    y = days / 6_000 + make.rng.normal(size=500)
    born = make.insert(features, days)
    make.suspects_only(born, "--time", features, y, dates=[born])
    rows = np.argsort(days)
    assert examine(features.take(rows), y[rows], True, dates=[born]).time is not None


def test_classes_that_were_collected_one_after_the_other_make_the_date_suspect(make):
    y = np.sort(make.classes(n_rows := make.size(40, 400)))
    features = make.noise(n_rows)
    date = make.insert(features, 44_000 + np.arange(n_rows))
    make.suspects_only(date, "--ignore", features, y, dates=[date])


def test_a_date_that_is_set_aside_can_only_be_the_clock(make):
    features, days = make.noise(200), 44_000 + np.arange(200)
    date = make.insert(features, days)
    for rows, found in make.examined(features, make.walk(200), dates=[date], aside=[date]):
        assert np.array_equal(found.time, days[rows])
    for _, found in make.examined(features, np.arange(200) // 100, dates=[date], aside=[date]):
        assert (found.time, found.suspects, found.notices) == (None, (), ())
        assert found.left_out == (date,)


def test_walks_without_dates_follow_the_file(make):
    n_rows = make.size(100, 800)
    lingering = lfilter([1], [1, -0.8], make.rng.normal(size=(7, 20 * n_rows)))
    one_walk = make.noise(n_rows).assign(walk=make.walk(n_rows))
    for features, y in [
        (make.walks(n_rows), make.walk(n_rows)),
        (one_walk, make.walk(n_rows)),
        (make.walks(n_rows), (np.arange(n_rows) // 15) % 2),
        (make.table(lingering[1:].T), lingering[0]),
    ]:
        assert np.array_equal(examine(features, y, y.dtype.kind == "f").time, np.arange(len(y)))


@pytest.mark.parametrize("step", [1, 3600])
def test_a_counter_or_a_time_stamp_restores_the_order(make, step):
    n_rows = make.size(200, 800)
    features, stamps = make.walks(n_rows), 1_600_000_000 + step * np.arange(n_rows)
    clock = make.insert(features, stamps)
    for rows, found in make.examined(features, make.walk(n_rows)):
        assert np.array_equal(found.time, stamps[rows])
        assert found.left_out == (clock,)


def test_a_sorted_table_is_no_series(make):
    size = make.rng.lognormal(size=(n_rows := make.size(50, 2000)))
    features = make.noise(n_rows).assign(radius=size, area=size**2, wave=np.sin(size))
    quantity = size + make.rng.normal(0, 0.3, n_rows)
    for y in (quantity, (quantity > 1).astype(int)):
        for key in (y, size):
            rows = np.argsort(key, kind="stable")
            make.finds_nothing(features.take(rows), y[rows])


def test_a_given_time_is_kept_and_must_be_whole(make):
    features, y = make.walks(100), make.walk(100)
    dates = pd.date_range("2020-01-01", periods=50).repeat(2)[::-1].to_numpy(copy=True)
    assert np.array_equal(examine(features, y, True, time=dates).time, np.arange(100)[::-1] // 2)
    dates[3] = np.datetime64("NaT", "s")
    with pytest.raises(InputError, match="time is missing in 1 of 100 rows"):
        examine(features, y, True, time=dates)

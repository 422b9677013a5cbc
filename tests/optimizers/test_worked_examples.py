"""Values worked out by hand, apart from the code."""

import itertools
from types import SimpleNamespace

import numpy as np
import pytest
from pytest import approx

from swarmselect.optimizers import common, electric_fish, sand_cat, sooty_tern
from swarmselect.optimizers.transfer import TRANSFERS


def scripted(*calls):
    """A generator whose n-th call gives the n-th list, one value to each slice of the shape."""
    remaining = iter(calls)
    return SimpleNamespace(
        random=lambda shape: np.array([np.full(shape[1:], value) for value in next(remaining)])
    )


@pytest.mark.parametrize(
    ("name", "expected"),
    {
        "s1": (0.017986, 0.5, 0.880797),
        "s2": (0.119203, 0.5, 0.731059),
        "s3": (0.268941, 0.5, 0.622459),
        "s4": (0.339244, 0.5, 0.582570),
        "v1": (0.987811, 0, 0.789909),
        "v2": (0.964028, 0, 0.761594),
        "v3": (0.894427, 0, 0.707107),
        "v4": (0.803813, 0, 0.639093),
        "linear": (0.333333, 0.5, 0.583333),
    }.items(),
)
def test_transfer_functions(name, expected):
    assert TRANSFERS[name](np.array([-2.0, 0, 1])) == approx(expected, abs=1e-6)


@pytest.mark.parametrize(
    ("schedule", "expected"),
    {
        "linear": (2, 1.22, 1.2, 1, 0.82, 0.6, 0.2, 0.02),
        "printed": (2, 1.22, 0.839264, 0.475999, -0.035499, -1.015683, -4.955402, -9.681643),
        "shifted": (2, 1.22, 1.2, 1.194513, 1.162272, 1.050219, 0.475999, -0.035499),
    }.items(),
)
def test_sand_cat_schedules(schedule, expected):
    values = sand_cat.sensitivity(schedule, 100)[[0, 39, 40, 50, 59, 70, 90, 99]]
    assert values == approx(expected, abs=1e-6)


def test_expected_share_of_search_moves():
    shares = [sand_cat.search_share(name, 100) for name in ("linear", "printed", "shifted")]
    assert shares == approx([0.155914, 0.334808, 0.189447], abs=1e-6)


@pytest.mark.parametrize(
    ("phase", "x", "b", "guided", "y", "probability"),
    [
        (0.5, 0.0, 1.0, False, 0.85, 0.604679),
        (0.5, 0.0, 1.0, True, 1.165, 0.641642),
        (0.9, 1.0, 0.0, False, 0.3, 0.537430),
        (0.9, 1.0, 0.0, True, -0.184, 0.477016),
    ],
)
def test_one_sand_cat_coordinate(monkeypatch, phase, x, b, guided, y, probability):
    monkeypatch.setattr(sand_cat, "COSINES", np.array([0.5]))
    rng = scripted([0.3, phase], [0.5, 0, 0], [0.2, 0.6])
    personal = np.array([[b]]) if guided else None
    moved = sand_cat.move(np.array([[x]]), np.array([b]), personal, 2.0, rng)
    assert moved.item() == approx(y)
    assert TRANSFERS["s3"](moved).item() == approx(probability, abs=1e-6)


@pytest.mark.parametrize(
    ("form", "draws", "expected"),
    [
        ("released", [0.4, 0.25], (0.469317, 3.797746, 2.613651)),
        ("published", [0.4, 0.5 / (2 * np.pi)], (0.698065, 1.371637, 0)),
    ],
)
def test_one_sooty_tern_step(form, draws, expected):
    x, b = np.array([[0.2, 0.8, 0.5]]), np.array([0.6, 0.4, 0])
    assert sooty_tern.move(form, x, b, 1.5, scripted(draws))[0] == approx(expected, abs=1e-6)


def test_any_two_columns_of_l9_hold_each_pair_of_levels_once():
    for first, second in itertools.combinations(electric_fish.L9.T, 2):
        assert sorted(zip(first, second, strict=True)) == list(np.ndindex(3, 3))


def test_orthogonal_crossover():
    e, g = np.array([0.1, 0.9, 0.4, 0.2, 1]), np.array([0.7, 0.3, 0.8, 0.2, 0])
    expected = [
        [0.1, 0.3, 0.4, 0.2, 0.0],
        [0.1, 0.3, 0.6, 0.2, 0.5],
        [0.1, 0.3, 0.8, 0.2, 1.0],
        [0.4, 0.6, 0.4, 0.2, 1.0],
        [0.4, 0.6, 0.6, 0.2, 0.0],
        [0.4, 0.6, 0.8, 0.2, 0.5],
        [0.7, 0.9, 0.4, 0.2, 0.5],
        [0.7, 0.9, 0.6, 0.2, 1.0],
        [0.7, 0.9, 0.8, 0.2, 0.0],
    ]
    assert electric_fish.orthogonal_offspring(e, g, [2, 3, 4]) == approx(np.array(expected))


def test_a_fishs_frequency_and_amplitude():
    assert electric_fish.frequencies(1 - np.array([0.9, 0.7, 0.8]), None) == approx([1, 0, 0.5])
    assert electric_fish.amplitudes(0.5, 1) == approx(0.5055)


@pytest.mark.parametrize(
    ("amplitudes", "picks", "reference"),
    [
        ((0, 1, 0.5), (0.799, 0.801), (0.4, 0.533333)),
        ((0, 1, 0.5), (0, 0.799), (0.3, 0.4)),
        ((0, 1, 0.5), (0.801, 0.999), (0.6, 0.8)),
        ((1, 0, 0.0), (0.499, 0.501), (0.45, 0.6)),  # silent fish count alike
    ],
)
def test_a_passive_fish_hears_near_and_loud_fish_more_often(amplitudes, picks, reference):
    x = np.array([[0, 0], [0.3, 0.4], [0.6, 0.8]])
    draws = np.ones(4 + electric_fish.HEARD + 4)  # a full step to the reference, and no redraw
    draws[4:6] = picks
    y, active = np.zeros(2), np.array([False, True, True])
    electric_fish._passive_move(y, x, np.array(amplitudes), active, 0.0, draws, 0.0, 1.0)
    assert y == approx(reference, abs=1e-6)


def test_the_roulette_favours_low_fitness():
    rng = np.random.default_rng(0)
    for fitness, shares in [([0.1, 0.4, 0.3], [0.75, 0, 0.25]), ([0.2] * 3, [1 / 3] * 3)]:
        drawn = common.roulette(np.array(fitness), rng, 20_000)
        assert np.bincount(drawn) / len(drawn) == approx(shares, abs=0.01)

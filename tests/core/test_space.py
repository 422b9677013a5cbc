import numpy as np
import pytest

from swarmselect.core.space import Space

GRID = {"C": [0.1, 1, 10], "kernel": ["only"], "gamma": range(57)}


def test_a_row_has_a_gene_or_a_few_bits_per_parameter():
    space = Space(4, GRID)
    assert (space.n_genes, space.n_bits) == (3 + 4, 2 + 0 + 6 + 4)


def test_one_half_selects_a_feature_unless_it_is_left_out():
    space, row = Space(3), np.array([0.49, 0.5, 0.51])
    assert space.masks(row).tolist() == [False, True, True]
    space.leave_out_half()
    assert space.masks(row).tolist() == [False, False, True]


def test_the_cap_keeps_the_best_ranked_features_and_leaves_the_row_alone():
    space = Space(5, max_features=2, filters=lambda: np.array([[1.0, 5, 3, 3, 4], [9, 0, 0, 0, 0]]))
    rows = np.array([[1, 1, 1, 1, 1], [1, 0, 1, 1, 0], [1, 0, 1, 1, 1], [1, 0, 0, 0, 0]], bool)
    expected = [[0, 1, 0, 0, 1], [0, 0, 1, 1, 0], [0, 0, 1, 0, 1], [1, 0, 0, 0, 0]]
    assert space.masks(rows).tolist() == expected
    assert [space.masks(row).tolist() for row in rows] == expected
    assert rows.sum() == 13


def test_filters_are_computed_only_when_needed_and_only_once():
    calls = []
    space = Space(3, max_features=7, filters=lambda: calls.append(1) or np.array([[1.0, 3, 2]]))
    space.masks(np.ones(3))
    assert not calls
    assert space.rankings.tolist() == space.rankings.tolist() == [[1, 2, 0]]
    assert calls == [1]


@pytest.mark.parametrize("n_levels", [1, 2, 3, 8, 9, 49, 57])
def test_gray_codes_in_order_pass_through_every_level_in_order(n_levels):
    space = Space(1, {"p": range(n_levels)})
    width = space.n_bits - 1
    codes = [n ^ n >> 1 for n in range(2**width)]
    rows = np.array([[code >> bit & 1 for bit in reversed(range(width))] + [1] for code in codes])
    levels = space.levels(rows.astype(bool))[:, 0].tolist()
    assert levels == sorted(levels)
    assert set(levels) == set(range(n_levels))


def test_a_gene_takes_the_nearest_level_and_stays_in_range():
    genes = np.array([-3, 0.24, 0.26, 0.74, 0.76, np.inf, np.nan])
    levels = Space(1, {"C": range(3)}).levels(np.column_stack([genes, genes]))
    assert levels[:, 0].tolist() == [0, 0, 1, 1, 2, 2, 0]


def test_encoded_rows_mean_their_masks_and_levels():
    space, rng = Space(6, GRID), np.random.default_rng(0)
    masks, levels = rng.random((500, 6)) < 0.5, rng.integers(space.n_levels, size=(500, 3))
    rows = space.encode(masks, levels)
    assert np.array_equal(space.masks(rows), masks)
    assert np.array_equal(space.levels(rows), levels)


def test_levels_name_their_values():
    assert Space(1, GRID).values(np.array([2, 0, 5])) == {"C": 10, "kernel": "only", "gamma": 5}

import itertools

import numpy as np
import pandas as pd
import pytest
from scipy import stats

from swarmselect.analysis import significance

# Demšar (2006), Table 2: the AUC of C4.5 and of C4.5+m on 14 data sets.
# fmt: off
PLAIN = [.763, .599, .954, .628, .882, .936, .661, .583, .775, 1, .940, .619, .972, .957]
TUNED = [.768, .591, .971, .661, .888, .931, .668, .583, .838, 1, .962, .666, .981, .978]
# fmt: on


def test_signed_rank_on_demsars_table():
    """With the two zeros dropped, the losses have ranks 1.5 and 5, out of 78 in all."""
    test = significance.signed_rank(TUNED, PLAIN)
    assert (test.h_plus, test.h_minus, test.pairs) == (71.5, 6.5, 12)
    assert test.effect == pytest.approx(65 / 78)


@pytest.mark.parametrize("seed", range(20))
def test_signed_rank_equals_the_count_over_all_signs(seed):
    differences = np.random.default_rng(seed).integers(-3, 5, 10)
    ranks = stats.rankdata(np.abs(differences[differences != 0]))
    sums = np.array(list(itertools.product([0, 1], repeat=len(ranks)))) @ ranks
    test = significance.signed_rank(differences, np.zeros(10))
    centre = ranks.sum() / 2
    assert test.p == pytest.approx(np.mean(abs(sums - centre) >= abs(test.h_plus - centre)))


@pytest.mark.parametrize(("n", "method"), [(1, "exact"), (30, "exact"), (300, "asymptotic")])
def test_signed_rank_agrees_with_scipy(n, method):
    first, second = np.random.default_rng(n).normal([[0.2], [0]], size=(2, n))
    expected = stats.wilcoxon(first, second, method=method).pvalue
    assert significance.signed_rank(first, second).p == pytest.approx(expected)


def test_identical_samples_do_not_differ():
    first, second = [0.1 + 0.2, 0.5, 0.7], [0.3, 0.5, 0.7]
    assert significance.signed_rank(first, second) == (0, 0, 1, 0, 0)
    assert significance.corrected_t(first, second, 0.3) == (0, 0, 0, 1)
    assert significance.friedman(pd.DataFrame({"a": first, "b": second})).p == 1


def test_round_off_splits_no_ties():
    assert 0.3 - 0.2 != 0.8 - 0.7
    test = significance.signed_rank([0.3, 0.7], [0.2, 0.8])
    assert test.h_plus == test.h_minus == 1.5


def test_holm_by_hand():
    adjusted = significance.holm([0.01, 0.04, np.nan, 0.03, 0.005])
    np.testing.assert_allclose(adjusted, [0.03, 0.06, np.nan, 0.06, 0.02])
    assert significance.holm([0.6, 0.7]).tolist() == [1, 1]


@pytest.mark.parametrize("rivals", [1, 2, 4, 19, 190])
def test_pairs_needed_is_the_first_count_that_can_be_significant(rivals):
    needed = significance.pairs_needed(rivals)
    best = [rivals * significance.signed_rank(np.arange(n) + 1, 0).p for n in (needed, needed - 1)]
    assert best[0] < 0.05 <= best[1]
    assert "too few" in significance.too_few(needed - 1, rivals)
    assert not significance.too_few(needed, rivals)


@pytest.mark.parametrize("seed", range(5))
def test_friedman_and_mean_ranks_agree_with_scipy_on_tied_data(seed):
    losses = np.random.default_rng(seed).integers(0, 4, (9, 4))
    test = significance.friedman(pd.DataFrame(losses))
    assert test == pytest.approx(tuple(stats.friedmanchisquare(*losses.T)))
    expected = stats.rankdata(losses, axis=1).mean(axis=0)
    np.testing.assert_allclose(significance.mean_ranks(pd.DataFrame(losses)), expected)


def test_friedman_needs_three_data_sets_for_three_columns():
    assert [significance.friedman_can_reject(n, 3) for n in (1, 2, 3)] == [False, False, True]


def test_cliques_join_only_columns_that_do_not_differ():
    sign = np.resize([1, -1], 12)
    losses = pd.DataFrame({"a": 0 * sign, "b": sign, "c": 5 + sign, "d": 5 - sign, "e": 9 + sign})
    assert significance.cliques(losses) == [(0, 1), (2, 3)]


def test_corrected_t_by_hand():
    """Mean 2, variance 2.5; with a 20% test share the mean's variance is (1/5 + 1/4) 2.5."""
    test = significance.corrected_t([0, 1, 2, 3, 4], [0] * 5, 0.2)
    error = 1.125**0.5
    assert test.p == pytest.approx(2 * stats.t.sf(2 / error, 4))
    assert (test.low, test.high) == pytest.approx((2 - 2.776 * error, 2 + 2.776 * error), abs=1e-3)


def test_a_constant_difference_in_two_runs_proves_nothing():
    assert significance.corrected_t([0.9, 0.8], [0.8, 0.7], 0.3).p == 0.5

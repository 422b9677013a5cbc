import numpy as np
import pandas as pd
import pytest

from swarmselect.analysis import aggregates


def test_best_so_far_steps_at_each_improvement():
    histories = pd.Series([[[1, 0.5], [4, 0.2]], [[2, 0.4]]])
    curves = aggregates.best_so_far(histories, np.array([1, 3, 4, 9]))
    np.testing.assert_array_equal(curves, [[0.5, 0.5, 0.2, 0.2], [np.nan, 0.4, 0.4, 0.4]])


def stability(*masks):
    return aggregates.stability(aggregates.mask_matrix(pd.Series(masks)))


def test_stability_at_its_bounds():
    assert stability("xx..", "xx..", "xx..") == 1
    assert stability("xx..", "..xx") == -1
    assert np.isnan(stability("x."))
    assert np.isnan(stability("xx", "xx"))


def test_stability_is_kunchevas_index_for_subsets_of_one_size():
    """Nogueira et al. prove this. The three pairs share 2, 1 and 1 of their 3 features."""
    kuncheva = np.mean([(shared * 8 - 9) / (3 * 5) for shared in (2, 1, 1)])
    assert stability("xxx.....", "xx.x....", "x...xx..") == pytest.approx(kuncheva)

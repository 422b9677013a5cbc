import numpy as np
import pytest
from scipy import special

from swarmselect.models.elementary import log, softmax


def test_log_is_right_to_the_last_digits():
    rng = np.random.default_rng(0)
    values = np.concatenate([10 ** rng.uniform(-300, 300, 999), 1 + rng.normal(size=999) * 1e-6])
    assert log(values) == pytest.approx(np.log(values), rel=1e-15, abs=0)
    assert log([[0, 1]]).tolist() == [[-np.inf, 0]]


def test_softmax_is_right_to_the_last_digits():
    scores = np.random.default_rng(0).normal(size=(3, 111, 5)) * [[[0.1]], [[3]], [[100]]]
    scores[:, 0, 0] = -np.inf
    assert softmax(scores) == pytest.approx(special.softmax(scores, axis=2), rel=2e-15, abs=1e-307)

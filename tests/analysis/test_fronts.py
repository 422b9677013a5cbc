import numpy as np
import pandas as pd
import pytest

from swarmselect.analysis.fronts import hypervolumes, mean_front
from swarmselect.runs.records import Results
from swarmselect.runs.study import Study

STUDY = Study(name="s", title="S", datasets=["iris"], optimizers={"ga": {"optimizer": "ga"}})


def volume(front, metric="accuracy", dummy=0.5, held_out=False):
    run = {"dataset": "iris", "metric": metric, "n_features": 20, "front": front}
    runs = pd.DataFrame([run | {"dummy_score": dummy, "held_out_dummy_score": dummy}])
    return hypervolumes(Results(STUDY, runs, runs, runs), held_out)[0]


@pytest.mark.parametrize("seed", range(5))
def test_a_hypervolume_is_the_share_of_a_grid_that_the_front_dominates(seed):
    rng = np.random.default_rng(seed)
    sizes = np.sort(rng.choice(20, 4, replace=False) + 1)
    scores = np.sort(rng.choice(100, 4, replace=False)) / 100
    x, y = np.meshgrid(np.arange(20) + 0.5, (np.arange(100) + 0.5) / 100)
    dominated = ((x[..., None] > sizes) & (y[..., None] < scores)).any(axis=-1).mean()
    front = [[size, score, None] for size, score in zip(sizes, scores, strict=True)]
    assert volume(front) == pytest.approx(dominated)
    errors = [[size, -3e5 * (1 - score), None] for size, score, _ in front]
    assert volume(errors, "neg_mean_absolute_error", -3e5) == pytest.approx(dominated)


def test_held_out_scores_choose_no_subset():
    assert volume([[5, 0.7, 0.8], [10, 0.9, 0.6]], held_out=True) == pytest.approx(0.2 + 0.3)


def test_a_record_without_a_front_has_no_hypervolume():
    assert np.isnan(volume([]))


def test_the_mean_front_starts_where_every_run_has_a_subset():
    fronts = pd.Series([[[1, 0.5, None], [4, 0.9, None]], [[2, 0.7, None]]])
    assert mean_front(fronts, held_out=False).to_dict() == pytest.approx({2: 0.6, 4: 0.8})

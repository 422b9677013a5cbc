"""The parts of auto against plain NumPy."""

import numpy as np
import pandas as pd
import pytest

from swarmselect.strategies.auto.guide import Guide
from swarmselect.strategies.auto.interactions import interacting_pairs
from swarmselect.strategies.auto.ridge_path import RidgePath
from swarmselect.strategies.auto.soft_neighbors import SoftNeighbors, blocks_of
from swarmselect.strategies.evidence import Evidence


def table(n_rows, seed=0):
    """Four numbers and a category, and a quantity that depends on some of them."""
    rng = np.random.default_rng(seed)
    X = pd.DataFrame(rng.random((n_rows, 4)))
    X[4] = pd.Categorical(rng.choice(list("abc"), n_rows))
    return X, (X[0] - X[1] + (X[4] == "a") + rng.normal(0, 0.3, n_rows)).to_numpy()


def test_a_ridges_gain_is_the_fall_of_its_penalised_loss(problem_of):
    evidence = Evidence.of(problem_of(*table(60)), 0)
    columns, targets = evidence.weighted

    def loss(features):
        A = columns[:, np.isin(evidence.owner, features)]
        fitted = np.linalg.solve(A.T @ A + 0.3 * np.eye(A.shape[1]), A.T @ targets)
        return ((targets - A @ fitted) ** 2).sum() + 0.3 * (fitted**2).sum()

    path = RidgePath(evidence, 0.3)
    path.add(4)
    path.add(1)
    expected = [loss([4, 1]) - loss([4, 1, feature]) for feature in (0, 2, 3)]
    assert path.gains()[[0, 2, 3]] == pytest.approx(expected)


@pytest.mark.parametrize("has_classes", [True, False])
@pytest.mark.parametrize("groups", [None, np.arange(100) // 4], ids=["rows", "groups"])
def test_the_soft_neighbours_loss(problem_of, has_classes, groups):
    X, y = table(100)
    y = np.digitize(y, [0, 0.8]) if has_classes else y
    evidence = Evidence.of(problem_of(X, y, "balanced_accuracy", groups=groups), 0)
    weights, classes, target = evidence.weights, evidence.classes, evidence.targets[:, 0]
    family = np.arange(100) if groups is None else evidence.families[0]

    def loss(features):
        A = evidence.matrix[:, np.isin(evidence.owner, features)]
        distances = np.where(family[:, None] == family, np.inf, ((A[:, None] - A) ** 2).sum(axis=2))
        usual = np.mean([distances[:, lot::4].min(axis=1) for lot in range(4)], axis=0)
        votes = (1 - distances / (4 * usual[:, None])).clip(0) ** 8 * weights * 100
        total = votes.sum(axis=1) + 0.02
        if not has_classes:
            return weights @ (votes @ target / total - target) ** 2
        right = (votes * (classes[:, None] == classes)).sum(axis=1) + 0.02 / 3
        return -weights @ np.log(right / total + 0.1)

    block = SoftNeighbors(evidence, Guide(evidence.matrix, weights), np.arange(100))
    block.add(0)
    found = block.losses(np.array([[-1, -1], [1, -1], [4, -1], [2, 4]]))
    assert found == pytest.approx([loss(f) for f in ([0], [0, 1], [0, 4], [0, 2, 4])], rel=1e-3)


def test_blocks_share_out_every_row_and_the_rare_class(problem_of):
    y = (np.arange(1500) < 9).astype(int)
    evidence = Evidence.of(problem_of(table(1500)[0], y), 0)
    blocks = blocks_of(evidence)
    assert sorted(np.concatenate(blocks)) == list(range(1500))
    assert [evidence.classes[block].sum() for block in blocks] == [3, 3, 3]


@pytest.mark.parametrize("seed", range(3))
def test_only_an_interaction_makes_a_pair(problem_of, seed):
    X, additive = table(500, seed)
    crossed = ((X[2] > 0.5) ^ (X[4] == "b")).to_numpy().astype(int)
    noise = np.random.default_rng(seed + 9).permutation(additive)
    for y, expected in [(crossed, [[2, 4]]), (noise, [])]:
        pairs = interacting_pairs(Evidence.of(problem_of(X, y), 0), np.arange(5))
        assert np.sort(pairs).tolist() == expected

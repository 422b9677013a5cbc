import numpy as np
import pytest

from swarmselect.core.search import search
from swarmselect.core.space import Space
from swarmselect.errors import InputError


def play(batches, fitness, space, budget=10**6, progress=None):
    """Search with an optimizer that yields `batches`. Returns the archive and what it was told."""
    told = []

    def optimizer(space, rng, budget):
        for batch in batches:
            told.append((yield batch))

    return search(optimizer, space, fitness, budget, None, progress), told


def size(masks, levels):
    return masks.sum(axis=1) / 10


def bits(*rows):
    return np.array([[digit == "1" for digit in row] for row in rows])


def test_a_row_is_told_a_float_and_a_batch_an_array():
    _, told = play([bits("110")[0], bits("100", "111")], size, Space(3))
    assert type(told[0]) is float
    assert (told[0], told[1].tolist()) == (0.2, [0.1, 0.3])


def test_the_budget_cuts_the_last_batch_and_the_optimizer_never_hears_of_it():
    archive, told = play([bits("111", "111"), bits("110", "100")], size, Space(3), budget=3)
    assert (archive.evaluations, archive.best.fitness, len(told)) == (3, 0.2, 1)


def test_the_history_holds_strict_improvements_and_repeats_count():
    batches = [bits("111", "000", "111", "011"), bits("110")[0], bits("010", "100")]
    archive, _ = play(batches, size, Space(3))
    assert archive.history == [(1, 0.3), (4, 0.2), (6, 0.1)]
    assert (archive.evaluations, archive.best.mask.tolist()) == (7, [False, True, False])


@pytest.mark.parametrize("parameters", [None, {"C": range(3)}])
@pytest.mark.parametrize("one_by_one", [False, True])
def test_against_a_plain_loop(parameters, one_by_one):
    space, rng = Space(9, parameters, max_features=4), np.random.default_rng(0)
    rows = rng.random((600, space.n_genes)) ** 3
    table, scored = rng.random((512, 3)), []

    def lookup(masks, levels):
        return table[masks @ 2 ** np.arange(9), levels.sum(axis=-1)]

    def fitness(masks, levels):
        scored.extend(map(tuple, np.hstack([masks, levels]).tolist()))
        return lookup(masks, levels)

    archive, told = play(rows if one_by_one else np.array_split(rows, 37), fitness, space)
    masks = space.masks(rows)
    values = np.where(masks.any(axis=1), lookup(masks, space.levels(rows)), 1).tolist()
    assert np.hstack(told).tolist() == values
    assert archive.history == [
        (n + 1, v) for n, v in enumerate(values) if v < min([1, *values[:n]])
    ]
    assert len(scored) == len(set(scored)) == len(set(values) - {1})


def test_an_empty_mask_is_no_better_than_anything_seen_and_never_wins():
    batches = [bits("00")[0], bits("00", "10"), bits("00")[0]]
    archive, told = play(batches, lambda masks, _: np.full(len(masks), 7.0), Space(2))
    assert np.hstack(told).tolist() == [1, 7, 7, 7]
    assert (archive.best.fitness, archive.best.mask.tolist()) == (7, [True, False])


@pytest.mark.parametrize("failure", [np.nan, np.inf, -np.inf])
def test_a_model_that_fails_is_tried_once_and_counts_as_an_empty_mask(failure):
    calls = []

    def fitness(masks, levels):
        calls.append(len(masks))
        return np.where(masks[:, 0], failure, 0.4)

    archive, told = play([bits("10", "01"), bits("10")[0], bits("10")], fitness, Space(2))
    assert (np.hstack(told).tolist(), archive.best.fitness, calls) == ([1, 0.4, 1, 1], 0.4, [2])


def test_the_best_is_safe_from_an_optimizer_that_reuses_its_array():
    def optimizer(space, rng, budget):
        row = bits("10")[0]
        yield row
        row[:] = True
        yield row

    assert search(optimizer, Space(2), size, 5, None).best.mask.tolist() == [True, False]


def test_progress_is_reported_after_every_batch():
    seen = []
    play([bits("11", "11"), bits("01")], size, Space(2), 9, lambda o: seen.append(o.evaluations))
    assert seen == [2, 3]


def test_a_search_that_scores_nothing_says_so():
    with pytest.raises(InputError, match="None of the 2 candidates"):
        play([bits("00", "00")], size, Space(2))


@pytest.mark.parametrize(
    "rows", [None, np.ones(2), np.ones((0, 3)), np.ones((1, 1, 3)), ["a", "b", "c"]]
)
def test_rows_of_the_wrong_shape_or_type_are_refused(rows):
    with pytest.raises(InputError, match=r"space.n_genes \(3\)"):
        play([rows], size, Space(3))


def test_an_optimizer_that_is_no_generator_is_refused():
    with pytest.raises(InputError, match="must be a generator"):
        search(lambda *_: np.ones(3), Space(3), size, 5, None)

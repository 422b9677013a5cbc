import pickle
import subprocess
import sys
from functools import partial

import numpy as np
import pytest

from swarmselect.core.space import Space
from swarmselect.errors import InputError
from swarmselect.optimizers import NAMES, resolve
from swarmselect.optimizers.genetic import ga

OWN = """
from __future__ import annotations

def plain(space, rng, budget, *, rows=3):
    yield rng.random((rows, space.n_genes))

def typed(space: Missing, rng, budget, *, rows: int, **others):
    yield rng.random((rows, space.n_genes))

def short(space):
    yield
"""


@pytest.fixture
def own(tmp_path):
    (tmp_path / "own.py").write_text(OWN)
    return tmp_path / "own.py"


def first_batch(optimizer):
    return next(optimizer(Space(4), np.random.default_rng(0), 100))


def test_each_name_is_a_different_optimizer():
    assert len({resolve(name).identity for name in NAMES}) == len(NAMES)
    assert len({entry.title for entry in NAMES.values()}) == len(NAMES)


@pytest.mark.parametrize(
    ("names", "population"),
    [
        ("bscso cbscso sbscso pbscso bgwo ga bpso", 10),
        ("sbpso vbpso lbpso", 12),
        ("pso stoa stoa-ga sho epo", 30),
        ("efo bqoxefo osa sos", 50),
    ],
)
def test_a_name_has_its_papers_population(names, population):
    assert {len(first_batch(resolve(name))) for name in names.split()} == {population}


def test_identity_follows_the_settings_and_not_the_name():
    spelt_out = resolve("bscso", {"guided": True, "schedule": "printed", "population": 10})
    assert spelt_out.identity == resolve("pbscso").identity
    assert spelt_out.identity == "bscso(guided=True, schedule='printed')"
    assert resolve("ga", {"crossover": 1}).identity == resolve(ga, {"crossover": 1.0}).identity


def test_settings_are_filled_in_and_the_source_is_the_family_file():
    resolved = resolve("cbscso", {"transfer": "v1"})
    expected = {"population": 10, "transfer": "v1", "schedule": "printed", "guided": False}
    assert resolved.settings == expected
    assert resolved.source.name == "sand_cat.py"
    assert resolve(resolved, {"guided": True}).settings == expected | {"guided": True}


@pytest.mark.parametrize(
    ("name", "settings", "message"),
    [
        ("pbscos", {}, "Unknown optimizer 'pbscos'.*pbscso"),
        (None, {}, "Unknown optimizer None"),
        ("ga", {"mutations": 0.1}, "no setting 'mutations'.*crossover, mutation, genes"),
        ("random", {"population": 5}, "It has none"),
        ("bscso", {"transfer": "linear"}, "transfer='linear'.*'s1'.*'v4'"),
        ("ga", {"mutation": 1.5}, "less than or equal to 1"),
        ("ga", {"mutation": float("nan")}, "mutation=nan"),
        ("efo", {"population": 3}, "greater than or equal to 4"),
        ("sos", {"population": 2.5}, "valid integer"),
        (len, {}, "not a generator function"),
    ],
)
def test_mistakes_are_refused_with_the_choices(name, settings, message):
    with pytest.raises(InputError, match=message):
        resolve(name, settings)


def test_a_users_file_is_known_by_its_function_and_not_its_path(own):
    resolved = resolve(f"{own}:plain", {"rows": 5})
    assert (resolved.identity, resolved.source) == ("plain(rows=5)", own)
    assert len(first_batch(resolved)) == 5
    assert resolve(f"{own}:typed", {"rows": 2, "more": 1}).identity == "typed(more=1, rows=2)"


@pytest.mark.parametrize(
    ("suffix", "message"),
    [
        (":plane", "It has: plain, typed, short"),
        (":typed", "needs a value for rows"),
        (":short", r"must take \(space, rng, budget\)"),
        (".py:plain", "does not exist"),
        ("", "path/to/file.py:function"),
    ],
)
def test_mistakes_in_a_users_optimizer_are_named(own, suffix, message):
    with pytest.raises(InputError, match=message):
        resolve(f"{own}{suffix}")


def test_a_partial_keeps_its_settings():
    resolved = resolve(partial(ga, population=7))
    assert resolved.identity == resolve("ga", {"population": 7}).identity
    assert len(first_batch(resolved)) == 7


def test_a_new_process_unpickles_it_and_imports_only_the_family_in_use(own):
    script = (
        "import pickle, sys\n"
        "print(*(r.function.__name__ for r in pickle.load(sys.stdin.buffer)))\n"
        "print('swarmselect.optimizers.owl' in sys.modules)"
    )
    pickled = pickle.dumps([resolve("pbscso"), resolve(f"{own}:plain"), resolve(ga)])
    done = subprocess.run([sys.executable, "-c", script], input=pickled, capture_output=True)
    assert done.stdout.split() == [b"bscso", b"plain", b"ga", b"False"], done.stderr

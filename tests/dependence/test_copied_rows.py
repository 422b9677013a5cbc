import itertools

import numpy as np
import pandas as pd
import pytest

from swarmselect.data.dependence import examine
from swarmselect.errors import InputError


def groups_are(make, origins, features, y):
    for rows, found in make.examined(features, y):
        assert make.same_partition(found.groups, origins[rows])
        assert found.time is None
        assert not found.suspects


def test_an_oversampled_survey_keeps_copies_together(make):
    n_rows = make.size(100, 400)
    answers = make.table(make.rng.integers(1, 6, (n_rows, make.size(12, 40))))
    y = (make.rng.random(n_rows) < 0.15).astype(int)
    origins = np.r_[:n_rows, make.rng.choice(np.flatnonzero(y), n_rows - 2 * y.sum())]
    groups_are(make, origins, answers.take(origins), y[origins])


def test_copies_with_gaps_text_and_differing_labels(make):
    features = make.noise(n_rows := make.size(30, 200))
    features = features.mask(features > 1.5)
    make.insert(features, make.rng.choice(["a", "b"], n_rows))
    origins = np.arange(n_rows).repeat(make.size(2, 4))
    groups_are(make, origins, features.take(origins), make.classes(len(origins)))


def test_a_row_number_or_a_site_does_not_hide_copies(make):
    origins = np.tile(np.arange(n_rows := make.size(50, 200)), 3)
    features = make.noise(n_rows).take(origins)
    make.insert(features, make.rng.integers(12, size=len(origins)))
    make.insert(features, np.arange(len(origins)))
    groups_are(make, origins, features, make.classes(n_rows)[origins])


def test_copies_join_the_given_groups(make):
    origins = np.r_[:200, 0, 1, 2]
    sites = np.r_[np.arange(200) // 10, 7, 7, 7]
    features, y = make.noise(200).take(origins), make.classes(200)[origins]
    for rows, found in make.examined(features, y, groups=sites):
        assert make.same_partition(found.groups, np.where(sites == 7, 0, sites)[rows])


def test_copies_that_link_all_sites_count_in_the_site_of_their_first_row(make):
    origins = np.tile(np.arange(n_rows := make.size(100, 200)), 4)
    sites = make.rng.integers(12, size=len(origins))
    features, y = make.noise(n_rows).take(origins), make.classes(n_rows)[origins]
    for rows, found in make.examined(features, y, groups=sites):
        first_site = pd.Series(sites[rows]).groupby(origins[rows]).transform("first")
        assert make.same_partition(found.groups, first_site)


def test_copies_that_leave_too_few_groups_are_refused(make):
    origins = np.tile(np.arange(50), 6)
    features, y = make.noise(50).take(origins), make.classes(50)[origins]
    with pytest.raises(InputError, match=r"250 of 300 rows repeat.*\(groups: 1\)"):
        examine(features, y, False, groups=np.arange(6).repeat(50))
    with pytest.raises(InputError, match=r"\(groups: 3\)"):
        examine(features.take(origins % 3), origins % 3, False)


def test_rows_that_repeat_by_nature_stay_apart(make):
    n_rows = make.size(300, 1000)
    trait = make.rng.normal(size=(n_rows, 1))
    symptoms = trait + make.rng.normal(size=(n_rows, 12)) > 0.8
    flags = np.hstack([np.eye(4)[make.rng.integers(4, size=n_rows)] for _ in range(4)])
    idle = make.noise(n_rows).to_numpy() * (trait > 0)
    design = np.array(list(itertools.product([0.1, 0.5], repeat=3)) * 20)
    for values in (symptoms, flags, idle, design, trait.round(2)):
        make.finds_nothing(make.table(values), make.classes(len(values)))

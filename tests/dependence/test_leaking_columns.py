import numpy as np
import pytest


def labels(make, subjects, kind):
    numbers = make.rng.choice(90_000, subjects.max() + 1, replace=False)[subjects]
    return np.char.add("S", numbers.astype(str)) if kind == "text" else numbers


@pytest.mark.parametrize("kind", ["text", "numbers"])
@pytest.mark.parametrize("is_regression", [False, True])
def test_subjects_with_one_target_each_become_groups(make, kind, is_regression):
    n_subjects = make.size(30, 150)
    subjects = np.arange(n_subjects).repeat(make.rng.integers(1, 10, n_subjects))
    y = make.rng.normal(size=n_subjects) if is_regression else make.classes(n_subjects)
    features = make.noise(len(subjects))
    make.insert(features, make.rng.integers(20, 60, n_subjects)[subjects])  # an age
    label = make.insert(features, labels(make, subjects, kind))
    for rows, found in make.examined(features, y[subjects]):
        assert make.same_partition(found.groups, subjects[rows])
        assert (found.left_out, found.suspects, found.time) == ((label,), (), None)


def test_a_few_subjects_or_those_numbered_class_by_class_are_suspect(make):
    few, many = np.arange(12).repeat(15), np.arange(40).repeat(make.rng.integers(4, 9, 40))
    for values, y in [(labels(make, few, "text"), few % 2), (many, many // 20)]:
        features = make.noise(len(y))
        make.suspects_only(make.insert(features, values), "--groups", features, y)


@pytest.mark.parametrize("kind", ["text", "numbers"])
def test_subjects_whose_target_varies_are_told_by_their_other_features(make, kind):
    subjects = np.arange(60).repeat(make.rng.integers(3, 15, 60))
    values = make.rng.normal(size=(60, 7))[subjects] + make.rng.normal(0, 0.5, (len(subjects), 7))
    features, y = make.table(values[:, 1:]), values[:, 0]
    label = make.insert(features, labels(make, subjects, kind))
    make.suspects_only(label, "--groups", features, y, find_time=False)
    for _, found in make.examined(features, y, groups=subjects):
        assert (found.suspects, found.time) == ((), None)


@pytest.mark.parametrize("kind", ["text", "numbers"])
def test_many_levels_that_predict_well_stay(make, kind):
    n_levels = make.size(20, 300)
    zips = make.rng.integers(n_levels, size=n_levels * make.size(10, 30))
    y = make.rng.random(len(zips)) < make.rng.choice([0.15, 0.85], n_levels)[zips]
    features = make.noise(len(zips))
    make.insert(features, labels(make, zips, kind))
    make.finds_nothing(features, y.astype(int))


@pytest.mark.parametrize("shares", [(0.5, 0.5), (0.9, 0.1), (0.3, 0.3, 0.4)])
def test_an_accession_number_on_rows_sorted_by_class_is_suspect(make, shares):
    y = np.repeat(range(len(shares)), (make.size(80, 600) * np.array(shares)).astype(int))
    features = make.noise(len(y))
    number = make.insert(features, 1000 + make.rng.integers(1, 200, len(y)).cumsum())
    make.suspects_only(number, "--ignore", features, y)


def test_parcel_numbers_that_tell_the_district_are_suspect(make):
    districts = make.rng.integers(25, size=(n_rows := make.size(500, 2000)))
    features = make.noise(n_rows)
    y = make.rng.normal(size=25)[districts] + make.rng.normal(0, 0.7, n_rows)
    plots = [make.rng.choice(200, (districts == d).sum(), replace=False) for d in range(25)]
    parcels = districts * 10**6
    parcels[np.argsort(districts)] += np.concatenate(plots)
    make.suspects_only(make.insert(features, parcels), "--ignore", features, y)


def test_a_measurement_in_whole_numbers_stays_even_if_it_sorts_the_file(make):
    income = np.sort(make.rng.lognormal(11, 0.5, n_rows := make.size(50, 1000))).round()
    features = make.noise(n_rows)
    make.insert(features, income)
    make.finds_nothing(features, np.log(income) + make.rng.normal(0, 0.3, n_rows))


def test_row_numbers_and_names_are_left_out(make):
    y = np.sort(make.classes(n_rows := make.size(20, 300)))
    for values in (np.arange(n_rows) + make.size(0, 5000), np.arange(n_rows).astype(str)):
        features = make.noise(n_rows)
        position = make.insert(features, values)
        for _, found in make.examined(features, y):
            assert (found.left_out, found.suspects, found.time) == ((position,), (), None)
        make.finds_nothing(features, y, trusted=[position])
        make.finds_nothing(features.iloc[:, [position]], y)


@pytest.mark.parametrize("n_classes", [2, 3, 26])
def test_classes_in_other_words_are_suspect(make, n_classes):
    y = make.classes(n_rows := n_classes * make.size(20, 400), n_classes)
    two_words_each = (2 * y + make.rng.integers(2, size=n_rows)).astype(str)
    copies = [labels(make, y, "text"), labels(make, y, "numbers") / 7]
    for values in copies + ([two_words_each] if n_classes < 10 else []):
        features = make.noise(n_rows)
        make.suspects_only(make.insert(features, values), "--ignore", features, y)


def test_a_column_that_is_filled_for_one_class_only_is_suspect(make):
    y = (make.rng.random(n_rows := make.size(100, 900)) < 0.3).astype(int)
    features = make.noise(n_rows)
    refund = make.insert(features, np.where(y, make.rng.random(n_rows), np.nan))
    make.suspects_only(refund, "--ignore", features, y)


def test_a_quantity_in_other_units_or_in_bands_is_suspect(make):
    y = make.rng.normal(70, 10, n_rows := make.size(100, 3000)).round(1)
    bands = np.digitize(y, [65, 75]).astype(str)
    for values in ((y * 2.2046).round(), np.log(y), -y, bands):
        features = make.noise(n_rows)
        make.suspects_only(make.insert(features, values), "--ignore", features, y)


def test_a_really_strong_feature_stays(make):
    features = make.noise(n_rows := make.size(40, 1000))
    cause, dose = features.iloc[:, 0].to_numpy(), make.rng.integers(3, size=n_rows)
    make.insert(features, dose)
    make.finds_nothing(features, (cause > 0).astype(int))
    make.finds_nothing(features, cause + make.rng.normal(0, 0.15, n_rows))
    make.finds_nothing(features, dose + make.rng.normal(0, 0.05, n_rows))

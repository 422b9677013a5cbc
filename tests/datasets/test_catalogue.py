import subprocess
import sys

import numpy as np
import pandas as pd
import pytest
from scipy.io import arff, loadmat
from sklearn import datasets

from swarmselect.datasets import catalogue as module
from swarmselect.datasets.catalogue import catalogue
from swarmselect.datasets.sources import load
from swarmselect.errors import InputError

MISSING = {"arrhythmia": 408, "breastcancer": 16, "dermatology": 8, "hepatitis": 167, "wpbc": 4}
MISSING |= {"sick": 2292, "ames": 13997}
SUBJECTS = {
    "breastcancer": 645,
    "lsvt": 14,
    "musk1": 92,
    "parkinsons": 32,
    "parkinsons-speech": 252,
}
CATEGORIES = {
    "german-credit": 13,
    "kr-vs-kp": 36,
    "sick": 22,
    "splice": 60,
    "telco": 15,
    "ames": 43,
}


@pytest.mark.parametrize("name", catalogue())
def test_table_is_as_described(name, mirror):
    if not (mirror / name).is_dir():
        pytest.skip("the mirror lacks this table")
    entry, dataset = catalogue()[name], load(name, mirror)
    features = dataset.features
    assert features.shape == (entry.rows, entry.features)
    assert features.columns.is_unique
    assert (features.dtypes != np.float64).sum() == CATEGORIES.get(name, 0)
    assert features.isna().to_numpy().sum() == MISSING.get(name, 0)
    if entry.task == "regression":
        assert dataset.target.dtype == np.float64
    else:
        assert dataset.target.nunique() == entry.classes
    n_groups = len(features.drop_duplicates()) if entry.format.group_equal_rows else None
    assert (None if dataset.groups is None else dataset.groups.nunique()) == SUBJECTS.get(
        name, n_groups
    )


def test_arff_and_matlab_tables_agree_with_scipy(mirror):
    records, _ = arff.loadarff(mirror / "german-credit/credit.g.arff")
    expected = pd.DataFrame(records).map(lambda x: x.decode() if isinstance(x, bytes) else x)
    dataset = load("german-credit", mirror)
    assert dataset.features.assign(**{"class": dataset.target}).to_dict() == expected.to_dict()
    variables, dataset = loadmat(mirror / "colon/colon.mat"), load("colon", mirror)
    np.testing.assert_array_equal(dataset.features, variables["X"])
    np.testing.assert_array_equal(dataset.target.astype(int), variables["Y"].ravel())


def test_only_tables_with_a_licence_may_be_shared():
    for entry in catalogue().values():
        assert entry.may_be_shared == (entry.origin == "UCI")
        assert entry.may_be_shared or "licence" in entry.unconfirmed


@pytest.mark.parametrize("name", ["iris", "wine", "wdbc"])
def test_bundled_sets_need_no_mirror(name):
    X, y = getattr(datasets, catalogue()[name].bundled.loader)(return_X_y=True)
    dataset = load(name)
    np.testing.assert_array_equal(dataset.features, X)
    assert len(set(zip(dataset.target, y, strict=True))) == len(set(y))


def test_wpbc_lacks_id_and_time(mirror):
    raw = np.genfromtxt(mirror / "wpbc/wpbc.data", delimiter=",")
    np.testing.assert_array_equal(load("wpbc", mirror).features, raw[:, 3:])


def test_tic_tac_toe_coding(mirror):
    first = load("tic-tac-toe", mirror).features.iloc[3]  # x,x,x,x,o,o,o,b,b
    assert first.tolist() == [1, 1, 1, 1, -1, -1, -1, 0, 0]


def test_sparse_layout_agrees_with_scikit_learn(mirror, tmp_path):
    lines = (mirror / "malicious-executable/dataset.train").read_text().splitlines()
    (tmp_path / "svm").write_text("\n".join(line.rstrip().removesuffix("-1") for line in lines))
    X, y = datasets.load_svmlight_file(tmp_path / "svm", zero_based=False)
    dataset = load("malicious-executable", mirror)
    np.testing.assert_array_equal(dataset.features, X.toarray())
    np.testing.assert_array_equal(dataset.target.astype(float), y)


def test_misspelt_key_is_refused_with_its_place(tmp_path, monkeypatch):
    edited = tmp_path / "datasets.yaml"
    edited.write_text(module.CATALOGUE.read_text().replace("group_pattern:", "group_patern:"))
    monkeypatch.setattr(module, "CATALOGUE", edited)
    with pytest.raises(InputError, match="parkinsons, at format: unknown key 'group_patern'"):
        catalogue.__wrapped__()


def test_unknown_name_lists_the_choices():
    with pytest.raises(InputError, match=r"'irsi'.*iris"):
        load("irsi")


@pytest.mark.parametrize(
    ("light", "heavy"), [("catalogue", {"numpy", "pandas"}), ("store", {"sklearn", "requests"})]
)
def test_imports_stay_light(light, heavy):
    code = f"import sys, swarmselect.datasets.{light}; print(*sys.modules)"
    assert not heavy & set(subprocess.check_output([sys.executable, "-c", code], text=True).split())

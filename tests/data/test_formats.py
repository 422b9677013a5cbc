import bz2
import gzip
import lzma
import zipfile

import numpy as np
import pandas as pd
import pytest
from scipy import io, sparse
from sklearn.datasets import dump_svmlight_file

from swarmselect.data import grid
from swarmselect.data import table as table_module
from swarmselect.data.formats import compressed
from swarmselect.data.new_rows import read_like
from swarmselect.data.table import open_table, read_table
from swarmselect.errors import InputError

pytestmark = pytest.mark.filterwarnings("error", "ignore::swarmselect.errors.Notice")

RNG = np.random.default_rng(0)
X = RNG.normal(size=(12, 4)).round(4) * (RNG.random((12, 4)) < 0.8)
Y = RNG.choice([-1, 1], 12)
NAMES = ["x1", "x2", "x3", "x4"]
SAMPLES = [f"s{n}" for n in range(12)]
TABLE = pd.DataFrame(X, columns=NAMES).assign(label=Y)
CSV = TABLE.to_csv(index=False)
BARE = TABLE.to_csv(index=False, header=False)
GENES = pd.DataFrame(X.T, NAMES, SAMPLES)
ARFF = "% a note\n@RELATION\tmy table\n" + "".join(f"@attribute\t{x} real [-9, 9]\n" for x in NAMES)
ARFF += "@attribute label{-1, 1}\n@data\n"
SPARSE_ROWS = [
    "{" + ", ".join(f"{column} {value}" for column, value in enumerate([*row, y]) if value) + "}\n"
    for row, y in zip(X, Y, strict=True)
]


def text(content):
    return lambda path: path.write_text(content, "utf-8")


def packed(module, content):
    return lambda path: path.write_bytes(module.compress(content.encode()))


def zipped(members):
    def write(path):
        with zipfile.ZipFile(path, "w") as archive:
            for name, content in members.items():
                archive.writestr(name, content)

    return write


def mat(**variables):
    return lambda path: io.savemat(path, variables, oned_as="column")


def libsvm(path):
    dump_svmlight_file(X, Y, str(path), zero_based=False)


def assert_same(dataset, names=NAMES):
    pd.testing.assert_frame_equal(dataset.features, pd.DataFrame(X, columns=names), rtol=1e-15)
    assert dataset.target.tolist() == [str(y) for y in Y]


NAMED, TURNED = {"target": "label"}, {"target": "label", "transpose": True}
FILES = {
    "a.csv.gz": (packed(gzip, CSV), NAMED),
    "a.tsv.BZ2": (packed(bz2, CSV.replace(",", "\t")), NAMED),
    "a.zip": (zipped({"in/a.csv": CSV, "__MACOSX/in/._a.csv": "junk"}), NAMED),
    "a.arff": (text(ARFF + BARE), {}),
    "sparse.arff.xz": (packed(lzma, ARFF + "".join(SPARSE_ROWS)), {}),
    "arff.txt": (text("\N{BOM}" + (ARFF + BARE).replace("\n", "\r\n")), {"format": "arff"}),
    "a.mat": (mat(X=X, Y=Y, k=3), {}),
    "sparse.mat": (mat(fea=sparse.csc_array(X), gnd=Y[None]), {}),
    "turned.mat": (mat(data=X.T, kind=Y.astype(str).astype(object)), {}),
    "text.mat": (text(CSV), NAMED | {"format": "csv"}),
    "a.svm": (libsvm, {}),
    "a_scale": (libsvm, {"format": "libsvm"}),
    "turned.csv": (text(TABLE.T.to_csv(header=False)), TURNED),
    "turned.xlsx": (lambda path: TABLE.set_axis(SAMPLES).T.to_excel(path), TURNED),
    "turned.parquet": (lambda path: TABLE.set_axis(SAMPLES).T.to_parquet(path), TURNED),
    "totals.csv": (text(TABLE.T.to_csv(header=False) + "Total" + ",1" * 12 + "\n"), TURNED),
    "names last.csv": (text(TABLE.T.assign(n=list(TABLE)).to_csv(index=False)), TURNED),
    "label first.csv": (text(TABLE[["label", *NAMES]].T.to_csv(header=False)), TURNED),
}


@pytest.mark.parametrize("name", FILES)
def test_every_format_gives_the_same_table(name, tmp_path):
    write, options = FILES[name]
    write(tmp_path / name)
    table = open_table(tmp_path / name, **options)
    assert_same(table.dataset)
    layout = {key: value for key, value in options.items() if key != "target"}
    again = read_like(tmp_path / name, table.types, **layout)
    pd.testing.assert_frame_equal(again, table.dataset.features)


def test_columns_without_names_go_by_number(tmp_path):
    path, moved = tmp_path / "a.data", TABLE[["x1", "label", *NAMES[1:]]]
    moved.to_csv(path, index=False, header=False)
    table = open_table(path, "2", header=False)
    assert_same(table.dataset, ["1", "3", "4", "5"])
    for new in (moved, TABLE[NAMES]):
        new.to_csv(path, index=False, header=False)
        assert read_like(path, table.types, header=False).equals(table.dataset.features)
    TABLE[NAMES[1:]].to_csv(path, index=False, header=False)
    with pytest.raises(InputError, match=r"there are 3 columns.*must be 4, or 5"):
        read_like(path, table.types, header=False)


def test_arff_has_text_dates_and_gaps(tmp_path):
    (tmp_path / "a.arff").write_bytes(
        "% caf\xe9\n".encode("latin-1")
        + """@relation r
        @attribute Class {0, 1}
        @attribute 'home town' {Köln, 'Paris, TX'}
        @attribute ward {1, 2}
        @attribute dose integer
        @attribute seen date "yyyy-MM-dd"
        @attribute note string
        @data
        0, Köln, 1, 2.5, 2024-01-31, fine
        1, 'Paris, TX', ?, ?, ?, "not so"
        """.encode()
    )
    dataset = read_table(tmp_path / "a.arff")
    expected = pd.DataFrame(
        {
            "home town": pd.Categorical(["Köln", "Paris, TX"]),
            "ward": pd.Categorical(["1", None]),
            "dose": [2.5, np.nan],
            "seen": [45322, np.nan],
            "note": pd.Categorical(["fine", "not so"]),
        }
    )
    pd.testing.assert_frame_equal(dataset.features, expected)
    assert dataset.target.name == "Class"


def test_new_libsvm_rows_may_lack_the_last_columns(tmp_path):
    libsvm(path := tmp_path / "a.svm")
    types = open_table(path).types
    path.write_text("0 2:5\n")
    assert read_like(path, types).to_numpy().tolist() == [[0, 5, 0, 0]]


SHEET = pd.DataFrame({"sample": SAMPLES, "label": Y, "donor": list("abc") * 4})[::-1]
LABELS = {
    "bare": ("".join(f"{y}\n" for y in Y), None),
    "named": ("kind\n" + "".join(f"{y}\n" for y in Y), None),
    "one line": (" ".join(map(str, Y)), "kind"),
    "by name": (SHEET[["sample", "label"]].to_csv(index=False), None),
    "by name, bare": (SHEET[["sample", "label"]].to_csv(index=False, header=False, sep=" "), None),
    "capitals": (SHEET[["sample", "label"]].to_csv(index=False).upper(), None),
    "sample sheet": (SHEET.to_csv(index=False) + "other,1,a\n", "Label"),
    "as R writes": (SHEET.set_index("sample").to_csv(sep="\t", index_label=False), "label"),
}


@pytest.mark.parametrize("genes", [{"index_label": "gene"}, {"index_label": False, "sep": "\t"}])
@pytest.mark.parametrize("form", LABELS)
def test_gene_tables(form, genes, tmp_path):
    content, target = LABELS[form]
    (tmp_path / "labels").write_text(content)
    (tmp_path / "genes").write_text("# counts\n" + GENES.to_csv(**genes))
    assert_same(read_table(tmp_path / "genes", target, transpose=True, labels=tmp_path / "labels"))


def test_labels_bring_the_groups_and_may_lack_a_sample():
    options = {"transpose": True, "groups": "donor"}
    assert read_table(GENES, labels=SHEET, **options).groups.tolist() == list("abc") * 4
    np.testing.assert_array_equal(read_table(GENES, labels=SHEET[1:], **options).features, X[:-1])


def test_labels_with_spaces_for_a_bare_matrix(tmp_path):
    words = ["breast cancer", "lung cancer"] * 6
    (tmp_path / "labels").write_text("\n".join(words))
    np.savetxt(tmp_path / "X", X.T)
    table = open_table(tmp_path / "X", header=False, transpose=True, labels=tmp_path / "labels")
    assert table.dataset.target.tolist() == words
    np.testing.assert_array_equal(table.dataset.features, X)
    again = read_like(tmp_path / "X", table.types, header=False, transpose=True)
    np.testing.assert_array_equal(again, X)


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("", "is empty"),
        ("a\nb\n" * 6 + "a\n", "13 labels for the table's 12 rows"),
        ("kind\n" + "1\n" * 11, "11 labels"),
        (SHEET.to_csv(index=False), "name one of its columns.*'label', 'donor'"),
        (SHEET.to_csv(index=False) + "s3,1,a\n", "several lines name 's3'"),
        (SHEET.to_csv(index=False).replace("\ns", "\nX"), "no column holds the table's samples"),
    ],
)
def test_bad_labels(content, message, tmp_path):
    (tmp_path / "labels").write_text(content)
    with pytest.raises(InputError, match=f"labels: .*{message}"):
        read_table(GENES, transpose=True, labels=tmp_path / "labels")


HINT = "--format.*--no-header"
BAD = {
    "a.data": (text(BARE), {"target": "5"}, HINT),
    "a.txt": (text(BARE), {"target": "1"}, HINT),
    "a_scale": (libsvm, {}, f"--target.*{HINT}"),
    "a.bin": (mat(X=X, Y=Y), NAMED, f"not UTF-8.*{HINT}"),
    "bare.csv": (text(BARE), {"header": False}, "--target.*'1', '2'"),
    "empty.csv": (text(""), {"header": False, "transpose": True}, "is empty"),
    "ragged.csv": (text(GENES.to_csv() + "x5,1,2\n"), TURNED, "line 6 has 3 cell"),
    "nameless.csv": (text(GENES.to_csv(index=False)), TURNED, "no column names the features"),
    "plain.gz": (text(CSV), NAMED, "Not a gzipped file"),
    "cut.gz": (lambda path: path.write_bytes(gzip.compress(CSV.encode())[:99]), {}, "unpacked"),
    "plain.zip": (text(CSV), NAMED, "cannot be unpacked"),
    "two.zip": (zipped({"a.csv": CSV, "b.csv": CSV}), NAMED, r"2 files \(a.csv, b.csv\)"),
    "text.arff": (text(CSV), {}, "cannot be read as ARFF"),
    "level.arff": (text(ARFF + "1,2,3,4,5\n"), {}, "value 5 not found.*line 9"),
    "short.arff": (text(ARFF + "1,2%,3\n"), {}, "ARFF.*line 9"),
    "none.arff": (text(ARFF), {}, "no rows"),
    "text.mat": (text(CSV), {}, "--format csv"),
    "new.mat": (text("MATLAB 7.3".ljust(124) + "\0\2IM" + " " * 400), {}, "'-v7'"),
    "two.mat": (mat(train=X, test=X), {}, r"train \(12 x 4 double\), test"),
    "alone.mat": (mat(X=X), {}, "--target.*'x1'"),
    "text.svm": (text(CSV), {}, "cannot be read as libsvm"),
    "huge.svm": (text("1 999999999:1\n0 1:1\n"), {}, "over the limit"),
}


@pytest.mark.parametrize("name", BAD)
def test_the_cause_is_named(name, tmp_path):
    write, options, message = BAD[name]
    write(tmp_path / name)
    with pytest.raises(InputError, match=f"{name}: .*{message}"):
        read_table(tmp_path / name, **options)


@pytest.mark.parametrize(
    ("name", "content"), [("a.arff", ARFF + "unread\n" * 30), ("a.svm", "un:re:a:d:\n" * 30)]
)
def test_too_many_cells_are_refused_unread(name, content, tmp_path, monkeypatch):
    monkeypatch.setattr(grid, "MAX_CELLS", 50)
    (tmp_path / name).write_text(content)
    with pytest.raises(InputError, match=r"30 rows of .* are over the limit"):
        read_table(tmp_path / name)


def test_unknown_format():
    with pytest.raises(InputError, match=r"one of csv, .* not 'sav'"):
        read_table("a.sav", format="sav")


def test_the_limit_is_on_the_unpacked_size(tmp_path, monkeypatch):
    packed(gzip, CSV * 100)(tmp_path / "a.gz")
    monkeypatch.setattr(compressed, "MAX_BYTES", 10 * len(CSV))
    with pytest.raises(InputError, match="is over"):
        read_table(tmp_path / "a.gz", "label")


def test_a_large_table_keeps_its_numbers_once(tmp_path, monkeypatch):
    monkeypatch.setattr(table_module, "MANY_CELLS", 10)
    TABLE.assign(code=["007", "08"] * 6).to_csv(tmp_path / "a.csv", index=False)
    table = open_table(tmp_path / "a.csv", "label", groups="code")
    assert len(table.grid.text) < 30
    pd.testing.assert_frame_equal(table.cells[NAMES], TABLE[NAMES])
    assert table.cells_of(["code"]).code[:2].tolist() == ["007", "08"]

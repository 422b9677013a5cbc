import csv
import warnings

import numpy as np
import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from swarmselect.data import grid
from swarmselect.data.formats import compressed, delimited
from swarmselect.data.table import open_table, read_table
from swarmselect.errors import InputError, Notice

pytestmark = pytest.mark.filterwarnings("error", "ignore::swarmselect.errors.Notice")

ROWS = 24
RNG = np.random.default_rng(0)
CLEAN = pd.DataFrame(
    {
        "age": RNG.integers(20, 70, ROWS).astype(float),
        "income": RNG.normal(2000, 3000, ROWS).round(2),
        "ratio": [np.nan, *RNG.uniform(1, 9, ROWS - 1).round(3)],
        "city": RNG.choice(["Köln", "Paris, TX", "None"], ROWS),
        "outcome": RNG.choice(["sick", "well"], ROWS),
    }
)
TEXT = CLEAN.to_csv(index=False, lineterminator="\n")
LINES = TEXT.splitlines(keepends=True)


def spelt(income, **options):
    return CLEAN.assign(income=CLEAN.income.map(income)).to_csv(index=False, **options)


@pytest.fixture
def save(tmp_path):
    def save(text, name="table.csv"):
        (tmp_path / name).write_bytes(text.encode() if isinstance(text, str) else text)
        return tmp_path / name

    return save


@pytest.fixture
def with_column(save):
    """Reads the clean table with one column added or replaced, its values repeated to fit."""

    def read(name, values, **options):
        frame = CLEAN.assign(**{name: np.resize(np.array(values, object), ROWS)})
        return read_table(save(frame.to_csv(index=False)), "outcome", **options)

    return read


def assert_clean(dataset):
    expected = CLEAN.drop(columns="outcome").astype({"city": "category"})
    pd.testing.assert_frame_equal(dataset.features, expected, check_exact=True)
    pd.testing.assert_series_equal(dataset.target, CLEAN.outcome)


SAVED = {
    "clean": TEXT,
    "tabs": CLEAN.to_csv(index=False, sep="\t"),
    "spaces": CLEAN.to_csv(index=False, sep=" ", na_rep="NA"),
    "decimal commas": CLEAN.to_csv(index=False, sep=";", decimal=","),
    "semicolons": "sep=;\n" + CLEAN.to_csv(index=False, sep=";"),
    "quoted": CLEAN.to_csv(index=False, quoting=csv.QUOTE_ALL),
    "byte-order mark": "\N{BOM}" + TEXT.replace("\n", "\r\n"),
    "old mac": TEXT.replace("\n", "\r"),
    "title": "Study of the outcome, 2024\noutcome\n\n" + TEXT,
    "empty rows": "".join([*LINES[:4], "\n", ",,,,\n", "  \n", *LINES[4:], ",,,,\n"]),
    "empty columns": "".join(f",{line.strip()},\n" for line in LINES),
    "closing separators": LINES[0] + "".join(f"{line.strip()},\n" for line in LINES[1:]),
    "joined files": "".join([*LINES[:9], LINES[0], *LINES[9:]]),
    "units": "".join([LINES[0], "years,EUR,%,,\n", *LINES[1:]]),
    "totals": TEXT + "Total,1,2,,24\nSource: our survey\n",
    "index": CLEAN.to_csv(),
    "question marks": CLEAN.to_csv(index=False, na_rep="?"),
    "dashes": CLEAN.to_csv(index=False, na_rep="-"),
    "padding": TEXT.replace("sick", " sick\N{NBSP}").replace("age,", "age , "),
    "label spellings": TEXT.replace("sick", "SICK", 1).replace("well", "Well.", 1),
    "split accent": TEXT.replace("ö", "o\N{COMBINING DIAERESIS}", 2),
    "thousands": spelt("{:,}".format),
    "thousands points": spelt(
        lambda x: f"{x:,}".translate(str.maketrans(",.", ".,")), sep=";", decimal=","
    ),
    "thousands spaces": spelt(lambda x: f"{x:,}".replace(",", "\N{NNBSP}")),
    "accountants": spelt(lambda x: f"(${-x})" if x < 0 else f"${x}"),
    "minus sign": spelt(lambda x: str(x).replace("-", "\N{MINUS SIGN}")),
    "unit": spelt("{} EUR".format),
    "exponents": spelt("{:+.8E}".format),
}


@pytest.mark.parametrize("way", SAVED)
def test_ways_of_saving_text(way, save):
    assert_clean(read_table(save(SAVED[way]), "Outcome"))


def test_a_quoted_cell_may_reach_into_the_next_batch_of_lines(save, monkeypatch):
    monkeypatch.setattr(delimited, "BATCH_CELLS", 10)
    broken = TEXT.replace("Paris, TX", "Paris,\nTX")
    assert_clean(read_table(save(broken), "outcome"))
    with pytest.raises(InputError, match=f"line {len(broken.splitlines()) + 1} has 2 cell"):
        read_table(save(broken + "1,2\n"), "outcome")


def test_clean_table_raises_no_notice(save):
    with warnings.catch_warnings(action="error"):
        assert_clean(read_table(save(TEXT), "outcome"))


def test_workbook(tmp_path):
    path = tmp_path / "table.XLSX"
    with pd.ExcelWriter(path, engine="openpyxl") as book:
        pd.DataFrame({"Notes": ["see the next sheet"]}).to_excel(book, sheet_name="Notes")
        # Text with decimal commas must not turn a stored 1.234 into 1234.
        commas = CLEAN.assign(income=CLEAN.income.astype(str).str.replace(".", ","))
        commas.to_excel(book, sheet_name="All", index=False, startrow=2, startcol=1)
        CLEAN[:10].to_excel(book, sheet_name="Some", index=False)
    with pytest.warns(Notice, match="'All' is read"):
        assert_clean(read_table(path, "outcome"))
    cells = open_table(path, "outcome", sheet="Some").cells
    pd.testing.assert_frame_equal(cells, CLEAN[:10].astype({"age": int}))
    with pytest.raises(InputError, match=r"no sheet 'Most'.*'All'"):
        read_table(path, "outcome", sheet="Most")


def test_parquet(tmp_path):
    path = tmp_path / "table.parquet"
    CLEAN.set_index(RNG.permutation(ROWS) * 7).to_parquet(path)
    assert_clean(read_table(path, "outcome"))
    assert open_table(path, "outcome").cells.ratio.equals(CLEAN.ratio)
    CLEAN.assign(ward=pd.Categorical([1, 2] * 12)).to_parquet(path)
    assert read_table(path, "outcome").features.ward.cat.categories.tolist() == ["1", "2"]


@settings(max_examples=40, deadline=None, derandomize=True, database=None)
@given(st.lists(st.floats(allow_infinity=False), min_size=3, max_size=3), st.booleans())
def test_any_float_is_read_exactly(tmp_path_factory, values, commas):
    frame = pd.DataFrame({"x": [*values, 0.5], "y": list("abab")})
    path = tmp_path_factory.getbasetemp() / "floats.csv"
    frame.to_csv(path, index=False, **({"sep": ";", "decimal": ","} if commas else {}))
    np.testing.assert_array_equal(read_table(path, "y").features.x, frame.x)


@pytest.mark.parametrize(
    "form", ["%Y-%m-%d", "%Y/%m/%d", "%d.%m.%Y", "%m/%d/%y", "%d %b %Y", "%B %d, %Y %I:%M %p"]
)
def test_dates_become_spreadsheet_days(form, with_column):
    days = pd.to_datetime(["2024-01-31", "2024-02-01"]).strftime(form)
    assert with_column("visit", days).features.visit[:2].tolist() == [45322, 45323]


@pytest.mark.parametrize(
    ("values", "message"),
    [
        ([*range(23), "1O"], "line 25, column 'x': '1O' is not a number"),
        ([0, 1] * 11 + [0, "l"], "line 25, column 'x': 'l' is not a number"),
        ([*(f"{n} kg" for n in range(23)), "5 lb"], "'5 lb' is not a number"),
        ([1.5, 2.5, "3,5"], "line 4, column 'x': '3,5' has another decimal mark"),
        ([1.125] * 22 + [0.5, "1,234"], "'1,234' may mean 1234 or 1.234"),
        ([1, "-inf"], "line 3, column 'x': '-inf' is infinite"),
        ([1, "1e999"], "is infinite"),
        (["01/02/2024", "03/04/2024"], "line 2.*the day or the month first"),
        (["2024-01-31", "2024-02-01", "2024-02-30"], "line 4.*'2024-02-30' is no date"),
    ],
)
def test_doubtful_cell_is_named(values, message, with_column):
    with pytest.raises(InputError, match=message):
        with_column("x", values)
    assert_clean(with_column("x", values, ignore=["X"]))


@pytest.mark.parametrize(
    ("values", "levels"),
    [
        (["1", "2", "3+"], ["1", "2", "3+"]),
        (["AA", "Aa", "aa"], ["AA", "Aa", "aa"]),
        (["M"] * 12 + ["F"] * 11 + ["m"], ["F", "M"]),
        (["TRUE", "False", "true"], ["false", "true"]),
        (["+", "-", "NA"], ["+", "-"]),
        (["one,\ntwo", "three"], ["one, two", "three"]),
    ],
)
def test_levels(values, levels, with_column):
    assert with_column("x", values).features.x.cat.categories.tolist() == levels


@pytest.mark.parametrize(
    ("name", "values"),
    [
        ("name", [f"P{n}" for n in range(ROWS)]),
        ("n", range(100, 100 + ROWS)),
        ("n", RNG.permutation(ROWS)),
        ("PatientId", RNG.choice(10**6, ROWS)),
    ],
)
def test_ids_are_left_out(name, values, with_column):
    with pytest.warns(Notice, match=f"only identifying rows: '{name}'"):
        assert_clean(with_column(name, values))


def test_distinct_measurements_are_no_ids(with_column):
    assert "acid" in with_column("acid", np.arange(ROWS) ** 2).features


@pytest.mark.parametrize(
    ("values", "task", "first"),
    [
        (["1.0", "2", "1"], None, "1"),
        ([0.5, 1.5, 2.25], None, 0.5),
        (np.arange(ROWS) * 10 + 7, None, 7.0),
        ([1, 2, 3], "regression", 1.0),
        ([0.5, 1.5, 2.25], "classification", "0.5"),
        (["None", "mild"], None, "None"),
    ],
)
def test_kind_of_target(values, task, first, with_column):
    target = with_column("outcome", values, task=task).target
    assert target[0] == first
    assert target.dtype == pd.Series([first]).dtype


def test_cells_and_groups_follow_the_kept_rows(save):
    path = save("who;x;y\n007;1,50;a\n008;oops;?\n\n009;2,5;b\n007;3;a\n")
    with pytest.warns(Notice, match="1 of 4 rows have no 'y'.*line 3"):
        table = open_table(path, "y", groups="WHO")
    assert table.dataset.features.to_dict("list") == {"x": [1.5, 2.5, 3]}
    assert table.dataset.groups.tolist() == ["007", "009", "007"]
    assert table.cells.x.to_dict() == {0: "1,50", 1: "2,5", 2: "3"}


@pytest.mark.parametrize(
    ("text", "options", "message"),
    [
        ("", {}, "is empty"),
        ("x,y\n", {}, "no rows"),
        ("x,yy\n1,a\n", {}, r"no column 'y'. Did you mean 'yy'\?"),
        ("1,y\n2,n\n3,y\n", {}, "a value, not a column name"),
        ("x,y\n1,a\n2,a\n", {}, "only the value 'a'"),
        ("x,y\n1,\n2,?\n", {}, "has no values"),
        ("x,y\n1,a\n2,b\n3,c\n", {}, "differs in every row"),
        ("y\na\nb\n", {}, "no column is left"),
        ("id,y\n1,a\n2,b\n", {}, "no column is left.*'id'"),
        ("x,x,y\n1,2,a\n3,4,b\n", {}, "2 columns are named 'x'"),
        ("x,z,y\n1,2,a\n3,b\n4,5,b\n", {}, "line 3 has 2 cell.*the header has 3"),
        ("x,z,y\n1,2,a\n3,4,5,b\n4,5,b\n", {}, "line 3 has 4 cell"),
        ("x,z,y\n1,2,a\n4,5,b\n3", {}, "line 4 has 1 cell"),
        ('x,y\n1,a\n2,"b\n3,a\n4,b\n', {}, "line 3 opens a quote"),
        ("x;y\n1.234;a\n2.500;b\n", {}, "line 2.*may mean 1.234 or 1234"),
        ("x,y\n1,é\n".encode("cp1252"), {}, "not UTF-8"),
        ("x,y\n1,a\n2,b\n", {"task": "regression"}, "holds text"),
        ("x,y\n1,a\n2,b\n", {"ignore": ["z"]}, "no column 'z'"),
        ("x,y\n1,a\n2,b\n", {"groups": "y"}, "cannot also be the groups"),
        ("g,x,y\nu,1,a\n,2,b\n", {"groups": "g"}, "line 3.*names no group"),
    ],
)
def test_bad_input(text, options, message, save):
    with pytest.raises(InputError, match=f"table.csv: .*{message}"):
        read_table(save(text), "y", **options)


@pytest.mark.parametrize("name", ["table.xlsx", "table.parquet"])
def test_unreadable_file(name, save, tmp_path):
    with pytest.raises(InputError, match="No such file"):
        read_table(tmp_path / name, "outcome")
    with pytest.raises(InputError, match="cannot be read as"):
        read_table(save(TEXT, name), "outcome")


@pytest.mark.parametrize(("module", "limit"), [(compressed, "MAX_BYTES"), (grid, "MAX_CELLS")])
def test_size_limits(module, limit, save, monkeypatch):
    monkeypatch.setattr(module, limit, 50)
    with pytest.raises(InputError, match=r"over (the limit of )?50"):
        read_table(save(TEXT), "outcome")


def test_record_numbers_with_gaps_are_ids_but_sorted_measurements_are_not(save):
    rng = np.random.default_rng(0)
    frame = pd.DataFrame(
        {
            "MRN": 1000 + rng.integers(1, 5, 200).cumsum(),
            "income": np.sort(rng.choice(100_000, 200, replace=False)),
            "outcome": np.repeat(["sick", "well"], 100),
        }
    )
    assert list(read_table(save(frame.to_csv(index=False)), "outcome").features) == ["income"]


@pytest.mark.parametrize("name", ["ID", "subject", "patient_id", "Participant No.", "subject#"])
@pytest.mark.parametrize("prefix", ["", "P"])
def test_a_column_of_subjects_is_the_groups(name, prefix, with_column):
    subjects = [f"{prefix}{number}" for number in range(10, 18)]
    with pytest.warns(Notice, match="taken to name subjects"):
        dataset = with_column(name, subjects)
    assert_clean(dataset)
    assert dataset.groups.tolist() == subjects * 3
    assert with_column(name, subjects, groups="city").groups.name == "city"
    assert with_column(name, subjects, ignore=[name]).groups is None


@pytest.mark.parametrize(
    ("name", "values"),
    [("subject", ["art", "law"]), ("shop_id", range(8)), ("ID", np.arange(8) / 3)],
)
def test_other_repeated_labels_stay_features(name, values, with_column):
    dataset = with_column(name, list(values))
    assert name in dataset.features and dataset.groups is None


def test_row_names_without_a_header_cell_are_named_as_the_cause(save):
    with pytest.raises(InputError, match="row names"):
        read_table(save(CLEAN.to_csv(sep="\t", index_label=False)), "outcome")


def test_a_column_may_be_named_after_one_of_its_classes(save):
    dataset = read_table(save(TEXT.replace("outcome", "sick")), "sick")
    assert dataset.target.tolist() == CLEAN.outcome.tolist()

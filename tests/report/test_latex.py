import shutil
import subprocess

import pandas as pd
import pytest

from swarmselect.errors import Notice
from swarmselect.report import latex
from swarmselect.report.markup import with_letters

pytestmark = pytest.mark.skipif(not shutil.which("pdftotext"), reason="needs pdftotext")


def words_of(pdf):
    command = ["pdftotext", "-raw", pdf, "-"]
    return subprocess.run(command, capture_output=True, encoding="utf-8").stdout


@pytest.mark.parametrize("two_columns", [False, True])
def test_text_shows_as_typed(typeset, two_columns):
    typed = r'fat% (cm) $5 #1 a&b {x} \input{y} <<a>> --- ,, "q" [1] * |'
    typed += "" if two_columns else " _ ~^ é"  # the default encoding builds these from parts
    shown = words_of(typeset(latex.escape(typed), two_columns))
    assert "".join(typed.split()) in "".join(shown.split())


@pytest.mark.filterwarnings("ignore::swarmselect.errors.Notice")
def test_every_character_compiles(typeset, chinese_font):
    characters = [chr(code) for code in [*range(0x460), *range(0x2000, 0x2270), 0x4E2D, 0x1F600]]
    shown = [char for char in characters if "U+" not in latex.escape(char)]
    assert {"²", "α", "Ω", "≤", "Ж", "中"} <= set(shown)  # noqa: RUF001
    typeset(with_letters(r"\raggedright " + latex.escape(" ".join(characters))), True)


@pytest.mark.filterwarnings("error")
def test_names_in_other_scripts_are_legible(typeset, chinese_font):
    names = pd.DataFrame({"Давление": ["поиск", "中中"], "n": [1, 2]})
    words = words_of(typeset(latex.table(names, "Признаки", "tab:t"))).split()
    assert {"Давление", "поиск", "中中", "Признаки"} <= set(words)


def test_a_missing_character_gets_a_stand_in_and_stays_in_the_csv(tmp_path, chinese_font):
    with pytest.warns(Notice, match="文"):
        latex.write_table(pd.DataFrame({"=name": ["文", "=1+1"]}), tmp_path / "t", "Names", "tab:t")
    assert "U+6587" in (tmp_path / "t.tex").read_text()
    assert (tmp_path / "t.csv").read_text(encoding="utf-8") == "'=name\n文\n'=1+1\n"


@pytest.mark.filterwarnings("ignore::swarmselect.errors.Notice")
@pytest.mark.parametrize(("rows", "columns"), [(0, 2), (4, 40), (70, 15)])
def test_no_table_overflows_or_loses_a_cell(typeset, tmp_path, chinese_font, rows, columns):
    names = ["[first]", "W" * 90, "a few long words " * 6, "Щ" * 30 + "文" * 9]
    table = pd.DataFrame({"Name": [names[row % 4] for row in range(rows)]})
    for column in range(columns):
        heading = names[column] if column < 4 else f"Optimizer-{column}"
        table[heading] = [latex.Bold(f"{row}.{column}0") for row in range(rows)]
    latex.write_table(table, tmp_path / "t", "A caption", "tab:a")
    cells = {cell.text for cell in table.iloc[:, 1:].to_numpy().flat}
    assert cells <= set(words_of(typeset(r"\input{t}")).split())
    bare = r"\begin{table}\caption{Mine}\input{t.tabular.tex}\end{table}"
    typeset(bare + bare.replace("{table}", "{table*}"), two_columns=True)
    assert (tmp_path / "t.tabular.tex").read_text().count(r"\textbf") == rows * columns


def test_numbers():
    assert latex.number(-0.00001) == "0.0000"
    assert latex.number(0.25, 2, signed=True) == "+0.25"
    assert latex.p_value(0.00004) == "<0.0001"

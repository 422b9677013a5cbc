import shutil
import subprocess

import pandas as pd
import pytest

from swarmselect.errors import Notice
from swarmselect.report import latex


@pytest.mark.skipif(not shutil.which("pdftotext"), reason="needs pdftotext")
def test_text_shows_as_typed(typeset):
    typed = r'fat_% (cm) $5 #1 a&b {x} \input{y} ~^ <<a>> --- ,, "q" [1] * | é'
    pdf = typeset(latex.escape(typed))
    shown = subprocess.run(["pdftotext", pdf, "-"], capture_output=True, encoding="utf-8").stdout
    assert "".join(typed.split()) in "".join(shown.split())


@pytest.mark.filterwarnings("ignore::swarmselect.errors.Notice")
def test_every_character_compiles_and_fits_its_estimate(typeset):
    characters = [chr(code) for code in [*range(0x400), *range(0x2000, 0x2270), 0x4E2D, 0x1F600]]
    shown = [char for char in characters if "U+" not in latex.escape(char)]
    assert {"²", "α", "Ω", "≤"} <= set(shown)  # noqa: RUF001
    boxes = (rf"\hbox to {latex._width(c * 9)}pt{{{latex.escape(c * 9)}\hfil}}" for c in shown)
    typeset(r"\fontsize{9}{11}\selectfont " + "\n".join(boxes))


def test_a_missing_character_gets_a_stand_in_and_stays_in_the_csv(tmp_path):
    with pytest.warns(Notice, match="中"):
        latex.write_table(pd.DataFrame({"=name": ["中", "=1+1"]}), tmp_path / "t", "Names", "tab:t")
    assert "U+4E2D" in (tmp_path / "t.tex").read_text()
    assert (tmp_path / "t.csv").read_text(encoding="utf-8") == "'=name\n中\n'=1+1\n"


@pytest.mark.parametrize(("rows", "columns"), [(0, 2), (3, 40), (120, 25)])
def test_no_table_overflows_or_loses_a_cell(typeset, rows, columns):
    names = ["[first]", "W" * 90, "a few long words " * 6]
    table = pd.DataFrame({"Name": [names[row % 3] for row in range(rows)]})
    for column in range(columns):
        table[f"Optimizer-{column}"] = [latex.Bold(f"{row}.{column}0") for row in range(rows)]
    source = latex.table(table, "A caption", "tab:a")
    assert source.count(r"\textbf") == rows * columns
    typeset(source)


def test_numbers():
    assert latex.number(-0.00001) == "0.0000"
    assert latex.number(0.25, 2, signed=True) == "+0.25"
    assert latex.p_value(0.00004) == "<0.0001"

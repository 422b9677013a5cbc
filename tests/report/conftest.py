import shutil
import subprocess
from functools import cache

import numpy as np
import pandas as pd
import pytest
from fontTools.fontBuilder import FontBuilder
from fontTools.pens.ttGlyphPen import TTGlyphPen
from matplotlib import font_manager

from swarmselect.report import fonts
from swarmselect.report.latex import PREAMBLE
from swarmselect.runs.records import KEY, Results


@pytest.fixture
def typeset(tmp_path):
    """Compile LaTeX on A4 with a 16 cm text, in tmp_path. Any overflow fails the test."""
    if not shutil.which("pdflatex"):
        pytest.skip("needs pdflatex")

    def run(body, two_columns=False):
        page = r"\documentclass[a4paper,11pt]{article}"
        page += r"\usepackage[textwidth=16cm,vmargin=2.5cm]{geometry}"
        if two_columns:
            page = r"\documentclass[twocolumn]{article}"
        (tmp_path / "test.tex").write_text(
            rf"{page}{PREAMBLE}\extrafloats{{100}}\newcommand\setfact[3]{{}}"
            rf"\begin{{document}}{body}\end{{document}}",
            encoding="utf-8",
        )
        command = ["pdflatex", "-interaction=nonstopmode", "test.tex"]
        done = subprocess.run(command, cwd=tmp_path, capture_output=True)
        log = (tmp_path / "test.log").read_text(errors="replace")
        assert done.returncode == 0, log
        for fault in ("Overfull", "Float too large", "Missing character"):
            assert fault not in log, log[log.index(fault) :]
        return tmp_path / "test.pdf"

    return run


@pytest.fixture
def chinese_font(tmp_path, monkeypatch):
    """Make a font whose only character, 中, is a square the machine's only installed font."""
    pen = TTGlyphPen(None)
    pen.moveTo((100, 0))
    for corner in [(100, 800), (900, 800), (900, 0)]:
        pen.lineTo(corner)
    pen.closePath()
    glyphs = {".notdef": TTGlyphPen(None).glyph(), "square": pen.glyph()}
    builder = FontBuilder(1000)
    builder.setupGlyphOrder(list(glyphs))
    builder.setupCharacterMap({ord("中"): "square"})
    builder.setupGlyf(glyphs)
    builder.setupHorizontalMetrics(dict.fromkeys(glyphs, (1000, 100)))
    builder.setupHorizontalHeader(ascent=800, descent=-200)
    builder.setupNameTable({"familyName": "Squares", "styleName": "Regular", "psName": "Squares"})
    builder.setupOS2()
    builder.setupPost()
    builder.save(path := str(tmp_path / "squares.ttf"))
    monkeypatch.setattr(font_manager, "findSystemFonts", lambda: [path])
    monkeypatch.setattr(font_manager.fontManager, "ttflist", [*font_manager.fontManager.ttflist])
    for name in ("_installed", "_face_with", "outline"):
        monkeypatch.setattr(fonts, name, cache(getattr(fonts, name).__wrapped__))


@pytest.fixture
def invent():
    """Results of a study without a search. `fitness(dataset, label, seed)` sets the outcome."""

    def make(study, fitness=None, features=None, title=str.upper):
        rng = np.random.default_rng(0)
        features = features or [f"f{index}" for index in range(24)]
        rows = []
        for dataset in study.datasets:
            for label in study.optimizers:
                for seed in range(study.n_runs(label, dataset)):
                    value = fitness(dataset, label, seed) if fitness else rng.uniform(0, 0.4)
                    mask = "x" + "".join(rng.choice(["x", "."], len(features) - 1))
                    rows.append(
                        {
                            "dataset": dataset,
                            "optimizer": label,
                            "seed": seed,
                            "fitness": value,
                            "accuracy": 1 - value,
                            "held_out_accuracy": 0.9 - value if study.protocol.held_out else np.nan,
                            "n_selected": mask.count("x"),
                            "n_features": len(mask),
                            "mask": mask,
                            "evaluations": study.protocol.evaluations,
                            "capped": 0,
                            "confusion": [[90, 10], [15, 5]],
                            "history": [[1, 0.5], [21, value]],
                        }
                    )
        runs = pd.DataFrame(rows)
        facts = {"rows": 120, "features": len(features), "classes": 2, "subjects": 0}
        facts |= {"feature_names": features, "class_names": ["N", "R"]}
        datasets = pd.DataFrame(
            [{"dataset": x, "title": title(x), **facts} for x in study.datasets]
        )
        timings = runs[KEY].assign(cpu_seconds=0.25, wall_seconds=0.5)
        return Results(study, runs, timings, datasets.set_index("dataset"))

    return make

import shutil
import subprocess
from functools import cache

import numpy as np
import pandas as pd
import pytest
from fontTools.fontBuilder import FontBuilder
from fontTools.pens.ttGlyphPen import TTGlyphPen
from matplotlib import font_manager

from swarmselect.metrics import find_metric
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
        page += PREAMBLE
        if two_columns:  # a manuscript with no more than the manual asks for
            page = r"\documentclass[twocolumn]{article}\usepackage{lmodern,array,booktabs,graphicx}"
        (tmp_path / "test.tex").write_text(
            rf"{page}\extrafloats{{100}}\newcommand\setfact[3]{{}}"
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
    """Results of a study without a search. `fitness(dataset, label, seed)` sets the outcome.

    `metrics` maps a data set to its metric and, for an error, to the dummy's error.
    """

    def make(study, fitness=None, features=None, title=str.upper, metrics=None):
        rng = np.random.default_rng(0)
        features = features or [f"f{index}" for index in range(24)]
        rows, datasets = [], []
        for dataset in study.datasets:
            metric, unit = (metrics or {}).get(dataset, (study.protocol.metric, None))
            classes = ["N", "R"] if find_metric(metric).task == "classification" else []
            facts = {"dataset": dataset, "title": title(dataset), "rows": 120, "subjects": 0}
            facts |= {"features": len(features), "feature_names": features}
            datasets.append(facts | {"classes": len(classes), "class_names": classes})
            for label in study.optimizers:
                for seed in range(study.n_runs(label, dataset)):
                    loss = fitness(dataset, label, seed) if fitness else rng.uniform(0, 0.4)
                    mask = "x" + "".join(rng.choice(["x", "."], len(features) - 1))
                    row = {"dataset": dataset, "optimizer": label, "seed": seed, "metric": metric}
                    row |= {"mask": mask, "n_selected": mask.count("x"), "n_features": len(mask)}
                    rows.append(row | _outcome(study.protocol, loss, unit, bool(classes)))
        runs = pd.DataFrame(rows)
        timings = runs[KEY].assign(cpu_seconds=0.25, wall_seconds=0.5)
        return Results(study, runs, timings, pd.DataFrame(datasets).set_index("dataset"))

    return make


def _outcome(protocol, loss, unit, has_classes):
    def score(loss):
        return -loss * unit if unit else 1 - loss

    def held_out(value, nothing=np.nan):
        return value if protocol.held_out else nothing

    confusion, dummy = ([[90, 10], [15, 5]], 0.5) if has_classes else ([], score(1))
    accuracy = 1 - loss if has_classes else np.nan
    return {
        "fitness": loss,
        "score": score(loss),
        "held_out_score": held_out(score(loss + 0.1)),
        "dummy_score": dummy,
        "held_out_dummy_score": held_out(dummy),
        "accuracy": accuracy,
        "held_out_accuracy": held_out(accuracy - 0.1),
        "confusion": confusion,
        "held_out_confusion": held_out([[40, 10], [2, 8]] if has_classes else [], []),
        "evaluations": protocol.evaluations,
        "capped": 0,
        "history": [[1, 0.5], [21, loss]],
        "front": [
            [1, score(0.5), held_out(score(0.6), None)],
            [3, score(loss), held_out(score(loss + 0.1), None)],
        ],
        "diversity": [[10, 0.5], [protocol.evaluations, loss]] if protocol.diversity else [],
    }

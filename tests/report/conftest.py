import shutil
import subprocess

import numpy as np
import pandas as pd
import pytest

from swarmselect.report.latex import PREAMBLE
from swarmselect.runs.records import KEY, Results


@pytest.fixture
def typeset(tmp_path):
    """Compile LaTeX on A4 with a 16 cm text, in tmp_path. Any overflow fails the test."""
    if not shutil.which("pdflatex"):
        pytest.skip("needs pdflatex")

    def run(body):
        (tmp_path / "test.tex").write_text(
            rf"\documentclass[a4paper,11pt]{{article}}{PREAMBLE}\extrafloats{{100}}"
            r"\usepackage[textwidth=16cm,vmargin=2.5cm]{geometry}\newcommand\setfact[3]{}"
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

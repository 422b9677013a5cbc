"""The outputs that a study file asks for: its `report`, its `sweep`, fronts and diversity."""

import re

import numpy as np
import pytest
import yaml

from swarmselect.errors import InputError
from swarmselect.files import PROJECT
from swarmselect.report.contents import contents
from swarmselect.report.study_report import FIGURES, TABLES, write_report, write_tables
from swarmselect.runs.study import Entrant, load_study

pytestmark = pytest.mark.filterwarnings("error")

MAE = "neg_mean_absolute_error"
MANUAL = (PROJECT / "docs/outputs.md").read_text("utf-8")


@pytest.fixture
def study(tmp_path):
    def load(**keys):
        entrants = {label: {"optimizer": label} for label in ("ga", "pso", "de")}
        given = {"datasets": ["iris", "wine"], "proposed": "ga", "optimizers": entrants, "runs": 8}
        (tmp_path / "own.yaml").write_text(yaml.safe_dump(given | keys, sort_keys=False))
        return load_study(tmp_path / "own.yaml")

    return load


def output(results, section, name):
    item = getattr(contents(results.study), section)[name]
    return {"tables": TABLES, "figures": FIGURES}[section][item.kind](results, item)


def test_the_manuals_example_gives_what_it_asks_for_and_fits_two_columns(
    study, invent, typeset, tmp_path
):
    example = study(**yaml.safe_load(re.search(r"```yaml\n(.*?)```", MANUAL, re.S)[1]))
    write_report(invent(example), contents(example), tmp_path)
    bare = sorted(path.relative_to(tmp_path) for path in tmp_path.rglob("*.tabular.tex"))
    names = [path.name.partition(".")[0] for path in bare]
    assert names == ["ablation", "main", "overview", "protocol", "sweep-mine"]
    figures = {path.stem for path in tmp_path.glob("figures/own/*.pdf")}
    assert figures == {"convergence", "spread", "sweep-mine"}
    floats = (rf"\begin{{table}}\caption{{A}}\input{{{path}}}\end{{table}}" for path in bare)
    typeset("".join(floats), two_columns=True)


def test_the_manual_names_every_kind():
    assert [kind for kind in [*TABLES, *FIGURES] if f"`{kind}`" not in MANUAL] == []


def test_the_compact_table_marks_and_counts(study, invent):
    asked = study(report={"tables": {"main": {"kind": "compact", "measure": "fitness"}}})
    losses = {("iris", "pso"): 0.3, ("wine", "pso"): 0.3, ("wine", "de"): 0.1}
    results = invent(asked, lambda name, label, seed: losses.get((name, label), 0.2) + seed / 100)
    main = output(results, "tables", "main")
    assert "".join(main.numbers.winner) == "+=+-"
    assert main.shown.iloc[2].tolist() == ["W/T/L", "", "2/0/0", "0/1/1"]
    assert main.shown.iloc[3].tolist() == ["Mean rank", "1.75", "3.00", "1.25"]
    assert main.shown["PSO"][0].source.startswith(f"0.3350 ± {np.std(range(8), ddof=1) / 100:.4f}")


def test_a_box_spans_the_middle_half_of_the_errors(study, invent):
    boxes = {"figures": {"b": {"kind": "boxes", "measure": "score"}}}
    asked = study(datasets=["bodyfat"], protocol={"metric": MAE}, report=boxes, runs=5)
    results = invent(asked, lambda *run: run[2] / 10, metrics={"bodyfat": (MAE, 1000)})
    (panel,) = output(results, "figures", "b").figure.axes
    assert panel.patches[0].get_bbox().intervalx == pytest.approx([100, 300])
    assert "dummy: 1000" in panel.get_title()


def test_the_points_of_a_sweep_are_no_rivals(study, invent):
    swept = study(sweep={"ga": {"population": [4, 8], "mutation": [0.1, 0.2, 0.3]}})
    assert swept.optimizers["ga+population-8+mutation-0_2"].settings == {
        "population": 8,
        "mutation": 0.2,
    }

    def loss(dataset, label, seed):
        settings = swept.optimizers[label].settings
        return settings.get("mutation", 0.4) + settings.get("population", len(label)) / 100

    results, plain = invent(swept, loss), invent(study(), loss)
    for name in ("wilcoxon", "ranks", "fitness", "settings", "held-out-tests"):
        assert output(results, "tables", name).shown.equals(output(plain, "tables", name).shown)
    expected = [0.14, 0.24, 0.34, 0.18, 0.28, 0.38]
    assert output(results, "tables", "sweep-ga").numbers.fitness.tolist() == pytest.approx(expected)
    heat_map = output(results, "figures", "sweep-ga").figure.axes[0].collections[0]
    np.testing.assert_allclose(heat_map.get_array(), np.reshape(expected, (2, 3)))


def test_fronts_and_diversity_are_reported_for_unlike_data_sets(study, invent, typeset, tmp_path):
    asked = study(
        datasets=["iris", "bodyfat"],
        protocol={"diversity": True},
        runs=2,
        sweep={"ga": {"population": [4, 8]}},
        report={
            "standard": ["diversity", "sweep-ga"],
            "tables": {"volume": {"kind": "compact", "measure": "held_out_hypervolume"}},
            "figures": {
                "front": {"kind": "fronts"},
                "trade-off": {"kind": "scatter", "x": "n_selected", "y": "held_out_score"},
                "dots": {"kind": "bars", "measure": "score"},
            },
        },
    )
    results = invent(asked, lambda *_: 0.2, metrics={"bodyfat": ("r2", None)})
    write_tables(results, contents(asked), tmp_path)
    typeset(r"\input{results/own/tables/volume}\input{results/own/tables/sweep-ga}")
    volumes = output(results, "tables", "volume").numbers["mean"]
    assert volumes.tolist() == pytest.approx([(2 * 0.4 + 21 * 0.7) / 24] * 6)
    panels = output(results, "figures", "front").figure.axes
    assert panels[0].lines[0].get_xydata().tolist() == [[1, 50], [3, 80]]
    assert [panel.get_ylabel() for panel in panels] == ["Accuracy (%)", "R²"]
    assert output(results, "figures", "diversity").figure.axes[0].lines[0].get_ydata()[-1] == 20
    assert output(results, "figures", "dots").figure.axes[1].lines[0].get_xdata() == 0.8
    assert output(results, "figures", "trade-off").figure.axes[1].get_ylabel() == "Held-out R²"


def test_an_own_optimizers_recorded_defaults_are_in_the_settings_table(study, invent):
    mine = Entrant(optimizer="mine.py:search", settings={"heat": 2}, defaults={"cooling_rate": 0.9})
    results = invent(study().model_copy(update={"optimizers": {"ga": mine}}))
    assert output(results, "tables", "settings").numbers.settings[0] == "cooling rate: 0.9; heat: 2"


def test_older_runs_that_a_study_joins_are_shown_without_what_they_lack(study, invent):
    entrants = {label: {"optimizer": label} for label in ("nsga2", "ga")}
    joined = study(optimizers=entrants, proposed="nsga2").model_copy(update={"joins": "arena"})
    results = invent(joined)
    is_old = results.runs.optimizer == "ga"
    results.runs.loc[is_old, ["dummy_score", "held_out_dummy_score"]] = np.nan
    for column in ("front", "held_out_confusion"):
        results.runs[column] = [
            [] if old else x for old, x in zip(is_old, results.runs[column], strict=True)
        ]
    volumes = output(results, "tables", "hypervolume").numbers
    assert volumes["mean"].isna().tolist() == [False, True] * 2
    assert "The records of GA have no front." in output(results, "figures", "fronts").note
    assert "records lack the counts" in output(results, "tables", "held-out-rates").note
    assert output(results, "tables", "held-out").numbers["(dummy)"].tolist() == [0.5] * 3
    assert "another machine" in output(results, "tables", "time").note


@pytest.mark.parametrize(
    ("keys", "message"),
    [
        ({"sweep": {"gaa": {"population": [4, 8]}}}, "choose from ga"),
        ({"sweep": {"ga": {"populaton": [4, 8]}}}, "at sweep.*no setting 'populaton'"),
        ({"sweep": {"ga": {"population": [1, 8]}}}, "population=1"),
        ({"sweep": {"ga": {"population": [4, 4]}}}, "repeated"),
        ({"sweep": {"ga": dict.fromkeys("abc", (1, 2))}}, "at most 2"),
        ({"sweep": {"population": [4, 8]}}, "at sweep.population"),
        ({"report": {"standard": ["overveiw"]}}, "choose from .*overview"),
        ({"report": {"figures": {"d": {"kind": "diversity"}}}}, "diversity: true"),
        ({"report": {"figures": {"b": {"kind": "boxes", "measure": "stability"}}}}, "single run"),
        ({"report": {"tables": {"s": {"kind": "sweep", "of": "ga"}}}}, "swept label"),
        (
            {
                "protocol": {"held_out": None},
                "report": {"tables": {"t": {"kind": "compact", "measure": "held_out_score"}}},
            },
            "holds no rows out",
        ),
    ],
)
def test_a_faulty_wish_is_refused_before_any_search(study, keys, message):
    with pytest.raises(InputError, match=message):
        contents(study(**keys))

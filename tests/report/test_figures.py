"""What the figures draw: their intervals, their names and their size."""

from itertools import combinations

import numpy as np
import pytest
from matplotlib.text import Text
from scipy import stats

from swarmselect.analysis.intervals import paired_errors
from swarmselect.errors import InputError
from swarmselect.report import style
from swarmselect.report.contents import contents
from swarmselect.report.study_report import FIGURES
from swarmselect.runs.study import Study

pytestmark = pytest.mark.filterwarnings("error", "ignore::swarmselect.errors.Notice")

MAE = "neg_mean_absolute_error"
TRADE_OFF = {"kind": "scatter", "x": "share_selected", "y": "held_out_score"}


def own(labels, datasets="a", runs=5, **keys):
    entrants = {label: {"optimizer": label} for label in labels}
    given = {"name": "own", "title": "Own", "optimizers": entrants, "datasets": list(datasets)}
    return Study.model_validate(given | {"runs": runs} | keys)


def draw(results, **keys):
    study = results.study.model_copy(update={"report": {"figures": {"asked": keys}}})
    return FIGURES[keys["kind"]](results, contents(study).figures["asked"])


def values(results, label, column):
    return results.runs[results.runs.optimizer == label].set_index("dataset")[column]


def test_bands_leave_out_the_luck_that_entrants_share():
    rng = np.random.default_rng(0)
    luck = 100 * rng.normal(size=(8, 1))
    first, second, few = (luck + rng.normal(size=(8, 1)) for _ in range(3))
    errors = paired_errors({"first": first, "second": second, "few": few[:3]})
    assert np.hypot(errors["first"], errors["second"]) == pytest.approx(stats.sem(first - second))
    assert errors["few"] == pytest.approx(stats.sem(few[:3]))


def test_curves_that_coincide_have_no_band_and_say_so(invent):
    results = invent(own(["ga", "pso"], protocol={"evaluations": 101}), lambda *run: run[2] / 10)
    (panel,) = draw(results, kind="curves").figure.axes
    assert set(panel.collections[0].get_paths()[0].vertices[:, 1].round(9)) == {0.5, 0.2}
    assert [text.get_text() for text in panel.texts] == [
        "All reach\n0.2000\nwithin 21\nevaluations"
    ]


def test_a_dots_interval_is_that_of_the_paired_t_test_in_the_errors_unit(invent):
    study = own(["ga", "pso"], proposed="pso", protocol={"metric": MAE})
    results = invent(study, metrics={"a": (MAE, 1000)})
    ga, pso = (-values(results, label, "score").to_numpy() for label in ("ga", "pso"))
    figure, note = draw(results, kind="bars", measure="score")
    ends = sorted(figure.axes[0].collections[0].get_segments()[0][:, 0])
    assert ends == pytest.approx(pso.mean() + stats.ttest_rel(ga, pso).confidence_interval())
    assert "the reference, PSO" in note


def test_one_run_gives_no_interval_and_the_caption_promises_none(invent):
    results = invent(own(["ga", "pso"], runs=1))
    for keys in TRADE_OFF, {"kind": "bars", "measure": "score"}, {"kind": "curves"}:
        assert not {"interval", "Bands"} & set(draw(results, **keys).note.split())


def test_the_trade_off_names_the_unbeaten_and_tests_across_data_sets(invent):
    results = invent(own(["all-features", *"abcdefghij"], "uvwxyz"))
    sizes = {"all-features": 24, "a": 2, "b": 4}
    results.runs["n_selected"] = [sizes.get(label, 6) for label in results.runs.optimizer]
    results.runs["held_out_score"] = results.runs.held_out_score / 10 + [
        {"a": 0.5, "b": 0.7}.get(label, 0.6) for label in results.runs.optimizer
    ]
    figure, note = draw(results, **TRADE_OFF)
    assert {text.get_text() for text in figure.axes[0].texts} == {"a", "b", "All\nfeatures"}
    assert figure.axes[0].get_xlim()[1] < 50  # all features are a line, and no point at 100%
    assert "(8 in all)" in note
    a, whole = (
        100 * values(results, label, "held_out_score").groupby("dataset").mean()
        for label in ("a", "all-features")
    )
    expected = whole.mean() + np.array(stats.ttest_rel(a, whole).confidence_interval())
    assert figure.axes[0].collections[0].get_segments()[1][:, 1] == pytest.approx(expected)


def test_the_names_of_points_that_coincide_do_not_overlap(invent):
    labels = [f"a-rather-long-name-{index}" for index in range(7)]
    results = invent(own(labels), lambda *_: 0.2)
    results.runs["n_selected"] = 5
    (panel,) = draw(results, **TRADE_OFF).figure.axes
    boxes = [Text.get_window_extent(text) for text in panel.texts]
    assert len(boxes) == len(labels)
    assert not any(first.overlaps(second) for first, second in combinations(boxes, 2))


def test_sixteen_data_sets_fit_a_third_of_a_page(invent):
    results = invent(own(["ga", "pso", "all-features"], "abcdefghijklmnop", runs=2))
    results.runs["n_selected"] = np.where(results.runs.optimizer == "ga", 6, 12)
    curves = draw(results, kind="curves", compact=True).figure
    bars = draw(results, kind="bars", measure="n_selected", compact=True).figure
    assert max(curves.get_figheight(), bars.get_figheight()) * 2.54 < 8.5
    assert [bar.get_height() for bar in bars.axes[0].patches] == [25] * 16 + [50] * 16


def test_a_second_measure_is_ranked_beside_the_first(invent):
    results = invent(own(["ga", "pso"]), lambda _, label, seed: 0.1 if label == "ga" else 0.2)
    results.runs["n_selected"] = np.where(results.runs.optimizer == "ga", 6, 3)
    figure = draw(results, kind="ranks", measure="fitness", beside="n_selected").figure
    style.lay_out(figure)
    assert [panel.get_yticklabels()[0].get_text() for panel in figure.axes] == ["GA", "PSO"]


def test_an_unknown_reference_is_refused(invent):
    with pytest.raises(InputError, match="choose from ga"):
        draw(invent(own(["ga"])), **TRADE_OFF, reference="gaa")


@pytest.mark.parametrize(
    "keys", [TRADE_OFF, {"kind": "bars", "measure": "score"}, {"kind": "curves"}]
)
def test_a_long_name_that_no_font_has_stays_on_the_page(invent, chinese_font, keys):
    entrants = {"ga": {"optimizer": "ga", "title": "改进的二进制沙猫群优化特征选择算法"}}
    figure = draw(invent(own([], optimizers=entrants)), **keys).figure
    style.lay_out(figure)
    figure.draw_without_rendering()
    shown = [text for text in figure.findobj(Text) if text.get_visible()]
    (name,) = [text for text in shown if "U+6539" in text.get_text()]
    assert all(figure.bbox.contains(*corner) for corner in name.get_window_extent().corners())

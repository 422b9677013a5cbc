"""From a file to predictions for the next one, on the command line and from Python."""

import io
import json
import shutil
from html.parser import HTMLParser

import numpy as np
import pandas as pd
import pytest
from sklearn.linear_model import Ridge
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler
from typer.testing import CliRunner

import swarmselect
from swarmselect.cli import app
from swarmselect.errors import InputError

pytestmark = [
    pytest.mark.xdist_group("predict"),
    pytest.mark.filterwarnings("ignore::swarmselect.errors.Notice"),
]

DOSE = "<b>dose</b> & $x$"
QUICK = {"model": "linear", "optimizer": "exhaustive", "evaluations": 40, "jobs": 1}


def patients(n_rows, seed):
    rng = np.random.default_rng(seed)
    dose = rng.normal(50, 10, n_rows).round(1)
    frame = pd.DataFrame(
        {
            "noise": rng.normal(size=n_rows).round(2),
            DOSE: dose,
            "dose again": (dose + rng.normal(0, 5, n_rows)).round(1),
            "colour": rng.choice(["red", "green", "blue"], n_rows),
        }
    )
    return frame.assign(state=np.where(dose + 15 * (frame.colour == "red") > 56, "=ill", "well"))


def call(*arguments, exit_code=0):
    done = CliRunner().invoke(app, list(map(str, arguments)), catch_exceptions=False)
    assert done.exit_code == exit_code, done.output
    return done


def select(file, *options):
    quick = [word for key, value in QUICK.items() for word in (f"--{key}", value)]
    return json.loads(call("select", file, "--target", "state", *quick, "--json", *options).stdout)


@pytest.fixture(scope="module")
def result(tmp_path_factory):
    folder = tmp_path_factory.mktemp("predict")
    patients(200, seed=0).to_csv(folder / "known.csv", index=False)
    select(folder / "known.csv", "--tolerance", 0.02, "--out", folder / "result")
    return folder / "result"


def predict(result, frame, file, **saving):
    frame.to_csv(file, index=False, **saving)
    return pd.read_csv(io.StringIO(call("predict", result, file).stdout))


def test_new_rows_get_a_prediction_and_probabilities_in_order(result, tmp_path):
    new = patients(100, seed=1)
    found = predict(result, new[["colour", DOSE]], tmp_path / "new.csv")
    assert found.columns.tolist() == ["prediction", "probability_=ill", "probability_well"]
    assert (found.prediction.str.lstrip("'") == new.state).mean() > 0.93
    assert ((found.probability_well > 0.5) == (found.prediction == "well")).all()
    respelt = new.assign(colour=new.colour.str.upper()).rename(columns=str.upper)
    again = predict(result, respelt, tmp_path / "other.csv", sep=";", decimal=",")
    pd.testing.assert_frame_equal(again, found)


def test_a_new_level_or_a_gap_is_fine(result, tmp_path):
    new = pd.DataFrame({"id": [1, 2, 3], "colour": ["mauve", None, None], DOSE: [90, 10, None]})
    assert predict(result, new, tmp_path / "new.csv").prediction.tolist()[:2] == ["'=ill", "well"]


@pytest.mark.parametrize(
    ("change", "message"),
    [
        (lambda new: new.drop(columns="colour"), "no column 'colour'"),
        (lambda new: new.assign(**{DOSE: [1, 2, "high", 4, 5]}), "'high' is not a number"),
    ],
)
def test_a_missing_column_or_text_among_numbers_is_named(result, tmp_path, change, message):
    change(patients(5, seed=1)).to_csv(tmp_path / "new.csv", index=False)
    assert message in call("predict", result, tmp_path / "new.csv", exit_code=1).output


def test_out_replaces_only_earlier_predictions(result, tmp_path):
    known, out = result.parent / "known.csv", tmp_path / "predictions.csv"
    for _ in range(2):
        call("predict", result, known, "--out", out)
    assert len(pd.read_csv(out)) == 200
    assert "would overwrite" in call("predict", result, out, "--out", known, exit_code=1).output


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"format": 2}, "later swarmselect"),
        ({"y": [0]}, "damaged"),
        ({"columns": None}, "damaged"),
        ({"model": "planted.py:model"}, "name it again with --model"),
    ],
)
def test_a_changed_selection_is_refused(result, tmp_path, change, message):
    saved = shutil.copytree(result, tmp_path / "copy") / "selection.json"
    saved.write_text(json.dumps(json.loads(saved.read_text()) | change))
    assert message in call("predict", saved.parent, result.parent / "known.csv", exit_code=1).output


def test_the_result_explains_the_size_and_the_columns(result):
    found = json.loads((result / "result.json").read_text())
    best = max(point["held_out_score"] for point in found["curve"])
    enough = [p["n_features"] for p in found["curve"] if p["held_out_score"] >= best - 0.02]
    assert len(found["selected"]) == min(enough) == 2
    dose, colour = found["columns"]
    assert (dose["name"], dose["stand_ins"], colour["stand_ins"]) == (DOSE, ["dose again"], [])
    assert dose["loss_without"] > colour["loss_without"] > 0.05
    low, high = found["difference_interval"]
    assert low < found["held_out_score"] - found["all_features_score"] < high


def test_the_page_needs_no_other_file_and_keeps_names_as_text(result):
    tags, words = [], []

    class Reader(HTMLParser):
        def handle_starttag(self, tag, attributes):
            tags.append((tag, dict(attributes)))

        def handle_data(self, data):
            words.append(data)

    Reader().feed((result / "report.html").read_text("utf-8"))
    assert DOSE in words and not {"b", "script", "link"} & {tag for tag, _ in tags}
    assert [a["src"][:11] for tag, a in tags if tag == "img"] == ["data:image/"] * 3


@pytest.mark.parametrize("header", ["", "Column;Price\n"])
def test_costs_steer_the_choice_and_keep_binds_it(result, tmp_path, header):
    (tmp_path / "costs.csv").write_text(
        f"{header}NOISE;$1\n{DOSE};$90\ndose again;$2,5\ncolour;$3\n"
    )
    options = ["--costs", tmp_path / "costs.csv", "--tolerance", 0.2, "--keep", "noise"]
    found = select(result.parent / "known.csv", *options)
    assert "noise" in found["selected"] and DOSE not in found["selected"]
    assert found["cost"] <= 6.5 and found["curve"][0]["cost"] == 1


def test_python_gives_what_the_command_gives(result):
    selection = swarmselect.select(patients(200, seed=0), "state", tolerance=0.02, **QUICK)
    loaded, new = swarmselect.Selection.load(result), patients(20, seed=1)
    assert selection.result == loaded.result
    np.testing.assert_array_equal(selection.predict_proba(new), loaded.predict_proba(new))
    with pytest.raises(InputError, match="unknown key 'tolerence'"):
        swarmselect.select(new, "state", tolerence=0)


@pytest.mark.parametrize("labels", [[3, 7], [False, True], ["1", "b"]])
@pytest.mark.parametrize("kind", [np.array, pd.Categorical])
def test_predictions_have_the_targets_type(labels, kind):
    frame = patients(60, seed=0)
    frame["state"] = kind(np.where(frame.state == "well", *labels))
    predicted = swarmselect.select(frame, "state", **QUICK).predict(frame)
    assert predicted.dtype.kind == np.array(labels).dtype.kind.replace("U", "O")
    assert (predicted == frame.state).mean() > 0.9


def test_a_quantity_is_predicted_as_scikit_learn_would():
    frame, new = (patients(80, seed).drop(columns=["colour", "state"]) for seed in (0, 1))
    selection = swarmselect.select(frame, "dose again", **QUICK)
    model = make_pipeline(StandardScaler(), Ridge()).fit(
        frame[selection.selected], frame["dose again"]
    )
    assert selection.predict(new) == pytest.approx(model.predict(new[selection.selected]))


def test_bad_news_comes_first():
    rng = np.random.default_rng(0)
    frame = pd.DataFrame(rng.normal(size=(200, 12))).add_prefix("x")
    frame["y"] = frame.sum(axis=1) > 0
    text = repr(swarmselect.select(frame, "y", optimizer="sift", max_features=3, evaluations=60))
    assert text.startswith("Selection costs accuracy here")
    assert "for logistic regression on all columns" in text and "This list is unstable" in text


def test_a_slow_model_tells_what_each_of_many_columns_is_worth():
    frame = pd.DataFrame(np.random.default_rng(0).normal(size=(150, 10))).add_prefix("x")
    found = swarmselect.select(
        frame.assign(y=frame.x3 > 0), "y", model="tree", keep=frame.columns, trust="x3", jobs=1
    )
    losses = {column["name"]: column["loss_without"] for column in found.result["columns"]}
    assert losses.pop("x3") > 0.3 and set(losses.values()) == {0}

import json
import runpy

import pytest
import yaml

from swarmselect.errors import InputError
from swarmselect.files import PROJECT
from swarmselect.runs import plan
from swarmselect.runs.config import Config
from swarmselect.runs.study import load_study, packaged_studies
from swarmselect.schema import read_yaml

VALID = {"datasets": ["wine"], "optimizers": {"a": {"optimizer": "ga"}}}


def written(tmp_path, **changes):
    path = tmp_path / "mine.yaml"
    path.write_text(yaml.safe_dump(VALID | changes))
    return path


@pytest.mark.parametrize(
    ("changes", "words"),
    [
        ({"rnus": 3}, ["the top", "'rnus'", "runs"]),
        ({"protocol": {"neighbours": 3}}, ["at protocol", "'neighbours'", "neighbors"]),
        ({"protocol": {"scaling": "z"}}, ["protocol.scaling", "min-max"]),
        ({"protocol": {"log2_C": [3, 1]}}, ["at protocol", "lowest"]),
        ({"datasets": ["whine"]}, ["at datasets", "'whine'", "wine"]),
        ({"datasets": ["wine", "wine"]}, ["twice"]),
        ({"optimizers": {"a": {"optimizer": "gaa"}}}, ["optimizers.a", "'gaa'", "pbscso"]),
        ({"optimizers": {"a": {"optimizer": "ga", "settings": {"n": 1}}}}, ["'n'", "population"]),
        ({"optimizers": {"../a": {"optimizer": "ga"}}}, ["optimizers.../a"]),
        ({"proposed": "b"}, ["at proposed", "choose from a"]),
        ({"extends": "mine.yaml"}, ["extends itself"]),
        ({"extends": "bpso", "protocol": {"folds": 10}}, ["protocol.folds", "validation: holdout"]),
        ({"format": 2}, ["at format"]),
    ],
)
def test_a_fault_is_refused_with_its_place_and_the_choices(tmp_path, changes, words):
    with pytest.raises(InputError) as refusal:
        load_study(written(tmp_path, **changes))
    assert all(word in str(refusal.value) for word in ["mine.yaml", *words])


def test_a_repeated_key_is_refused_with_its_line(tmp_path):
    (path := tmp_path / "mine.yaml").write_text("optimizers:\n  a: {}\n  b: {}\n  a: {}\n")
    with pytest.raises(InputError, match="line 4 repeats 'a'"):
        load_study(path)


def test_extending_merges_the_protocol_and_replaces_the_rest(tmp_path):
    study = load_study(written(tmp_path, extends="bpso", protocol={"neighbors": 1}, proposed="a"))
    assert (study.protocol.neighbors, study.protocol.evaluations, study.runs) == (1, 612, 30)
    assert (study.name, study.datasets, list(study.optimizers)) == ("mine", ["wine"], ["a"])


@pytest.mark.parametrize(
    ("name", "sizes"),
    [
        ("sand-cat", (8, 30, 10 * 101)),
        ("sooty-tern", (16, 30, 30 * 101)),
        ("bpso", (11, 30, 12 * 51)),
        ("electric-fish", (5, 10, 3000)),
        ("arena", (30, 10, 1000)),
    ],
)
def test_the_study_files_hold_the_full_protocols(name, sizes):
    study = load_study(name)
    assert (len(study.datasets), study.runs, study.protocol.evaluations) == sizes


def test_the_default_and_the_quick_run_have_every_study():
    settings = read_yaml(PROJECT / "config/config.yaml")
    assert sorted(Config(**settings).load_studies()) == packaged_studies()
    quick = Config(**settings | read_yaml(PROJECT / "config/quick.yaml")).load_studies()
    need_downloads = {name for name in packaged_studies() if name.startswith("arena-")}
    assert set(packaged_studies()) - set(quick) == need_downloads | {"sooty-tern-recurrence"}
    assert all(study.reduced for study in quick.values())


@pytest.mark.parametrize("name", packaged_studies())
def test_the_jobs_hold_each_run_once(name):
    study = load_study(name)
    blocks = [block for job in plan.jobs(study).values() for block in job]
    joined = load_study(study.joins).optimizers if study.joins else {}  # published already
    planned = [(block.dataset, block.label, seed) for block in blocks for seed in block.seeds]
    assert sorted(planned) == sorted(
        (dataset, label, seed)
        for dataset in study.datasets
        for label in study.optimizers
        if label not in joined
        for seed in range(study.n_runs(label, dataset))
    )


def test_the_editors_schemas_are_current():
    folder = PROJECT / "workflow/schemas"
    for name, schema in runpy.run_path(str(folder / "generate.py"))["schemas"]().items():
        assert json.loads((folder / name).read_text()) == schema, "run `make schemas`"

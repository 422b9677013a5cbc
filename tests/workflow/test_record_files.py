"""Finished runs are kept, shared and checked. These call what the workflow's jobs call."""

import gzip
import json
import random
import shutil
from pathlib import Path

import pandas as pd
import pytest
import yaml

from swarmselect.errors import InputError
from swarmselect.replication.publish import publish
from swarmselect.runs import completion, plan
from swarmselect.runs.config import Config
from swarmselect.runs.gather import gather
from swarmselect.runs.preparing import prepare_dataset
from swarmselect.runs.published import PUBLISHED, published_folder
from swarmselect.runs.records import read_results, write_results
from swarmselect.runs.study import load_study

RESULTS = Path("results")
SMALL = {
    "datasets": ["wine"],
    "runs": 4,
    "protocol": {"evaluations": 30},
    "optimizers": {"a": {"optimizer": "ga"}, "b": {"optimizer": "random"}},
}


@pytest.fixture(autouse=True)
def searches(tmp_path, monkeypatch):
    """The label and seed of each search that has been made, in an empty working folder."""
    made, run = [], completion.run

    def counted(study, trial, label):
        made.append((label, trial.seed))
        return run(study, trial, label)

    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(completion, "run", counted)
    return made


def study_of(name, content=SMALL, **changes):
    Path(f"{name}.yaml").write_text(yaml.safe_dump(content | changes, sort_keys=False))
    return load_study(f"{name}.yaml")


def finish(study):
    for dataset in study.datasets:
        prepare_dataset(study, dataset, Config(studies=["any"]))
    for blocks in plan.jobs(study).values():
        completion.complete(study, blocks, RESULTS / study.name)
    return gather(study, RESULTS / study.name)


def test_only_the_damaged_runs_are_redone(searches):
    whole = finish(study := study_of("mine")).runs
    path = plan.blocks(study)[0].path(RESULTS / "mine")
    header, *rows = path.read_bytes().splitlines(keepends=True)
    damages = [
        ([header, rows[0], *rows[2:]], [1]),
        ([header, rows[0], rows[2], rows[2], rows[3]], [1]),
        ([header, *rows[:2], rows[2][:100]], [2, 3]),
        ([header, *rows[:3], rows[3].replace(b",0.", b",0.1", 1)], [3]),
        (rows, [0, 1, 2, 3]),
        ([b"\0\xff" * 50], [0, 1, 2, 3]),
        ([], [0, 1, 2, 3]),
    ]
    for lines, seeds in damages:
        path.write_bytes(b"".join(lines))
        with pytest.raises(InputError, match="lacks runs of a on wine"):
            gather(study, RESULTS / "mine")
        searches.clear()
        pd.testing.assert_frame_equal(finish(study).runs, whole)
        assert searches == [("a", seed) for seed in seeds]


def test_no_damage_to_a_record_file_changes_the_results():
    whole = finish(study := study_of("mine")).runs
    path, rng = plan.blocks(study)[1].path(RESULTS / "mine"), random.Random(0)
    for _ in range(12):
        content = bytearray(path.read_bytes())
        start = rng.randrange(len(content))
        content[start : start + rng.choice([0, 1, 300])] = rng.choice(
            [b"", b"7", b'"', b"\n", b","]
        )
        path.write_bytes(content)
        pd.testing.assert_frame_equal(finish(study).runs, whole)


def test_more_runs_keep_the_finished_ones(searches):
    finish(study_of("mine"))
    searches.clear()
    finish(study_of("mine", runs=12))
    assert sorted(searches) == [(label, seed) for label in "ab" for seed in range(4, 12)]


def test_equal_runs_are_shared_between_studies_and_labels(searches):
    first = finish(study_of("first")).runs
    searches.clear()
    entrants = {"renamed": {"optimizer": "ga"}, "a": {"optimizer": "bgwo"}}
    second = finish(study_of("second", optimizers=entrants, runs=5)).runs
    assert searches == [("renamed", 4), *(("a", seed) for seed in range(5))]
    pd.testing.assert_frame_equal(second[:4], first[:4].assign(optimizer="renamed"))

    searches.clear()
    finish(study_of("third", protocol={"evaluations": 30, "neighbors": 3}))
    assert len(searches) == 8


def test_an_entrant_joins_the_arena_and_only_it_is_computed(searches):
    entrants = {"mine": {"optimizer": "ga", "settings": {"population": 7}}}
    study = study_of("mine", {"joins": "arena"}, optimizers=entrants, datasets=["iris"], runs=2)
    write_results(finish(study), RESULTS / "mine")
    assert searches == [("mine", 0), ("mine", 1)]

    runs, arena = read_results(RESULTS / "mine").runs, read_results(published_folder("arena")).runs
    expected = arena.query("dataset == 'iris' and seed < 2").reset_index(drop=True)
    pd.testing.assert_frame_equal(runs[:-2], expected, check_like=True)


def test_runs_that_the_joined_study_lacks_are_computed():
    changed = {"ga": {"optimizer": "ga", "settings": {"population": 7}}}
    study = study_of("mine", {"joins": "bpso"}, optimizers=changed, datasets=["iris", "zoo"])
    computed = {(b.dataset, b.label) for job in plan.jobs(study).values() for b in job}
    assert computed == {("iris", "ga"), *(("zoo", label) for label in study.optimizers)}

    study = study_of("mine", {"joins": "bpso"}, datasets=["iris"], runs=35)
    assert {b.seeds for job in plan.jobs(study).values() for b in job} == {range(30, 35)}
    with pytest.raises(InputError, match="`joins` keeps that study's protocol"):
        study_of("mine", {"joins": "bpso"}, protocol={"neighbors": 1})


def test_an_own_optimizers_defaults_are_recorded():
    Path("mine.py").write_text("""
def step(): ...
def once(space, rng, budget, *, flips: float = 2, span=(1, 2), rule=step, given=0):
    yield rng.random(space.n_bits) < 2
""")
    entrants = {"a": {"optimizer": "mine.py:once", "settings": {"given": 5}}}
    write_results(finish(study_of("mine", optimizers=entrants)), RESULTS / "mine")
    entrant = json.loads((RESULTS / "mine/study.json").read_text())["optimizers"]["a"]
    assert entrant["defaults"] == {"flips": 2, "span": [1, 2], "rule": "step"}
    assert entrant["settings"] == {"given": 5}


def test_a_quantity_another_model_and_leave_one_out_are_gathered():
    frame = pd.DataFrame(
        {"x": [n % 11 * 0.3 for n in range(30)], "z": [n % 7 * 0.5 for n in range(30)]}
    )
    frame.assign(y=frame.x * 0.37 + frame.z).to_csv("t.csv", index=False)
    files = {"t": {"path": "t.csv", "target": "y", "task": "regression"}}
    protocol = {"model": "tree", "validation": "leave-one-out", "evaluations": 3}
    study = study_of("mine", datasets=["t"], files=files, protocol=protocol, runs=1)
    write_results(finish(study), RESULTS / "mine")
    results = read_results(RESULTS / "mine")
    assert list(results.runs.metric) == ["r2", "r2"]
    assert results.datasets.classes["t"] == 0


@pytest.mark.parametrize("name", ["runs.csv.gz", "timings.csv.gz", "datasets.csv"])
@pytest.mark.parametrize("damage", ["lost line", "repeated line", "cut line", "cut file"])
def test_a_short_published_file_is_refused(name, damage):
    path = shutil.copytree(published_folder("electric-fish"), Path("copy")) / name
    unpack, pack = (gzip.decompress, gzip.compress) if name.endswith("gz") else (bytes, bytes)
    *lines, last = unpack(path.read_bytes()).splitlines(keepends=True)
    damaged = {
        "lost line": pack(b"".join(lines)),
        "repeated line": pack(b"".join([*lines, lines[-1]])),
        "cut line": pack(b"".join([*lines, last[:-2]])),
        "cut file": path.read_bytes()[:200],
    }
    path.write_bytes(damaged[damage])
    with pytest.raises(InputError, match=f"{name} cannot be used"):
        read_results(path.parent)


def published_bytes():
    return {path: path.read_bytes() for path in PUBLISHED.rglob("*") if path.is_file()}


def test_publishing_is_all_or_nothing(monkeypatch):
    studies = [study_of("first"), study_of("second")]
    for study in studies:
        finish(study)
    publish(studies, RESULTS, PUBLISHED)
    before = published_bytes()

    first = study_of("first", title="Changed")
    with pytest.raises(InputError, match="second is unfinished"):
        publish([first, study_of("second", runs=5)], RESULTS, PUBLISHED)
    assert published_bytes() == before

    def rename(path, target, rename=Path.rename):
        if path.name == "second" and target.parent == PUBLISHED:
            raise OSError("No space left on device")
        return rename(path, target)

    with monkeypatch.context() as patch, pytest.raises(OSError, match="No space"):
        patch.setattr(Path, "rename", rename)
        publish([first, studies[1]], RESULTS, PUBLISHED)
    assert published_bytes() == before

    publish([first, studies[1]], RESULTS, PUBLISHED)
    assert read_results(PUBLISHED / "first").study.title == "Changed"
    assert published_bytes().keys() == before.keys()


def test_a_study_is_published_with_the_new_runs_of_the_one_that_it_joins():
    def timings(name):
        return read_results(PUBLISHED / name).timings

    finish(joined := study_of("first"))
    publish([joined], RESULTS, PUBLISHED)
    earlier = timings("first")
    shutil.rmtree(RESULTS)
    finish(joined)
    finish(joiner := study_of("mine", {"joins": "first.yaml"}))

    publish([joiner, joined], RESULTS, PUBLISHED)
    assert not timings("first").equals(earlier)
    pd.testing.assert_frame_equal(timings("mine"), timings("first"))

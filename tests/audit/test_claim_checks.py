"""Each kind of check, on made-up records whose verdict is known."""

import math

import numpy as np
import pytest
from scipy import stats

from swarmselect.analysis.claims.checks import examine
from swarmselect.analysis.claims.definitions import Paper, Significant
from swarmselect.analysis.claims.sample import Sample, resamples
from swarmselect.analysis.claims.verdicts import judge
from swarmselect.errors import InputError
from swarmselect.runs.study import Study

YES, NO, OPEN = "reproduced", "not reproduced", "inconclusive"
DATASETS = ["iris", "wine", "zoo"]
ENTRANTS = {
    "new": {"optimizer": "cbscso"},
    "old": {"optimizer": "bscso"},
    "third": {"optimizer": "ga"},
    "all": {"optimizer": "all-features", "role": "control"},
}


def study_of(**changes):
    given = {"name": "toy", "title": "Toy", "datasets": DATASETS, "optimizers": ENTRANTS}
    return Study.model_validate(given | {"runs": 10} | changes)


@pytest.fixture
def verdict(made_up):
    def of(*checks, study=None, run=None, reconstructed=(), **columns):
        claims = {"X1": {"statement": "It holds.", "paper": "yes", "checks": checks}}
        study = study or study_of()
        paper = Paper(title="Toy", study=study, claims=claims, reconstructed=reconstructed)
        return judge(paper, paper.claims["X1"], made_up(run or study, **columns))

    return of


def swing(seed):
    return (-1) ** seed


def new_is(own, others):
    """A column that `own(data set, seed)` fills for the label new."""
    return lambda label, dataset, seed: own(dataset, seed) if label == "new" else others


def rank(measure, **more):
    return {"kind": "rank", "of": "new", "measure": measure} | more


@pytest.mark.parametrize("over", ["all", "most", 2, "average"])
@pytest.mark.parametrize(
    ("measure", "column", "level", "step"),
    [("fitness", "fitness", 0.1, -0.01), ("accuracy", "accuracy", 0.9, 0.01)],
)
def test_rank_follows_the_measure_s_direction(verdict, over, measure, column, level, step):
    def outcome(lead):
        values = new_is(lambda _, seed: level + step * lead(seed), level)
        return verdict(rank(measure, over=over, alone=True), **{column: values}).verdict

    assert [outcome(lambda _: 1), outcome(lambda _: -1), outcome(swing)] == [YES, NO, OPEN]


@pytest.mark.parametrize(
    ("over", "expected"), [("all", NO), ("most", YES), ("none", NO), (2, YES), (3, NO)]
)
def test_quorums(verdict, over, expected):
    sizes = new_is(lambda dataset, _: 9 if dataset == "zoo" else 1, 5)
    assert verdict(rank("size", over=over), n_selected=sizes)[:2] == ("2 of 3", expected)


def test_half_is_not_most(verdict):
    sizes = new_is(lambda dataset, _: 9 if dataset == "zoo" else 1, 5)
    check = rank("size", over="most", datasets=["iris", "zoo"])
    assert verdict(check, n_selected=sizes).verdict == NO


def test_means_equal_to_four_decimals_are_a_flagged_tie(verdict):
    fitness = new_is(lambda *_: 0.10004, 0.1)
    assert verdict(rank("fitness"), fitness=fitness)[:2] == ("3 of 3 (3 tied)", YES)
    assert verdict(rank("fitness", alone=True), fitness=fitness).verdict == NO
    assert verdict(rank("fitness"), fitness=new_is(lambda *_: 0.10006, 0.1)).verdict == NO


def test_a_place_is_among_the_compared_entrants_only(verdict):
    def accuracy(label, *_):
        return {"all": 0.99, "old": 0.9, "new": 0.8, "third": 0.7}[label]

    found = [
        verdict(rank("accuracy", place=p, over="average"), accuracy=accuracy) for p in (1, 2, 3)
    ]
    assert [one[:2] for one in found] == [("rank 2", NO), ("rank 2", YES), ("rank 2", NO)]
    pair = rank("accuracy", against=["third"], over="average")
    assert verdict(pair, accuracy=accuracy)[:2] == ("0.8000 against 0.7000", YES)


def test_a_place_or_better(verdict):
    def outcome(level, **more):
        def fitness(label, *_):
            return {"new": level, "old": 0.2, "third": 0.4, "all": 0}[label]

        return verdict(rank("fitness", place=2, or_better=True, **more), fitness=fitness).verdict

    assert [outcome(level) for level in (0.1, 0.2, 0.3, 0.4, 0.5)] == [YES, YES, YES, YES, NO]
    assert [outcome(level, alone=True) for level in (0.2, 0.4)] == [YES, NO]


@pytest.mark.parametrize("over", ["all", "none"])
def test_no_value_gives_no_verdict(verdict, over):
    """Forward selection has no population, and so no iterations."""
    study = study_of(optimizers=ENTRANTS | {"new": {"optimizer": "forward"}})
    found = verdict(rank("convergence", over=over), study=study)
    assert (found.verdict, found.basis) == ("not run", "the measure has no value for new")
    one_gap = new_is(lambda _, seed: 0.9 if seed else math.nan, 0.5)
    assert verdict(rank("accuracy", over=over), accuracy=one_gap).verdict == "not run"


def test_resamples_are_paired(verdict):
    def fitness(label, _, seed):
        return 0.05 * seed + (0 if label == "new" else 0.001)

    assert verdict(rank("fitness", alone=True), fitness=fitness).support == 1


def test_support_is_the_chance_of_drawing_the_one_good_run(verdict):
    fitness = new_is(lambda _, seed: 0.2 if seed else 0.05, 0.1)
    found = verdict(rank("fitness", statistic="best"), fitness=fitness)
    assert (found.our_value, found.verdict) == ("3 of 3", OPEN)
    assert found.support == pytest.approx(1 - 0.9**10, abs=0.03)


@pytest.mark.parametrize(("spread", "expected"), [(0.001, YES), (0.03, NO)])
def test_stability_ignores_the_level(verdict, spread, expected):
    def accuracy(label, _, seed):
        return 0.5 + spread * seed if label == "new" else 0.8 + 0.01 * seed

    assert verdict(rank("accuracy", statistic="std"), accuracy=accuracy).verdict == expected


def test_histories_give_convergence_curves_and_checkpoints(verdict):
    history = new_is(lambda *_: [[1, 0.5], [15, 0.2]], [[1, 0.5], [900, 0.1]])
    checks = [rank("convergence"), rank("curve"), rank("fitness", after=[15, 899], alone=True)]
    assert [verdict(check, history=history).verdict for check in checks] == [YES] * 3
    assert verdict(rank("fitness", after=[15, 900]), history=history).verdict == NO
    assert verdict(rank("fitness", after=[1001]), history=history).verdict == "not run"


def test_all_checks_must_hold_in_the_same_resample(verdict):
    fitness = new_is(lambda _, seed: 0.1 + 0.01 * swing(seed), 0.1)
    ahead, behind = rank("fitness", alone=True), rank("fitness", over="none")
    assert [verdict(one, fitness=fitness).verdict for one in (ahead, behind)] == [OPEN, OPEN]
    assert verdict(ahead, behind, fitness=fitness).support == 0


@pytest.mark.parametrize(
    ("size", "expected"), [(lambda _: 7, YES), (lambda _: 8, NO), (lambda s: 7 + swing(s), OPEN)]
)
def test_size_near_a_rival_takes_the_wider_margin(verdict, size, expected):
    check = {"kind": "size", "of": "new", "near": "old", "within": 1, "within_share": 0.1}
    assert verdict(check, n_selected=new_is(lambda _, seed: size(seed), 5)).verdict == expected


@pytest.mark.parametrize(("pairs", "expected"), [(0, YES), (1, OPEN), (5, NO)])
def test_size_equal_to_a_number(verdict, pairs, expected):
    sizes = new_is(lambda _, seed: 1 + (seed < pairs), 5)
    assert verdict({"kind": "size", "of": "new", "near": 1}, n_selected=sizes).verdict == expected


@pytest.mark.parametrize(("wins", "expected"), [(10, YES), (8, OPEN), (2, NO), (0, NO)])
@pytest.mark.parametrize("test", ["signed-rank", "rank-sum"])
def test_significant(verdict, wins, expected, test):
    fitness = new_is(lambda _, seed: 0.09 if seed < wins else 0.11, 0.1)
    check = {"kind": "significant", "of": "new", "against": "old", "over": "most", "test": test}
    assert verdict(check, fitness=fitness).verdict == expected


def test_significant_agrees_with_scipy_in_each_resample(made_up):
    leads = np.array([3, 1, -2, 5, 0, 3, 4, -1, 6, 2])
    results = made_up(study_of(), fitness=new_is(lambda _, seed: 0.1 - leads[seed] / 100, 0.1))
    check, scope = Significant(kind="significant", of="new", against="old"), ["iris"]
    labels = check.labels(results.study)
    holds = examine(check, Sample(results, labels, scope), labels, scope).holds[:12]
    tests = [stats.wilcoxon(leads[seeds], alternative="greater") for seeds in resamples(10)[:12]]
    assert holds.tolist() == [test.pvalue < 0.025 for test in tests]
    assert 0 < holds.sum() < len(holds)


@pytest.mark.parametrize(
    ("on_zoo", "expected"),
    [(lambda _: 0.6, YES), (lambda _: 0.85, NO), (lambda s: 0.8 + 0.05 * swing(s), OPEN)],
)
def test_a_hard_data_set_is_hard_for_all(verdict, on_zoo, expected):
    def accuracy(label, dataset, seed):
        return {"iris": 0.9, "wine": 0.8, "zoo": on_zoo(seed) if label == "third" else 0.5}[dataset]

    assert verdict({"kind": "hard", "dataset": "zoo"}, accuracy=accuracy).verdict == expected


@pytest.mark.parametrize(
    ("source", "percent", "runs", "expected"),
    [
        ("mean", 5, 10, YES),
        ("mean", 8, 10, NO),
        ("mean", 2, 5, OPEN),
        ("run", 8, 10, YES),
        ("run", 8.9, 10, NO),
        ("run", 2, 5, OPEN),
    ],
)
def test_quoted_gain(verdict, source, percent, runs, expected):
    check = {"kind": "quoted", "of": "new", "minus": "all", "percent": percent, "source": source}
    accuracy = new_is(lambda _, seed: 0.8 + seed / 100, 0.8)
    found = verdict(check, study=study_of(runs=runs), accuracy=accuracy)
    assert found.verdict == expected
    assert math.isnan(found.support)


@pytest.mark.parametrize(("percent", "expected"), [(99.73, YES), (99.74, NO)])
def test_quoted_at_its_printed_precision(verdict, percent, expected):
    check = {"kind": "quoted", "of": "new", "percent": percent, "source": "mean"}
    found = verdict(check, accuracy=lambda *_: 372 / 373)
    assert found[:2] == ("99.73 (99.73 to 99.73)", expected)


def test_a_schedule_is_decided_without_chance(verdict):
    study = study_of(runs=1, protocol={"evaluations": 1010})
    check = {"kind": "schedule", "of": "new", "against": "old"}
    assert verdict(check, study=study)[:2] == ("0.335 against 0.156", YES)
    assert verdict(check | {"of": "old", "against": "new"}, study=study).verdict == NO
    with pytest.raises(InputError, match="third has none"):
        verdict(check | {"against": "third"})


def test_few_runs_decide_nothing(verdict):
    fitness = new_is(lambda *_: 0.01, 0.1)
    found = [verdict(rank("fitness"), study=study_of(runs=n), fitness=fitness) for n in (1, 5, 6)]
    assert [one.verdict for one in found] == [OPEN, OPEN, YES]
    assert verdict(rank("fitness", statistic="std"), study=study_of(runs=1)).verdict == "not run"


def test_a_reduced_run_says_so_and_judges_only_what_it_has(verdict):
    run = study_of(datasets=["iris", "wine"], left_out=["zoo"], reduced=True)
    for over in ("all", "most", "average"):
        found = verdict(rank("fitness", over=over), run=run)
        assert (found.verdict, found.basis) == ("not run", "no runs on zoo")
    assert verdict(rank("fitness", datasets=["iris"]), run=run).basis.startswith("reduced run")


def test_a_missing_rival_is_not_beaten(verdict):
    run = study_of(optimizers={"new": ENTRANTS["new"], "old": ENTRANTS["old"]})
    assert verdict(rank("fitness"), run=run).verdict == "not run"


def test_the_basis_is_that_of_the_data_and_entrants_used(verdict):
    def basis(**scope):
        study = study_of(stand_ins=["zoo"])
        return verdict(rank("fitness", **scope), study=study, reconstructed=["third"]).basis

    assert basis() == "stand-in data, reconstructed equations"
    assert basis(against=["old"]) == "stand-in data"
    assert basis(datasets=["iris"]) == "reconstructed equations"
    assert basis(against=["old"], datasets=["iris"]) == "the paper's data and equations"

"""Whole runs, from the table to the best subset, against scikit-learn, pyswarms and niapy.

    OMP_NUM_THREADS=1 python benchmarks/optimizers.py [one-by-one] [bpso]

Our times include splitting and preparing the data, and the peers' do not. Neither includes imports
or compiling. "No memory" scores every candidate, as the peers do, even one that was seen before.
"""

import contextlib
import sys
import tempfile
from functools import partial

import numpy as np
from harness import cpu_seconds, dataset, show
from sklearn.neighbors import KNeighborsClassifier

from swarmselect.optimizers import resolve
from swarmselect.runs.study import load_study
from swarmselect.runs.trial import Trial

SEEDS = range(3)
SAMPLE = 60  # candidates of a run that scikit-learn is timed on


def run(study, name, optimizer, seed):
    problem = Trial(name, dataset(name), study.protocol, seed).problem
    budget = study.protocol.evaluations
    problem.judge().run(optimizer, budget, np.random.default_rng(seed))


def run_without_memory(study, name, optimizer, seed):
    """Returns the masks that were scored."""
    problem = Trial(name, dataset(name), study.protocol, seed).problem
    space, left = problem.space(), study.protocol.evaluations
    proposals, told, scored = optimizer(space, np.random.default_rng(seed), left), None, []
    while left:
        rows = proposals.send(told)
        masks = space.masks(np.atleast_2d(rows)[:left])
        left -= len(masks)
        values, some = np.ones(len(masks)), masks.any(axis=1)
        scored.append(masks[some])
        values[some] = problem.fitness(scored[-1], None)
        told = values if rows.ndim == 2 else values[0]
    return np.concatenate(scored)


def seconds(how, study, name, label):
    """The mean time of a run."""
    optimizer = resolve(label)
    return np.mean([cpu_seconds(partial(how, study, name, optimizer, seed)) for seed in SEEDS])


def sklearn_fitness(study, name):
    """The study's fitness of one mask, on the split of our first run."""
    problem, weight = (
        Trial(name, dataset(name), study.protocol, 0).problem,
        study.protocol.size_weight,
    )
    (X, y), (X_test, y_test) = (
        (problem.model_input[r], problem.rows.y[r]) for r in problem.splits[0]
    )

    def fitness(mask):
        if not mask.any():
            return 1.0
        model = KNeighborsClassifier(study.protocol.neighbors).fit(X[:, mask], y)
        return (1 - weight) * (1 - model.score(X_test[:, mask], y_test)) + weight * mask.mean()

    return fitness


def pyswarms_run(fitness, n_features, budget):
    from pyswarms.discrete import BinaryPSO

    np.random.seed(0)
    options = {"c1": 2, "c2": 2, "w": 0.9, "k": 12, "p": 2}
    swarm = BinaryPSO(12, n_features, options, velocity_clamp=(-6, 6))
    swarm.optimize(lambda x: np.array([fitness(row > 0) for row in x]), budget // 12, verbose=False)


def niapy_run(fitness, n_features, budget):
    from niapy.algorithms.basic import ParticleSwarmOptimization
    from niapy.problems import Problem
    from niapy.task import Task

    class Subsets(Problem):
        def _evaluate(self, x):
            return fitness(x > 0.5)

    task = Task(Subsets(n_features, lower=0, upper=1), max_evals=budget)
    ParticleSwarmOptimization(population_size=12, seed=0).run(task)


def one_by_one():
    study = load_study("electric-fish")
    budget = study.protocol.evaluations
    for label in ("efo", "bqoxefo", "sos"):
        rows = []
        for name in study.datasets:
            fitness = sklearn_fitness(study, name)
            masks = run_without_memory(study, name, resolve(label), 0)
            sample = masks[np.linspace(0, len(masks) - 1, SAMPLE, dtype=int)]
            theirs = cpu_seconds(lambda f=fitness, s=sample: list(map(f, s))) / SAMPLE
            ours = seconds(run, study, name, label) / budget
            rows.append(
                {
                    "data": name,
                    "scikit-learn, µs": 1e6 * theirs,
                    "ours, µs": 1e6 * ours,
                    "ratio": theirs / ours,
                    "no memory": theirs * budget / seconds(run_without_memory, study, name, label),
                }
            )
        show(f"{label}: a whole run, per evaluation", rows, ["ratio", "no memory"])


def bpso():
    study, rows = load_study("bpso"), []
    labels = ("sbpso", "vbpso", "lbpso")
    for name in study.datasets:
        task = sklearn_fitness(study, name), study.shape(name)[1], study.protocol.evaluations
        with tempfile.TemporaryDirectory() as folder, contextlib.chdir(folder):  # for report.log
            peers = {"pyswarms": pyswarms_run, "niapy": niapy_run}
            for peer in peers.values():
                peer(*task[:2], 12)  # imports
            theirs = {key: cpu_seconds(partial(peer, *task), 1) for key, peer in peers.items()}
        ours = {label: seconds(run, study, name, label) for label in labels}
        faster = min(theirs.values())
        rows.append(
            {"data": name}
            | {
                f"{key}, ms": 1e3 * time
                for key, time in (theirs | {"sbpso": ours["sbpso"]}).items()
            }
            | {label: faster / time for label, time in ours.items()}
            | {"sbpso, no memory": faster / seconds(run_without_memory, study, name, "sbpso")}
        )
    title = "A whole binary PSO run, against the faster peer"
    show(title, rows, [*labels, "sbpso, no memory"])


if __name__ == "__main__":
    parts = {"one-by-one": one_by_one, "bpso": bpso}
    for part in sys.argv[1:] or parts:
        parts[part]()

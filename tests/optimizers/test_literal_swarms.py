"""Whole runs against slow versions that work on one number at a time, from the same draws."""

import itertools
from math import cos, exp, log10, pi, sin, tanh

import numpy as np
import pytest
from pytest import approx

N, D, T = 7, 6, 10
BUDGET = N * (T + 1)


def clip(value, low=0, high=1):
    return min(max(value, low), high)


def each(rule):
    return np.array([[float(rule(i, j)) for j in range(D)] for i in range(N)])


class Run:
    """The rows proposed so far, from which the bests are looked up afresh every time."""

    def __init__(self, cost, binary):
        self.cost, self.rng = cost, np.random.default_rng(0)
        start = self.rng.random((N, D))
        self.rows = list((start < 0.5) * 1.0 if binary else start)

    def state(self):
        personal = [min(self.rows[i::N], key=self.cost) for i in range(N)]
        return self.rows[-N:], min(self.rows, key=self.cost), personal

    def step(self, rule, *arguments):
        self.rows.extend(each(lambda i, j: rule(i, j, *arguments)))

    def matches(self, rows):
        return rows * 1.0 == approx(np.array(self.rows), abs=1e-6)

    def wheel(self, x, count, top=None):
        weights = [(top or max(map(self.cost, x))) - self.cost(row) + 1e-12 for row in x]
        return [x[spin(weights, u)] for u in self.rng.random(count)]


def spin(weights, u):
    target = u * sum(weights)
    return next(k for k, total in enumerate(itertools.accumulate(weights)) if total > target)


@pytest.mark.parametrize("name", ["bscso", "cbscso", "sbscso", "pbscso"])
def test_sand_cats(proposed, cost, name):
    run, guided = Run(cost, binary=True), name[0] in "sp"

    def bit(i, j, rg, x, b, p, own, u, pulls, chance):
        r, phase = rg * own[0, i], 2 * rg * own[1, i] - rg
        theta, c = 1 + spin(range(1, 361), u[1, i, j]), x[int(u[2, i, j] * N)][j]
        if abs(phase) <= 1:
            y = b[j] - r * abs(u[0, i, j] * b[j] - x[i][j]) * cos(theta)
        else:
            y = r * ((0.9 * c + 0.1 * b[j] if guided else c) - u[0, i, j] * x[i][j])
        if guided:
            y = 0.9 * y + 0.5 * pulls[0, i, j] * (b[j] - x[i][j])
            y += 0.5 * pulls[1, i, j] * (p[i][j] - x[i][j])
        return chance[i, j] < 1 / (1 + exp(-y / 2))

    for t in range(T):
        rg = 2 - 2 * t / T
        if name[0] in "cp" and t >= 0.4 * T:
            rg = 1.2 / log10(1.2) * log10(1.2 - (t / T) ** 3)
        own, u = run.rng.random((2, N)), run.rng.random((3, N, D))
        pulls = run.rng.random((2, N, D)) if guided else None
        run.step(bit, rg, *run.state(), own, u, pulls, run.rng.random((N, D)))
    assert run.matches(proposed(name, D, BUDGET, population=N))


def test_grey_wolves(proposed, cost):
    run = Run(cost, binary=True)

    def bit(i, j, a, x, leaders, u):
        z = sum(
            leader[j] - (2 * a * u[k, i, j] - a) * abs(2 * u[3 + k, i, j] * leader[j] - x[i][j])
            for k, leader in enumerate(leaders)
        )
        return u[6, i, j] <= 1 / (1 + exp(-10 * (z / 3 - 0.5)))

    for t in range(T):
        leaders = sorted(run.rows, key=cost)[:3]
        run.step(bit, 2 - 2 * t / T, run.rows[-N:], leaders, run.rng.random((7, N, D)))
    assert run.matches(proposed("bgwo", D, BUDGET, population=N))


def test_grey_wolves_in_their_first_form(proposed, cost):
    run = Run(cost, binary=True)

    def bit(i, j, a, x, leaders, u):
        k = int(3 * u[9, i, j])
        distance = abs(2 * u[3 + k, i, j] * leaders[k][j] - x[i][j])
        step = (2 * a * u[k, i, j] - a) * distance
        return leaders[k][j] or u[6 + k, i, j] <= 1 / (1 + exp(-10 * (step - 0.5)))

    for t in range(T):
        leaders = sorted(run.rows, key=cost)[:3]
        run.step(bit, 2 - 2 * t / T, run.rows[-N:], leaders, run.rng.random((10, N, D)))
    assert run.matches(proposed("bgwo", D, BUDGET, population=N, form="bgwo1"))


@pytest.mark.parametrize(
    ("name", "bit_rule", "limit"),
    [
        ("pso", None, 0.5),
        *itertools.product(["bpso", "sbpso", "vbpso", "lbpso"], ["standard", "as-worded"], [6]),
        *itertools.product(["bpso", "lbpso"], ["standard"], [0.5]),
    ],
)
def test_particle_swarms(proposed, cost, name, bit_rule, limit):
    run, velocity = Run(cost, binary=name != "pso"), np.zeros((N, D))

    def position(i, j, w, c, x, b, p, u):
        pull = c * u[0, i, j] * (p[i][j] - x[i][j]) + c * u[1, i, j] * (b[j] - x[i][j])
        v = velocity[i, j] = clip(w * velocity[i, j] + pull, -limit, limit)
        if name == "pso":
            return clip(x[i][j] + v)
        chances = {"vbpso": abs(tanh(v)), "lbpso": (v + limit) / (2 * limit)}
        chance = chances.get(name, 1 / (1 + exp(-v)))
        below = u[2, i, j] < chance
        if bit_rule == "as-worded":
            return 0 if below else 1
        if name == "vbpso":
            return 1 - x[i][j] if below else x[i][j]
        return below

    for t in range(4 * T):
        w, c = (1, 1.8) if name == "bpso" else (0.9 - 0.5 * (t + 1) / (4 * T), 2)
        run.step(position, w, c, *run.state(), run.rng.random((3 if bit_rule else 2, N, D)))
    settings = {"bit_rule": bit_rule, "max_velocity": limit} if bit_rule else {}
    assert run.matches(proposed(name, D, len(run.rows), population=N, **settings))


@pytest.mark.parametrize("genes", ["binary", "real"])
@pytest.mark.parametrize("weights", ["lead", "complement"])
@pytest.mark.parametrize("survivors", ["best", "generational", "children"])
def test_genetic_algorithm(proposed, cost, genes, weights, survivors):
    def below_one(row):
        return cost(row) / 2

    run, pairs = Run(below_one, binary=genes == "binary"), (N + 1) // 2

    def gene(i, j, parents, crossed, cuts, hit, fresh):
        swapped = crossed[i % pairs] < 0.9 and j >= cuts[i % pairs]
        value = parents[(i + pairs) % (2 * pairs) if swapped else i][j]
        if hit[i, j] >= 0.1:
            return value
        return 1 - value if genes == "binary" else fresh[i, j]

    x = list(run.rows)
    for _ in range(T):
        parents = run.wheel(x, 2 * pairs, top=1 if weights == "complement" else None)
        crossed, cuts = run.rng.random(pairs), run.rng.integers(1, D, pairs)
        hit, fresh = run.rng.random((N, D)), run.rng.random((N, D)) if genes == "real" else None
        run.step(gene, parents, crossed, cuts, hit, fresh)
        if survivors == "best":
            x = sorted(run.rows, key=cost)[:N]
        elif survivors == "children":
            x = sorted(run.rows[-N:], key=cost)
        else:
            x = sorted([min(x, key=cost), *sorted(run.rows[-N:], key=cost)[:-1]], key=cost)
    settings = {"genes": genes, "weights": weights, "survivors": survivors}
    assert run.matches(proposed("ga", D, BUDGET, cost=below_one, population=N, **settings))


@pytest.mark.parametrize("form", ["released", "published"])
@pytest.mark.parametrize(
    ("half", "greedy"),
    [(None, False), *itertools.product(["better-half", "worse-half"], [False, True])],
)
def test_sooty_terns(proposed, cost, form, half, greedy):
    run = Run(cost, binary=False)

    def breeds(i, x):
        lead = sum(map(cost, x)) / N - cost(x[i])
        return (half == "better-half" and lead > 0) or (half == "worse-half" and lead < 0)

    def gene(i, j, sa, x, b, u, breeding):
        if breeds(i, x):
            mates, crossed, cuts, hit, fresh = breeding
            value = mates[i][j] if crossed[i] < 0.95 and j >= cuts[i] else x[i][j]
            return fresh[i, j] if hit[i, j] < 0.05 else value
        if form == "released":
            a, turn = sa * (u[0, i, j] - 1), 1 + (sa - 1) * u[1, i, j]
            gap = sa * x[i][j] + a * (b[j] - x[i][j])
            return clip(b[j] + gap * exp(turn) * cos(2 * pi * turn))
        gap, k = sa * x[i][j] + 0.5 * u[0, i, j] * (b[j] - x[i][j]), 2 * pi * u[1, i, j]
        return clip(gap * (exp(k) * sin(k) + exp(k) * cos(k) + exp(k) * k) * b[j])

    x = list(run.rows)
    for t in range(T):
        (_, b, _), u, rng = run.state(), run.rng.random((2, N, D)), run.rng
        breeding = half and (
            (run.wheel(x, N), rng.random(N), rng.integers(1, D, N), *rng.random((2, N, D)))
        )
        run.step(gene, 2 - 2 * t / T, x, b, u, breeding)
        x = [
            min(x[i], y, key=cost) if greedy and breeds(i, x) else y
            for i, y in enumerate(run.rows[-N:])
        ]
    name, settings = ("stoa-ga", {"genetic_half": half, "greedy": greedy}) if half else ("stoa", {})
    assert run.matches(proposed(name, D, BUDGET, population=N, form=form, **settings))


@pytest.mark.parametrize("level", [0.1, 0.3, 0.7, 0.9])
def test_equal_terns_all_fly_whatever_the_round_off_in_their_mean(proposed, level):
    def first_move(name, **settings):
        return proposed(name, D, 60, cost=lambda row: level, **settings)

    for half in ("better-half", "worse-half"):
        assert np.array_equal(first_move("stoa-ga", genetic_half=half), first_move("stoa"))


@pytest.mark.parametrize("form", ["repaired", "released"])
def test_spotted_hyenas(proposed, cost, form):
    def steep(row):  # so that the cluster is only a part of the archive
        return 4 * cost(row)

    run = Run(steep, binary=False)

    def gene(i, j, h, x, cluster, u):
        total = 0
        for k in range(len(u)):
            p = cluster[k][0 if form == "released" else j]
            total += p - (2 * h * u[k, 0, i, j] - h) * abs(2 * u[k, 1, i, j] * p - x[i][j])
        return clip(total / len(cluster))

    for t in range(T):
        archive, margin = sorted(run.rows, key=steep)[:N], 0.5 + 0.5 * run.rng.random()
        cluster = [row for row in archive if steep(row) <= steep(archive[0]) + margin]
        u = run.rng.random((len(cluster) - (form == "released"), 2, N, D))
        run.step(gene, 5 - 5 * t / T, run.rows[-N:], cluster, u)
    assert run.matches(proposed("sho", D, BUDGET, cost=steep, population=N, form=form))


def test_emperor_penguins(proposed, cost):
    run = Run(cost, binary=False)

    def gene(i, j, t, x, b, _, u):
        temperature = 1 + T / (T - t)
        a = 2 * (temperature + abs(b[j] - x[i][j])) * u[0, i, j] - temperature
        s = (2 + u[1, i, j]) * exp(-t / (1.5 + 0.5 * u[2, i, j])) - exp(-t)
        return clip(b[j] - a * abs(s * b[j] - u[3, i, j] * x[i][j]))

    for t in range(T):
        run.step(gene, t, *run.state(), run.rng.random((4, N, D)))
    assert run.matches(proposed("epo", D, BUDGET, population=N))


def test_owls(proposed, cost):
    run = Run(cost, binary=False)

    def gene(i, j, beta, x, u):
        vole, worst = min(x, key=cost), max(map(cost, x))
        intensity = (cost(x[i]) - worst) / (cost(vole) - worst) if cost(vole) < worst else 0
        squared = sum((x[i] - vole) ** 2)
        heard = (intensity / squared if squared else 0) + u[0, i]
        sign = 1 if u[2, i] < 0.5 else -1
        return clip(x[i][j] + sign * beta * heard * abs(0.5 * u[1, i] * vole[j] - x[i][j]))

    for t in range(T):
        run.step(gene, 1.9 * (1 - t / T), run.rows[-N:], run.rng.random((3, N)))
    assert run.matches(proposed("osa", D, BUDGET, population=N))

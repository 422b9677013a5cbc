"""EFO and SOS, whose individuals move in turn, against slow versions from the same draws."""

import itertools
from math import dist, pi, sin
from statistics import stdev

import numpy as np
import pytest
from pytest import approx

from swarmselect.core.space import Space
from swarmselect.optimizers import NAMES, resolve

L9 = ["1111", "1222", "1333", "2123", "2231", "2312", "3132", "3213", "3321"]


def active_fish(x, i, reach, u, sine, dynamic):
    y, j, phi = x[i].copy(), int(u[0] * len(x[i])), 2 * u[1] - 1
    phi = sin(pi * phi) if sine else phi
    near = [other for k, other in enumerate(x) if k != i and dist(other, y) < reach]
    y[j] += phi * (near[int(u[2] * len(near))][j] - y[j] if near else reach)
    return y.clip(np.min(x, axis=0), np.max(x, axis=0)) if dynamic else y.clip(0, 1)


def passive_fish(x, i, amplitude, senders, frequency, u):
    y, d = x[i].copy(), len(x[i])
    if senders:
        loud = any(amplitude[k] for k in senders)
        odds = np.cumsum([amplitude[k] / (dist(x[k], y) + 1e-6) if loud else 1 for k in senders])
        heard = [senders[np.argmax(odds > pick * odds[-1])] for pick in u[4:25][: len(senders)]]
        weights = [amplitude[k] if loud else 1 for k in heard]
        reference = np.average([x[k] for k in heard], axis=0, weights=weights)
        for j in range(d):
            if u[25 + j] > frequency:
                y[j] += (2 * u[25 + d + j] - 1) * (reference[j] - y[j])
    if u[0] < u[1]:
        y[int(u[2] * d)] = u[3]
    return y


def offspring(x, rng):
    e, first, second, third = (x[k] for k in rng.permutation(len(x))[:4])
    g = (first + rng.random() * (second - third)).clip(0, 1)
    cuts = 1 + rng.permutation(len(e) - 1)[:3]
    levels = [sorted([a, (a + b) / 2, b]) for a, b in zip(e, g, strict=True)]
    return [
        np.array([levels[j][int(row[sum(cuts <= j)]) - 1] for j in range(len(e))]) for row in L9
    ]


def school(cost, n, d, sweeps, qox, dynamic, sine, overwrite=False, late=False):
    def stored(row):
        return np.array([float(gene > 0.5) for gene in row]) if overwrite else row

    rng = np.random.default_rng(0)
    x = list(map(stored, rng.random((n, d))))
    rows, active, amplitude = list(x), [True] * n, None
    for _ in range(sweeps):
        f = np.array([cost(row) for row in x])
        frequency = rng.random(n) if stdev(f) < 1e-5 else (f - max(f)) / (min(f) - max(f))
        amplitude = frequency if amplitude is None else 0.989 * amplitude + 0.011 * frequency
        chance, draws = rng.random(n), rng.random((n, 25 + 2 * d))
        seen, known = x, rows
        if late:
            seen, known, active = list(x), list(rows), list(frequency > chance)
        for i in range(n):
            active[i] = frequency[i] > chance[i]
            if active[i]:
                y = active_fish(seen, i, amplitude[i], draws[i], sine, dynamic)
            else:
                senders = [k for k in range(n) if active[k]]
                y = passive_fish(seen, i, amplitude, senders, frequency[i], draws[i])
                b = min(known, key=cost)
                y = y.clip(min(b), max(b)) if dynamic else y.clip(0, 1)
            rows.append(stored(y))
            x[i] = min(x[i], rows[-1], key=cost)
        if qox:
            rows += map(stored, offspring(x, rng))
            pool = x + rows[-9:]
            order = sorted(range(n + 9), key=lambda k, pool=pool: cost(pool[k]))
            dropped = [k for k in order[n:] if k < n]
            for child in (k for k in order[:n] if k >= n):
                x[dropped.pop()] = pool[child]
    return np.array(rows)


@pytest.mark.parametrize(
    ("qox", "dynamic", "sine"), list(itertools.product([False, True], repeat=3))
)
@pytest.mark.parametrize(("n", "d"), [(30, 6), (4, 3), (5, 2)])
def test_electric_fish(proposed, cost, n, d, qox, dynamic, sine):
    expected = school(cost, n, d, 6, qox, dynamic, sine)
    switches = {"orthogonal_crossover": qox, "dynamic_bounds": dynamic, "sine_step": sine}
    assert proposed("efo", d, len(expected), population=n, **switches) == approx(expected)


@pytest.mark.parametrize("name", ["efo", "bqoxefo"])
@pytest.mark.parametrize(
    ("state", "evaluation"),
    [("overwrite", "in-turn"), ("decode-only", "late"), ("overwrite", "late")],
)
def test_electric_fish_with_binary_positions_or_scored_late(
    proposed, cost, name, state, evaluation
):
    switches = [name == "bqoxefo"] * 3
    expected = school(cost, 12, 8, 6, *switches, state == "overwrite", evaluation == "late")
    settings = {"population": 12, "binary_state": state, "evaluation": evaluation}
    assert proposed(name, 8, len(expected), **settings) == approx(expected)


def test_symbiotic_organisms(proposed, cost):
    n, d, rng = 6, 5, np.random.default_rng(0)
    x = list(rng.random((n, d)))
    rows = list(x)

    def challenge(k, y):
        rows.append(y.clip(0, 1))
        x[k] = min(x[k], rows[-1], key=cost)

    b = min(x, key=cost)
    for _ in range(6):
        offsets, benefit = rng.integers(1, n, (n, 3)), rng.integers(1, 3, (n, 2))
        redrawn = rng.permuted([np.arange(d) < q for q in rng.integers(1, d + 1, n)], axis=1)
        for i, u in enumerate(rng.random((n, 4, d))):
            mutual, host, victim = (i + offsets[i]) % n
            me, other = x[i], x[mutual]
            challenge(i, me + u[0] * (b - benefit[i, 0] * (me + other) / 2))
            challenge(mutual, other + u[1] * (b - benefit[i, 1] * (me + other) / 2))
            challenge(i, x[i] + (2 * u[2] - 1) * (b - x[host]))
            challenge(victim, np.array([u[3, j] if redrawn[i, j] else x[i][j] for j in range(d)]))
        b = min(b, *x, key=cost)
    assert proposed("sos", d, len(rows), population=n) == approx(np.array(rows))


def test_only_the_electric_fish_papers_optimizers_leave_out_a_gene_of_one_half():
    def leaves_out(name, **settings):
        space = Space(1)
        next(resolve(name, settings)(space, np.random.default_rng(0), 100))
        return not space.masks(np.array([0.5])).any()

    assert set(filter(leaves_out, NAMES)) == {"efo", "bqoxefo", "osa", "sos"}
    assert leaves_out("pso", strict=True)

"""The rivals from outside the four papers against slow versions, from the same draws."""

from math import ceil, cos, exp, inf, pi

import numpy as np
import pytest
from pytest import approx

from swarmselect.core.space import Space
from swarmselect.optimizers import resolve

N, D, T = 7, 6, 12


def start():
    rng = np.random.default_rng(0)
    x = list(rng.random((N, D)))
    return rng, x, list(x)


def test_whales(proposed, cost):
    rng, x, rows = start()
    for t in range(T):
        a, a2, b = 2 - 2 * t / T, -1 - t / T, min(rows, key=cost)
        u, others, y = rng.random((4, N)), rng.integers(N, size=(N, D)), np.empty((N, D))
        for i, j in np.ndindex(N, D):
            A, C, turn = 2 * a * u[0, i] - a, 2 * u[1, i], (a2 - 1) * u[2, i] + 1
            if u[3, i] >= 0.5:
                y[i, j] = abs(b[j] - x[i][j]) * exp(turn) * cos(2 * pi * turn) + b[j]
            elif abs(A) < 1:
                y[i, j] = b[j] - A * abs(C * b[j] - x[i][j])
            else:
                y[i, j] = x[others[i, j]][j] - A * abs(C * x[others[i, j]][j] - x[i][j])
        x = list(y.clip(0, 1))
        rows += x
    assert proposed("woa", D, len(rows), population=N) == approx(np.array(rows))


def test_harris_hawks(proposed, cost):
    (rng, x, rows), budget, used = start(), 300, set()
    rabbit = min(x, key=cost)
    while len(rows) < budget:
        u, others = rng.random((4, N)), rng.integers(N, size=N)
        spread, normal = rng.random((N, D)), rng.standard_normal((2, N, D))
        mean, time, moved, retries = sum(x) / N, (len(rows) - N) / (budget - N), [], []
        for i, (e0, r, r1, r2) in enumerate(u.T):
            E, J, z = 2 * (2 * e0 - 1) * (1 - time), 2 * (1 - r1), x[others[i]]
            used.add((min(int(2 * abs(E)), 2), r < 0.5))
            if abs(E) >= 1:
                y = z - r1 * abs(z - 2 * r2 * x[i]) if r < 0.5 else rabbit - mean - r1 * r2
            elif r >= 0.5 and abs(E) >= 0.5:
                y = rabbit - x[i] - E * abs(J * rabbit - x[i])
            elif r >= 0.5:
                y = rabbit - E * abs(rabbit - x[i])
            else:
                y = rabbit - E * abs(J * rabbit - (x[i] if abs(E) >= 0.5 else mean))
            rows.append(y.clip(0, 1))
            moved.append(rows[-1])
            if abs(E) < 1 and r < 0.5 and cost(rows[-1]) >= cost(x[i]):
                levy = 0.6965745026 * normal[0, i] / abs(normal[1, i]) ** (2 / 3)
                retries.append((y + spread[i] * levy).clip(0, 1))
                moved[i] = min(x[i], retries[-1], key=cost)
        rows += retries
        x, rabbit = moved, min(rabbit, *moved, key=cost)
    assert len(used) == 6
    assert proposed("hho", D, budget, population=N) == approx(np.array(rows[:budget]), abs=1e-7)


def test_differential_evolution(proposed, cost):
    rng, x, rows = start()
    for _ in range(T):
        keys, u, forced = rng.random((N, N - 1)), rng.random((N, D)), rng.integers(D, size=N)
        for i in range(N):
            others = x[i + 1 :] + x[:i]
            a, b, c = (others[k] for k in np.argsort(keys[i])[:3])
            taken = [u[i, j] < 0.6 or j == forced[i] for j in range(D)]
            trial = [a[j] + 0.5 * (b[j] - c[j]) if taken[j] else x[i][j] for j in range(D)]
            rows.append(np.clip(trial, 0, 1))
        x = [min(trial, old, key=cost) for trial, old in zip(rows[-N:], x, strict=True)]
    assert proposed("de", D, len(rows), population=N, crossover=0.6) == approx(np.array(rows))


def test_competitive_swarm(proposed, cost):
    (rng, x, rows), v = start(), np.zeros((N, D))
    for _ in range(T):
        order, u, mean = rng.permutation(N), rng.random((3, N // 2, D)), sum(x) / N
        for k in range(N // 2):
            winner, i = sorted([order[k], order[k + N // 2]], key=lambda i: cost(x[i]))
            v[i] = u[0, k] * v[i] + u[1, k] * (x[winner] - x[i]) + 0.1 * u[2, k] * (mean - x[i])
            x[i] = (x[i] + v[i]).clip(0, 1)
            rows.append(x[i])
    assert proposed("cso", D, len(rows), population=N) == approx(np.array(rows))


def test_sfe(proposed):
    def cost(row):
        return abs(sum(np.flatnonzero(row)) - 11) // 3

    def row_of(features):
        return [j in features for j in range(20)]

    rng, budget = np.random.default_rng(0), 80
    x = set(np.flatnonzero(rng.random(20) < 0.5))
    rows, gains = [row_of(x)], 0
    for spent in range(budget - 1):
        rate = (0.3 - 0.001) * (budget - spent) / budget + 0.001
        y = x - {sorted(x)[k] for k in rng.integers(len(x), size=ceil(rate * 20))}
        if not y:
            y, gains = x | {sorted(set(range(20)) - x)[rng.integers(20 - len(x))]}, gains + 1
        rows.append(row_of(y))
        if cost(row_of(y)) <= cost(row_of(x)):
            x = y
    assert gains
    assert proposed("sfe", 20, budget, cost=cost).tolist() == rows


def crowded(points):
    """Deb's sorting and crowding distance, as a key for each point."""
    keys, rest, rank = {}, list(range(len(points))), 0
    while rest:
        front = [
            i
            for i in rest
            if not any(
                points[k] != points[i] and all(np.less_equal(points[k], points[i])) for k in rest
            )
        ]
        distance = dict.fromkeys(front, 0.0)
        for m in range(2):
            line = sorted(front, key=lambda i, m=m: points[i][m])
            span = points[line[-1]][m] - points[line[0]][m]
            for before, i, after in zip(line, line[1:], line[2:], strict=False):
                distance[i] += (points[after][m] - points[before][m]) / (span or 1)
            distance[line[0]] = distance[line[-1]] = inf
        keys |= {i: (rank, -distance[i]) for i in front}
        rest, rank = [i for i in rest if i not in front], rank + 1
    return keys


@pytest.mark.parametrize("n", [7, 12])
def test_nsga2(n):
    def objectives(row):
        return (1 - sum(j % 5 * bit for j, bit in enumerate(row)) / 32, sum(row) / 16)

    rng, d, pairs = np.random.default_rng(0), 16, (n + 1) // 2
    proposals = resolve("nsga2", {"population": n})(Space(d), np.random.default_rng(0), 1000)
    x, children, told = [], (rng.random((n, d)) < 0.5).tolist(), None
    for _ in range(T):
        assert proposals.send(told).tolist() == children
        told, pool = np.array([objectives(row) for row in children]), x + children
        keys = crowded([objectives(row) for row in pool])
        x = [pool[i] for i in sorted(range(len(pool)), key=keys.get)[:n]]
        parents = [x[min(duel)] for duel in rng.integers(n, size=(2, 2 * pairs)).T]
        crossed, cuts, hit = rng.random(pairs), rng.integers(1, d, pairs), rng.random((n, d))
        children = []
        for i in range(n):
            cut = cuts[i % pairs] if crossed[i % pairs] < 0.9 else d
            child = parents[i][:cut] + parents[(i + pairs) % (2 * pairs)][cut:]
            children.append([bit != (hit[i, j] < 1 / d) for j, bit in enumerate(child)])

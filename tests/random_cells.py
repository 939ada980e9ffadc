"""Random statements about two cells of every cube, with their truth on the small ones.

Each is an implication that holds there, or only just fails. If it fails, `proved` is wrong.
"""

import operator
import random

import oracle
from random_endless import Endless
from random_finite import RELATIONS

CUBES = [(2, 2), (3, 2), (4, 2), (5, 2), (2, 3), (3, 3), (2, 4)]
CASES = [(n, x, y) for n, k in CUBES for x in oracle.cells((n,) * k) for y in oracle.cells((n,) * k)]
ON_AN_AXIS = [
    ("x[i]", lambda n, i, a, b: a),
    ("y[i]", lambda n, i, a, b: b),
    ("(x[i] + y[i])", lambda n, i, a, b: a + b),
    ("(x[i] - y[i])", lambda n, i, a, b: a - b),
    ("abs(x[i] - y[i])", lambda n, i, a, b: abs(a - b)),
    ("((x[i] - y[i]) mod 2)", lambda n, i, a, b: (a - b) % 2),
    ("min(x[i], n - 1 - x[i])", lambda n, i, a, b: min(a, n - 1 - a)),
    ("(if i = 2 then y[i] else 0)", lambda n, i, a, b: b * (i == 2)),
]
FOLDS = {"sum": sum, "min": min, "max": max}
PIECES = ["K", "N", "Q", "R~", "B", "Bbar", "Q~", "Qbar", "P"]


def compared(rng, left, right):
    (a, one), (b, other), relation = left, right, rng.choice(list(RELATIONS))
    holds = getattr(operator, RELATIONS[relation])
    return f"{a} {relation} {b}", lambda *case: holds(one(*case), other(*case))


def constant(rng):
    c = rng.randint(0, 2)
    return rng.choice([(str(c), lambda *_: c), (str(c), lambda *_: c), ("n - 1", lambda n, *_: n - 1)])


def on_each_axis(term):
    return lambda n, x, y: [term(n, i, a, b) for i, (a, b) in enumerate(zip(x, y, strict=True), 1)]


def number(rng):
    (text, term), fold, axis = rng.choice(ON_AN_AXIS), rng.choice(list(FOLDS)), rng.randint(1, 2)
    condition, test = compared(rng, rng.choice(ON_AN_AXIS), constant(rng))
    return rng.choice(
        [
            (f"{fold}({text} for i in 1..k)", lambda *case: FOLDS[fold](on_each_axis(term)(*case))),
            (f"(sum({text} for i in 1..k) mod 2)", lambda *case: sum(on_each_axis(term)(*case)) % 2),
            (f"count({condition} for i in 1..k)", lambda *case: sum(on_each_axis(test)(*case))),
            (f"x[{axis}]", lambda n, x, y: x[axis - 1]),
            (f"y[{axis}]", lambda n, x, y: y[axis - 1]),
        ]
    )


def about_coordinates(rng):
    condition, test = compared(rng, rng.choice(ON_AN_AXIS), rng.choice([constant(rng), rng.choice(ON_AN_AXIS)]))
    return rng.choice(
        [
            compared(rng, number(rng), rng.choice([constant(rng), number(rng)])),
            compared(rng, number(rng), constant(rng)),
            (f"({condition} for i in 1..k)", lambda *case: all(on_each_axis(test)(*case))),
            (f"(exists i in 1..k: {condition})", lambda *case: any(on_each_axis(test)(*case))),
            rng.choice([("x = y", lambda n, x, y: x == y), ("x != diag(1, k)", lambda n, x, y: set(x) != {1})]),
        ]
    )


def about_a_piece(rng):
    piece, leaper, end = rng.choice(PIECES), rng.choice(["K", "N", "P"]), rng.choice(["min_power", "max_power"])

    def far(n, x, y):
        return oracle.distance(piece, (n,) * len(x), x, y)

    power = f"power({leaper}, n, x)", lambda n, x, y: oracle.power(leaper, (n,) * len(x), x)
    extreme = {(n, k): getattr(oracle, end)(leaper, (n,) * k) for n, k in CUBES}
    return rng.choice(
        [
            compared(rng, (f"distance({piece}, n, x, y)", far), constant(rng)),
            (f"distance({piece}, n, x, y) < inf", lambda *case: far(*case) < oracle.INF),
            (f"attacks({piece}, n, x, y)", lambda *case: far(*case) == 1),
            (f"not attacks({piece}, n, x, y)", lambda *case: far(*case) != 1),
            compared(rng, power, (f"{end}({leaper}, n, k)", lambda n, x, y: extreme[n, len(x)])),
        ]
    )


def sample(seed):
    rng = random.Random(seed)
    first = about_a_piece(rng) if rng.random() < 0.5 else about_coordinates(rng)
    parts = [first, *(about_coordinates(rng) for _ in range(12))]
    where = [{case for case in CASES if test(*case)} for _, test in parts]
    pairs = [pair for other in range(1, len(parts)) for pair in ((0, other), (other, 0))]
    telling = [(a, b) for a, b in pairs if where[a] and len(where[b]) < len(CASES)] or pairs
    a, b = rng.choice(sorted(telling, key=lambda pair: len(where[pair[0]] - where[pair[1]]) / len(CASES))[:3])
    statement = f"({parts[a][0]}) implies ({parts[b][0]}) for n >= 2, k >= 2, x in C(n,k), y in C(n,k)"
    return Endless(statement, None, 1) if where[a] <= where[b] else Endless(statement, False)

"""The three exact procedures under the search, each against going through all points."""

import random
from itertools import product

from prover.kernel.polynomials.logic import at_least, both
from prover.kernel.polynomials.polynomial import ONE, ZERO, Poly, add_up, variable
from prover.kernel.rules.arithmetic.refutation import Replay
from prover.search.arithmetic import cuts, farkas, omega, signs
from prover.search.arithmetic.proofs import as_json

X, Y, Z = (((variable(name), 1),) for name in "012")


def satisfies(rows, point):
    return all(sum(c * point.get(x, 0 if x else 1) for x, c in row.items()) >= 0 for row in rows)


def test_omega_agrees_with_enumeration_and_its_refutations_are_accepted():
    rng, outcomes = random.Random(0), set()
    box = [{x: sign, (): 3} for x in (X, Y, Z) for sign in (1, -1)]
    points = [dict(zip((X, Y, Z), values, strict=True)) for values in product(range(-3, 4), repeat=3)]
    for _ in range(200):
        rows = [{x: c for x in (X, Y, Z, ()) if (c := rng.randint(-13, 13))} for _ in range(rng.randint(3, 6))] + box
        found = omega.solve(rows)
        assert not any(satisfies(rows, point) for point in points) if found is None else satisfies(rows, found)
        if found is None:
            polys = [Poly(row) for row in rows]
            Replay(as_json([cuts.refutation(polys)])).refute(both(*(at_least(poly, 0) for poly in polys)))
        outcomes.add(found is None)
    assert outcomes == {True, False}


def test_farkas_tells_strict_from_weak():
    x, y = variable("x").poly, variable("y").poly
    assert farkas.multipliers([(x - y, True), (y - x, False)]) == {(x - y, True): 1, (y - x, False): 1}
    assert not farkas.multipliers([(x - y, False), (y - x, False)])
    assert not farkas.multipliers([(x, True), (y, True), (ONE - x - y, False)])
    weights = farkas.multipliers([(x * 2 - 1, False), (y * 3 - 2, False), (ONE - x - y, False)])
    assert weights[ONE, True] > 0 and add_up(poly * weight for (poly, _), weight in weights.items()) == ZERO


def test_runs_of_signs_agree_with_evaluation():
    rng = random.Random(0)
    for _ in range(100):
        bases = rng.sample(range(1, 8), rng.randint(1, 3))
        series = {b: [*(rng.randint(-900, 900) for _ in range(rng.randint(0, 3))), rng.choice([-1, 1])] for b in bases}
        runs = signs.runs(series)
        for n in [*range(60), *(start + step for start, _ in runs[1:] for step in (-1, 0)), 2 * runs[-1][0] + 99]:
            total = sum(c * n**j * b**n for b, coefficients in series.items() for j, c in enumerate(coefficients))
            assert [sign for start, sign in runs if start <= n][-1] == (total > 0) - (total < 0), series

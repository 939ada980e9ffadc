"""Formulas for random leapers and riders. Each that is proved has to agree with larger boards, and no wrong one is.

    python tests/random_theorems.py FIRST_SEED COUNT

The larger boards are worked out one by one, by methods that know nothing of periods.
"""

import random
import sys

import prover
from tally import failures_of

FAR = (26, 27, 31)  # past the terms that are fitted
SECONDS = 12
LEAPERS = ["wazir", "ferz", "K", "N", "dabbaba", "wazir | dabbaba", "ferz | dabbaba", "alfil", "wazir | alfil"]
RIDERS = ["rook", "bishop", "nightrider", "rider(2)", "rider(2,2)", "slides((1,1), (-1,-1), (0,1), (0,-1))"]
ON_STRIPS = ["independence", "domination", "total_domination", "independent_domination", "components"]


def leaper(rng):
    if rng.random() < 0.5:
        return rng.choice(LEAPERS)
    vectors = {(rng.randint(0, 2), rng.randint(-2, 2)) for _ in range(rng.randint(1, 3))} - {(0, 0)} or {(1, 1)}
    return f"moves({', '.join(f'({a}, {b}), ({-a}, {-b})' for a, b in sorted(vectors))})"


def expression(seed):
    rng = random.Random(seed)
    piece, rider, width = leaper(rng), rng.choice(RIDERS), rng.randint(1, 3)
    return rng.choice(
        [
            f"{rng.choice(ON_STRIPS)}({piece}, box({width}, n))",
            f"{rng.choice(ON_STRIPS)}({rider}, box({width}, n))",
            f"count(independent({piece}, box(2, n), A) for A subset box(2, n))",
            f"count_closed_tours({piece} | wazir, box(2, n))",
            f"independence({rng.choice([piece, rider])}, n, 2)",
            f"components({piece}, n, 2)",
            f"count_placements({piece}, {rng.choice(['n, 2', 'torus(n, 2)', 'box(n, n + 1)'])}, {width})",
            f"size(reach({piece}, lattice(2), (0, 0), n))",
            f"distance({piece} | wazir, 2n + 1, (0, 0), (2n, {rng.choice(['0', 'n', '2n'])}))",
        ]
    )


def trial(seed, seconds=SECONDS):
    asked, rng = expression(seed), random.Random(seed)
    found = prover.formula(asked, timeout=seconds)
    if found.verdict != "proved" or "inf" in (found.formula or ""):
        return "not proved"
    right = found.formula or found.recurrence.partition(" = ")[2]
    known, compared = f"let a(n) = {asked}; " * bool(found.recurrence), 0
    for n in FAR:
        verdict = prover.check(
            f"{known}{asked} = {right} for n in {n}..{n} where {found.valid}", timeout=seconds
        ).verdict
        assert verdict != "refuted", n
        compared += verdict == "proved"
    period = rng.choice([2, 3, 5, 12])
    change = f"(if n mod {period} = {rng.randrange(period)} then {rng.choice([1, -1])} else 0)"
    late = f"{known}{asked} = {right} + {change} for n >= {rng.choice([40, 10**6])}"
    assert prover.check(late, timeout=seconds / 4).verdict != "proved", late
    return "proved" if compared else "proved, and not compared"


def main(first, count):
    failures = failures_of(trial, range(first, first + count), expression)
    print(f"{count} expressions, {failures} disagreements")
    return failures > 0


if __name__ == "__main__":
    sys.exit(main(*map(int, sys.argv[1:])))

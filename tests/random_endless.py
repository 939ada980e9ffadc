"""Random statements with unbounded ranges and limits, each with the verdicts that would be wrong.

Arithmetic is kept so small that its truth repeats well before HORIZON, which decides it. A claim about pieces is fitted
to the oracle's first values, and can only be found false: then `proved` is wrong, and so is a later counterexample.
"""

import math
import operator
import random
from dataclasses import dataclass
from fractions import Fraction

import oracle
from random_finite import RELATIONS

HORIZON = 700
INNER_HORIZON = 60
SCALES = [(base, power) for base in (Fraction(1, 2), 1, 2, 3) for power in range(3)]


@dataclass(frozen=True)
class Endless:
    statement: str
    truth: bool | None  # None if the cases that were tried leave it open
    holds_up_to: int | None = None  # then no counterexample may be so small


def term(rng, variable):
    a, b, m = rng.randint(-3, 3), rng.randint(-6, 6), rng.randint(2, 4)
    line = f"({a}{variable} + ({b}))"
    return rng.choice(
        [
            (line, lambda n: a * n + b),
            (f"floor({line}/{m})", lambda n: (a * n + b) // m),
            (f"ceil({line}/{m})", lambda n: -(-(a * n + b) // m)),
            (f"({line} mod {m})", lambda n: (a * n + b) % m),
            (f"abs({line})", lambda n: abs(a * n + b)),
            (f"min({line}, {m})", lambda n: min(a * n + b, m)),
            (f"max({line}, {variable})", lambda n: max(a * n + b, n)),
            (f"({m}(-1)^{variable})", lambda n: m * (-1) ** n),
            (f"({variable} * {line})", lambda n: n * (a * n + b)),
            (f"binomial({variable}, 2)", lambda n: math.comb(n, 2)),
            (f"({m}^{variable})", lambda n: m**n),
            (f"sum({a}i + {m} for i in 1..{variable})", lambda n: a * n * (n + 1) // 2 + m * n),
            (f"(if {variable} mod {m} = 0 then {line} else {b})", lambda n: a * n + b if n % m == 0 else b),
        ]
    )


def comparison(rng, first):
    """Shifted so that it only just holds, or only just fails, if the difference of the sides has a least value."""
    (a, one), (b, other), (c, third) = (term(rng, "n") for _ in range(3))
    relation = rng.choice([">=", ">=", ">", "!=", "=", "<"])
    shift = min(one(n) + other(n) - third(n) for n in range(first, first + 12)) + rng.choice([-1, 0, 0, 1])
    shift = max(-40, min(40, shift))
    holds = getattr(operator, RELATIONS[relation])
    return f"{a} + {b} {relation} {c} + ({shift})", lambda n: holds(one(n) + other(n), third(n) + shift)


def arithmetic(rng):
    first, m = rng.randint(0, 5), rng.randint(2, 4)
    (body, test), cases, roll = comparison(rng, first), range(first, HORIZON), rng.random()
    if roll < 0.5:
        return Endless(f"{body} for n >= {first}", all(map(test, cases)))
    if roll < 0.65:
        return Endless(f"{body} for n >= {first} where n mod {m} = 1", all(test(n) for n in cases if n % m == 1))
    if roll < 0.8:
        return Endless(f"exists n >= {first}: not {body}", not all(map(test, cases)))
    if roll < 0.9 and (least := next(filter(test, cases), None)) is not None:
        guess = least + rng.choice([0, 0, 1])
        return Endless(f"(least n >= {first}: {body}) = {guess}", guess == least)
    a, b, c = rng.randint(1, 4), rng.randint(1, 4), rng.randint(0, 8)
    truth = all(any(a * m + c == b * n for m in range(1, 5 * INNER_HORIZON)) for n in range(first, INNER_HORIZON))
    return Endless(f"(exists m >= 1: {a}m + {c} = {b}n) for n >= {first}", truth)


def limit(rng):
    """A ratio of two sums of terms c b^n n^p, which goes where the ratio of their greatest terms does."""
    scales = rng.sample(SCALES, 3)
    sums = [{scale: rng.choice([-2, -1, 1, 2, 3]) for scale in rng.sample(scales, 2)} for _ in range(2)]
    sums[1] = {scale: abs(c) for scale, c in sums[1].items()}
    top, bottom = (" + ".join(f"({c}) * ({b})^n * n^{p}" for (b, p), c in terms.items()) for terms in sums)
    (above, c), (below, d) = (max(terms.items()) for terms in sums)
    value = 0 if above < below else Fraction(c, d) if above == below else c * math.inf
    guess = rng.choice([value, value, 0, Fraction(c, d), math.inf, -value])
    return Endless(f"limit(({top})/({bottom}) as n -> inf) = {guess}", guess == value)


def pieces(rng):
    name = rng.choice(["diameter", "radius", "diameter", "radius", "max_power", "min_power", "orbits", "components"])
    piece = rng.choice(oracle.TWO_WAY if name == "components" else oracle.RULED)
    if rng.random() < 0.6:
        variable, board, boards = "n", "n, 2", {n: (n, n) for n in range(rng.randint(1, 4), 10)}
    else:
        side = rng.randint(2, 3)
        variable, board, boards = (
            "k",
            f"{side}, k",
            {k: (side,) * k for k in range(rng.randint(1, 2), 10 - 2 * side + 1)},
        )
    values = {case: getattr(oracle, name)(piece, sides) for case, sides in boards.items()}
    formulas = [("inf", lambda n: math.inf), *(term(rng, variable) for _ in range(300))]
    relation = rng.choice(["=", "=", "<=", ">="])
    holds, seen = getattr(operator, RELATIONS[relation]), list(values.items())[: rng.randint(2, 6)]
    written, formula = max(formulas, key=lambda f: sum((v == f[1](n)) + 9 * holds(v, f[1](n)) for n, v in seen))
    statement = f"{name}({piece}, {board}) {relation} {written} for {variable} >= {min(values)}"
    if all(holds(value, formula(case)) for case, value in values.items()):
        return Endless(statement, None, max(values))
    return Endless(statement, False)


def sample(seed):
    rng = random.Random(seed)
    return rng.choice([arithmetic, arithmetic, limit, pieces, pieces])(rng)

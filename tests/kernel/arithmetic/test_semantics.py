"""The normal form, the axioms and the steps, against a plain reading of what each atom means."""

import math
import operator
import random
from contextlib import suppress
from fractions import Fraction
from itertools import product

import pytest

from chess_encodings.errors import TooLarge
from prover.kernel.polynomials import terms
from prover.kernel.polynomials.logic import above, at_least, both, either, equal, negate, relation
from prover.kernel.polynomials.polynomial import ONE, RELATIONS, TRUE, Poly, constant, variable
from prover.kernel.rules.arithmetic.axioms import IDENTITIES, IMPLICATIONS, axiom
from prover.kernel.rules.arithmetic.refutation import Replay
from prover.kernel.step import Rejected
from prover.search.arithmetic.proofs import Proof, as_json

X, Y, R = (variable(name) for name in "012")
WINDOW = range(-40, 41)  # stands for all integers: the ranges in these tests are inside it


def raised(base, exponent):
    if abs(exponent := math.floor(exponent)) > 300:
        raise TooLarge
    return 0 if base == 0 and exponent < 0 else Fraction(base) ** exponent


def falling(top, length):
    if length > 300:
        raise TooLarge
    return math.prod(range(top, top - length, -1))


def binomial(top, chosen):
    top, chosen = math.floor(top), math.floor(chosen)
    return falling(top, chosen) // math.factorial(chosen) if chosen >= 0 else 0


MEANINGS = {
    ">=": lambda x: x >= 0,
    ">": lambda x: x > 0,
    "=": lambda x: x == 0,
    "!=": lambda x: x != 0,
    "floor": math.floor,
    "inverse": lambda x: raised(x, -1),
    "factorial": lambda x: falling(math.floor(x), math.floor(x)),
    "sign": lambda x: raised(-1, x),
    "exp": raised,
    "power": raised,
    "max": max,
    "binomial": binomial,
}


def value(poly, point):
    return sum(c * math.prod(Fraction(of_atom(a, point)) ** d for a, d in m) for m, c in poly.terms.items())


def of_atom(atom, point):
    args = (value(arg, point) for arg in atom.args)
    if atom.kind == "variable":
        return point[atom.name]
    if atom.kind in ("and", "or"):
        return (all if atom.kind == "and" else any)(args)
    if atom.name:
        members = WINDOW if len(atom.args) == 1 else range(int(next(args)), int(next(args)) + 1)
        if members is not WINDOW and (members.start < -40 or members.stop > 41):
            raise TooLarge
        each = (value(atom.args[-1], point | {atom.name: member}) for member in members)
        return {"for": all, "exists": any, "sum": sum, "product": math.prod}[atom.kind](each)
    return MEANINGS[atom.kind](*args)


def linear(rng, names):
    return sum((x.poly * rng.choice([-1, 0, 0, 1, 1, 2]) for x in names), constant(rng.randint(-2, 3)))


def tree(rng, depth, names):
    """A polynomial, and its value as a function of a point that owes nothing to the normal form."""
    if depth == 0:
        poly = linear(rng, names) * Fraction(1, rng.choice([1, 1, 1, 2, 3])) if rng.random() < 0.8 else ONE * 2
        return poly, lambda point: value(poly, point)
    kind = rng.choice(["+", "*", "*", "ceil", "sum", "product", *terms.FUNCTIONS])
    (a, f), (b, g) = (tree(rng, rng.randrange(depth), names) for _ in range(2))
    if kind in ("+", "*"):
        function = operator.add if kind == "+" else operator.mul
        return function(a, b), lambda point: function(f(point), g(point))
    if kind == "ceil":
        return terms.ceil(a), lambda point: math.ceil(f(point))
    if kind in ("sum", "product"):
        (low, high), (body, h) = (linear(rng, names) for _ in range(2)), tree(rng, depth - 1, [*names, R])

        def total(point):
            members = range(int(value(low, point)), int(value(high, point)) + 1)
            return (sum if kind == "sum" else math.prod)(h(point | {R.name: member}) for member in members)

        return terms.fold(kind, R, low, high, body), total
    arity, constructor = terms.FUNCTIONS[kind]
    return constructor(*(a, b)[:arity]), lambda point: MEANINGS[kind](*(f(point), g(point))[:arity])


def some_point(rng):
    return {x.name: rng.randint(-3, 4) for x in (X, Y, R)}


def written(*step):
    """A step that may hold polynomials, as the kernel reads it."""
    replay = Replay(as_json([Proof(step)]))
    return replay, next(replay.steps)


@pytest.mark.long
def test_constructors_substitution_and_the_table_of_terms_keep_values():
    rng, checked = random.Random(0), 0
    for _ in range(1200):
        with suppress(TooLarge):
            (poly, meaning), new, point = tree(rng, 3, [X, Y]), linear(rng, [X, Y, R]), some_point(rng)
            assert value(poly, point) == meaning(point), poly
            assert value(terms.substitute(poly, {X: new}), point) == meaning(point | {X.name: int(value(new, point))})
            assert not poly.is_whole or value(poly, point) % 1 == 0
            replay, (_, place) = written("term", poly)
            assert replay.term(place) == poly
            checked += 1
    assert checked > 1000


def argument(rng, sort):
    match sort:
        case "i":
            return R.poly
        case "c":
            return constant(rng.randint(1, 4))
        case "z":
            return linear(rng, [X, Y] if rng.random() < 0.7 else [])
        case "s":
            return relation(rng.choice(RELATIONS), tree(rng, 1, [X, Y])[0])
    return tree(rng, rng.randint(0, 1), [X, Y, R] if sort == "f" else [X, Y])[0]


@pytest.mark.long(keep=5)
@pytest.mark.parametrize("name", [name for name in (*IDENTITIES, *IMPLICATIONS) if name != "dominance"])
def test_an_axiom_holds_wherever_its_condition_does(name):
    rng, sorts, applied = random.Random(name), (IDENTITIES | IMPLICATIONS)[name][0], 0
    for _ in range(3000):
        with suppress(TooLarge):
            args = [argument(rng, sort) for sort in sorts.replace("*", "q" * rng.randint(1, 2))]
            if "*" in sorts:
                args[0] = math.prod(args[2:], start=ONE)
            condition, conclusion = axiom(name, args)
            for point in (some_point(rng) for _ in range(3)):
                if value(condition, point):
                    assert value(conclusion, point) == 1, (args, point)
                    applied += 1
        if applied >= 250:
            break
    assert applied >= 100


def test_the_dominant_term_decides_the_sign_far_out():
    rng, r, outcomes = random.Random(0), R.poly, set()
    factors = [r, r, terms.factorial(r), *(terms.power(constant(Fraction(b, 2)), r) for b in (1, 3, 4, 6))]
    for _ in range(200):
        products = (math.prod(rng.choices(factors, k=rng.randint(0, 3)), start=ONE) for _ in range(3))
        poly = sum((term * linear(rng, [X]) for term in products), ONE)
        point = some_point(rng) | {R.name: 290}
        outcomes.add(applies := value(axiom("dominance", [r, poly])[0], point))
        assert not applies or value(poly, point) > 0
    assert outcomes == {0, 1}
    for poly in (terms.power(-ONE, r), terms.floor(r * Fraction(1, 2)), terms.factorial(-r), terms.inverse(r)):
        with pytest.raises(Rejected):
            axiom("dominance", [r, poly])


def some_fact(rng):
    p, q = linear(rng, [X, Y]), linear(rng, [X, Y])
    ranged = both(at_least(R.poly, p), above(q, R.poly * 2))
    choices = [relation(rng.choice(RELATIONS), p * rng.choice([ONE, ONE, q])), at_least(p, 0), equal(p, q)]
    choices += [either(above(p, 0), above(q, 1)), equal(terms.maximum(p, q), p), terms.quantify("exists", R, ranged)]
    return rng.choice([*choices, terms.quantify("for", R, negate(ranged))])


def some_step(rng, facts):
    def fact():
        return rng.choice(facts) if rng.random() < 0.9 else some_fact(rng)

    def factor():
        chosen = fact()
        kind = chosen.kind if rng.random() < 0.8 else rng.choice(RELATIONS)
        return kind, chosen.args[0] if chosen.kind in RELATIONS else linear(rng, [X])

    def term():
        return linear(rng, [X, Y]) * rng.choice([1, 1, 1, Fraction(1, 2)])

    x, moved = rng.choice([X, Y]).poly, rng.randint(-1, 1)
    listed = [fact() for _ in range(rng.randint(1, 3))]
    summands = [(rng.choice([ONE, ONE, -ONE, ONE * 0, x]), *(factor() for _ in range(rng.randint(0, 2)))) for _ in "ab"]
    old = rng.choice([x, *(atom.poly for f in facts if f.kind in RELATIONS for atom in f.args[0].atoms), fact()])
    return rng.choice(
        [
            ("absurd", fact()),
            ("split", rng.choice([some_fact(rng), term()])),
            ("combine", rng.choice(RELATIONS), *summands),
            ("instance", fact(), term()),
            ("witness", fact(), rng.choice([x, R.poly])),
            ("rewrite", old, rng.choice([term(), old - factor()[1], old + factor()[1]]), *listed),
            ("substitute", x, rng.choice([term(), x + moved, x * 2]), rng.choice([term(), x - moved]), *listed),
            ("induction", x, rng.choice([term(), x + moved]), factor()[1], *listed),
        ]
    )


@pytest.mark.long
def test_no_step_loses_every_solution():
    rng, accepted = random.Random(0), set()
    nearby = sorted(product(range(-14, 15), repeat=2), key=lambda pair: max(map(abs, pair)))
    for _ in range(300):
        point = some_point(rng)
        facts = [fact if value(fact, point) else negate(fact) for fact in (some_fact(rng) for _ in range(3))]
        facts = [fact for fact in facts if fact != TRUE and fact.kind != "and"] or [at_least(X.poly, -3)]
        for _ in range(6):
            replay, step = written(*some_step(rng, facts))
            with suppress(Rejected):
                goals = replay.after(frozenset(facts), step)
                others = [point | {x.name: v} for x in (X, Y, R) for v in range(-40, 41)]
                points = [point, *others, *(point | {X.name: a, Y.name: b} for a, b in nearby)]
                assert any(all(value(f, p) == 1 for f in goal) for p in points for goal in goals), (facts, step)
                accepted.add(step[0])
    assert accepted == {"split", "combine", "instance", "witness", "rewrite", "substitute", "induction"}


def test_a_number_is_never_taken_for_a_statement():
    holds = at_least(X.poly, 0)
    for number in (ONE - holds, holds * 2, X.poly, Poly({((holds.atoms[0], 2),): 1})):
        for step in [("split", number), ("absurd", number), ("axiom", "true", number)]:
            replay, data = written(*step)
            with pytest.raises(Rejected):
                replay.after(frozenset([holds, negate(holds)]), data)
    fails = negate(holds)
    replay, data = written("rewrite", holds, ONE - fails, holds)
    with pytest.raises(Rejected):
        replay.after(frozenset([holds, equal(holds, ONE - fails)]), data)

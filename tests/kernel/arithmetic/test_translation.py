"""The translation of a claim and its obligations, against the kernel's evaluator."""

import random
from contextlib import suppress
from fractions import Fraction
from itertools import product

import pytest

from chess_encodings.errors import BadInput, PastLimit, TooLarge
from kernel.arithmetic import test_semantics
from kernel.arithmetic.test_semantics import value
from prover.kernel.arithmetic import INF, RELATIONS, Undecided
from prover.kernel.claim import Apply, Binder, Variable, literal, sort_of
from prover.kernel.polynomials.polynomial import variable
from prover.kernel.rules.arithmetic.obligations import obligations
from prover.kernel.rules.arithmetic.translate import Meaning, Translator
from prover.kernel.step import Rejected
from prover.kernel.trees import value_of

NAMES = "ab"  # so few that binders often hide one another
WINDOW = range(-4, 5)  # holds every range: an end is at most 2 in size, or a variable
UNARY = ["neg", "abs", "floor", "ceil", "factorial", "double_factorial"]
BINARY = ["+", "*", "/", "mod", "^", "binomial", "min", "max"]
EDGES = [-2, -1, 0, 0, 1, 2, 3, Fraction(1, 2), Fraction(-3, 2), INF, -INF]


@pytest.fixture(autouse=True)
def small_window(monkeypatch):
    monkeypatch.setattr(test_semantics, "WINDOW", WINDOW)


def leaf(rng, names, constants=EDGES):
    return Variable(rng.choice(names)) if names and rng.random() < 0.6 else literal(rng.choice(constants))


def domain(rng, names):
    if rng.random() < 0.15:
        return Apply("set", (leaf(rng, names), leaf(rng, names)))
    ends = (leaf(rng, names, [-2, -1, 0, 1, 2] * 4 + [Fraction(1, 2), -INF]) for _ in range(2))
    return Apply("range", tuple(ends))


def binder(rng, kinds, depth, names):
    kind, name = rng.choice(kinds), rng.choice(NAMES)
    where = statement(rng, 0, names + name) if rng.random() < 0.3 else None
    body = statement if kind in ("for", "exists", "least") else number
    if kind != "least" and depth and rng.random() < 0.3:
        return Binder(kind, name, domain(rng, names), where, binder(rng, [kind], depth - 1, names + name))
    return Binder(kind, name, domain(rng, names), where, body(rng, depth, names + name))


def number(rng, depth, names):
    if depth == 0:
        return leaf(rng, names)
    name = rng.choice([*UNARY, *BINARY, "if", "sum", "product"])
    if name in ("sum", "product"):
        return binder(rng, [name], depth - 1, names)
    a, b = (number(rng, rng.randrange(depth), names) for _ in range(2))
    if name == "if":
        return Apply(name, (statement(rng, depth - 1, names), a, rng.choice([b, b, Apply("undefined")])))
    return Apply(name, (a,) if name in UNARY else (a, b))


def statement(rng, depth, names):
    form = rng.choice(["and", "or", "implies", "iff", "not", "if", "in", "binder", "extreme", "extreme", "="])
    if depth == 0 or form in ("extreme", "="):
        sides = [number(rng, rng.randint(0, 1), names), number(rng, depth, names)]
        if depth and form == "extreme":
            sides[1] = binder(rng, ["min", "max", "least"], depth - 1, names)
        return Apply(rng.choice(sorted(RELATIONS)), tuple(rng.sample(sides, 2)))
    if form == "binder":
        return binder(rng, ["for", "exists"], depth - 1, names)
    if form == "in":
        return Apply(form, (number(rng, depth, names), domain(rng, names)))
    return Apply(form, tuple(statement(rng, depth - 1, names) for _ in range({"not": 1, "if": 3}.get(form, 2))))


def evaluated(node, point):
    """None if it has no value."""
    try:
        return value_of(node, point)
    except PastLimit:
        raise TooLarge from None
    except BadInput:
        return None


def inner_value(node):
    if (found := evaluated(node, {})) is None:
        raise Rejected
    return found


@pytest.mark.long
def test_where_a_translation_is_defined_it_has_the_value_of_the_tree():
    rng, defined = random.Random(0), 0
    scope = {"a": Meaning(variable("8").poly), "b": Meaning(variable("9").poly)}
    for _ in range(1000):
        node = rng.choice([number, statement])(rng, rng.randint(1, 2), NAMES)
        sort_of(node, dict.fromkeys(NAMES, "number"))
        with suppress(Rejected, TooLarge, Undecided):
            meaning = Translator(inner_value).meaning(node, scope)
            for a, b in rng.sample(list(product(range(-3, 4), repeat=2)), 4):
                if value(meaning.defined, point := {"8": a, "9": b}):
                    plus, minus, finite = (value(part, point) for part in (meaning.plus, meaning.minus, meaning.poly))
                    assert not (plus and minus), (node, a, b)
                    translated = INF if plus else -INF if minus else finite
                    assert evaluated(node, {"a": a, "b": b}) == translated, (node, a, b)
                    defined += 1
    assert defined > 2500


def has_a_solution(poly):
    names = sorted(poly.free)
    return any(value(poly, dict(zip(names, point, strict=True))) for point in product(WINDOW, repeat=len(names)))


@pytest.mark.long
def test_a_wrong_value_leaves_an_obligation_with_a_solution():
    rng, shown = random.Random(0), set()
    kinds = ["for", "exists", "least", "min", "max", "sum", "product"]
    for _ in range(100):
        with suppress(TooLarge, Undecided):
            truth = evaluated(node := binder(rng, kinds, 1, ""), {})
            for claimed in dict.fromkeys([0, 1, INF, -INF, rng.choice(EDGES), truth or 0]):
                for case in ([rng.randint(-2, 2) for _ in range(length)] for length in (0, 1, 2)):
                    with suppress(Rejected):
                        if not any(map(has_a_solution, obligations(node, claimed, case, Translator(inner_value)))):
                            by_one_case = (node.kind, claimed) in (("for", 0), ("exists", 1))
                            assert claimed == truth or (by_one_case and truth is None), (node, claimed, case)
                            shown.add(node.kind)
    assert shown == set(kinds)

"""Random and perturbed claims. The judge is the kernel's evaluator, which only ever computes single cases."""

import random
from collections import Counter
from itertools import product

import pytest

from chess_encodings.errors import BadInput, TooLarge
from prover.kernel.evaluate import Evaluator
from prover.kernel.polynomials.polynomial import FALSE, TRUE, constant, variable
from prover.kernel.polynomials.terms import substitute
from prover.kernel.rules.arithmetic import proved_value
from prover.kernel.rules.arithmetic.translate import Meaning, Translator
from prover.kernel.step import Rejected
from prover.language import parse
from prover.search import tuning
from prover.search.arithmetic.decide import decide, proof_of

NUMBERS = {"n": "number", "k": "number"}
RELATIONS = ["=", "!=", "<", "<=", ">", ">="]
SHAPES = [
    *["({a} + {b})", "({a} - {b})", "({a} * {b})", "({c} * {a})", "({a} - {c})"] * 2,
    *["floor({a}/{c})", "ceil({a}/{c})", "({a} mod {c})", "({a} / {b})", "({a} mod {b})", "floor({a}/{b})"],
    *["abs({a})", "min({a}, {b})", "max({a}, {b})", "(if {s} then {a} else {b})", "(if {s} then {a} else -inf)"],
    *["{a}^2", "(-1)^{l}", "{c}^{l}", "(-{c}/2)^{l}", "{l}^{m}", "binomial({l}, {m})", "binomial({a}, 2)"],
    *["factorial({l})", "sum({r} for r in {l}..{m})", "sum({r} for r in 0..{l})", "product({r} for r in 1..{l})"],
    "sum(binomial({l}, r) * {c}^r for r in 1..{l})",
]


def term(rng, depth, names):
    if depth == 0:
        return rng.choice([*names, *names, str(rng.randint(0, 4))])
    shape = rng.choice(SHAPES)
    makers = {
        "a": lambda: term(rng, depth - 1, names),
        "b": lambda: term(rng, rng.randrange(depth), names),
        "c": lambda: rng.randint(2, 5),
        "l": lambda: f"({rng.choice([1, 1, 1, 2, -1])} * {rng.choice(names)} + {rng.randint(-2, 2)})",
        "m": lambda: f"({rng.choice(names)} + {rng.randint(-1, 1)})",
        "r": lambda: term(rng, depth - 1, [*names, "r", "r"]),
        "s": lambda: statement(rng, depth - 1, names),
    }
    return shape.format(**{key: make() for key, make in makers.items() if f"{{{key}}}" in shape})


def statement(rng, depth, names):
    kind = rng.random()
    if depth and kind < 0.2:
        link = rng.choice(["and", "or", "implies", "iff"])
        return f"({statement(rng, depth - 1, names)} {link} {statement(rng, depth, names)})"
    if depth and kind < 0.35 and "t" not in names:
        body, span = statement(rng, depth, [*names, "t", "t"]), f"t in {term(rng, 0, names)}..{rng.choice(names)} + 2"
        return f"(exists {span}: {body})" if kind < 0.28 else f"({body} for {span})"
    return f"{term(rng, depth, names)} {rng.choice(RELATIONS)} {term(rng, rng.randint(0, depth), names)}"


def truth_at(body, case):
    """None where it has no value."""
    try:
        return Evaluator().truth(body, case)
    except BadInput:
        return None


def judge(body_text, ranges, cases):
    """Decide `body for ranges`, and hold the answer against these cases, which are in order. It must have a proof."""
    source = f"{body_text} for {ranges}"
    decision, body = decide(parse(source)), parse(body_text, NUMBERS)
    if decision.truth is False:
        assert truth_at(body, decision.counterexample) is False, source
        found = tuple(decision.counterexample[name] for name in cases[0])
        cases = [case for case in cases if decision.first and tuple(case.values()) < found]
    if decision.truth is not None:
        assert [case for case in cases if truth_at(body, case) is not True] == [], source
        proof = proof_of(parse(source), int(decision.truth), decision.counterexample)
        assert proved_value(parse(source), proof) == decision.truth, source
    return decision


def random_claim(rng):
    """Most random claims fail at once, so the case nearest the origin is made to hold."""
    names = rng.choice([["n"], ["n", "k"]])
    lows, width = [rng.randint(-3, 3) for _ in names], rng.choice([None, None, 8])
    ranges = [f"{x} in {low}..{low + width}" if width else f"{x} >= {low}" for x, low in zip(names, lows, strict=True)]
    cases = [dict(zip(names, values, strict=True)) for values in product(*(range(low, low + 9) for low in lows))]
    body = statement(rng, rng.randint(1, 3), names)
    if truth_at(parse(body, NUMBERS), cases[0]) is False:
        body = f"not ({body})"
    return body, ", ".join(ranges), cases


@pytest.fixture(autouse=True)
def little_work(monkeypatch):
    for name, work in [("work", 10_000), ("first_work", 40_000), ("quick_work", 5_000)]:
        monkeypatch.setattr(tuning.Arithmetic, name, work)


@pytest.mark.long
def test_the_translation_agrees_with_the_evaluator():
    rng, outcomes = random.Random(3), Counter()
    for _ in range(400):
        body = parse(text := statement(rng, rng.randint(1, 3), ["n", "k"]), NUMBERS)
        unknowns = {name: variable(f"_{i}") for i, name in enumerate(NUMBERS)}
        try:
            meaning = Translator(None).meaning(body, {name: Meaning(x.poly) for name, x in unknowns.items()})
        except (Rejected, TooLarge):
            continue
        for _ in range(6):
            case = {name: rng.randint(-3, 5) for name in NUMBERS}
            values = {unknowns[name]: constant(value) for name, value in case.items()}
            defined, truth = (substitute(poly, values) for poly in (meaning.defined, meaning.poly))
            if defined == TRUE and truth.is_constant:
                assert truth_at(body, case) is (truth == TRUE), (text, case)
            elif defined == FALSE and " in " not in text:  # the evaluator may stop before the case with no value
                assert truth_at(body, case) is None, (text, case)
            outcomes[defined] += 1
    assert outcomes[TRUE] > 1000 and outcomes[FALSE] > 50


@pytest.mark.long
def test_random_claims_get_no_wrong_verdict():
    rng = random.Random(1)
    verdicts = [judge(*random_claim(rng)).truth for _ in range(80)]
    assert verdicts.count(True) > 15 and verdicts.count(False) > 15


TRUE_OF_EVERY_CASE = [
    ("ceil(2n/3)", "=", "floor((2n + 2)/3)"),
    ("floor(n/2) * ceil(n/2)", "=", "floor(n^2/4)"),
    ("sum(r^2 for r in 1..n)", "=", "n(n + 1)(2n + 1)/6"),
    ("sum(r * 2^r for r in 1..n)", "=", "(n - 1) * 2^(n + 1) + 2"),
    ("(k + 1) * binomial(n + 1, k + 1)", "=", "(n + 1) * binomial(n, k)"),
    ("n mod 2", "=", "(1 - (-1)^n)/2"),
    ("floor(k(n - 1)/3) + 1", ">=", "ceil(k(n - 1)/3)"),
    ("3^n", ">=", "2n^2 + 1"),
    ("n * k + 1", ">=", "n + k"),
    ("(n + 1)^k", ">=", "n * k + 1"),
]
LATE = ["floor(n/{m})", "max(0, n - {m} + 1)", "(if n = {m} then 1 else 0)", "floor(n^2/{m}^2)", "(n - n mod {m})"]
GRID = [{"n": n, "k": k} for n in range(1, 13) for k in range(1, 7)]


@pytest.mark.parametrize(("left", "relation", "right"), TRUE_OF_EVERY_CASE)
def test_a_changed_digit_gets_no_wrong_verdict(left, relation, right):
    rng, body = random.Random(left), f"{left} {relation} {right}"
    assert judge(body, "n >= 1, k >= 1", GRID).truth is True
    for _ in range(4):
        place = rng.choice([i for i, character in enumerate(body) if character.isdigit()])
        judge(f"{body[:place]}{int(body[place]) + rng.choice([-1, 1])}{body[place + 1 :]}", "n >= 1, k >= 1", GRID)


@pytest.mark.long(keep=1)
@pytest.mark.parametrize(("left", "right"), [(left, right) for left, is_, right in TRUE_OF_EVERY_CASE if is_ == "="])
def test_an_identity_that_first_fails_very_late_is_never_proved(left, right):
    rng = random.Random(left)
    for error in rng.sample(LATE, 3):
        late = rng.randrange(10**3, 10 ** rng.choice([4, 9, 20]))
        decision = decide(parse(f"{left} = {right} + {error.format(m=late)} for n >= 1, k >= 1"))
        assert decision.truth is not True
        if decision.truth is False:
            assert decision.counterexample["n"] == late if decision.first else decision.counterexample["n"] >= late


def test_a_bound_that_first_fails_late_is_refuted_there():
    rng = random.Random(2)
    for _ in range(12):
        degree, scale = rng.randint(2, 9), 10 ** rng.randint(3, 40)
        body = rng.choice([f"{rng.randint(11, 30)}^n/10^n <= {scale} * n^{degree}", f"n^{degree} < {scale} * (n + 7)"])
        decision = decide(parse(f"{body} for n >= 1"))
        assert (decision.truth, decision.first) == (False, True), body
        n = decision.counterexample["n"]
        assert [truth_at(parse(body, NUMBERS), {"n": m}) for m in (1, n // 2, n - 1, n)] == [True, True, True, False]

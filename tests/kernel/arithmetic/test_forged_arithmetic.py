import copy
import random
from fractions import Fraction
from pathlib import Path

import pytest

from chess_encodings.errors import TooLarge
from explaining import describe
from forging import unpack
from mutate import changed, places
from prover.kernel.arithmetic import INF, exactly, from_text, to_text
from prover.kernel.claim import Apply, Binder, Number, Variable
from prover.kernel.codec import decode_subject
from prover.kernel.ledger import Ledger
from prover.kernel.polynomials import polynomial
from prover.kernel.rules import CHECKERS
from prover.kernel.rules.arithmetic import proved_value, refutation, require_proved
from prover.kernel.rules.arithmetic.axioms import IDENTITIES, IMPLICATIONS
from prover.kernel.step import Rejected, Step
from prover.language import parse
from prover.search.arithmetic.decide import prove, prove_value

STORED = [
    (decode_subject(step["subject"]), from_text(step["bounds"][0]), step["data"]["proof"])
    for path in sorted((Path(__file__).parents[2] / "certificates").glob("arithmetic_proof*.zip"))
    for step in unpack(path)[0]["proof"]
    if step["rule"] == "arithmetic_proof"
]
N, NOTHING = ["variable", "000"], ["absurd", "0"]


def by_hand(*steps, terms=()):
    """For a `for` that is defined everywhere."""
    return {"terms": list(terms), "steps": [["value", "1"], NOTHING, *steps]}


def test_the_stored_certificates_have_every_step_and_axiom():
    steps = [step for _, _, proof in STORED for step in proof["steps"]]
    kinds = {
        "value",
        "absurd",
        "split",
        "axiom",
        "combine",
        "instance",
        "witness",
        "rewrite",
        "substitute",
        "induction",
    }
    assert {step[0] for step in steps} == kinds
    assert {step[1] for step in steps if step[0] == "axiom"} == {*IDENTITIES, *IMPLICATIONS}


@pytest.mark.long
def test_a_damaged_proof_is_rejected_or_shows_the_same_value():
    rng, rejected = random.Random(0), 0
    for _ in range(500):
        node, value, proof = rng.choice(STORED)
        proof = copy.deepcopy(proof)
        container, key = rng.choice(list(places(proof)))
        container[key] = changed(rng, container[key])
        try:
            assert proved_value(node, proof) == value
        except (Rejected, TooLarge):
            rejected += 1
    assert rejected > 350


def test_a_proof_with_a_step_missing_or_left_over_is_rejected():
    for node, _, proof in STORED:
        for steps in (proof["steps"][:-1], proof["steps"][1:], [*proof["steps"], NOTHING]):
            with pytest.raises(Rejected):
                proved_value(node, {**proof, "steps": steps})


@pytest.mark.parametrize(
    ("true", "false"),
    [
        ("2^n > n^2 for n >= 5", "2^n > n^2 for n >= 4"),
        ("n^2 mod 4 <= 1 for n >= 0", "n^2 mod 4 <= 0 for n >= 0"),
        ("n/n = 1 for n >= 1", "n/n = 1 for n >= 0"),
        ("0 * n = 0 for n >= 0", "0 * (1/n) = 0 for n >= 0"),
        ("n = 7 or 1/(n-7) != 0 for n >= 1", "1/(n-7) != 0 or n = 7 for n >= 1"),
        ("(exists a >= 0, b >= 0: n = 3a + 5b) for n >= 8", "(exists a >= 0, b >= 0: n = 3a + 5b) for n >= 7"),
        ("sum(r for r in 1..n) = n(n+1)/2 for n >= 0", "sum(r for r in 1..n) = n(n+1)/2 for n >= -2"),
        ("limit(1/k as k -> inf) = 0", "limit((-1)^k as k -> inf) = 0"),
        ("limit(0/k as k -> inf) = 0", "limit(0/(k mod 2) as k -> inf) = 0"),
        ("n >= 0 for n >= 0", "diameter(K, n, 2) >= 0 for n >= 0"),
    ],
)
def test_a_proof_does_not_carry_over(true, false):
    require_proved(parse(true), proof := prove(parse(true)))
    with pytest.raises(Rejected):
        require_proved(parse(false), proof)


@pytest.mark.parametrize(
    ("expression", "value", "wrong"),
    [
        ("least n >= 1: n^2 > 100", 11, [10, 12, INF, -INF, Fraction(21, 2)]),
        ("least n >= 1: n^2 < 0", INF, [1, -INF]),
        ("max(r(10^6 - r) for r in 1..10^6)", 25 * 10**10, [25 * 10**10 + 1, 0, INF, -INF]),
        ("min(abs(3r - 10^6) for r >= 1)", 1, [0, 2, INF, -INF]),
        ("sum(r for r in 1..10^7)", 50000005000000, [0, INF]),
        ("limit((k + 1)/k as k -> inf)", 1, [0, Fraction(10**9 + 1, 10**9), INF]),
        ("limit(k as k -> inf)", INF, [-INF, 10**30]),
        ("n^2 < 10^30 for n >= 1", 0, [1, 2, INF]),
        ("exists n >= 1: n^2 > 10^12", 1, [0, -1]),
    ],
)
def test_a_wrong_value_is_rejected_and_none_is_proved(expression, value, wrong):
    node = parse(expression)
    proof = prove_value(node, value)
    Ledger(CHECKERS).admit(Step("arithmetic_proof", node, exactly(value), {"proof": proof}))
    for other in wrong:
        assert prove_value(node, other) is None
        relabelled = {**proof, "steps": [["value", to_text(other), *proof["steps"][0][2:]], *proof["steps"][1:]]}
        for data in (proof, relabelled):
            with pytest.raises(Rejected):
                Ledger(CHECKERS).admit(Step("arithmetic_proof", node, exactly(other), {"proof": data}))


def test_a_refutation_is_no_proof():
    claim = parse("n < 5 for n >= 0")
    with pytest.raises(Rejected):
        require_proved(claim, prove_value(claim, 0))


def test_multipliers():
    terms = [N, ["polynomial", [0], ["-2"]], ["polynomial", ["3"], ["-1", 0, 0]]]

    def proof(multiplier, kind=">=", sign=">="):
        summands = [["1", [">=", 1], [">=", 1]], [multiplier, [">=", 1]], ["1", [sign, 2]]]
        return by_hand(["combine", kind, *summands], NOTHING, terms=terms)

    require_proved(claim := parse("n^2 >= 4 for n >= 2"), proof("4"))
    for forged in [
        proof("3"),
        proof("-4"),
        proof("0"),
        proof(0),
        proof("4", "="),
        proof("4", ">"),
        proof("4", sign="="),
    ]:
        with pytest.raises(Rejected):
            require_proved(claim, forged)


@pytest.mark.parametrize(
    "step",
    [
        ["axiom", "inverse", 0],  # n may be 0
        ["axiom", "whole_power", "1/2", "1"],
        ["axiom", "shift_sum", 0, 0, "5", 0],  # the start of the range would be captured
        ["axiom", "factorial_step", "1", "-1"],
        ["substitute", 0, "0", 0],
        ["substitute", 0, 1, 0],  # not every n is even
        ["rewrite", 0, "-1"],
        ["induction", 0, 0, 0, 2],  # nothing descends
        ["induction", 0, 3, 4, 2],  # n has no upper bound
        ["witness", 2, 0],
        ["instance", 2, "0"],
    ],
)
def test_a_step_without_its_side_condition_is_rejected(step):
    terms = [N, ["polynomial", ["2", 0]], [">=", 0], ["polynomial", [0], ["1"]], ["polynomial", ["-1", 0]]]
    claim = parse("n^2 >= 0 for n >= 0")
    require_proved(claim, proof := prove(claim))
    shifted = len(proof["terms"])

    def moved(data):
        if isinstance(data, list):
            return [moved(part) for part in data]
        return data + shifted if isinstance(data, int) else data

    steps = proof["steps"]
    with pytest.raises(Rejected, match=r"does not have|ill-sorted|captured|descends|is missing"):
        require_proved(claim, {"terms": proof["terms"] + moved(terms), "steps": [*steps[:2], moved(step), *steps[2:]]})


@pytest.mark.parametrize("name", ["000", "002", "#0", "n'", "=2", "a]()+variable[b", ""])
def test_the_name_of_a_variable_does_not_matter(name):
    def claim(relation):
        n, endless = Variable(name), Apply("range", (Number(0), Apply("inf")))
        largest = Binder("max", "n", Apply("range", (Number(0), n)), None, Variable("n"))
        return Binder("for", name, endless, None, Apply(relation, (largest, n)))

    require_proved(claim("="), prove(claim("=")))
    assert prove(claim("<")) is None


JUNK = [None, True, 1.5, -1, 10**30, "", "x", "inf", "1/0", [], [[]], {}, ["variable"], ["variable", "a]("], [[[0]]]]
HEADS = ["value", "absurd", "split", "axiom", "combine", "instance", "witness", "rewrite", "substitute", "induction"]
HEADS += ["variable", "polynomial", "and", "for", "sum", "power", "floor", ">=", "=", "max", "telescoping"]


@pytest.mark.long
def test_malformed_data_is_rejected():
    rng, claim = random.Random(0), parse("n < 5 for n >= 0")
    proofs = [*JUNK, *({"terms": a, "steps": b} for a in JUNK for b in JUNK)]
    for _ in range(3000):
        entry = [rng.choice(HEADS), *rng.choices([*JUNK, *HEADS[-5:], 0, 0, 0, "1", "1"], k=rng.randint(0, 4))]
        proofs += [
            by_hand(entry, NOTHING, terms=[N]),
            by_hand(NOTHING, terms=[N, entry]),
            {"terms": [], "steps": [entry]},
        ]
    for proof in proofs:
        with pytest.raises(Rejected):
            require_proved(claim, proof)


@pytest.mark.parametrize(
    "terms",
    [
        [["power", "2", "99999999999999"]],
        [["factorial", "99999999999"]],
        [N, ["power", 0, "99999999"]],
        [N, *(["binomial", i, i] for i in range(11)), ["polynomial", [11], ["1"]], ["power", 12, "900"], ["=", 13]],
        [["polynomial", ["3"]], *(["polynomial", [i, i]] for i in range(60))],
        [N, *(["binomial", i, i] for i in range(60))],
    ],
)
def test_a_term_that_explodes_is_too_large(terms):
    with pytest.raises(TooLarge):
        require_proved(parse("n < 5 for n >= 0"), by_hand(terms=terms))


def test_a_proof_with_a_deeply_nested_term_is_still_described():
    claim = parse("n + 1 > n for n >= 0")
    terms = [N, *(["binomial", i, 0] for i in range(600))]
    require_proved(claim, proof := by_hand(["axiom", "square", 600], NOTHING, terms=terms))
    assert describe(Step("arithmetic_proof", claim, exactly(1), {"proof": proof}))[-1].startswith("Machine check")


def square_of_terms(side):
    """The terms of a proof whose last is a polynomial with side^2 terms, and its place."""
    halves = [["polynomial", *([i] for i in range(start, start + side))] for start in (0, side)]
    variables = [["variable", str(i)] for i in range(2 * side)]
    return [*variables, *halves, ["polynomial", [2 * side, 2 * side + 1]]], 2 * side + 2


@pytest.mark.long(keep=1)
@pytest.mark.parametrize("way", ["long degree", "shared degree", "long monomial", "sum", "copies"])
def test_a_short_proof_cannot_fill_the_memory(way, monkeypatch):
    monkeypatch.setattr(polynomial, "MAX_TERMS", 15_000)
    monkeypatch.setattr(refutation, "MAX_TABLE", 2**21)
    terms, wide = square_of_terms(100 if way != "shared degree" else 10)
    steep = [["power", "2", "1000000"], ["polynomial", [wide + 1, 0]], ["power", "2", wide + 2]]  # 2^(2^1000000 x)
    long = [*(["variable", f"_{i}"] for i in range(1000)), ["polynomial", list(range(wide + 1, wide + 1001))]]
    terms += {
        "long degree": [*steep, ["polynomial", [wide, wide + 3]]],
        "shared degree": [*steep, ["polynomial", [wide + 3, wide]]],
        "long monomial": [*long, ["polynomial", [wide, wide + 1001]]],
        "sum": [["polynomial", [wide], [wide, 0]]],
        "copies": [["polynomial", [wide]]] * 10,
    }[way]
    refutation.Replay(by_hand(terms=terms[: wide + 1]))
    with pytest.raises(TooLarge):
        require_proved(parse("n < 5 for n >= 0"), by_hand(terms=terms))

"""The kernel accepts the proofs that search writes, and no forgery of them."""

import copy
import random
from contextlib import suppress
from dataclasses import replace
from functools import cache
from pathlib import Path

import pytest

import forging
from chess_encodings.errors import BadInput, TooLarge
from explaining import describe
from prover.kernel.arithmetic import Interval, exactly
from prover.kernel.certificate import opened, replay
from prover.kernel.evaluate import Evaluator
from prover.kernel.ledger import Ledger, LedgerView
from prover.kernel.quantities import DEPTH
from prover.kernel.rules import CHECKERS
from prover.kernel.rules.lemmas import conclude
from prover.kernel.rules.lemmas.base_cases import Prefix
from prover.kernel.rules.lemmas.registry import LEMMAS
from prover.kernel.rules.lemmas.replay import Replay, cited
from prover.kernel.step import FALSE, TRUE, Rejected, Step, require
from prover.language import parse
from prover.search.arithmetic.decide import prove
from prover.search.lemmas.region import everywhere, proves

STORED = sorted((Path(__file__).parents[2] / "certificates").glob("lemma_proof*.zip"))
STEPS = "arithmetic empty fact all one name absurd below values predicate term best simplify rising scale exact trivial"
QUEEN, KNIGHT = "d_n^3(Q) = 3 for n >= 6", "d_n^2(N) = ceil(2n/3) for n >= 5"
JUNK = [None, True, -1, 0, 1, 2, 10**80, 0.5, "", "term", "inf", {}, [], [[]], [0, 0], ["term"], ["trivial"], ["fact"]]


@cache
def _proof(statement):
    return forging.parts(statement)


def last_step(statement):
    return copy.deepcopy(_proof(statement)[0]["proof"][-1]["data"])


class Generous(Replay):
    """Grants all true arithmetic, so that a forgery does not fail merely for want of the right multipliers."""

    def discharge(self, scope, statement):
        require(proves(scope, statement), "arithmetic does not show it")


def follows(subject, data, bounds=TRUE):
    with suppress(Rejected, BadInput):
        return conclude(Generous(LedgerView(), iter(())), Step("lemma_proof", subject, bounds, data)).implies(bounds)
    return False


def places(value):
    """Each list in a JSON value, with each of its places."""
    for place, part in enumerate(value) if isinstance(value, list) else ():
        yield value, place
        yield from places(part)


def test_the_stored_proofs_replay_and_use_every_step_and_lemma():
    used = set()
    for path in STORED:
        with opened(path) as certificate:
            replay(certificate)
        for step in certificate.steps:
            if step.rule == "lemma_proof":
                assert describe(step)
                outline = [step.data.get(key) for key in ("proof", "low", "high")]
                used |= {parent[place] for parent, place in places(outline) if isinstance(parent[place], str)}
    assert used >= {*STEPS.split(), "named", "lemma", "closed_form", "comparison", *LEMMAS}


@pytest.mark.long(keep=3)
@pytest.mark.parametrize("path", STORED, ids=lambda path: path.stem)
def test_junk_anywhere_in_a_proof_raises_nothing_else(path):
    rng, ledger, rejected = random.Random(path.stem), Ledger(CHECKERS), 0
    with opened(path) as certificate:
        for step in certificate.steps:
            for _ in range(25 if step.rule == "lemma_proof" else 0):
                values = copy.deepcopy(list(step.data.values()))
                outline = [pair for pair in places(values) if len(str(pair[0])) < 2000 or pair[0] is values]
                parent, place = rng.choice(outline)
                parent[place] = copy.deepcopy(rng.choice(JUNK))
                try:
                    CHECKERS[step.rule](ledger.view, replace(step, data=dict(zip(step.data, values, strict=True))))
                except (Rejected, TooLarge):
                    rejected += 1
            ledger.admit(step)
    assert rejected


def test_a_deep_proof_is_too_large():
    proof = ["term"]
    for _ in range(5000):
        proof = ["best", proof]
    step = Step(
        "lemma_proof", Evaluator().quantity(parse("d_9^9(K)"), {}), Interval(), {"low": proof, "arithmetic": []}
    )
    with pytest.raises(TooLarge):
        Ledger(CHECKERS).admit(step)


@pytest.mark.long(keep=5)
@pytest.mark.parametrize(
    ("true", "false"),
    [
        (QUEEN, "d_n^3(Q) = 3 for n >= 5"),
        (QUEEN, "d_n^3(K) = 3 for n >= 6"),
        ("r_n^3(Q~) = 3 for n >= 8", "r_n^3(Q~) = 3 for n >= 7"),
        ("r_n^3(Q~) = 3 for n >= 8", "r_n^3(Q) = 3 for n >= 8"),
        ("d_n^k(K) >= 0 for n >= 1, k >= 1", "d_n^k(K) >= 0 for n >= 0, k >= 1"),
        ("d_n^k(P~) >= 0 for n >= 2, k >= 2", "d_n^k(P~) >= 0 for n >= 2, k >= 1"),
        ("d_n^k(K) + 0/n >= 0 for n >= 2, k >= 2", "d_n^k(K) + 0/(n - 900) >= 0 for n >= 2, k >= 2"),
        ("n * d_n^k(N) >= 0 for n >= 2, k >= 2", "(n - 2) * d_n^k(N) >= 0 for n >= 2, k >= 2"),
        ("k - d_n^k(Q) >= 0 for n >= 1, k >= 1", "k - d_n^k(N) >= 0 for n >= 1, k >= 1"),
        ("r_n^k(N) <= d_n^k(N) for n >= 1, k >= 1", "r_n^k(N) < d_n^k(N) for n >= 1, k >= 1"),
        ("d_n^k(N) <= 2 r_n^k(N) for n >= 1, k >= 1", "d_n^k(Pbar) <= 2 r_n^k(Pbar) for n >= 1, k >= 1"),
        ("d_n^k(Q) = k for k >= 2, n >= 3^(k^2)", "d_n^k(Q) = k for k >= 2, n >= 2^(k - 1)"),
        ("d_n^k(B) = 1 or n > 0 for n >= 2, k >= 2", "d_n^k(B) - d_n^k(B) = 1 or n > 0 for n >= 2, k >= 2"),
        ("eccentricity(K, n, (0, 4)) >= 0 for n >= 5", "eccentricity(K, n, (0, 5)) >= 0 for n >= 5"),
        *(
            (claim.format("{1}"), claim.format(members))
            for members in ("{1/2}", "{inf}")
            for claim in (
                "d_n^2(K) >= (t, 0)[2] for n >= 1, x in C(n, 2), t in {}",
                "(t, 0) = x or d_n^2(K) >= 0 for n >= 1, x in C(n, 2), t in {}",
            )
        ),
        (
            "distance(K, n, x, y) = max(abs(x[i] - y[i]) for i in 1..k) for n >= 1, k >= 2, x, y in C(n,k)",
            "distance(K, n, x, y) = max(abs(x[i] - y[i]) for i in 2..k) for n >= 1, k >= 2, x, y in C(n,k)",
        ),
    ],
)
def test_a_proof_does_not_serve_a_false_or_undefined_neighbour(true, false):
    data, claim = last_step(true), parse(false)
    assert follows(parse(true), data)
    assert not follows(claim, data)
    assert not follows(claim, {**data, "starts": Prefix.of(claim).lows})


def test_a_statement_under_an_assumption_does_not_stand_for_one_whose_range_has_no_value():
    guarded = "k mod 2 = 0 implies (n >= 0 and d_2^2(K) >= 0 for n >= k/2)"
    bare = "k mod 2 = 0 implies n >= 0 for n >= k/2"  # an odd k gives no range
    trivial = ["all", ["below", ["term"], ["trivial"]]]
    first = ["all", ["one", 1, ["all", ["all", ["arithmetic"], trivial]]]]

    class Forger(Replay):
        def obligation(self, scope, statement):
            if statement == parse("n >= 0", {"n": "number"}):
                return [[], [[1, 0]], prove(parse("n >= 0 for n >= 0"))]
            return [list(range(len(scope.assumptions))), [], prove(scope.claim(statement))]

    def replayed(body, proof):
        step = Step("lemma_proof", parse(f"({body}) for k >= 0"), TRUE, {"starts": [0], "proof": ["all", proof]})
        return conclude(Forger(LedgerView(), iter(())), step)

    assert replayed(guarded, first) == TRUE
    with pytest.raises(Rejected):
        replayed(f"({guarded}) and ({bare})", ["all", first, ["arithmetic"]])


@pytest.mark.parametrize(
    ("goal", "proof"),
    [
        ("d_n^{0 - 9}(K) <= n", ["below", ["lemma", "axiswise", ["widest"], ["empty"], ["term"]], ["term"]]),
        ("intercepts(K, n, diag(0, 1), diag(0, 1))", ["all", ["empty"]]),
    ],
)
def test_an_empty_scope_lets_no_ill_formed_board_reach_a_lemma(goal, proof):
    claim = parse(f"({goal}) for n >= 1 where n < 0")
    assert follows(claim, {"starts": [1], "proof": ["all", ["all", ["one", 1, ["empty"]]]]})
    assert not follows(claim, {"starts": [1], "proof": ["all", ["all", ["one", 1, proof]]]})


def test_a_quantity_that_no_statement_names_is_rejected():
    depth = replace(Evaluator().quantity(parse("eccentricity(K, 3, (0, 0))"), {}), kind=DEPTH)
    assert not follows(depth, {"low": ["term"], "high": ["term"]}, Interval())


def test_a_huge_modulus_is_refused_only_where_it_has_many_residues():
    scope = everywhere()
    question = scope.question(parse("d_9^2(leaper(10^9))"))
    assert cited(question, "colours", [1, 10**9], scope)
    with pytest.raises(TooLarge):
        cited(question, "colours", [0, 10**9], scope)


@pytest.mark.long
@pytest.mark.parametrize("statement", [QUEEN, KNIGHT, "limit(d_4^k(N)/k as k -> inf) = 1"])
def test_a_proof_needs_its_arithmetic(statement):
    manifest, files = copy.deepcopy(_proof(statement))
    assert forging.status(manifest, files) == "accepted"
    manifest["proof"][-1]["data"]["arithmetic"].pop()
    assert forging.status(manifest, files) == "rejected"


def test_an_induction_needs_its_base_cases():
    manifest, files = _proof(KNIGHT)
    assert forging.status({**manifest, "proof": manifest["proof"][-1:]}, files) == "rejected"


@pytest.mark.parametrize("starts", [[4], [], [6, 6], ["6"], [10**30], None])
def test_malformed_starts(starts):
    assert not follows(parse("d_n^3(Q) = 3 for n >= 5"), {**last_step(QUEEN), "starts": starts})


def test_no_goal_may_be_left_out():
    data = last_step(QUEEN)
    for parent, place in places([data["proof"]]):
        if parent[place] == "all" and len(parent) > 2:
            dropped = parent.pop()
            assert not follows(parse(QUEEN), data)
            parent.append(dropped)
    assert follows(parse(QUEEN), data)


def test_an_exists_is_only_ever_refuted():
    claim = "exists n >= 1: d_n^2(Q) = 3"
    assert follows(parse(claim), last_step(claim), FALSE)
    assert not follows(parse(claim), last_step(claim), TRUE)


def test_a_limit_needs_bounds_on_both_sides():
    data = last_step("limit(r_n^3(K)/n as n -> inf) = 1/2")
    subject, half = parse("limit(r_n^3(K)/n as n -> inf)"), Evaluator().value(parse("1/2"), {})
    assert follows(subject, data, exactly(half))
    assert not follows(subject, data, exactly(1))
    trivial = ["scale", 1, ">", [["term"], ["term"]], ["trivial"], None]
    assert not follows(subject, {**data, "high": trivial}, exactly(half))
    assert not follows(subject, {**data, "low": trivial}, exactly(half))


def test_one_quantity_gets_no_more_than_its_proof_gives():
    quantity = Evaluator().quantity(parse("d_1000^50(N)"), {})
    data = {"low": ["lemma", "parity", [], ["arithmetic"], ["term"]], "high": ["trivial"]}
    assert follows(quantity, data, Interval(16651))
    assert not follows(quantity, data, Interval(16652))
    assert not follows(quantity, {**data, "high": ["fact", "16651"]}, Interval(16651))


@pytest.mark.parametrize(
    ("quantity", "name", "witness"),
    [
        ("d_9^3(Q)", "displacement", [[1, 4, 5]]),
        ("d_9^4(Q)", "displacement", [[1, 2, 4, 8]]),
        ("d_9^1(Q)", "displacement", [[3]]),
        ("d_9^4(Q)", "displacement", [[2, 4, 5]]),
        ("d_9^4(BS)", "projection", [["BS"], 3]),
        ("d_9^4(Q)", "projection", [["K"], 2]),
        ("d_9^4(N)", "projection", [["N"], 2]),
        ("d_9^4(Q)", "projection", [["Q"], 0]),
        ("d_5^9(N)", "blocks", [3, 3, 2, None]),
        ("r_8^9(N)", "blocks", [3, 3, 2, None]),
        ("r_6^9(N)", "blocks", [3, 2, 3, None]),
        ("e_6^9(N; diag(0, 9))", "blocks", [3, 3, 3, None]),
        ("d_8^9(Q~)", "blocks", [2, 1, 5, None]),
        ("d_2^9(Bbar)", "blocks", [2, 9, 2, None]),
        ("d_3^9(R)", "blocks", [2, 2, 2, None]),
        ("d_4^9(N)", "blocks", [10**9, 3, 2, None]),
        ("d_9^2(N)", "margins", [1, 2, 3, None]),
        ("d_9^2(N)", "margins", [0, 2, 4, None]),
        ("d_9^2(N)", "margins", [1, 10**15, 10**17, None]),
        ("d_9^2(N)", "margins", [1, True, 4, None]),
        ("d_9^2(N)", "margins", [1, 2]),
        ("d_8^2(Qbar)", "templates", [[1, 1, 2, 2], [1, 1, 3, 2]]),
        ("d_{10^9}^2(Qbar)", "templates", [[], []]),
        ("d_9^2(Q)", "counting", ["total"]),
        ("d_9^2(K)", "stranded", [2]),
        ("power(K, 9, (0, 0))", "same_cell", []),
        ("d_9^2(K)", "nothing", []),
    ],
)
def test_a_false_or_malformed_witness_is_rejected(quantity, name, witness):
    scope = everywhere()
    with pytest.raises(Rejected):
        cited(scope.question(parse(quantity)), name, witness, scope)

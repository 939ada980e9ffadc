"""Proofs by the lemmas verify, and forged ones do not."""

import copy
import json
from functools import cache

import pytest

import forging
from prover.kernel.arithmetic import Interval, exactly
from prover.kernel.evaluate import Evaluator
from prover.kernel.ledger import Ledger, LedgerView
from prover.kernel.step import TRUE, Rejected, Step
from prover.language import parse
from prover.search.lemmas.witnesses import decode_witness
from prover.search.portfolio.symbolic import CHECKERS as SYMBOLIC

QUEEN, KNIGHT = "d_n^3(Q) = 3 for n >= 6", "d_n^2(N) = ceil(2n/3) for n >= 5"


@cache
def _proof(statement):
    return forging.parts(statement)


def proof(statement):
    return copy.deepcopy(_proof(statement))


def admit(rule, subject, bounds, **data):
    Ledger(SYMBOLIC).admit(Step(rule, subject, bounds, json.loads(json.dumps(data))))


@pytest.mark.parametrize("statement", [QUEEN, KNIGHT, "limit(d_4^k(N)/k as k -> inf) = 1"])
def test_a_proof_verifies_and_needs_its_witnesses(statement):
    manifest, files = proof(statement)
    assert forging.status(manifest, files) == "accepted"
    manifest["proof"][-1]["data"]["witnesses"] = []
    assert forging.status(manifest, files) == "rejected"


def test_an_induction_needs_its_base_cases():
    manifest, files = proof(KNIGHT)
    manifest["proof"] = manifest["proof"][-1:]
    assert forging.status(manifest, files) == "rejected"


def test_a_strip_has_to_be_established():
    witnesses = [["displacement", ["Q"], [2, 4, 5]]]
    admit("lemmas", parse(QUEEN), TRUE, witnesses=witnesses, starts=[6])
    for starts in ([5], [6], [4], [], [6, 6], ["6"], [10**30], None):
        with pytest.raises(Rejected):
            admit("lemmas", parse("d_n^3(Q) = 3 for n >= 5"), TRUE, witnesses=witnesses, starts=starts)


def test_an_exists_is_only_ever_refuted():
    claim = parse("exists n >= 1: d_n^2(Q) = 3")
    admit("lemmas", claim, exactly(0), witnesses=[], starts=[1])
    with pytest.raises(Rejected):
        admit("lemmas", claim, TRUE, witnesses=[], starts=[1])


def test_a_displacement_has_to_fit_from_every_cell_to_bound_the_radius():
    witnesses = [["displacement", ["Q~"], [1, 2, 4]]]
    admit("lemmas", parse("r_n^3(Q~) = 3 for n >= 8"), TRUE, witnesses=witnesses, starts=[8])
    for claim, start in [("r_n^3(Q~) = 3 for n >= 7", 7), ("r_n^3(Q) = 3 for n >= 8", 8)]:
        with pytest.raises(Rejected):
            admit("lemmas", parse(claim), TRUE, witnesses=witnesses, starts=[start])


@pytest.mark.parametrize(
    "witness",
    [
        ["displacement", ["Q"], [1, 4, 5]],
        ["displacement", ["Q"], [1, 2, 4, 8]],
        ["displacement", ["Q"], [3]],
        ["projection", ["BS"], ["BS"], 3],
        ["projection", ["Q"], ["K"], 2],
        ["projection", ["N"], ["N"], 2],
        ["projection", ["Q"], ["Q"], 0],
        ["blocks", ["N"], 5, 3, 3, 2],
        ["blocks", ["Q~"], 8, 2, 1, 5],
        ["blocks", ["Bbar"], 2, 2, 9, 2],
        ["blocks", ["R"], 3, 2, 2, 2],
        ["blocks", ["N"], 4, 10**9, 3, 2],
        ["margins", ["N"], 1, 2, 3],
        ["margins", ["N"], 0, 2, 4],
        ["margins", ["N"], 1, 10**15, 10**17],
        ["templates", ["Qbar"], 8, [1, 1, 2, 2], [1, 1, 3, 2]],
        ["templates", ["Qbar"], 10**9, [], []],
        ["cover", ["Q"], 8, 2, 1],
        ["margins", ["N"], 1, 2],
        ["margins", ["N"], 1, True, 4],
        ["nothing"],
        7,
    ],
)
def test_a_false_or_malformed_witness_is_rejected(witness):
    with pytest.raises(Rejected):
        decode_witness(witness).check(LedgerView())


def test_margins_are_only_for_a_piece_that_has_the_leap():
    claim = parse("d_n^2(K) <= 2n/3 + 5 for n >= 4")
    with pytest.raises(Rejected):
        admit("lemmas", claim, TRUE, witnesses=[["margins", ["K"], 1, 2, 4]], starts=[4])


def test_one_quantity_gets_no_more_than_the_lemmas_give():
    quantity = Evaluator().quantity(parse("d_1000^50(N)"), {})
    admit("lemma_bounds", quantity, Interval(16651), witnesses=[])
    for bounds in (Interval(16652), exactly(16651)):
        with pytest.raises(Rejected):
            admit("lemma_bounds", quantity, bounds, witnesses=[])


def test_a_limit_needs_bounds_on_both_sides():
    admit("lemma_limit", parse("limit(r_n^3(K)/n as n -> inf)"), Interval(0, 1), witnesses=[], start=1)
    for text, value in [("limit(d_n^3(K)/n as n -> inf)", 2), ("limit(d_8^k(Q)/k as k -> inf)", 1)]:
        with pytest.raises(Rejected):
            admit("lemma_limit", parse(text), exactly(value), witnesses=[], start=1)
